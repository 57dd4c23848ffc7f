import { isMetric } from './families.js';
import { maskOf } from './lists.js';
import { cueOf, is, isAny, type Token, tokenAt } from './tokens.js';
import type { ListName } from './words/index.js';

/** The fewest and the most days in each unit of time that an amount can be given for. */
const DAYS = new Map<ListName, readonly [number, number]>([
  ['per-hour', [1 / 24, 1 / 24]],
  ['per-day', [1, 1]],
  ['per-week', [7, 7]],
  ['per-month', [28, 31]],
  ['per-quarter', [89, 92]],
  ['per-year', [365, 366]],
]);

export const RATES = maskOf(...DAYS.keys());
export const SPREAD = maskOf(...DAYS.keys(), 'topic.average', 'topic.median');

/** Whether a question or a name speaks of an average or a rate. "Revenue per store" may only ask for a breakdown. */
export function asksAverage(tokens: readonly Token[]): boolean {
  return tokens.some(
    (token, at) => isAverage(token) || isAny(token, RATES) || (isPer(token) && isThing(tokenAt(tokens, at + 1))),
  );
}

/** The fewest and the most days in the unit of time that a token names a rate for. */
export function daysOf(token: Token): readonly [least: number, most: number] | undefined {
  return DAYS.get(unitOf(token));
}

function isThing(token: Token | undefined): boolean {
  return token !== undefined && (isMetric(token) || token.text === 'unit');
}

export function isPer(token: Token | undefined): boolean {
  return token?.text === 'per' || token?.text === '每';
}

export function isAverage(token: Token): boolean {
  return is(token, 'topic.median') || (is(token, 'topic.average') && !isPer(token));
}

/** "Overall" and "all" also go with an average. */
export function isTotal(token: Token): boolean {
  return (
    is(token, 'totals') &&
    /^(?:total|sum|[合共总])/.test(token.text) &&
    !token.phrases.some(({ list }) => list === 'remarks' || list === 'fillers')
  );
}

function unitOf({ lists }: Token): ListName {
  return lists.names.find((list) => DAYS.has(list)) as ListName;
}

/** Whether a token opens words that make a rate, unlike in "in a week". */
export function opensRate(token: Token, phrase: readonly Token[]): boolean {
  const cue = isAny(token, RATES) && !token.period ? cueOf(token, unitOf(token)) : undefined;
  if (cue?.from !== token.index) return false;
  const isArticle = cue.to - cue.from === 2 && (token.text === 'a' || token.text === 'an');
  return !isArticle || !is(tokenAt(phrase, phrase.indexOf(token) - 1), 'prepositions');
}
