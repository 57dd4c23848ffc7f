import type { Lexicon } from '../text/lexicon.js';
import { rememberingBy } from '../text/remembering.js';
import { scanText } from '../text/scan.js';
import { termsOf, topicsOf } from '../text/terms.js';
import type { Token } from '../text/tokens.js';

const NOTHING: ReadonlySet<string> = new Set();

/** What some words speak of: their terms, their topics in whichever language, and their periods. */
export function meaningOf(tokens: readonly Token[]): ReadonlySet<string> {
  if (tokens.length === 0) return NOTHING;
  const meaning = new Set(termsOf(tokens));
  for (const topic of topicsOf(tokens)) meaning.add(topic);
  let last: Token['period'];
  for (const { period } of tokens) {
    if (!period || period === last) continue;
    last = period;
    if (period.year !== undefined) meaning.add(`period.${period.year}`);
    if (period.relative) meaning.add(`period.${period.relative}`);
    if (period.days) meaning.add(`period.${period.days[0]}-${period.days[1]}`);
  }
  return meaning;
}

/** The same for a column's name, such as `net_sales`, `OrderCount` or `y2025`, or for a question. */
export const meaningOfName = rememberingBy((name: string, lexicon: Lexicon): ReadonlySet<string> => {
  const spaced = name.replace(/_|(?<=[a-z])(?=[A-Z]|\d{4})/g, ' ').replace(/\b(?:19|20)\d\d\b/, 'in $&');
  return meaningOf(scanText(spaced, lexicon).sentences.flatMap(({ tokens }) => tokens));
});

export function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared;
}
