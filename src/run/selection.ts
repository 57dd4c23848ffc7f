import { InputError } from '../core/errors.js';
import { hashBytes } from '../core/hash.js';
import { matchesTags, type Question, type Tags } from '../core/rubric.js';
import { suggest } from '../core/suggest.js';
import type { Shard } from '../store/manifest.js';

export interface Selection {
  /** Only questions with these tags. */
  readonly where?: Tags;
  /** Only this part of the questions. A question's repeats and follow-ups stay together. */
  readonly shard?: Shard;
}

/** Decides whether a question is selected. One that the suite lacks has no tags, and is dealt to a shard by its text. */
export function selector(
  questions: readonly Question[],
  { where, shard }: Selection,
): (question: Question | undefined, written: string) => boolean {
  const tagged = questions.filter(({ tags }) => matchesTags(tags, where ?? {}));
  const openers = [...new Set(tagged.map(({ id, follows }) => follows ?? id))];
  const turns = new Map(openers.map((id, at) => [id, at]));
  const dealt = (turn: number): boolean => !shard || turn % shard.count === shard.index - 1;
  return (question, written) => {
    if (!matchesTags(question?.tags ?? {}, where ?? {})) return false;
    if (question) return dealt(turns.get(question.follows ?? question.id) ?? 0);
    return !shard || dealt(Number.parseInt(hashBytes(written).slice(0, 8), 16));
  };
}

/** Throws when the tags select nothing, which would otherwise look like a run with no failures. */
export function checkSelection(questions: readonly Question[], { where = {}, shard }: Selection): void {
  if (
    shard &&
    !(Number.isInteger(shard.index) && Number.isInteger(shard.count) && shard.index >= 1 && shard.index <= shard.count)
  ) {
    throw new InputError({ message: `There is no shard ${shard.index}/${shard.count}.`, fix: 'Shards count from 1, as in 1/4.' });
  }
  const pairs = Object.entries(where);
  if (pairs.length === 0 || questions.some(({ tags }) => matchesTags(tags, where))) return;
  const known = [...new Set(questions.flatMap(({ tags }) => Object.entries(tags).map((pair) => pair.join('='))))];
  const wanted = pairs.map((pair) => pair.join('='));
  const unknown = wanted.find((pair) => !known.includes(pair));
  const fix =
    known.length === 0
      ? 'Tags belong to the questions of a suite, and there are none.'
      : unknown && suggest(unknown, known, 'tags');
  throw new InputError({ message: `No question has ${wanted.join(' and ')}.`, fix });
}
