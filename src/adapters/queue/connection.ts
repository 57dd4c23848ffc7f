import type { Redis } from 'ioredis';
import { InputError, messageOf } from '../../core/errors.js';
import { hashBytes } from '../../core/hash.js';
import type { QueueAddress } from './address.js';

export interface QueueConnection {
  readonly bullmq: typeof import('bullmq');
  readonly redis: Redis;
  /** Starts every key. */
  readonly prefix: string;
  /** The address with no login, for messages. */
  readonly shown: string;
}

/** Throws an InputError if Redis does not answer now. Once it has, the connection comes back by itself, and commands wait. */
export async function connectQueue({ url, name = 'tieout' }: QueueAddress): Promise<QueueConnection> {
  if (!/^rediss?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new InputError({ message: 'The queue is not a Redis address.', fix: 'Write it as redis://localhost:6379.' });
  }
  if (!/^[\w.-]+$/.test(name)) {
    throw new InputError({
      message: `"${name}" cannot name a queue.`,
      fix: 'Use letters, digits, dots, hyphens and underscores.',
    });
  }
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch((error: unknown) => {
    const message = `A queue needs the packages bullmq and ioredis: ${messageOf(error)}`;
    throw new InputError({ message, fix: 'Install them beside Tieout: npm install bullmq ioredis' });
  });
  const { protocol, host } = new URL(url);
  const shown = `${protocol}//${host}`;
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(tries * 100, 2000),
  });
  const refused = new Promise<never>((_, reject) => redis.on('error', reject));
  try {
    await Promise.race([refused, redis.connect().then(() => redis.ping())]);
  } catch (error) {
    redis.disconnect();
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new InputError({
      message: `The queue at ${shown} cannot be used: ${cause}`,
      fix: 'Check that Redis is up, and the login.',
    });
  }
  return { bullmq, redis, prefix: name, shown };
}

/** Each agent has a queue of its own, so a worker takes only what it can do. BullMQ allows few characters in the name. */
export function queueNameOf(agent: string): string {
  return `agent-${hashBytes(agent).slice(0, 16)}`;
}

export function resultKey({ prefix }: QueueConnection, id: string): string {
  return `${prefix}:result:${id}`;
}

/** What is left of a result that has been collected, so that a late copy of its job is not done again. */
export const COLLECTED = '';
