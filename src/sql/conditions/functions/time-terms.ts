import { DAY_MS } from '../../../core/period.js';
import { indexOf, LENGTH_MS, MONTHS_IN, PARTS, type Part, type PartName, startOf, type Unit } from '../calendar.js';
import { formatTime, type PatternStyle, parseByPattern, readPattern, shapeOf } from '../formats.js';
import { constant, derive, type Scope, type Shape, type Term, textOf } from '../term.js';
import { spanOf, unitNamed } from '../units.js';
import { Span, type Sure, Time, timeAt, toNumber, toText, toTime, Unsure } from '../values.js';
import { instantAt, type Zone, zoneNamed } from '../zones.js';

/** The few operations on times to which every dialect's functions come down. Each is undefined if an argument is. */

export function onTime(
  scope: Scope,
  arg: Term | undefined,
  compute: (time: Time) => Sure | undefined,
  shape: Shape = { monotone: true },
): Term | undefined {
  const read = (value: Sure): Sure | undefined => {
    const time = toTime(value);
    return time && compute(time);
  };
  return arg && derive(scope, 'a value that cannot be read as a date', [arg], read, shape);
}

export function unitOf(scope: Scope, arg: Term | undefined): Unit | undefined {
  return unitNamed(textOf(arg) ?? '', scope.family);
}

export function zoneOf(arg: Term | undefined): Zone | undefined {
  return zoneNamed(textOf(arg) ?? '');
}

export function now(scope: Scope, zone: Zone | undefined): Term | undefined {
  scope.relative = true;
  if (scope.now === undefined) return constant(new Unsure('a relative date, in a trace that does not say when it started'));
  return zone && constant(timeAt(scope.now, zone));
}

export function truncate(scope: Scope, unit: Unit | undefined, arg: Term | undefined): Term | undefined {
  return (
    unit && onTime(scope, arg, (time) => new Time(startOf(unit, time.wall), time.isDate, time.zone), { monotone: true, unit })
  );
}

export function toDate(scope: Scope, arg: Term | undefined): Term | undefined {
  const day = onTime(scope, arg, (time) => new Time(startOf('day', time.wall), true), { monotone: true, unit: 'day' });
  return day?.step && (!arg?.step || arg.isDay) ? { ...day, isDay: true } : day;
}

/** What its clock shows, with no zone. */
export function toNaive(scope: Scope, arg: Term | undefined): Term | undefined {
  return onTime(scope, arg, (time) => new Time(time.wall, false));
}

/** An instant: a time with no zone is read in this one. */
export function toInstant(scope: Scope, arg: Term | undefined, zone: Zone | undefined): Term | undefined {
  return zone && onTime(scope, arg, (time) => new Time(time.wall, false, time.zone ?? zone));
}

/** The same instant on another zone's clocks. */
export function showIn(scope: Scope, arg: Term | undefined, zone: Zone | undefined): Term | undefined {
  return zone && onTime(scope, arg, (time) => (time.zone === zone ? time : timeAt(time.instant(scope.storedIn), zone)));
}

/** Reads a clock as one zone's, whatever zone it had, and shows it in another. */
export function convert(scope: Scope, arg: Term | undefined, from: Zone | undefined, to: Zone | undefined): Term | undefined {
  return from && to && onTime(scope, arg, (time) => new Time(timeAt(instantAt(time.wall, from), to).wall, false));
}

export function lastDay(scope: Scope, unit: Unit | undefined, arg: Term | undefined): Term | undefined {
  return unit && onTime(scope, arg, (time) => new Time(startOf(unit, time.wall, 1) - DAY_MS, true), { monotone: true, unit });
}

export function extract(scope: Scope, name: PartName | undefined, arg: Term | undefined): Term | undefined {
  if (!name) return undefined;
  const { of, unit, monotone }: Part = PARTS[name];
  return onTime(scope, arg, (time) => of(time.wall), { unit, monotone, whole: true });
}

export function toEpoch(scope: Scope, arg: Term | undefined, unitMs: number): Term | undefined {
  return onTime(scope, arg, (time) => Math.floor(time.instant(scope.storedIn) / unitMs), { monotone: true, whole: true });
}

/** The column in question is a time already, whatever number it is stored as. */
export function fromEpoch(scope: Scope, arg: Term | undefined, unitMs: number): Term | undefined {
  const read = (value: Sure): Time | undefined => {
    if (value instanceof Time) return value;
    const instant = (toNumber(value) ?? Number.NaN) * unitMs;
    return Math.abs(instant) < 1e14 ? timeAt(instant, scope.storedIn) : undefined;
  };
  return arg && derive(scope, 'a value that cannot be read as an epoch time', [arg], read, { monotone: true });
}

export function interval(scope: Scope, amount: Term | undefined, unit: Unit | undefined): Term | undefined {
  if (!amount || !unit) return undefined;
  return derive(scope, 'an interval', [amount], (value) => {
    const number = toNumber(value);
    return number === undefined ? undefined : spanOf(number, unit);
  });
}

/** A time moved by an interval, or by a number of days. */
export function moved(time: Time, by: Sure, sign: number): Time | undefined {
  const days = by instanceof Span || by instanceof Time ? undefined : toNumber(by);
  const span = by instanceof Span ? by : days === undefined ? undefined : spanOf(days, 'day');
  const result = span && time.plus(span.times(sign));
  return result && Math.abs(result.wall) < 2e14 ? result : undefined;
}

export function shift(scope: Scope, arg: Term | undefined, by: Term | undefined, sign = 1): Term | undefined {
  if (!arg || !by) return undefined;
  const add = (value: Sure, amount: Sure): Time | undefined => {
    const time = toTime(value);
    return time && moved(time, amount, sign);
  };
  return derive(scope, 'date arithmetic', [arg, by], add, { monotone: !by.slots });
}

/** How many starts of a unit lie after `from`, up to `to`; or, if `complete`, how many whole units fit between them. */
export function between(
  scope: Scope,
  unit: Unit | undefined,
  from: Term | undefined,
  to: Term | undefined,
  complete: boolean,
): Term | undefined {
  if (!unit || !from || !to) return undefined;
  const count = (first: Sure, last: Sure): number | undefined => {
    const [start, end] = [toTime(first), toTime(last)];
    if (!start || !end) return undefined;
    const crossed = indexOf(unit, end.wall) - indexOf(unit, start.wall);
    if (!complete) return crossed;
    const months = MONTHS_IN[unit];
    if (months === undefined) return Math.trunc((end.wall - start.wall) / LENGTH_MS[unit]);
    const apart = indexOf('month', end.wall) - indexOf('month', start.wall);
    const ahead = end.wall - startOf('month', end.wall) - (start.wall - startOf('month', start.wall));
    return Math.trunc((apart * ahead < 0 ? apart - Math.sign(apart) : apart) / months);
  };
  return derive(scope, 'a difference of dates', [from, to], count, {
    monotone: true,
    unit: complete ? undefined : unit,
    whole: true,
  });
}

const STYLES: Readonly<Record<string, PatternStyle>> = { mysql: 'mysql', trino: 'mysql', clickhouse: 'mysql' };

/** A pattern's language follows from its own look, and failing that from the dialect. */
function styleOf(scope: Scope, text: string, name: string): PatternStyle {
  if (text.includes('%')) return STYLES[scope.family] ?? 'strftime';
  const java =
    ['spark', 'tsql', 'mysql', 'clickhouse', 'trino'].includes(scope.family) &&
    !(scope.family === 'trino' && name.startsWith('to_'));
  return java ? 'java' : 'oracle';
}

export function format(
  scope: Scope,
  arg: Term | undefined,
  text: string | undefined,
  name: string,
  style?: PatternStyle,
): Term | undefined {
  const pattern = text === undefined ? undefined : readPattern(text, style ?? styleOf(scope, text, name));
  return pattern && onTime(scope, arg, (time) => formatTime(time.wall, pattern), shapeOf(pattern));
}

/** The column in question is a time already, whatever text it is stored as. */
export function parse(scope: Scope, arg: Term | undefined, text: string | undefined, name: string): Term | undefined {
  const pattern = text === undefined ? undefined : readPattern(text, styleOf(scope, text, name));
  if (!arg || !pattern) return undefined;
  const read = (value: Sure): Time | undefined =>
    value instanceof Time ? value : (parseByPattern(toText(value) ?? '', pattern) ?? toTime(value));
  return derive(scope, `the date pattern '${text}'`, [arg], read, { monotone: true });
}
