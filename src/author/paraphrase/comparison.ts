import type { Conditions } from '../../suite/paraphrase-conditions.js';
import type { Passage } from '../../text/scan.js';
import type { Subject } from '../../text/subjects.js';
import { cueOf, holds, is } from '../../text/tokens.js';
import type { ListName } from '../../text/words/index.js';

/** A question, beside the conditions that it should ask for. */
export interface Comparison {
  readonly passage: Passage;
  readonly asked: Subject;
  readonly conditions: Conditions;
  /** Everything that the conditions speak of, in either language. */
  readonly known: Subject;
  /** Whether the question speaks of a column or a value, by any of its wordings. */
  names(name: string): boolean;
}

/** Says how the question departs from the conditions, if it does. */
export type Check = (comparison: Comparison) => string | undefined;

/** The first token of these lists that the question has and the conditions do not. */
export function added({ asked, known, passage }: Comparison, lists: Iterable<ListName>): string | undefined {
  for (const list of lists) {
    const tokens = holds(known.tokens, list) ? [] : asked.tokens.filter((token) => is(token, list) && !token.period);
    const last = tokens.findLast((token) => token === tokens[0] || token.phrases.some((cue) => cue === cueOf(tokens[0], list)));
    if (last) return `“${passage.text.slice(tokens[0]?.start, last.end)}”`;
  }
  return undefined;
}

export function first<T>(items: readonly T[], test: (item: T) => boolean, say: (item: T) => string): string | undefined {
  const found = items.find(test);
  return found === undefined ? undefined : say(found);
}
