import type { Language } from '../../core/words.js';
import { serveViewer, type Viewer } from '../../report/viewer/server.js';
import { listRuns, openRun } from '../../store/runs.js';
import { suiteFolder } from '../../suite/suite-path.js';
import { printResult } from '../output.js';

interface Options {
  readonly port?: number;
  readonly lang?: Language;
  readonly suite?: string;
  readonly json?: boolean;
}

// The same port each time, so that a link still works tomorrow and on a colleague's machine.
const USUAL_PORT = 4417;

export async function viewAction(ref: string | undefined, { port, lang, suite, json }: Options): Promise<void> {
  const suiteDir = suiteFolder(suite);
  const going = ref === undefined ? (await listRuns(suiteDir)).find(({ live }) => live) : undefined;
  const run = going ?? (await openRun(ref, suiteDir));
  const serve = (on: number): Promise<Viewer> => serveViewer(run, { suiteDir, port: on, language: lang });
  const { url } = await (port === undefined ? serve(USUAL_PORT).catch(() => serve(0)) : serve(port));
  await printResult(json, { url, run: run.id }, () => `The run ${run.id} is at ${url}\nPress Ctrl-C to stop.`);
}
