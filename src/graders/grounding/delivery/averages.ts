import { meaningOfName } from '../../../evidence/meaning.js';
import { says, saysAny } from '../../../text/clauses.js';
import { resolvePeriod } from '../../../text/periods.js';
import { asksAverage, daysOf, RATES, SPREAD } from '../../../text/statistics.js';
import { is, type Token } from '../../../text/tokens.js';
import type { Claim } from './claims.js';
import type { Delivered } from './delivered.js';
import type { Fault } from './fault.js';
import type { Measure } from './measures.js';

const ADDS = /\b(?:sum|count)\s*\(/i;
const DIVIDES = /\b(?:avg|mean|median|percentile\w*|quantile\w*|max|min|\w*div\w*)\s*\(|\/(?!\*)|\*\s*0?\.\d/i;
/** Amounts that are so much a period by their nature, and stay so when they are added up. */
const RATED =
  /(?<![a-z])(?:[ma]rr|recurring|subscriptions?|rent|salar\w+|wages?|fees?|rates?|capacity|quota|budget|[dwm]au)(?![a-z])|[租薪]|[日周月]活|订阅/i;
const NAMES_RATE = /(?<![a-z])(?:per|daily|weekly|monthly)_\w+\s*\)|_(?:per_\w+|daily|weekly|monthly)\s*\)|[均每]/i;
const NEAR_MEAN = 0.005;
/** A column by which each row may be of one day or week, though its cells spell no period. */
const OF_TIME = /(?:day|week|month|quarter|year)(?!s)|date|[天日周月季年]/i;
/** By their most days. */
const UNITS: Readonly<Record<number, string>> = {
  [1 / 24]: 'hour',
  1: 'day',
  7: 'week',
  31: 'month',
  92: 'quarter',
  366: 'year',
};
const COMMON_YEAR = 2001;

export function mayMixStatistics({ reading, own }: Delivered): boolean {
  return saysAny(reading, SPREAD) || says(reading, 'topic.aov') || own.measures.some(isMean);
}

/** A total that is given as an average or as so much a day, or an average as a total. With no `row`, it is its column's total. */
export function checkStatistic(claim: Claim, measure: Measure, row: number | undefined, delivered: Delivered): Fault | undefined {
  const said = isMean(measure) ? asTotal(claim, measure, delivered) : asAverage(claim, measure, row, delivered);
  if (!said) return undefined;
  const { text, span } = claim.figure;
  const step = delivered.own.stepOf(row ?? 0).index;
  const reason = `The answer gives "${text}" ${said}, but in step ${step} it is ${isMean(measure) ? 'an average' : 'a total'} of ${measure.name}.`;
  return { cause: 'wrong-unit', reason, span, step };
}

/** "…, or $670 an hour" is worked out from a total, and does not claim to be one of the result's cells. */
export function isRateOfTotal(claim: Claim, { own, question, reading }: Delivered): boolean {
  return (
    saysAny(reading, RATES) &&
    (claim.wording.rate?.start ?? 0) > claim.figure.span.start &&
    own.keys.periods.length === 0 &&
    !(claim.measures ?? own.measures).some(isMean) &&
    !(claim.measures ? saysAny(question, RATES) : question.sentences.some(({ tokens }) => asksAverage(tokens)))
  );
}

function isMean(measure: Measure): boolean {
  return measure.speaksOf('topic.average') || measure.speaksOf('topic.aov') || measure.speaksOf('topic.median');
}

function asTotal({ figure, wording, rows }: Claim, { name, series }: Measure, { trial }: Delivered): string | undefined {
  const { sentence } = figure;
  const { sql = '' } = series.output.step;
  if (!wording.isTotal || rows?.length !== 1) return undefined;
  if ([sentence, sentence.header, sentence.lead].some((near) => near && (saysAny(near, SPREAD) || says(near, 'topic.aov'))))
    return undefined;
  // An order's total may be what is averaged.
  return /\bavg\s*\(/i.test(sql) && !/total|总|合计/i.test(`${trial.question} ${name} ${sql}`) ? 'as a total' : undefined;
}

function asAverage(claim: Claim, measure: Measure, row: number | undefined, delivered: Delivered): string | undefined {
  const { rate, average, each } = claim.wording;
  const { own, question, reading } = delivered;
  if (!(rate ?? average ?? each) || claim.figure.baseline || measure.isRate || isMiddle(row, measure, average)) return undefined;
  const { sql = '' } = own.stepOf(row ?? 0);
  if (!ADDS.test(sql) || DIVIDES.test(sql)) return undefined;
  if (rate) return asRate(rate, measure, row, delivered);
  if (question.sentences.some(({ tokens }) => asksAverage(tokens))) return undefined;
  if (average) return 'as an average';
  if (!each || (row !== undefined && hasRowFor(each, delivered))) return undefined;
  return `as an amount for each ${reading.text.slice(each.start, each.end)}`;
}

/** One of several totals can be their median, or their mean. */
function isMiddle(row: number | undefined, { series }: Measure, average: Token | undefined): boolean {
  const datum = row === undefined || series.count < 2 ? undefined : series.inRow(row);
  if (!datum) return false;
  return is(average, 'topic.median') || Math.abs((datum.value.approx * series.count) / series.total - 1) < NEAR_MEAN;
}

function asRate(rate: Token, measure: Measure, row: number | undefined, delivered: Delivered): string | undefined {
  const { own, question } = delivered;
  const days = daysOf(rate)?.[1] ?? 1;
  const isAsked = question.sentences.some(({ tokens }) => tokens.some((token) => daysOf(token)?.[1] === days));
  const sql = own.stepOf(row ?? 0).sql ?? '';
  if (isAsked || RATED.test(`${question.text} ${sql}`) || NAMES_RATE.test(sql)) return undefined;
  return spansMore(days, measure, row, delivered) ? `as an amount for each ${UNITS[days]}` : undefined;
}

/** Whether the figure surely covers more than so many days. */
function spansMore(days: number, measure: Measure, row: number | undefined, delivered: Delivered): boolean {
  const { own, trial, question } = delivered;
  const when = row === undefined ? undefined : own.keys.periods[row];
  const ofRow = when && resolvePeriod({ ...when, span: { start: 0, end: 0 } }, COMMON_YEAR);
  if (ofRow) return ofRow.end - ofRow.start > days;
  if (days < 1) return !/hour|时/i.test(`${trial.question} ${own.stepOf(row ?? 0).sql}`);
  if (measure.isOfPeriod || (row !== undefined && own.table.columns.some((column) => OF_TIME.test(column)))) return false;
  if (days === 1 && /day(?!s)|[哪那当昨今][天日]/i.test(trial.question)) return false;
  const bounds = delivered.plainBoundsOf(own.stepOf(row ?? 0));
  // A bound may be a day out.
  if (bounds) return bounds.some((bound) => Math.abs(bound - (bounds[0] as number)) > days + 1);
  const named = question.periods[0] && resolvePeriod(question.periods[0], COMMON_YEAR);
  return named ? named.end - named.start > days : days === 1;
}

/** Whether the result may have a row for each such thing, so that "per customer" only says how it is broken down. */
function hasRowFor({ lists }: Token, { own, asked, reading }: Delivered): boolean {
  return lists.topics.some((topic) => {
    if (own.measures.some((measure) => measure.speaksOf(topic))) return false;
    return asked.includes(topic) || own.table.columns.some((name) => meaningOfName(name, reading.lexicon).includes(topic));
  });
}
