import type { Language } from '../../core/words.js';
import { describeRetake, NothingFailed } from '../../run/failed.js';
import { run } from '../../run/run.js';
import type { RunOptions } from '../../run/run-options.js';
import { StoredRun } from '../../store/stored-run.js';
import { exitOnceFlushed } from '../interrupt.js';
import { print, printResult } from '../output.js';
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
    const result = await showRun((watch) => run({ ...options, ...watch, agents: agent, language: lang, queue: through }), {
      json,
    });
    if (result?.report && !json) for (const line of await describeRetake(new StoredRun(result.dir))) print(line);
  } catch (error) {
    if (!(error instanceof NothingFailed)) throw error;
    await printResult(json, { agents: {} }, () => error.message);
  } finally {
    exitOnceFlushed();
  }
}
