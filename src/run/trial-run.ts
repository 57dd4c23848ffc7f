import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../core/errors.js';
import { suggest } from '../core/suggest.js';
import type { TrialView } from '../report/model/trial.js';
import { RunPages } from '../report/run-pages.js';
import { StoredRun } from '../store/stored-run.js';
import type { Suite } from '../suite/suite.js';
import { run } from './run.js';

/** Asks each agent one question, just as a run would, and gives what was understood of each reply. Nothing is kept. */
export async function trialRun(suite: Suite, id: string | undefined, signal?: AbortSignal): Promise<TrialView[]> {
  const openers = suite.rubric.questions.filter(({ follows }) => follows === undefined);
  const question = openers.find((one) => one.id === (id ?? one.id));
  if (!question) {
    const fix =
      id === undefined
        ? 'Add one first.'
        : suggest(
            id,
            openers.map((one) => one.id),
            'questions',
          );
    throw new InputError({
      file: suite.path,
      message: `the suite has no question${id === undefined ? '' : ` "${id}"`} to ask.`,
      fix,
    });
  }
  const narrowed: Suite = {
    ...suite,
    rubric: { ...suite.rubric, questions: [question], gates: [] },
    entries: suite.entries.filter((entry) => entry.question === question),
    run: { ...suite.run, repeats: 1, retries: 0 },
    connections: { ...suite.connections, judge: undefined },
  };
  const scratch = await mkdtemp(join(tmpdir(), 'tieout-check-'));
  try {
    const { dir } = await run({ suite: narrowed, out: join(scratch, 'run'), signal });
    const pages = await RunPages.open(new StoredRun(dir));
    return (await Promise.all(pages.rows.map((row) => pages.trial(row)))).filter((view) => view !== undefined);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
