import type { Lexicon } from '../text/lexicon.js';
import { periodKey } from '../text/periods.js';
import { scanPhrase } from '../text/scan.js';
import { termsOf, topicsOf } from '../text/terms.js';
import type { Token } from '../text/tokens.js';

const known = new WeakMap<object, ReadonlySet<string>>();

/** What some words speak of: their terms, their topics in whichever language, and their periods. */
export function meaningOf(tokens: readonly Token[]): ReadonlySet<string> {
  let meaning = known.get(tokens);
  if (!meaning) {
    const found = termsOf(tokens);
    for (const topic of topicsOf(tokens)) found.add(topic);
    for (const { period } of tokens) {
      if (period?.year !== undefined) found.add(`period.${period.year}`);
      if (period?.days) found.add(`period.${periodKey({ ...period, year: undefined })}`);
    }
    meaning = found;
    known.set(tokens, meaning);
  }
  return meaning;
}

/** The same for a column's name, such as `net_sales`, `OrderCount` or `y2025`. */
export function meaningOfName(name: string, lexicon: Lexicon): ReadonlySet<string> {
  const spaced = name.replace(/_|(?<=[a-z])(?=[A-Z]|\d{4})/g, ' ').replace(/\b(?:19|20)\d\d\b/, 'in $&');
  return meaningOf(scanPhrase(spaced, lexicon).sentences[0]?.tokens ?? []);
}

export function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared;
}
