import type { Worker } from 'bullmq';
import { type QueueConnection, queueNameOf, resultKey } from './connection.js';

/** Long enough for a run that was killed in the evening to be resumed in the morning. */
const RESULT_SECONDS = 24 * 3600;
/** A job that has outlived this many workers is probably what ends them. */
const MOST_STALLS = 3;

export interface ConsumerSettings {
  readonly agents: readonly string[];
  /** For each agent. */
  readonly concurrency: number;
  /** How long after a worker's last sign of life its jobs go to another. */
  readonly leaseMs: number;
}

/** Takes jobs until the function that it gives is called, which waits for those under way. */
export async function consume<Data>(
  connection: QueueConnection,
  { agents, concurrency, leaseMs }: ConsumerSettings,
  work: (data: Data) => Promise<string>,
): Promise<() => Promise<void>> {
  const { bullmq, redis, prefix } = connection;
  // After a restart of Redis, a job can come again while it is still being done.
  const underWay = new Map<string, Promise<void>>();
  const perform = async (key: string, data: Data): Promise<void> => {
    if (await redis.exists(key)) return;
    // NX: the first result wins.
    await redis.set(key, await work(data), 'EX', RESULT_SECONDS, 'NX');
  };
  const take = ({ id = '', data }: { id?: string; data: Data }): Promise<void> => {
    const done = underWay.get(id) ?? perform(resultKey(connection, id), data).finally(() => underWay.delete(id));
    underWay.set(id, done);
    return done;
  };
  const options = {
    connection: redis,
    prefix,
    concurrency,
    lockDuration: leaseMs,
    stalledInterval: Math.ceil(leaseMs / 2),
    maxStalledCount: MOST_STALLS,
    runRetryDelay: 1000,
  };
  // Lost connections and locks mend themselves: the producer adds again whatever was lost with them.
  const workers: Worker[] = agents.map((agent) => new bullmq.Worker(queueNameOf(agent), take, options).on('error', () => {}));
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  return async () => {
    await Promise.all(workers.map((worker) => worker.close(redis.status !== 'ready')));
  };
}

// One key for each agent, which lasts as long as the gap between requests: whoever sets it may ask.
const TAKE_TURN = `
  if redis.call('SET', KEYS[1], '', 'PX', ARGV[1], 'NX') then return 0 end
  return math.max(1, redis.call('PTTL', KEYS[1]))`;

/**
 * Paces requests across all workers, by Redis's own clock. BullMQ's limiter counts jobs, which would let a conversation's
 * follow-ups go unpaced.
 */
export function sharedPacer({ redis, prefix }: QueueConnection): (agent: string, intervalMs: number) => Promise<number> {
  return async (agent, intervalMs) =>
    Number(await redis.eval(TAKE_TURN, 1, `${prefix}:pace:${queueNameOf(agent)}`, Math.ceil(intervalMs)));
}
