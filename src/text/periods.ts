import { dayOf, type Period } from '../core/period.js';
import type { Span } from '../core/verdict.js';

/** A stretch of time as text names it, which often leaves the year out. */
export interface NamedPeriod {
  readonly span: Span;
  readonly year?: number;
  /** Its first and last days in the year, each as month × 100 + day. A month ends on day 31. Undefined for a whole year. */
  readonly days?: readonly [first: number, last: number];
  /** It is named by its distance from now, or from another period: "last month", 去年同期, "the past 30 days". */
  readonly relative?: 'current' | 'previous' | 'next' | 'rolling';
}

const WHOLE_YEAR = [101, 1231] as const;

/** Whether two periods can be the same one: they agree in all that both spell out. A year does not agree with one of its months. */
export function samePeriod(a: NamedPeriod, b: NamedPeriod): boolean {
  if (a.year !== undefined && b.year !== undefined && a.year !== b.year) return false;
  if (a.relative && b.relative && a.relative !== b.relative) return false;
  if (a.days && b.days) return a.days[0] === b.days[0] && monthEnd(a.days[1]) === monthEnd(b.days[1]);
  const days = a.days ?? b.days;
  return (a.days ? b : a).year === undefined || days === undefined || (days[0] === 101 && days[1] === 1231);
}

/** Whether one period can lie inside another. */
export function containsPeriod(outer: NamedPeriod, inner: NamedPeriod): boolean {
  const around = outer.days ?? WHOLE_YEAR;
  const within = inner.days ?? WHOLE_YEAR;
  return (outer.year ?? inner.year) === (inner.year ?? outer.year) && around[0] <= within[0] && within[1] <= around[1];
}

const LAST_DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

function monthEnd(monthDay: number): number {
  const month = Math.floor(monthDay / 100);
  return Math.min(monthDay, month * 100 + (LAST_DAYS[month - 1] ?? 31));
}

/** The days of a named period, taking `year` where it names none. Undefined for one that is only relative. */
export function resolvePeriod(named: NamedPeriod, year?: number): Omit<Period, 'text'> | undefined {
  const inYear = named.year ?? (named.days && !named.relative ? year : undefined);
  if (inYear === undefined) return undefined;
  const [first, last] = named.days ?? WHOLE_YEAR;
  const [lastMonth, lastYear] = [Math.floor(last / 100), last < first ? inYear + 1 : inYear];
  return {
    start: dayOf(inYear, Math.floor(first / 100), first % 100),
    end: Math.min(dayOf(lastYear, lastMonth, (last % 100) + 1), dayOf(lastYear, lastMonth + 1, 1)),
  };
}

/** One spelling for each period, for telling them apart. */
export function periodKey(period: NamedPeriod | undefined): string {
  return period ? `${period.year ?? ''}/${period.days?.join('-') ?? ''}/${period.relative ?? ''}` : '';
}

/** Negative when `a` is earlier, positive when it is later, and 0 when the text does not say. */
export function comparePeriods(a: NamedPeriod, b: NamedPeriod): number {
  if (a.year !== undefined && b.year !== undefined && a.year !== b.year) return a.year - b.year;
  if (a.relative !== b.relative) return a.relative === 'previous' ? -1 : b.relative === 'previous' ? 1 : 0;
  if (!a.days || !b.days) return 0;
  const gap = a.days[0] - b.days[0];
  // With no years, December and January are more likely neighbours than eleven months apart.
  return Math.abs(gap) > 600 && (a.year === undefined || b.year === undefined) ? 0 : gap;
}
