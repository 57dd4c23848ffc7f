import { DIMENSIONS, isMetric } from './families.js';
import { NOTHING } from './few.js';
import { maskOf } from './lists.js';
import type { Figure } from './reading.js';
import { isSpecific } from './subjects.js';
import { isContent } from './terms.js';
import { cueOf, holds, holdsAny, is, isAny, type Token, textAt, tokenAt } from './tokens.js';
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
/** Where figures come from. */
const SOURCES = /^(?:record|table|data|report|log|[表报录])$/;
/** After one of these, "mean" is a verb and "average" is not the figure's. */
const BEFORE_VERBS = /^(?:than|i|we|you|they|would|could|will|must|does|not)$/;

export const RATES = maskOf(...DAYS.keys());
export const SPREAD = maskOf(...DAYS.keys(), 'topic.average', 'topic.median');

/** The words among a figure's `wording` that make it an average, or so much for each day or each thing, and so no sum. */
export function spreadsIn(figure: Figure, wording: readonly Token[]): readonly Token[] {
  if (!holdsAny(wording, SPREAD) && !holds(wording, 'topic.aov')) return NOTHING;
  // "Daily sales totalled $5" is a sum, unlike "a total of $5 a day".
  const lastSum = wording.findLastIndex((token) => isTotal(token) || is(token, 'summing'));
  // Beside a key, "revenue per customer" only announces a breakdown.
  const hasKey = wording.some(isSpecific) || figure.sentence.kind !== 'prose';
  return wording.filter((token, at) => {
    const follows = token.start > figure.span.start;
    if (lastSum >= 0 && !follows && (lastSum > at || token.text !== 'per')) return false;
    if (isAny(token, RATES)) return isRate(wording, token, figure);
    return isAverage(token) ? isOwnAverage(token, figure) : (follows || !hasKey) && isPerThing(wording, token, follows);
  });
}

/** Whether a question or a name speaks of an average or a rate. "Revenue per store" may only ask for a breakdown. */
export function asksAverage(tokens: readonly Token[]): boolean {
  return tokens.some((token) => isAverage(token) || isAny(token, RATES) || isPerThing(tokens, token));
}

/** The fewest and the most days in the unit of time that a token names a rate for. */
export function daysOf(token: Token): readonly [least: number, most: number] | undefined {
  return DAYS.get(unitOf(token));
}

function isPer({ text }: Token): boolean {
  return text === 'per' || text === '每';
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

/** "Per order", and with `ofKeys` "per store" too. "Per order records" names a source. */
function isPerThing(tokens: readonly Token[], token: Token, ofKeys = false): boolean {
  if (!isPer(token)) return false;
  const [next, after] = tokens.slice(tokens.indexOf(token) + 1);
  return (
    next !== undefined &&
    !SOURCES.test(after?.stem ?? '') &&
    (isMetric(next) || next.text === 'unit' || (ofKeys && next.lists.topics.some((topic) => DIMENSIONS.has(topic))))
  );
}

/** In "above-average revenue of $5" and "$5 from an average of 40 orders", the average is another figure. */
function isOwnAverage(token: Token, { sentence: { tokens }, span }: Figure): boolean {
  if (tokens[token.index] !== token) return true;
  if (token.start > span.start)
    return textAt(tokens, token.index - 1) === 'on' && !tokens.slice(token.index + 1, token.index + 2).some(isContent);
  const before = tokens.slice(Math.max(token.index - 3, 0), token.index);
  // "May was a typical month at $5".
  if (is(tokenAt(tokens, token.index + 1), 'durations') && before.some(({ text }) => text === 'was' || text === 'is'))
    return false;
  const isInfinitive = token.text === 'mean' && before.at(-1)?.text === 'to';
  return !isInfinitive && !is(before.at(-1), 'comparisons') && !BEFORE_VERBS.test(before.at(-1)?.text ?? '');
}

function unitOf({ lists }: Token): ListName {
  return lists.names.find((list) => DAYS.has(list)) as ListName;
}

/** Whether a token opens words that make the figure a rate, unlike "a month earlier", "in a week" and "monthly plans". */
export function isRate(wording: readonly Token[], token: Token, { span }: Figure): boolean {
  const cue = isAny(token, RATES) && !token.period ? cueOf(token, unitOf(token)) : undefined;
  if (cue?.from !== token.index) return false;
  const at = wording.indexOf(token);
  const next = tokenAt(wording, at + cue.to - cue.from);
  // 每日销售报表 is a report.
  if (token.kind === 'han') return !wording.slice(at, at + 6).some(({ text, end }) => end <= span.start && SOURCES.test(text));
  if (cue.to - cue.from > 2) return !next || !isContent(next) || isMetric(next);
  if (token.text === 'a' || token.text === 'an')
    return token.start > span.start && !is(tokenAt(wording, at - 1), 'prepositions') && !(next && isContent(next));
  if (!token.text.endsWith('ly') || !next || !isContent(next)) return true;
  // As an adjective it must be the measure's, unlike in "the daily sales table", "from daily sales" and "on a daily average of 40".
  const after = wording.slice(at + 1).find(({ lists }) => lists.topics.length === 0);
  const namesMore = after !== undefined && (after === next || isContent(after) || is(after, 'workings'));
  return !namesMore && !is(tokenAt(wording, at - 1), 'origins') && !(token.start > span.start && isAverage(next));
}
