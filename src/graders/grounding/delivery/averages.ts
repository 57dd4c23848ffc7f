import type { Step } from '../../../core/trace.js';
import { meaningOfName } from '../../../evidence/meaning.js';
import { says } from '../../../text/clauses.js';
import { resolvePeriod } from '../../../text/periods.js';
import type { Figure } from '../../../text/reading.js';
import { scanPhrase } from '../../../text/scan.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import { isAttached } from './attached-words.js';
import { isPlainlyBounded } from './bounds.js';
import type { Claim } from './claims.js';
import type { Delivered } from './delivered.js';
import type { Fault } from './fault.js';
import type { Measure } from './measures.js';

/** What a total can be divided by: so many `days`, or the things of a `topic`. */
interface Divisor {
  readonly name: string;
  /** As it follows a figure, and as it stands in a label. Both are tried on tokens joined by spaces. */
  readonly after: RegExp;
  readonly inLabel: RegExp;
  readonly days?: number;
  readonly topic?: ListName;
}

function divisor(name: string, words: string, chinese: string, rest: Pick<Divisor, 'days' | 'topic'>): Divisor {
  const after = new RegExp(
    `^(?:\\S+ ){0,3}?(?:(?:per|/|each|every) (?:${name}|[${chinese}])|每 [${chinese}])(?: |$)|^(?:\\w+ ){0,2}an? ${name}\\b(?! (?:ago|earlier|later|before|after))`,
  );
  return { name, after, inLabel: new RegExp(`(?<!\\S)(?:per ${name}|${words}|每 [${chinese}]|[${chinese}] 均)(?!\\S)`), ...rest };
}

const DIVISORS: readonly Divisor[] = [
  divisor('day', 'daily', '天日', { days: 1 }),
  divisor('week', 'weekly', '周', { days: 7 }),
  divisor('month', 'monthly', '月', { days: 31 }),
  divisor('order', 'aov|average order value|客 单 价', '单笔', { topic: 'topic.orders' }),
  divisor('customer', 'per user|arpu', '人', { topic: 'topic.customers' }),
];

/** An answer with none of these gives nothing as an average. */
const MAY_DIVIDE =
  /\b(?:per|each|every|an? (?:day|week|month|order|customer)|daily|weekly|monthly|averag\w+|avg|mean|aov|arpu)\b|\/ ?[dwmoc天日周月单笔人]|[均每]|客单价/i;
const ADDS = /\b(?:sum|count)\s*\(/i;
const DIVIDES = /\b(?:avg|mean|median|percentile\w*|quantile\w*|max|min|\w*div\w*)\s*\(|\/(?!\*)|\*\s*0?\.\d/i;
/** Amounts that are so much a period by their nature, and stay so when they are added up. */
const RATED =
  /(?<![a-z])(?:[ma]rr|recurring|subscriptions?|rent|salar\w+|wages?|fees?|rates?|capacity|quota|budget|per|daily|weekly|monthly|[dwm]au)(?![a-z])|[均每租薪]|[日周月]活|订阅/i;
const AS_TOTAL = /^(?:total(?:s|l?ed|l?ing)?|summ?(?:ed|ing)?|adds?|added|[总合累共])$/;
const COMMON_YEAR = 2001;

export function mayGiveAverages({ reading, own }: Delivered): boolean {
  return MAY_DIVIDE.test(reading.text) || own.measures.some(isAverage);
}

/** A total that is given as an average or as so much a day, or an average as a total. With no `row`, it is its column's total. */
export function checkAverage(claim: Claim, measure: Measure, row: number | undefined, delivered: Delivered): Fault | undefined {
  const { figure } = claim;
  const step = delivered.own.stepOf(row ?? 0);
  const isMean = row !== undefined && isAverage(measure);
  const said = isMean ? asTotal(claim, measure, step, delivered) : asAverage(claim, measure, row, delivered);
  if (!said) return undefined;
  const reason = `The answer gives "${figure.text}" ${said}, but in step ${step.index} it is ${isMean ? 'an average' : 'a total'} of ${measure.name}.`;
  return { cause: 'wrong-unit', reason, span: figure.span, step: step.index };
}

function isAverage(measure: Measure): boolean {
  return measure.speaksOf('topic.average') || measure.speaksOf('topic.aov') || measure.speaksOf('topic.median');
}

function asTotal(claim: Claim, { name }: Measure, { sql = '' }: Step, { trial }: Delivered): string | undefined {
  const { sentence } = claim.figure;
  const tokens = claim.tokensAt(0);
  const at = tokens.findIndex(({ text }) => /^(?:total(?:l?ed)?|[总合])$/.test(text));
  if (at < 0 || !/\bavg\s*\(/i.test(sql) || /total|总|合计/i.test(`${trial.question} ${name} ${sql}`)) return undefined;
  const averages = [sentence, sentence.header, sentence.lead].some(
    (near) => near && (says(near, 'topic.average') || says(near, 'topic.aov')),
  );
  return !averages && claim.rows !== undefined && isAttached(claim.figure, tokens, at) ? 'as a total' : undefined;
}

function asAverage(claim: Claim, measure: Measure, row: number | undefined, delivered: Delivered): string | undefined {
  const { figure } = claim;
  const { own, trial, asked } = delivered;
  const { sql = '' } = own.stepOf(row ?? 0);
  if (figure.baseline || measure.isRate || isAverage(measure) || !ADDS.test(sql) || DIVIDES.test(sql)) return undefined;
  // A cell that names no row may be quoted for being the column's mean.
  if (row !== undefined && !claim.rows && own.table.rows.length > 1) return undefined;
  const tokens = claim.tokensAt(0);
  const by = DIVISORS.find((some) => isDividedBy(some, figure, tokens));
  if (by?.days)
    return !RATED.test(`${trial.question} ${sql}`) && spansMore(by, measure, row, delivered) ? `per ${by.name}` : undefined;
  if (asked.includes('topic.average') || asked.includes('topic.aov')) return undefined;
  if (by?.topic) return row === undefined || !hasRowFor(by.topic, delivered) ? `per ${by.name}` : undefined;
  const at = tokens.findIndex((token) => is(token, 'topic.average') && !/^(?:per|每|means?)$/.test(token.text));
  return at >= 0 && !holds(tokens, 'totals') && isAttached(figure, tokens, at) ? 'as an average' : undefined;
}

function isDividedBy({ after, inLabel }: Divisor, { sentence, to, span }: Figure, label: readonly Token[]): boolean {
  const following = sentence.tokens.slice(to, to + 6);
  const end = following.findIndex(
    ({ kind, text, inFigure }) => inFigure || (kind === 'mark' && text !== '/') || /^(?:and|or|with|but)$/.test(text),
  );
  if (after.test(spelt(end < 0 ? following : following.slice(0, end)))) return true;
  // "Daily sales add up to $5" and "$5, from the daily report" give a total.
  const before = label.filter(({ start }) => start < span.start);
  return (
    inLabel.test(spelt(before)) && !before.some(({ text }) => AS_TOTAL.test(text) || /^(?:report|table|data|[报表])$/.test(text))
  );
}

function spelt(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(' ');
}

/** Whether the figure surely covers more time than it is said to. */
function spansMore({ name, days = 1 }: Divisor, measure: Measure, row: number | undefined, delivered: Delivered): boolean {
  const { own, trial, reading } = delivered;
  const when = row === undefined ? undefined : own.keys.periods[row];
  const ofRow = when && resolvePeriod({ ...when, span: { start: 0, end: 0 } }, COMMON_YEAR);
  if (ofRow) return ofRow.end - ofRow.start > 1.5 * days;
  const mayBeOfOne = new RegExp(`${name}(?!s)|date|[天日周]`, 'i');
  if (measure.isOfPeriod || (row !== undefined && own.table.columns.some((column) => mayBeOfOne.test(column)))) return false;
  if (days === 1 && /day(?!s)|[哪那当昨今][天日]/i.test(trial.question)) return false;
  const step = own.stepOf(row ?? 0);
  const bounds = delivered.boundsOf(step);
  if (bounds && isPlainlyBounded(step)) return bounds.some((bound) => Math.abs(bound - (bounds[0] as number)) > 1.5 * days + 1);
  const [period] = scanPhrase(trial.question, reading.lexicon).periods;
  const named = period && resolvePeriod(period, COMMON_YEAR);
  return named ? named.end - named.start > 1.5 * days : days === 1;
}

/** Whether the result may have a row for each such thing, so that "per customer" only says how it is broken down. */
function hasRowFor(topic: ListName, { own, asked, reading }: Delivered): boolean {
  if (own.measures.some((measure) => measure.speaksOf(topic))) return false;
  return asked.includes(topic) || own.table.columns.some((name) => meaningOfName(name, reading.lexicon).includes(topic));
}
