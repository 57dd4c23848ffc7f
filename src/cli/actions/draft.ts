import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { parse } from 'node:path';
import type { DraftEntry } from '../../author/draft/entry.js';
import { draftFromRun } from '../../author/draft/from-run.js';
import { type Drafts, draftFromSql } from '../../author/draft/from-sql.js';
import { draftsYaml, freePath, saveDrafts } from '../../author/draft/save.js';
import { formatProblem, InputError } from '../../core/errors.js';
import type { Tags } from '../../core/rubric.js';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings.js';
import { suggest } from '../../core/suggest.js';
import { counted } from '../../core/words.js';
import { DIALECTS, dialectOf } from '../../sql/dialects.js';
import { openRun } from '../../store/runs.js';
import { loadSuite } from '../../suite/load.js';
import type { Suite } from '../../suite/suite.js';
import { DEFAULT_SUITE, suiteFolder } from '../../suite/suite-path.js';
import { decodeText } from '../../table/read/decode.js';
import { bytesOf, openSource } from '../../table/read/source.js';
import { EXIT, print, printResult, warn } from '../output.js';

interface Options {
  readonly sql?: string;
  readonly by?: string;
  readonly dialect?: string;
  readonly result?: boolean;
  readonly output?: string;
  readonly where?: Tags;
  readonly suite?: string;
  readonly json?: boolean;
}

const MOST_LISTED = 20;

export async function draftAction(ref: string | undefined, options: Options): Promise<void> {
  if (ref !== undefined && options.sql !== undefined) {
    throw new InputError({ message: `${ref} is taken for a run.`, fix: 'Give a run, or one file of queries with --sql FILE.' });
  }
  const sql = ref && /\.sql$/i.test(ref) ? ref : options.sql;
  const run = sql === undefined ? await openRun(ref, suiteFolder(options.suite)) : undefined;
  const suitePath = options.suite ?? run?.suitePath ?? (existsSync(DEFAULT_SUITE) ? DEFAULT_SUITE : undefined);
  const suite = suitePath === undefined ? undefined : await loadSuite(suitePath);
  const author = options.by?.trim() || userInfo().username;
  const existing = suite?.entries.map(({ question, spec }) => ({
    id: question.id,
    origin: question.follows ? undefined : spec.origin,
  }));
  const file = sql ?? '';
  const withResult = options.result ?? (!suite || suite.connections.warehouse !== undefined);
  const drafts = run
    ? await draftFromRun({ run, author, existing, where: options.where })
    : await draftFromSql({
        file,
        text: decodeText(bytesOf(openSource(file))),
        settings: settingsOf(suite, options.dialect),
        author,
        withResult,
        existing,
      });

  const { entries, kept, problems } = drafts;
  const named = options.output ?? (suite && freePath(suite, run ? `run-${run.id}` : parse(file).name));
  const path = named === '-' || entries.length === 0 ? undefined : named;
  const listed = path !== undefined && (await saveDrafts(entries, path, suite));
  for (const problem of problems) warn(formatProblem(problem));
  if (problems.length > 0) process.exitCode = EXIT.badInput;
  if (!options.json && path === undefined && entries.length > 0) return print(draftsYaml(entries).trimEnd());
  await printResult(options.json, { file: path ?? null, entries, kept, problems }, () =>
    [
      ...summaryOf(drafts, path),
      ...(listed ? [`Listed that file under questions in ${suite?.path}.`] : []),
      ...(path && !run && !withResult && options.result === undefined
        ? ['The suite names no warehouse to run the queries on, so the drafts have no expected result.']
        : []),
      ...(path && !suite ? [`Next: make a suite with \`tieout init\`, and list ${path} under its questions.`] : []),
      ...(path && suite
        ? [`Next: settle the open questions, and have someone other than ${author} run \`tieout approve --all --by NAME\`.`]
        : []),
    ].join('\n'),
  );
}

function settingsOf(suite: Suite | undefined, dialect: string | undefined): Settings {
  const settings = suite?.rubric.settings ?? DEFAULT_SETTINGS;
  if (dialect === undefined) return settings;
  if (!DIALECTS.includes(dialect.toLowerCase()))
    throw new InputError({ message: `There is no dialect "${dialect}".`, fix: suggest(dialect, DIALECTS, 'dialects') });
  if (suite && dialectOf(dialect) !== dialectOf(settings.dialect)) {
    throw new InputError({
      ...suite.placeOf(['dialect']),
      message: `the suite's dialect is ${settings.dialect}, and its contracts are read in that.`,
      fix: 'Leave --dialect out, or change the suite.',
    });
  }
  return { ...settings, dialect };
}

function summaryOf({ entries, kept, problems }: Drafts, path: string | undefined): string[] {
  const lines = entries.slice(0, MOST_LISTED).map((entry) => `  ${entry.id}: ${describe(entry)}`);
  if (entries.length > MOST_LISTED) lines.push(`  and ${entries.length - MOST_LISTED} more`);
  const nothing = kept.length + problems.length > 0 ? 'Nothing new was drafted.' : 'No question of this run lacks a contract.';
  return [
    path ? `Drafted ${counted(entries.length, 'question')} in ${path}.` : nothing,
    ...lines,
    ...(kept.length > 0 ? [`Left alone: ${counted(kept.length, 'question')} drafted before.`] : []),
  ];
}

function describe({ contract = {}, open_questions: asks = [] }: DraftEntry): string {
  const fields = Object.entries(contract).flatMap(([field, value]) => (value ? field : []));
  return `${fields.join(', ') || 'no contract'}${asks.length > 0 ? `; ${counted(asks.length, 'open question')}` : ''}`;
}
