import { DAY_MS, type Day, dayOf, type Period, parsePeriod, periodOf as periodBetween } from '../../../core/period.js';
import type { Step } from '../../../core/trace.js';
import { liesWithin } from '../../../evidence/row-keys.js';
import { lastTokens } from '../../../evidence/steps.js';
import { type Token, unquote } from '../../../sql/tokens.js';
import { type NamedPeriod, resolvePeriod } from '../../../text/periods.js';
import type { Reading } from '../../../text/reading.js';
import { periodOf } from './claims.js';
import type { Fault } from './fault.js';
import type { Quoted } from './figures.js';
import type { OwnResult } from './own-result.js';

/** The days on which the periods that a query spells out begin or end, in order. */
type Bounds = readonly Day[];

interface SpeltDate {
  readonly period: Period;
  /** What comes before it. */
  readonly operator: string;
  /** Something is added to it or taken from it. */
  readonly shifted: boolean;
}

/** With any of these, the dates that a query spells out are not the ones that bound it. */
const MOVES_DATES =
  /\b(?:interval|dateadd|date_add|date_sub|datediff|date_diff|add_months|last_day|current_\w+|now|today|getdate|sysdate|date_trunc|trunc|tostartof\w+|fiscal\w*|fy\w*)\b/i;

/** A figure that is said to be of a period which neither its row nor its query covers. */
export function checkPeriod({ figure, measure, datum }: Quoted, own: OwnResult, reading: Reading): Fault | undefined {
  const period = periodOf(figure, own);
  if (!period || period.relative) return undefined;
  const step = own.stepOf(datum.row);
  const fault = (covered: string): Fault => ({
    cause: 'wrong-period',
    reason: `The answer gives "${figure.text}" for ${reading.text.slice(period.span.start, period.span.end)}, but step ${step.index} has it for ${covered}.`,
    span: figure.span,
    step: step.index,
  });
  const when = own.keys.periods[datum.row];
  if (when?.year !== undefined && period.year !== undefined && when.year !== period.year) return fault(own.keyOf(datum.row));
  if (when?.days && period.days && own.keyColumns.length > 0) {
    const isRange = period.days[0] !== period.days[1] || when.days[0] === when.days[1];
    const apart = when.days[1] < period.days[0] || when.days[0] > period.days[1];
    return isRange && apart && period.days[0] <= period.days[1] && !liesWithin(when, period)
      ? fault(own.keyOf(datum.row))
      : undefined;
  }
  // A change is between two periods, and either may be named.
  const bounds = when || measure.isChange ? undefined : own.readOnce(step, readBounds);
  if (!bounds || agrees(period, bounds)) return undefined;
  const [first = 0, last = 0] = [bounds[0], bounds.at(-1)];
  const named = resolvePeriod(period, yearOf(first));
  if (!named) return undefined;
  // "As of 15 October" dates the answer, and "in 2026" may only set the scene for the month that is named elsewhere.
  if (named.end - named.start === 1 && last - first > 2) return undefined;
  const contains = named.start <= first + 1 && named.end >= last - 1;
  if (contains && reading.periods.slice(0, 50).some((other) => agrees(other, bounds))) return undefined;
  return fault(periodBetween(first, isMonthStart(last - 1) && last - first > 2 ? last - 1 : last).text);
}

/** A bound may be a day out, since it can include its end, or be shifted to another zone. */
function agrees(period: NamedPeriod, bounds: Bounds): boolean {
  const isBound = (day: Day): boolean => bounds.some((bound) => Math.abs(bound - day) <= 1);
  const years = period.year === undefined ? [...new Set(bounds.map(yearOf))] : [period.year];
  return years.some((year) => {
    const days = resolvePeriod(period, year);
    return days !== undefined && isBound(days.start) && isBound(days.end);
  });
}

/** Undefined unless the query is plainly bounded on both sides. The window grader reads every other spelling. */
function readBounds(step: Step): Bounds | undefined {
  if (MOVES_DATES.test(step.sql ?? '')) return undefined;
  const tokens = lastTokens(step);
  const spelt = (word: RegExp): number[] => partsSpelt(tokens, word);
  const dates = datesSpelt(tokens);
  if (dates.some(({ shifted }) => shifted)) return undefined;
  if (dates.length > 0) {
    const opens = dates.some(({ operator }) => !operator.startsWith('<'));
    const closes = dates.some(({ operator }) => !operator.startsWith('>'));
    // One day may be a snapshot's, which can stand for any period that it ends or opens.
    const isSnapshot = dates.every(
      ({ period, operator }) => period.end - period.start === 1 && !/^[<>]|between|and/.test(operator),
    );
    const parts = spelt(/./).length > 0 && tokens.some(({ text }) => /^(?:month|quarter|year|extract)$/.test(text));
    if (!opens || !closes || isSnapshot || parts) return undefined;
    const bounds = dates.map(({ period }) => period.start);
    for (const { period, operator } of dates) if (operator !== '<' && operator !== '>=') bounds.push(period.end);
    return bounds.sort((a, b) => a - b);
  }
  const [[year, otherYear], [month, otherMonth], [quarter]] = [spelt(/year/), spelt(/month/), spelt(/quarter/)];
  if (year === undefined || year < 1900 || otherYear || otherMonth) return undefined;
  const narrows = tokens.filter(({ text }) => /month|quarter|week|day/.test(text)).length;
  if (narrows > (month || quarter ? 1 : 0)) return undefined;
  const first = month ?? (quarter ? quarter * 3 - 2 : 1);
  return [dayOf(year, first, 1), dayOf(year, first + (month ? 1 : quarter ? 3 : 12), 1)];
}

/** The numbers that a date's part is set equal to, as in `month(paid_at) = 9`. */
function partsSpelt(tokens: readonly Token[], part: RegExp): number[] {
  const numbers: number[] = [];
  tokens.forEach(({ kind, text }, at) => {
    if (kind !== 'number' || tokens[at - 1]?.text !== '=') return;
    const compared = tokens.slice(Math.max(0, at - 7), at).findLast((token) => /year|month|quarter/.test(token.text));
    if (compared && part.test(compared.text)) numbers.push(Number(text));
  });
  return numbers;
}

function datesSpelt(tokens: readonly Token[]): SpeltDate[] {
  const dates: SpeltDate[] = [];
  tokens.forEach(({ kind, text }, at) => {
    const date = kind === 'string' ? /^\d{4}-(?:Q\d|\d\d(?:-\d\d)?)/i.exec(unquote(text))?.[0] : undefined;
    const period = date === undefined ? undefined : parsePeriod(date);
    if (!period) return;
    const operator = tokens[at - (/^(?:date|timestamp)$/.test(tokens[at - 1]?.text ?? '') ? 2 : 1)]?.text ?? '';
    dates.push({ period, operator, shifted: /^[-+]$/.test(tokens[at + 1]?.text ?? '') });
  });
  return dates;
}

function yearOf(day: Day): number {
  return new Date(day * DAY_MS).getUTCFullYear();
}

function isMonthStart(day: Day): boolean {
  return new Date(day * DAY_MS).getUTCDate() === 1;
}
