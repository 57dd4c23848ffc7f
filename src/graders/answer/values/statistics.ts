import { saysAny } from '../../../text/clauses.js';
import { DIMENSIONS, isMetric } from '../../../text/families.js';
import { maskOf } from '../../../text/lists.js';
import { resolvePeriod } from '../../../text/periods.js';
import type { Figure } from '../../../text/reading.js';
import { isSpecific, type Subject } from '../../../text/subjects.js';
import { isContent } from '../../../text/terms.js';
import { cueOf, holds, holdsAny, is, isAny, type Token, textAt, tokenAt } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import type { Target } from './target.js';

/** The fewest and the most days in each unit of time that an amount can be given for. */
const DAYS = new Map<ListName, readonly [number, number]>([
  ['per-day', [1, 1]],
  ['per-week', [7, 7]],
  ['per-month', [28, 31]],
  ['per-quarter', [89, 92]],
  ['per-year', [365, 366]],
]);
const RATES = maskOf(...DAYS.keys());
const SPREAD = maskOf(...DAYS.keys(), 'topic.average', 'topic.median');
const NO_SUMS = maskOf(
  ...DAYS.keys(),
  'topic.average',
  'topic.median',
  'topic.aov',
  'topic.rate',
  'topic.price',
  'topic.score',
  'topic.pay',
);
const PICKS = maskOf('topic.highest', 'topic.lowest');

/** What a name asks for. It is `open` where neither it nor the question settles that. */
export type Statistic = 'sum' | 'average' | 'open';

export function statisticOf({ tokens }: Subject, question: Subject, measures: readonly ListName[]): Statistic {
  if (tokens.some(isAverage)) return 'average';
  if (holdsAny(tokens, NO_SUMS) || holdsAny(tokens, PICKS)) return 'open';
  // "Revenue per store" may only ask for a breakdown.
  const asksAverage = question.tokens.some(
    (token) => isAverage(token) || isAny(token, RATES) || isPerThing(question.tokens, token),
  );
  return tokens.some(isTotal) || (measures.length > 0 && !asksAverage) ? 'sum' : 'open';
}

/** A total is not an average or a rate, an average is not a total, and so much a day is not so much a month. */
export function isOtherStatistic(figure: Figure, wording: readonly Token[], target: Target): boolean {
  const { statistic, subject } = target;
  if (figure.unit !== 'money' && figure.unit !== 'plain') return false;
  if (!holdsAny(wording, SPREAD)) {
    const isSpread = saysAny(figure.sentence, NO_SUMS) || holdsAny(wording, NO_SUMS);
    return statistic === 'average' && !isSpread && wording.some(isTotal);
  }
  const rates = wording.filter((token) => isRate(wording, token, figure));
  if (holdsAny(subject.tokens, RATES)) return rates.length > 0 && !rates.some((rate) => holds(subject.tokens, unitOf(rate)));
  if (statistic !== 'sum') return false;

  // "Daily sales totalled $5" is a sum, unlike "a total of $5 a day".
  const telling = wording.some(isTotal) ? wording.filter(({ start }) => start > figure.span.start) : wording;
  const hasKey = wording.some(isSpecific) || figure.sentence.kind !== 'prose';
  const dividesBy = (token: Token): boolean =>
    token.start > figure.span.start ? isPerThing(wording, token, true) : !hasKey && isPerThing(wording, token);
  return (
    rates.some((rate) => telling.includes(rate) && isOtherSpan(rate, figure, target)) ||
    telling.some((token) => dividesBy(token) || (isAverage(token) && !isAny(token, RATES) && isOwnAverage(token, figure)))
  );
}

function isPer({ text }: Token): boolean {
  return text === 'per' || text === '每';
}

function isAverage(token: Token): boolean {
  return is(token, 'topic.median') || (is(token, 'topic.average') && !isPer(token));
}

/** "Overall" and "all" also go with an average. */
function isTotal(token: Token): boolean {
  return (
    is(token, 'totals') &&
    /^(?:total|sum|[合共总])/.test(token.text) &&
    !token.phrases.some(({ list }) => list === 'remarks' || list === 'fillers')
  );
}

/** "Per order", and with `ofKeys` "per store" too. */
function isPerThing(tokens: readonly Token[], token: Token, ofKeys = false): boolean {
  const next = isPer(token) ? tokenAt(tokens, tokens.indexOf(token) + 1) : undefined;
  return (
    next !== undefined &&
    (isMetric(next) || next.text === 'unit' || (ofKeys && next.lists.topics.some((topic) => DIMENSIONS.has(topic))))
  );
}

/** In "above-average revenue of $5" and "$5 from an average of 40 orders", the average is another figure. */
function isOwnAverage(token: Token, { sentence: { tokens }, span }: Figure): boolean {
  if (tokens[token.index] !== token) return true;
  if (token.start > span.start)
    return textAt(tokens, token.index - 1) === 'on' && !tokens.slice(token.index + 1, token.index + 2).some(isContent);
  return !is(tokenAt(tokens, token.index - 1), 'comparisons') && textAt(tokens, token.index - 1) !== 'than';
}

function unitOf({ lists }: Token): ListName {
  return lists.names.find((list) => DAYS.has(list)) as ListName;
}

/** Whether a token opens words that make the figure a rate, unlike "a month earlier", "in a week" and "monthly plans". */
function isRate(wording: readonly Token[], token: Token, { span }: Figure): boolean {
  const cue = isAny(token, RATES) && !token.period ? cueOf(token, unitOf(token)) : undefined;
  if (cue?.from !== token.index) return false;
  const at = wording.indexOf(token);
  const next = tokenAt(wording, at + cue.to - cue.from);
  if (token.text === 'a')
    return token.start > span.start && !is(tokenAt(wording, at - 1), 'prepositions') && !(next && isContent(next));
  return !token.text.endsWith('ly') || !next || !isContent(next) || next.lists.topics.length > 0;
}

/** Whether a rate is for another length of time than the period that the figure covers. */
function isOtherSpan(rate: Token, figure: Figure, { periods, questionPeriods, subject }: Target): boolean {
  const [least, most] = DAYS.get(unitOf(rate)) as readonly [number, number];
  const named = figure.period ?? periods[0] ?? questionPeriods[0];
  const days = named && resolvePeriod({ ...named, year: named.year ?? (named.days && 2001) });
  const follows = rate.start > figure.span.start;
  if (days) return days.end - days.start > most || (follows && days.end - days.start < least);
  // "Monthly revenue" and "$5 a month" may be last month's.
  return (follows || !rate.text.endsWith('ly')) && (most <= 7 || subject.tokens.some(isTotal));
}
