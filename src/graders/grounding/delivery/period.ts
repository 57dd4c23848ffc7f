import { DAY_MS, type Day, periodOf as periodBetween } from '../../../core/period.js';
import type { TiedFigure } from '../../../evidence/evidence.js';
import { liesWithin } from '../../../evidence/row-periods.js';
import { type NamedPeriod, resolvePeriod } from '../../../text/periods.js';
import type { Reading } from '../../../text/reading.js';
import { type Bounds, readBounds } from './bounds.js';
import { periodOf } from './claims.js';
import type { Fault } from './fault.js';
import type { Quoted } from './figures.js';
import type { OwnResult } from './own-result.js';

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

/** The total of a result by period, given for a period that holds none of its rows. */
export function checkTotalPeriod(
  { figure, tie }: TiedFigure,
  own: OwnResult,
  reading: Reading,
  asked: ReadonlySet<string>,
): Fault | undefined {
  if (tie?.op !== 'total' || own.keys.periods.length < 2 || tie.step !== own.steps[0]) return undefined;
  const period = periodOf(figure, own);
  // A quarter that the question names may be a fiscal one.
  if (!period?.days || asked.has(`period.${period.days[0]}-${period.days[1]}`) || own.keys.rowsWithin(period).length > 0)
    return undefined;
  const measure = own.measures.find(({ series, paired }) => paired && series.column === tie.cells[0]?.column);
  const faults = measure?.series.data.map((datum) => checkPeriod({ figure, measure, datum }, own, reading)) ?? [];
  return faults.every((fault) => fault) ? faults[0] : undefined;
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

function yearOf(day: Day): number {
  return new Date(day * DAY_MS).getUTCFullYear();
}

function isMonthStart(day: Day): boolean {
  return new Date(day * DAY_MS).getUTCDate() === 1;
}
