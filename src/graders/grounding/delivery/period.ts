import { DAY_MS, type Day, periodOf as periodBetween } from '../../../core/period.js';
import type { TiedFigure } from '../../../evidence/evidence.js';
import { daysFeature } from '../../../evidence/meaning.js';
import { liesWithin, type When } from '../../../evidence/row-periods.js';
import { distinct } from '../../../text/few.js';
import { type NamedPeriod, resolvePeriod } from '../../../text/periods.js';
import type { Reading } from '../../../text/reading.js';
import type { Bounds } from './bounds.js';
import { periodOf } from './claimed-rows.js';
import type { Delivered, Quoted } from './delivered.js';
import type { Fault } from './fault.js';

/** A figure that is said to be of a period which neither its row nor its query covers. */
export function checkPeriod(quoted: Quoted, delivered: Delivered): Fault | undefined {
  const { period } = quoted.figure;
  if (!period || period.relative) return undefined;
  const { own } = delivered;
  if (own.keys.periods.length === 0) {
    const bounds = delivered.boundsOf(own.stepOf(quoted.datum.row));
    if (!bounds || period === delivered.agreed || agrees(period, bounds)) {
      delivered.agreed = period;
      return undefined;
    }
  }
  return periodOf(quoted.figure, own) && misdated(quoted, period, delivered);
}

function misdated({ figure, measure, datum }: Quoted, period: NamedPeriod, delivered: Delivered): Fault | undefined {
  const { own, reading } = delivered;
  const step = own.stepOf(datum.row);
  const when = own.keys.periods[datum.row];
  // A change is between two periods, and either may be named.
  const bounds = when || measure.isChange ? undefined : delivered.plainBoundsOf(step);
  let covered: string | undefined;
  if (when && isApart(when, period, own.keyColumns.length > 0)) covered = own.keyOf(datum.row);
  else if (bounds && !agrees(period, bounds)) covered = otherThan(period, bounds, reading);
  if (covered === undefined) return undefined;
  const named = reading.text.slice(period.span.start, period.span.end);
  const reason = `The answer gives "${figure.text}" for ${named}, but step ${step.index} has it for ${covered}.`;
  return { cause: 'wrong-period', reason, span: figure.span, step: step.index };
}

function isApart(when: When, period: NamedPeriod, isKeyed: boolean): boolean {
  if (when.year !== undefined && period.year !== undefined && when.year !== period.year) return true;
  if (!when.days || !period.days || !isKeyed) return false;
  const isRange = period.days[0] !== period.days[1] || when.days[0] === when.days[1];
  const apart = when.days[1] < period.days[0] || when.days[0] > period.days[1];
  return isRange && apart && period.days[0] <= period.days[1] && !liesWithin(when, period);
}

/** What a query covers, unless a period that is not its own may still be rightly named. */
function otherThan(period: NamedPeriod, bounds: Bounds, { periods }: Reading): string | undefined {
  const first = bounds.reduce((a, b) => Math.min(a, b));
  const last = bounds.reduce((a, b) => Math.max(a, b));
  const named = resolvePeriod(period, yearOf(first));
  // "As of 15 October" dates the answer, and "in 2026" may only set the scene for the month that is named elsewhere.
  if (!named || (named.end - named.start === 1 && last - first > 2)) return undefined;
  const contains = named.start <= first + 1 && named.end >= last - 1;
  if (contains && periods.slice(0, 50).some((other) => agrees(other, bounds))) return undefined;
  return periodBetween(first, isMonthStart(last - 1) && last - first > 2 ? last - 1 : last).text;
}

/** The total of a result by period, given for a period that holds none of its rows. */
export function checkTotalPeriod({ figure, tie }: TiedFigure, delivered: Delivered): Fault | undefined {
  const { own } = delivered;
  if (own.keys.periods.length < 2 || tie?.op !== 'total' || tie.step !== own.steps[0]) return undefined;
  const period = periodOf(figure, own);
  // A quarter that the question names may be a fiscal one.
  if (!period?.days || delivered.asked.includes(daysFeature(period.days)) || own.keys.rowsWithin(period).length > 0)
    return undefined;
  const measure = own.measureAt(tie.column);
  if (!measure?.paired) return undefined;
  const faults = measure.series.data.map((datum) => checkPeriod({ figure, measure, datum, isNamed: false }, delivered));
  return faults.every((fault) => fault) ? faults[0] : undefined;
}

function agrees(period: NamedPeriod, bounds: Bounds): boolean {
  if (period.year !== undefined) return agreesIn(period.year, period, bounds);
  return distinct(bounds.map(yearOf)).some((year) => agreesIn(year, period, bounds));
}

function agreesIn(year: number, period: NamedPeriod, bounds: Bounds): boolean {
  const days = resolvePeriod(period, year);
  return days !== undefined && isBound(days.start, bounds) && isBound(days.end, bounds);
}

/** A bound may be a day out, since it can include its end, or be shifted to another zone. */
function isBound(day: Day, bounds: Bounds): boolean {
  return bounds.includes(day) || bounds.includes(day - 1) || bounds.includes(day + 1);
}

function yearOf(day: Day): number {
  return new Date(day * DAY_MS).getUTCFullYear();
}

function isMonthStart(day: Day): boolean {
  return new Date(day * DAY_MS).getUTCDate() === 1;
}
