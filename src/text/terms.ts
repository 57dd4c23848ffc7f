import { appended, distinct } from './few.js';
import { UNIT_LISTS } from './figures/units.js';
import { maskOf } from './lists.js';
import { is, isAny, type Token, tokenAt } from './tokens.js';
import type { ListName } from './words/index.js';

const EMPTY = maskOf(
  'fillers',
  'remarks',
  'joiners',
  'contrasts',
  'connectives',
  'comparisons',
  'origins',
  'about',
  'over',
  'under',
  'rises',
  'falls',
  'totals',
  ...UNIT_LISTS,
);

/** Whether a token helps to say what is measured, unlike a filler, a period, a unit or a word of direction. */
export function isContent(token: Token): boolean {
  if (token.kind === 'mark' || token.period || token.inFigure) return false;
  if (token.lists.topics.length > 0) return true;
  // A capital letter names a store or a plan, though "a" is also an article and "b" a billion.
  if (token.kind === 'word' && token.text.length === 1) return token.capital && token.text !== 'i';
  return !isAny(token, EMPTY) && !(token.kind === 'han' && is(token, 'measures'));
}

/** The words that tell one label from another: stems, ids, and pairs of neighbouring Chinese characters. Each comes once. */
export function termsOf(tokens: readonly Token[], counts: (token: Token) => boolean = isContent): readonly string[] {
  let terms: string[] | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (!counts(token)) continue;
    const next = token.kind === 'han' ? tokenAt(tokens, at + 1) : undefined;
    const before = token.kind === 'han' ? tokenAt(tokens, at - 1) : undefined;
    if (next?.kind === 'han' && counts(next) && next.start - token.end < 5) terms = appended(terms, token.text + next.text);
    else if (before?.kind !== 'han' || !counts(before)) terms = appended(terms, token.stem);
  }
  return distinct(terms);
}

/** What the words speak of, in whichever language: `topic.revenue` for "sales" and for 销售额. Each comes once. */
export function topicsOf(tokens: readonly Token[]): readonly ListName[] {
  let found: ListName[] | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const { lists, period } = tokens[at] as Token;
    if (!period) for (let each = 0; each < lists.topics.length; each++) found = appended(found, lists.topics[each] as ListName);
  }
  return distinct(found);
}
