import { relative } from 'node:path';
import { formatProblem } from '../core/errors.js';
import { counted } from '../core/words.js';
import type { RunEvent, RunResult, Watch } from '../run/events.js';
import { lackOfRoom } from '../store/disk.js';
import { interruptibly } from './interrupt.js';
import { EXIT, printResult, warn, worstStatus } from './output.js';
import { ProgressLine } from './progress.js';
import { heed } from './suite-code.js';
import { formatSummary, summaryStatus } from './summary.js';

const MOST_BAD_LINES = 200;

/** Shows a run's progress, prints its summary and sets the exit status. Undefined when it stopped before it began. */
export async function showRun(
  start: (watch: Watch) => Promise<RunResult>,
  { json }: { readonly json?: boolean } = {},
): Promise<RunResult | undefined> {
  const progress = new ProgressLine();
  let badLines = 0;
  const onEvent = (event: RunEvent): void => {
    if (event.type === 'progress') progress.show(event.progress);
    if ('problem' in event) progress.clear();
    if (event.type === 'bad-line' && ++badLines <= MOST_BAD_LINES) warn(formatProblem(event.problem));
    heed(event);
  };
  const result = await interruptibly((signal) =>
    start({ signal, onEvent })
      .finally(() => progress.clear())
      .catch((error: unknown) => {
        const cause = signal.aborted && error === signal.reason ? 'it was interrupted' : lackOfRoom(error);
        if (cause === undefined) throw error;
        warn(`The run could not begin: ${cause}.`);
        return undefined;
      }),
  );
  if (!result) {
    process.exitCode = EXIT.undecided;
    return undefined;
  }

  const { summary, stopReason, resumable, dir, report } = result;
  if (badLines > MOST_BAD_LINES) warn(`… and ${counted(badLines - MOST_BAD_LINES, 'more bad line')}.`);
  await printResult(
    json,
    summary,
    () => `${formatSummary(summary)}\n\n${report ? `Report: ${shortPath(report)}` : `Run: ${shortPath(dir)}`}`,
  );
  if (stopReason !== undefined) {
    warn(`The run is unfinished. ${stopReason}${resumable ? `\n  To go on: tieout run --resume ${shortPath(dir)}` : ''}`);
  }
  process.exitCode = worstStatus(summaryStatus(summary), stopReason === undefined ? EXIT.ok : EXIT.undecided);
  return result;
}

function shortPath(path: string): string {
  const near = relative('.', path);
  return near === '' || near.startsWith('..') ? path : near;
}
