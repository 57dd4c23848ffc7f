import { DAY_MS, dayOf } from '../../core/period.js';

/** Arithmetic on wall times: what a clock and calendar show, as milliseconds from 1970-01-01 00:00. */

export type Unit = 'year' | 'quarter' | 'month' | 'week' | 'sunday-week' | 'day' | 'hour' | 'minute' | 'second' | 'millisecond';

export const MONTHS_IN: Partial<Record<Unit, number>> = { year: 12, quarter: 3, month: 1 };

/** For a month and longer, the mean length. */
export const LENGTH_MS: Readonly<Record<Unit, number>> = {
  year: 365.25 * DAY_MS,
  quarter: 91.3125 * DAY_MS,
  month: 30.4375 * DAY_MS,
  week: 7 * DAY_MS,
  'sunday-week': 7 * DAY_MS,
  day: DAY_MS,
  hour: 3_600_000,
  minute: 60_000,
  second: 1000,
  millisecond: 1,
};

/** Weeks are counted from these days: a Monday and a Sunday. */
const ORIGIN_MS: Partial<Record<Unit, number>> = { week: -3 * DAY_MS, 'sunday-week': -4 * DAY_MS };

const reader = new Date(0);

function read(wall: number): Date {
  reader.setTime(wall);
  return reader;
}

export function wallOf(year: number, month: number, day: number, hour = 0, minute = 0, second = 0): number {
  return dayOf(year, month, day) * DAY_MS + ((hour * 60 + minute) * 60 + second) * 1000;
}

/** Which year, month or day this is, counted so that the next one is one more. */
export function indexOf(unit: Unit, wall: number): number {
  const months = MONTHS_IN[unit];
  if (months === undefined) return Math.floor((wall - (ORIGIN_MS[unit] ?? 0)) / LENGTH_MS[unit]);
  const date = read(wall);
  return Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months);
}

/** The start of the year, month or day that holds a time, or of one so many later. */
export function startOf(unit: Unit, wall: number, later = 0): number {
  const index = indexOf(unit, wall) + later;
  const months = MONTHS_IN[unit];
  return months === undefined ? index * LENGTH_MS[unit] + (ORIGIN_MS[unit] ?? 0) : wallOf(0, index * months + 1, 1);
}

/** A day that the new month lacks becomes its last. */
export function addMonths(wall: number, months: number): number {
  if (months === 0) return wall;
  const day = startOf('day', wall);
  const moved = startOf('month', wall, months) + day - startOf('month', wall);
  return Math.min(moved, startOf('month', wall, months + 1) - DAY_MS) + wall - day;
}

/** A number that can be read off a time. */
export interface Part {
  /** It can change only where one of these begins. */
  readonly unit: Unit;
  /** It never falls as time passes. */
  readonly monotone?: boolean;
  of(wall: number): number;
}

const year = (wall: number): number => read(wall).getUTCFullYear();
const month = (wall: number): number => read(wall).getUTCMonth() + 1;
const day = (wall: number): number => read(wall).getUTCDate();
const dayOfYear = (wall: number): number => indexOf('day', wall - startOf('year', wall)) + 1;
const thursday = (wall: number): number => startOf('week', wall) + 3 * DAY_MS;
const isoWeek = (wall: number): number => Math.ceil(dayOfYear(thursday(wall)) / 7);
const sinceSunday = (wall: number): number => read(wall).getUTCDay();
const sinceMonday = (wall: number): number => (sinceSunday(wall) + 6) % 7;

export const PARTS = {
  year: { unit: 'year', monotone: true, of: year },
  quarter: { unit: 'quarter', of: (wall) => Math.ceil(month(wall) / 3) },
  month: { unit: 'month', of: month },
  day: { unit: 'day', of: day },
  hour: { unit: 'hour', of: (wall) => read(wall).getUTCHours() },
  minute: { unit: 'minute', of: (wall) => read(wall).getUTCMinutes() },
  second: { unit: 'second', of: (wall) => read(wall).getUTCSeconds() },
  millisecond: { unit: 'second', of: (wall) => read(wall).getUTCMilliseconds() },
  dayOfYear: { unit: 'day', of: dayOfYear },
  isoYear: { unit: 'week', monotone: true, of: (wall) => year(thursday(wall)) },
  isoWeek: { unit: 'week', of: isoWeek },
  /** Days before the year's first Sunday, or Monday, are in week 0. */
  sundayWeek: { unit: 'day', of: (wall) => Math.floor((dayOfYear(wall) + 6 - sinceSunday(wall)) / 7) },
  mondayWeek: { unit: 'day', of: (wall) => Math.floor((dayOfYear(wall) + 6 - sinceMonday(wall)) / 7) },
  /** 1 January is in week 1, and each Sunday starts another. */
  calendarWeek: { unit: 'day', of: (wall) => indexOf('sunday-week', wall) - indexOf('sunday-week', startOf('year', wall)) + 1 },
  sunday0: { unit: 'day', of: sinceSunday },
  sunday1: { unit: 'day', of: (wall) => sinceSunday(wall) + 1 },
  monday0: { unit: 'day', of: sinceMonday },
  monday1: { unit: 'day', of: (wall) => sinceMonday(wall) + 1 },
  yearMonth: { unit: 'month', monotone: true, of: (wall) => year(wall) * 100 + month(wall) },
  isoYearWeek: { unit: 'week', monotone: true, of: (wall) => year(thursday(wall)) * 100 + isoWeek(wall) },
  dateKey: { unit: 'day', monotone: true, of: (wall) => year(wall) * 10_000 + month(wall) * 100 + day(wall) },
} satisfies Record<string, Part>;

export type PartName = keyof typeof PARTS;

/** `2026-09-30 12:00:00`. */
export function formatWall(wall: number): string {
  const date = read(wall);
  const two = (number: number): string => (number < 10 ? `0${number}` : `${number}`);
  // Several times quicker than `toISOString`, and a text function of a date is tried on every day.
  const day = `${String(date.getUTCFullYear()).padStart(4, '0')}-${two(date.getUTCMonth() + 1)}-${two(date.getUTCDate())}`;
  return `${day} ${two(date.getUTCHours())}:${two(date.getUTCMinutes())}:${two(date.getUTCSeconds())}`;
}
