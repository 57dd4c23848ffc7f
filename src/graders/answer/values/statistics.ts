import { saysAny } from '../../../text/clauses.js';
import { maskOf } from '../../../text/lists.js';
import { resolvePeriod } from '../../../text/periods.js';
import type { Figure, Sentence } from '../../../text/reading.js';
import { asksAverage, daysOf, isAverage, isRate, isTotal, RATES, SPREAD, spreadsIn } from '../../../text/statistics.js';
import type { Subject } from '../../../text/subjects.js';
import { holdsAny, type Token } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import type { Target } from './target.js';

/** Measures that are averages without saying so. */
const NO_SUMS = maskOf('topic.aov', 'topic.rate', 'topic.price', 'topic.score', 'topic.pay');
const PICKS = maskOf('topic.highest', 'topic.lowest');

/** What a name asks for. It is `open` where neither it nor the question settles that. */
export type Statistic = 'sum' | 'average' | 'open';

export function statisticOf({ tokens }: Subject, question: Subject, measures: readonly ListName[]): Statistic {
  if (tokens.some(isAverage)) return 'average';
  if (isSpread(tokens) || holdsAny(tokens, PICKS)) return 'open';
  return tokens.some(isTotal) || (measures.length > 0 && !asksAverage(question.tokens)) ? 'sum' : 'open';
}

function isSpread(tokens: readonly Token[]): boolean {
  return holdsAny(tokens, SPREAD) || holdsAny(tokens, NO_SUMS);
}

function speaksOfSpread(sentence: Sentence): boolean {
  return saysAny(sentence, SPREAD) || saysAny(sentence, NO_SUMS);
}

/** A total is not an average or a rate, an average is not a total, and so much a day is not so much a month. */
export function isOtherStatistic(figure: Figure, wording: readonly Token[], target: Target): boolean {
  if (figure.unit !== 'money' && figure.unit !== 'plain') return false;
  if (holdsAny(wording, SPREAD)) return isOtherSpread(figure, wording, target);
  return target.statistic === 'average' && !speaksOfSpread(figure.sentence) && !isSpread(wording) && wording.some(isTotal);
}

function isOtherSpread(figure: Figure, wording: readonly Token[], target: Target): boolean {
  const { tokens } = target.subject;
  if (!holdsAny(tokens, RATES))
    return target.statistic === 'sum' && spreadsIn(figure, wording).some((token) => !fitsPeriod(token, figure, target));
  const rates = wording.filter((token) => isRate(wording, token, figure));
  return rates.length > 0 && !rates.some((rate) => tokens.some((token) => daysOf(token) === daysOf(rate)));
}

/** Whether a word gives a rate for just the length of time that the figure covers, which leaves it a sum. */
function fitsPeriod(rate: Token, figure: Figure, { periods, questionPeriods, subject }: Target): boolean {
  const unit = daysOf(rate);
  if (!unit) return false;
  const [least, most] = unit;
  const named = figure.period ?? periods[0] ?? questionPeriods[0];
  const days = named && resolvePeriod({ ...named, year: named.year ?? (named.days && 2001) });
  const follows = rate.start > figure.span.start;
  if (days) return days.end - days.start <= most && (!follows || days.end - days.start >= least);
  // "Monthly revenue" and "$5 a month" may be last month's.
  return (!follows && rate.text.endsWith('ly')) || (most > 7 && !subject.tokens.some(isTotal));
}
