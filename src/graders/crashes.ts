import { messageOf } from '../core/errors.js';
import { excerpt } from '../core/words.js';

/** What `work` makes of `input`. If it crashes, its message joins `crashes`, and the run goes on. */
export function orCrash<I, T>(crashes: string[], work: (input: I) => T, input: I): T | undefined {
  try {
    return work(input);
  } catch (error) {
    crashes.push(crashMessage(error));
    return undefined;
  }
}

export function crashMessage(error: unknown): string {
  return excerpt(messageOf(error), 200);
}
