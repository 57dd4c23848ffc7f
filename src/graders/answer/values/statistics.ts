import { saysAny } from '../../../text/clauses.js';
import { maskOf } from '../../../text/lists.js';
import { resolvePeriod } from '../../../text/periods.js';
import type { Figure, Sentence } from '../../../text/reading.js';
import { asksAverage, daysOf, isAverage, isTotal, RATES, SPREAD } from '../../../text/statistics.js';
import type { Subject } from '../../../text/subjects.js';
import { holdsAny, type Token } from '../../../text/tokens.js';
import type { Wording } from '../../../text/wording.js';
import type { ListName } from '../../../text/words/index.js';
import type { Target } from './target.js';

/** Measures that are averages without saying so. */
const NO_SUMS = maskOf('topic.aov', 'topic.rate', 'topic.price', 'topic.score', 'topic.pay');
const HEADCOUNTS: readonly ListName[] = ['topic.customers', 'topic.staff', 'topic.stock', 'topic.projects'];
const OUTLAYS: readonly ListName[] = ['topic.cost', 'topic.discount'];
const PICKS = maskOf('topic.highest', 'topic.lowest');

/** What a name asks for. It is `open` where neither it nor the question settles that. */
export type Statistic = 'sum' | 'average' | 'open';

export function statisticOf(subject: Subject, question: Subject, measures: readonly ListName[]): Statistic {
  const { tokens } = subject;
  if (tokens.some(isAverage)) return 'average';
  if (isSpread(tokens) || holdsAny(tokens, PICKS)) return 'open';
  return tokens.some(isTotal) || (addsUp(subject, question, measures) && !asksAverage(question.tokens)) ? 'sum' : 'open';
}

/** Users and staff are often counted as an average, unless they are new ones. A cost is often each thing's, unless it is a period's. */
function addsUp({ topics, specifics }: Subject, question: Subject, measures: readonly ListName[]): boolean {
  const isOfPeriod = specifics.length === 0 && question.tokens.some(({ period }) => period);
  return measures.some((topic) =>
    HEADCOUNTS.includes(topic) ? topics.includes('topic.new') : !OUTLAYS.includes(topic) || isOfPeriod,
  );
}

function isSpread(tokens: readonly Token[]): boolean {
  return holdsAny(tokens, SPREAD) || holdsAny(tokens, NO_SUMS);
}

function speaksOfSpread(sentence: Sentence): boolean {
  return saysAny(sentence, SPREAD) || saysAny(sentence, NO_SUMS);
}

/** A total is not an average or a rate, an average is not a total, and so much a day is not so much a month. */
export function isOtherStatistic(figure: Figure, { rate, average, each, isTotal }: Wording, target: Target): boolean {
  const { statistic, subject } = target;
  if (figure.unit !== 'money' && figure.unit !== 'plain') return false;
  if (rate && holdsAny(subject.tokens, RATES)) return !subject.tokens.some((token) => daysOf(token) === daysOf(rate));
  if (statistic === 'average')
    return isTotal && !speaksOfSpread(figure.sentence) && !figure.labels.some(({ tokens }) => isSpread(tokens));
  return statistic === 'sum' && (rate ? !fitsPeriod(rate, figure, target) : (average ?? each) !== undefined);
}

/** Whether a word gives a rate for just the length of time that the figure covers, which leaves it a sum. */
function fitsPeriod(rate: Token, figure: Figure, { periods, questionPeriods, subject }: Target): boolean {
  const [least, most] = daysOf(rate) ?? [1, 1];
  const named = figure.period ?? periods[0] ?? questionPeriods[0];
  const days = named && resolvePeriod({ ...named, year: named.year ?? (named.days && 2001) });
  const follows = rate.start > figure.span.start;
  if (days) return days.end - days.start <= most && (!follows || days.end - days.start >= least);
  // "Monthly revenue" and "$5 a month" may be last month's.
  return (!follows && rate.text.endsWith('ly')) || (most > 7 && !subject.tokens.some(isTotal));
}
