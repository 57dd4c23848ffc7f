import { setTimeout as sleep } from 'node:timers/promises';
import { RetryableError } from './errors.js';

const MAX_WAIT_MS = 60_000;

/** Repeats a call that is safe to repeat, such as a poll. A trial's own attempts belong to the runner. */
export async function withRetries<T>(call: () => Promise<T>, retries: number, signal?: AbortSignal): Promise<T> {
  for (let failures = 0; ; failures += 1) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof RetryableError) || failures >= retries) throw error;
      const waitMs = error.retryAfterMs ?? 500 * 2 ** failures;
      if (waitMs > MAX_WAIT_MS) throw error;
      await sleep(waitMs, undefined, { signal });
    }
  }
}
