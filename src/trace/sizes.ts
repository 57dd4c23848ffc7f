import { InputError, type Problem } from '../core/errors.js';
import type { Limits } from '../core/limits.js';

export function checkStepCount(count: number, limits: Limits): void {
  if (count > limits.steps)
    throw new InputError({ message: `The trace has ${count} steps, past the limit of ${limits.steps}.`, fix: raise('steps') });
}

export function checkAnswerSize(answer: string, limits: Limits): void {
  if (isOver(answer, limits.answerBytes)) throw new InputError(overLimit('The answer', limits, 'answerBytes'));
}

/** A UTF-16 unit takes at most three bytes, so most texts need no counting. */
export function isOver(text: string, bytes: number): boolean {
  return text.length * 3 > bytes && Buffer.byteLength(text) > bytes;
}

export function overLimit(what: string, limits: Limits, limit: 'traceBytes' | 'sqlBytes' | 'answerBytes'): Problem {
  const megabytes = limits[limit] / 2 ** 20;
  const size = Number.isInteger(megabytes) ? `${megabytes} MB` : `${limits[limit]} bytes`;
  return { message: `${what} is past the limit of ${size}.`, fix: raise(limit.replace('Bytes', '_bytes')) };
}

export function raise(setting: string): string {
  return `Shorten it, or raise limits.${setting} in the suite.`;
}
