import { readFileSync } from 'node:fs';
import { renderToString } from 'preact-render-to-string';
import { type TrialId, trialKey } from '../../core/grade.js';
import { hashBytes } from '../../core/hash.js';
import { packageFile } from '../../core/package.js';
import type { Language } from '../../core/words.js';
import type { TrialView } from '../model/trial.js';
import { trialWithoutData } from '../no-data.js';
import { App } from '../pages/app.js';
import { DATA_ID, type Embedded, type PageData } from '../pages/source.js';
import type { RunPages } from '../run-pages.js';
import type { ReportContent } from './content.js';

const MOST_ROWS = 3000;
const MOST_TRIAL_PAGES = 300;
/** With the rows and the overview, which are bounded too, this keeps a report well under 20 MB. */
const TRIAL_BYTES = 12_000_000;

/** One file that needs nothing else. Its first page is also written out as HTML, for readers that run no script. */
export async function* html({ pages, overview, language, noData }: ReportContent): AsyncGenerator<string> {
  const trials: TrialView[] = [];
  let room = TRIAL_BYTES;
  for (const id of trialsToEmbed(pages)) {
    const whole = await pages.trial(id);
    const view = whole && noData ? trialWithoutData(whole) : whole;
    room -= view ? Buffer.byteLength(scriptJson(view)) : 0;
    if (room < 0) break;
    if (view) trials.push(view);
  }
  const embedded: Embedded = { overview, rows: pages.rows.slice(0, MOST_ROWS), trials, total: pages.rows.length };
  yield pageHtml({ language, embedded });
}

/** Those that the first page links to, and then the worst. */
function trialsToEmbed({ overview, rows }: RunPages): TrialId[] {
  const linked = overview.agents.flatMap(({ money_errors, findings }) => [
    ...money_errors,
    ...findings.flatMap(({ examples }) => examples.slice(0, 3)),
  ]);
  const wanted = rows.length <= MOST_TRIAL_PAGES ? rows : [...linked, ...rows.slice(0, MOST_TRIAL_PAGES)];
  return [...new Map(wanted.map((id) => [trialKey(id), id])).values()].slice(0, MOST_TRIAL_PAGES);
}

function scriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

/** The page of a report or, with nothing embedded, of the viewer. Its policy lets only our own script run, and nothing load. */
export function pageHtml(data: PageData): string {
  const [script, style] = ['js', 'css'].map((kind) => readFileSync(packageFile(`dist/app.browser.${kind}`), 'utf8')) as [
    string,
    string,
  ];
  const digest = Buffer.from(hashBytes(script), 'hex').toString('base64');
  const policy = `default-src 'none'; script-src 'sha256-${digest}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  const tag: Record<Language, string> = { en: 'en', zh: 'zh-CN' };
  return `<!doctype html>
<html lang="${tag[data.language]}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}${data.embedded ? '' : "; connect-src 'self'"}">
<link rel="icon" href="data:,">
<title>Tieout</title>
<style>${style}</style>
</head>
<body>
<div id="app">${data.embedded ? renderToString(<App data={data} />) : ''}</div>
<script type="application/json" id="${DATA_ID}">${scriptJson(data)}</script>
<script>${script}</script>
</body>
</html>
`;
}
