import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import type { QueueAddress } from './address.js';
import { COLLECTED, connectQueue, type QueueConnection, queueNameOf, resultKey } from './connection.js';

const POLL_MS = 15;
const AUDIT_MS = 1000;
const LONELY_MS = 5000;
const LONGEST_OUTAGE_MS = 600_000;
const KEEP_SECONDS = 3600;
const FAREWELL_MS = 1000;

export type Delivery = { readonly result: string } | { readonly failure: string } | { readonly withdrawn: true };

/** Redis has been away for too long to go on waiting. */
export class QueueLost extends Error {
  override readonly name: string = 'QueueLost';
}

interface Pending {
  readonly agent: string;
  readonly data: object;
  readonly settle: (delivery: Delivery | Promise<never>) => void;
}

/**
 * Hands jobs to workers and waits for their results. The run's folder, not Redis, is the record: a job that Redis has
 * forgotten is simply added again. Results are polled, since a notification could be missed in a restart.
 */
export class Producer {
  readonly #queues = new Map<string, Queue>();
  readonly #pending = new Map<string, Pending>();
  readonly #collected: string[] = [];
  readonly #abandoned = new Map<string, string>();
  readonly #heardAt = new Map<string, number>();
  readonly #watchdog: NodeJS.Timeout;
  #downSince: number | undefined;
  #closed = false;

  private constructor(
    private readonly connection: QueueConnection,
    private readonly notify: (message: string) => void,
  ) {
    this.#watchdog = setInterval(() => this.#watchRedis(), AUDIT_MS);
    this.#repeat(POLL_MS, () => this.#collect());
    this.#repeat(AUDIT_MS, () => this.#audit());
  }

  static async open(address: QueueAddress, notify: (message: string) => void): Promise<Producer> {
    return new Producer(await connectQueue(address), notify);
  }

  /** The first result for `id`, whichever worker gave it and whenever. */
  deliver(agent: string, id: string, data: object, signal: AbortSignal): Promise<Delivery> {
    return new Promise((resolve) => {
      const settle: Pending['settle'] = (delivery) => {
        signal.removeEventListener('abort', withdraw);
        this.#pending.delete(id);
        resolve(delivery);
      };
      const withdraw = (): void => {
        this.#abandoned.set(id, agent);
        settle({ withdrawn: true });
      };
      signal.addEventListener('abort', withdraw);
      this.#pending.set(id, { agent, data, settle });
      // If this fails, the next audit finds the job missing.
      this.#add(id, agent, data).catch(() => {});
    });
  }

  /** Takes back the jobs that no worker has begun. Results of the others wait in Redis for a resumed run. */
  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#watchdog);
    const removals = [...this.#abandoned].map(([id, agent]) => this.#queueOf(agent).remove(id));
    const tidied = Promise.allSettled([...removals, this.#forgetCollected()]);
    await Promise.race([tidied, sleep(FAREWELL_MS, undefined, { ref: false })]);
    for (const queue of this.#queues.values()) queue.close().catch(() => {});
    this.connection.redis.disconnect();
  }

  async #repeat(everyMs: number, step: () => Promise<void>): Promise<void> {
    for (await sleep(everyMs); !this.#closed; await sleep(everyMs, undefined, { ref: false })) await step().catch(() => {});
  }

  #queueOf(agent: string): Queue {
    const { bullmq, redis, prefix } = this.connection;
    const queue =
      this.#queues.get(agent) ?? new bullmq.Queue(queueNameOf(agent), { connection: redis, prefix }).on('error', () => {});
    this.#queues.set(agent, queue);
    return queue;
  }

  async #add(id: string, agent: string, data: object): Promise<void> {
    if (!this.#heardAt.has(agent)) this.#heardAt.set(agent, performance.now());
    await this.#queueOf(agent).add('ask', data, { jobId: id, removeOnComplete: true, removeOnFail: { age: KEEP_SECONDS } });
  }

  async #collect(): Promise<void> {
    // A result is dropped from Redis a poll after it was handed on, when it is on disk.
    await this.#forgetCollected();
    const ids = [...this.#pending.keys()];
    if (ids.length === 0) return;
    const { redis } = this.connection;
    const results = await redis.mget(ids.map((id) => resultKey(this.connection, id)));
    for (const [at, id] of ids.entries()) {
      const result = results[at];
      const pending = this.#pending.get(id);
      // Collected by an earlier process that never stored it, so the job must be done again.
      if (result === COLLECTED) await redis.del(resultKey(this.connection, id));
      if (!result || !pending) continue;
      this.#heardAt.set(pending.agent, Number.POSITIVE_INFINITY);
      this.#collected.push(id);
      pending.settle({ result });
    }
  }

  async #forgetCollected(): Promise<void> {
    const keys = this.#collected.splice(0).map((id) => resultKey(this.connection, id));
    await Promise.all(keys.map((key) => this.connection.redis.set(key, COLLECTED, 'EX', KEEP_SECONDS)));
  }

  async #audit(): Promise<void> {
    for (const [id, { agent, data, settle }] of [...this.#pending]) {
      const state = await this.#queueOf(agent).getJobState(id);
      if (!this.#pending.has(id)) continue;
      if (state === 'unknown') await this.#add(id, agent, data);
      else if (state === 'failed')
        settle({ failure: (await this.#queueOf(agent).getJob(id))?.failedReason ?? 'no reason was given' });
      else if (state === 'active') this.#heardAt.set(agent, Number.POSITIVE_INFINITY);
    }
    for (const [agent, since] of this.#heardAt) {
      if (performance.now() - since < LONELY_MS) continue;
      this.#heardAt.set(agent, Number.POSITIVE_INFINITY);
      this.notify(
        `No worker has taken a trial of "${agent}" yet. Start one with: tieout worker --queue ${this.connection.shown}`,
      );
    }
  }

  #watchRedis(): void {
    const { redis, shown } = this.connection;
    if (redis.status === 'ready') {
      this.#downSince = undefined;
      return;
    }
    if (this.#downSince === undefined) this.notify(`The queue at ${shown} does not answer. The run goes on when it does.`);
    this.#downSince ??= performance.now();
    if (performance.now() - this.#downSince < LONGEST_OUTAGE_MS) return;
    const lost = new QueueLost(`The queue at ${shown} did not answer for ${LONGEST_OUTAGE_MS / 60_000} minutes.`);
    for (const { settle } of [...this.#pending.values()]) settle(Promise.reject(lost));
  }
}
