import type { Language } from '../../core/words.js';
import { NothingFailed } from '../../run/failed.js';
import { run } from '../../run/run.js';
import type { RunOptions } from '../../run/run-options.js';
import { exitOnceFlushed } from '../interrupt.js';
import { printResult } from '../output.js';
import { showRun } from '../show-run.js';

type Flags = Omit<RunOptions, 'queue'> & {
  agent?: string[];
  lang?: Language;
  json?: boolean;
  queue?: string;
  queueName?: string;
};

export async function runAction({ agent, lang, json, queue, queueName, ...options }: Flags): Promise<void> {
  const through = queue === undefined ? undefined : { url: queue, name: queueName };
  try {
    await showRun((watch) => run({ ...options, ...watch, agents: agent, language: lang, queue: through }), { json });
  } catch (error) {
    if (!(error instanceof NothingFailed)) throw error;
    await printResult(json, { agents: {} }, () => error.message);
  } finally {
    exitOnceFlushed();
  }
}
