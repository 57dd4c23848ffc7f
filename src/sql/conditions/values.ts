import { Decimal } from '../../core/decimal.js';
import { DAY_MS, validDay } from '../../core/period.js';
import type { Cell } from '../../core/table.js';
import { compareText } from '../../core/words.js';
import { addMonths, formatWall, PARTS } from './calendar.js';
import { instantAt, UTC, wallAt, type Zone, zoneNamed } from './zones.js';

/** A date, or a timestamp as a clock shows it. With a zone it is also an instant. */
export class Time {
  constructor(
    readonly wall: number,
    readonly isDate: boolean,
    readonly zone?: Zone,
  ) {}

  /** Without a zone of its own, it is read in `otherwise`. */
  instant(otherwise: Zone): number {
    return instantAt(this.wall, this.zone ?? otherwise);
  }

  plus(span: Span): Time {
    return new Time(addMonths(this.wall, span.months) + span.ms, this.isDate && !span.hasClock, this.zone);
  }
}

export function timeAt(instant: number, zone: Zone): Time {
  return new Time(wallAt(instant, zone), false, zone);
}

/** An interval. */
export class Span {
  constructor(
    readonly months: number,
    readonly ms: number,
    readonly hasClock: boolean,
  ) {}

  plus(other: Span): Span {
    return new Span(this.months + other.months, this.ms + other.ms, this.hasClock || other.hasClock);
  }

  times(factor: number): Span {
    return new Span(this.months * factor, this.ms * factor, this.hasClock);
  }
}

/** How sure it is that some row makes a condition come out a given way. AND takes the least, and OR the greatest. */
export type Level = 0 | 1 | 2 | 3;
export const NEVER = 0;
/** It depends on data, or on something that is not understood. */
export const MAYBE = 1;
/** It depends on data, but on nothing that usually stands in for the condition in question: a join, a rank, a HAVING. */
export const LIKELY = 2;
export const SURE = 3;

/** A value that the text does not settle. */
export class Unsure {
  constructor(
    /** Names the construct: "a parameter". */
    readonly what: string,
    /** The level of a condition on it. */
    readonly level: Level = MAYBE,
    /** The level of a condition that holds it against the column in question. */
    readonly against: Level = MAYBE,
  ) {}
}

/** A Decimal is a number with more digits than a double holds. */
export type Sure = boolean | number | string | Decimal | Time | Span;
export type Value = null | Sure | Unsure;

export function numberValue(exact: Decimal): number | Decimal {
  return exact.text.length < 16 || Decimal.parse(String(exact.approx))?.eq(exact) ? exact.approx : exact;
}

export function cellValue(cell: Cell): Sure | null {
  return cell instanceof Decimal ? numberValue(cell) : cell;
}

const TIME =
  /^(\d{4})(?:[-/](\d\d?)[-/](\d\d?)|(\d\d)(\d\d))(?:[ T]+(\d\d?)(?::(\d\d)(?::(\d\d(?:\.\d+)?))?)?\s*(z|[+-][\d:]+|[a-z][\w/+-]+)?)?$/i;

/** Reads an ISO date or timestamp, with or without separators and a zone. */
export function parseTime(text: string): Time | undefined {
  const match = text.length > 80 ? null : TIME.exec(text.trim());
  if (!match) return undefined;
  const { 1: year, 2: month, 3: day, 4: packedMonth, 5: packedDay, 6: hour, 7: minute = 0, 8: second = 0, 9: zoneName } = match;
  const found = validDay(Number(year), Number(month ?? packedMonth), Number(day ?? packedDay));
  if (found === undefined) return undefined;
  if (hour === undefined) return new Time(found * DAY_MS, true);
  const wall = found * DAY_MS + (Number(hour) * 60 + Number(minute)) * 60_000 + Math.floor(Number(second) * 1000 + 1e-7);
  const zone = zoneName === undefined ? undefined : zoneNamed(zoneName);
  return zoneName !== undefined && !zone ? undefined : new Time(wall, false, zone);
}

/** A number is a date key such as 20260901, or seconds, milliseconds or microseconds from 1970. */
export function toTime(value: Sure): Time | undefined {
  if (value instanceof Time) return value;
  if (typeof value === 'string') return parseTime(value);
  if (typeof value !== 'number' || value < 1e7 || value >= 1e16) return undefined;
  if (value < 1e8) return parseTime(String(value));
  return timeAt(value < 1e10 ? value * 1000 : value < 1e13 ? value : Math.floor(value / 1000), UTC);
}

const TRUTH_WORDS = /^(?:(true|t|yes|y)|false|f|no|n)$/i;

export function toNumber(value: Sure): number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value === 'boolean') return Number(value);
  if (value instanceof Time) return value.isDate ? PARTS.dateKey.of(value.wall) : undefined;
  const exact = typeof value === 'string' ? Decimal.parse(value.trim()) : undefined;
  const number = exact && numberValue(exact);
  return typeof number === 'number' ? number : undefined;
}

export function toBoolean(value: Sure): boolean | undefined {
  const word = typeof value === 'string' ? TRUTH_WORDS.exec(value) : null;
  if (word) return word[1] !== undefined;
  const number = value instanceof Time ? undefined : toNumber(value);
  return number === undefined ? undefined : number !== 0;
}

export function toText(value: Sure): string | undefined {
  if (value instanceof Time) return formatWall(value.wall).slice(0, value.isDate ? 10 : 19);
  return value instanceof Span ? undefined : String(value);
}

/** Below, at or above zero, with the conversions that warehouses make; undefined when the two cannot be compared. */
export function compareValues(a: Sure, b: Sure): number | undefined {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  if (typeof a === 'string' && typeof b === 'string') return compareText(a, b);
  if (a instanceof Time) return compareTime(a, b);
  if (b instanceof Time) return negated(compareTime(b, a));
  if (a instanceof Span || b instanceof Span) {
    return a instanceof Span && b instanceof Span ? (a.months - b.months) * 30 * DAY_MS + a.ms - b.ms : undefined;
  }
  const [left, right] = [toDecimal(a), toDecimal(b)];
  return left && right && left.cmp(right);
}

function negated(order: number | undefined): number | undefined {
  return order && -order;
}

function toDecimal(value: boolean | number | string | Decimal): Decimal | undefined {
  if (value instanceof Decimal) return value;
  if (typeof value === 'boolean') return value ? Decimal.ONE : Decimal.ZERO;
  const exact = Decimal.parse(String(value).trim());
  if (exact) return exact;
  const truth = toBoolean(value);
  return truth === undefined ? undefined : toDecimal(truth);
}

function compareTime(time: Time, value: Sure): number | undefined {
  const other = toTime(value);
  if (other)
    return time.zone && other.zone && time.zone !== other.zone ? time.instant(UTC) - other.instant(UTC) : time.wall - other.wall;
  // Only a column that holds its dates as text or numbers can be held against `2026-09` or `20260931`.
  if (typeof value === 'number' && (value === 0 || /^\d{8}$/.test(String(value)))) return PARTS.dateKey.of(time.wall) - value;
  if (typeof value !== 'string' || !/^(?:\d{4}(?:-\d\d(?:-\d\d)?|\d{4})?)?$/.test(value)) return undefined;
  return compareText(value.length === 8 ? String(PARTS.dateKey.of(time.wall)) : (toText(time) ?? ''), value);
}

/** A value as SQL would write it, for a reason. */
export function showValue(value: Sure | null): string {
  if (value === null) return 'NULL';
  return typeof value === 'string' ? `'${value}'` : (toText(value) ?? 'an interval');
}
