import { setMaxListeners } from 'node:events';
import { REPLY_KEYS } from '../adapters/agent.js';
import type { QueueAddress } from '../adapters/queue/address.js';
import { connectQueue } from '../adapters/queue/connection.js';
import { consume, sharedPacer } from '../adapters/queue/consumer.js';
import { messageOf } from '../core/errors.js';
import { type Json, stringifyJson } from '../core/json.js';
import { loadSuite } from '../suite/load.js';
import { createRedactor, type Redactor, suiteTerms } from '../trace/redact.js';
import { type AskedTurn, failedTurn, type Job } from './asking/job.js';
import { openLocalAsker } from './asking/local-asker.js';
import { stepsOf } from './asking/traces.js';
import type { Listener } from './events.js';
import { masksOf, prepareMasks, redactionHash } from './masks.js';
import { chooseAgents } from './plan.js';

export interface WorkerOptions {
  readonly queue: QueueAddress;
  /** A file with `agents` and `identities`. Any questions and references in it are not read. */
  readonly suite?: string;
  /** The default is all of the suite's. */
  readonly agents?: readonly string[];
  /** How many trials of each agent it has at once. */
  readonly concurrency?: number;
  /** How long after this worker dies its trials go to another. */
  readonly leaseSeconds?: number;
  readonly onEvent?: Listener;
}

export interface QueueWorker {
  readonly agents: readonly string[];
  /** The queue's address, with no login. */
  readonly address: string;
  /** Finishes the trials under way, and gives how many attempts it made in all. */
  stop(): Promise<number>;
}

/** Asks agents for runs that use the queue. A job names an agent, and only this process's own suite says what that is. */
export async function startWorker(options: WorkerOptions): Promise<QueueWorker> {
  const suite = await loadSuite(options.suite, { entries: false });
  const agents = chooseAgents(suite, Object.keys(suite.agents), options.agents);
  prepareMasks(suite, true, options.onEvent);
  const masks = masksOf(suite);
  const redaction = redactionHash(suite);
  const everything = createRedactor({ ...masks, suite: suiteTerms(suite.rubric) });
  const credentials = createRedactor({ secrets: masks.secrets });
  const connection = await connectQueue(options.queue);
  try {
    const asker = await openLocalAsker(suite, { agents, identities: Object.keys(suite.identities) }, sharedPacer(connection));
    const { signal: never } = new AbortController();
    setMaxListeners(0, never);
    let attempts = 0;
    const settings = { agents, concurrency: options.concurrency ?? 4, leaseMs: 1000 * (options.leaseSeconds ?? 15) };
    const drain = await consume(connection, settings, async (job: Job) => {
      // Other tokens than the references get would fail right answers, and with no tokens the values would reach Redis.
      if (redaction && job.redaction && job.redaction !== redaction) {
        return stringifyJson({ sessionId: '', turns: [failedTurn("The worker's `redact` settings or key are not the run's.")] });
      }
      const attempt = await asker.attempt(job, never);
      const redactor = job.redaction === redaction ? everything : credentials;
      attempts += 1;
      return stringifyJson({ ...attempt, turns: masked(attempt.turns, redactor) });
    });
    const stop = async (): Promise<number> => {
      await drain();
      await asker.close();
      connection.redis.disconnect();
      return attempts;
    };
    return { agents, address: connection.shown, stop };
  } catch (error) {
    connection.redis.disconnect();
    throw error;
  }
}

/** Only the worker knows the credentials, so it must mask them, and before Redis stores the replies. */
function masked(turns: readonly AskedTurn[], redactor: Redactor): AskedTurn[] {
  // A follow-up may name a private value that only an earlier result shows to be one.
  const earlier: Json[] = [];
  return turns.map((turn) => {
    try {
      const record = redactor.record({ ...turn.reply, question: '', earlier_steps: [...earlier] });
      const reply = Object.fromEntries(REPLY_KEYS.map((key) => [key, record[key]]));
      if (turn !== turns.at(-1)) earlier.push(...stepsOf(turn.reply));
      return { ...turn, reply };
    } catch (error) {
      return failedTurn(`The reply cannot be used: ${redactor.text(messageOf(error))}`);
    }
  });
}
