import { DAY_MS } from '../../../core/period.js';
import { indexOf, LENGTH_MS, startOf, type Unit, wallOf } from '../calendar.js';
import { type Builder, type Builders, constant, constantOf, derive, type Scope, type Term, textOf } from '../term.js';
import { partNamed } from '../units.js';
import { type Sure, Time, toNumber, toTime } from '../values.js';
import { sqliteTime } from './sqlite-time.js';
import {
  between,
  extract,
  format,
  fromEpoch,
  interval,
  lastDay,
  now,
  onTime,
  parse,
  shift,
  showIn,
  toDate,
  toEpoch,
  toInstant,
  toNaive,
  truncate,
  unitOf,
  zoneOf,
} from './time-terms.js';

/** A time, in the zone that an optional further argument names. */
function zoned(scope: Scope, arg: Term | undefined, zone: Term | undefined): Term | undefined {
  return zone ? showIn(scope, arg, zoneOf(zone)) : arg;
}

/** The unit comes first in most dialects, and second in BigQuery, Doris and `trunc`. */
const dateTrunc: Builder = (scope, [first, second, zone]) => {
  const [unit, arg] = unitOf(scope, first) ? [first, second] : [second, first];
  const start = truncate(scope, unitOf(scope, unit), zoned(scope, arg, zone));
  return zone && scope.family === 'bigquery' ? showIn(scope, start, scope.storedIn) : start;
};

const datePart: Builder = (scope, [first, arg]) => {
  const word = textOf(first)?.toLowerCase() ?? '';
  if (word === 'date') return toDate(scope, arg);
  if (word.startsWith('epoch')) return toEpoch(scope, arg, word.includes('milli') ? 1 : 1000);
  const part = extract(scope, partNamed(word, scope.family), arg);
  // Postgres gives a part as a fraction, so dividing it does not round.
  return part && scope.family === 'postgres' ? { ...part, whole: false } : part;
};

/** `(unit, amount, time)`, `(time, interval)` or `(time, days)`. */
function adding(sign: number): Builder {
  return (scope, [first, second, third]) => {
    if (!third) return shift(scope, first, second, sign);
    const [unit, amount, arg] = unitOf(scope, first) ? [first, second, third] : [third, second, first];
    // SQL Server reads the number 0 as 1900-01-01.
    return shift(scope, dayNumber(scope, arg), interval(scope, amount, unitOf(scope, unit)), sign);
  };
}

function dayNumber(scope: Scope, arg: Term | undefined): Term | undefined {
  const value = constantOf(arg);
  return scope.family === 'tsql' && typeof value === 'number' ? constant(new Time(wallOf(1900, 1, 1 + value), false)) : arg;
}

/** `(unit, from, to)`, `(to, from, unit)` or `(to, from)` in days. */
const dateDiff: Builder = (scope, [first, second, third], name) => {
  const { family } = scope;
  if (!third) return between(scope, 'day', second, first, false);
  const unit = unitOf(scope, first);
  if (!unit) return between(scope, unitOf(scope, third), second, first, name === 'timestamp_diff');
  const complete = ['mysql', 'trino', 'spark'].includes(family) || /sub$/.test(name) || (family === 'duckdb' && unit === 'week');
  return between(scope, unit, dayNumber(scope, second), dayNumber(scope, third), complete);
};

function fromParts(isDate: boolean): Builder {
  return (scope, args) =>
    derive(scope, 'a date made from parts', args.slice(0, 6), (...values) => {
      const [year = Number.NaN, month = Number.NaN, day = Number.NaN, ...clock] = values.map(
        (value) => toNumber(value) ?? Number.NaN,
      );
      const wall = wallOf(year, month, day, ...clock);
      return Math.abs(wall) < 2e14 ? new Time(wall, isDate) : undefined;
    });
}

const date: Builder = (scope, args, name) => {
  if (scope.family === 'sqlite') return toDate(scope, sqliteTime(scope, args));
  const [arg, second, third] = args;
  if (third) return fromParts(true)(scope, args, name);
  return toDate(scope, second && !zoneOf(second) ? parse(scope, arg, textOf(second), name) : zoned(scope, arg, second));
};

const dateTime: Builder = (scope, args, name) => {
  if (scope.family === 'sqlite') return toNaive(scope, sqliteTime(scope, args));
  return args.length >= 6 ? fromParts(false)(scope, args, name) : toNaive(scope, zoned(scope, args[0], args[1]));
};

/** From text, a date or an epoch number, with a pattern or a zone. */
const timestamp: Builder = (scope, [arg, second], name) => {
  if (!second) return onTime(scope, arg, (time) => (time.isDate ? new Time(time.wall, false) : time));
  const zone = zoneOf(second);
  if (zone) return showIn(scope, toInstant(scope, arg, zone), scope.family === 'clickhouse' ? zone : scope.storedIn);
  const scale = constantOf(second);
  if (typeof scale !== 'number') return parse(scope, arg, textOf(second), name);
  return scope.family === 'clickhouse' ? timestamp(scope, arg ? [arg] : [], name) : fromEpoch(scope, arg, 1000 / 10 ** scale);
};

const fromUnixtime: Builder = (scope, [arg, second], name) => {
  const time = fromEpoch(scope, arg, 1000);
  return second && !zoneOf(second) ? format(scope, time, textOf(second), name) : zoned(scope, time, second);
};

const strftime: Builder = (scope, args, name) => {
  const [pattern, ...rest] = textOf(args[0])?.includes('%') ? args : args.toReversed();
  const time = scope.family === 'sqlite' ? sqliteTime(scope, rest) : rest[0];
  return textOf(pattern) === '%s' ? toEpoch(scope, time, 1000) : format(scope, time, textOf(pattern), name, 'strftime');
};

const dateName: Builder = (scope, [part, arg], name) => {
  const pattern = { month: '%B', sunday1: '%A', year: '%Y' }[partNamed(textOf(part) ?? '', scope.family) as string];
  return pattern ? format(scope, arg, pattern, name, 'strftime') : datePart(scope, part && arg ? [part, arg] : [], name);
};

const monthsBetween: Builder = (scope, args) =>
  derive(scope, 'months_between on different days of the month', args.slice(0, 2), (last: Sure, first: Sure) => {
    const [end, start] = [toTime(last)?.wall ?? Number.NaN, toTime(first)?.wall ?? Number.NaN];
    const sameDay = end - startOf('month', end) === start - startOf('month', start);
    return sameDay ? indexOf('month', end) - indexOf('month', start) : undefined;
  });

/** Counts months, given one as 202609. */
function monthNumber(period: Sure): number {
  return Math.floor(Number(period) / 100) * 12 + (Number(period) % 100);
}

const UNITS: readonly Unit[] = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'];

/** The families of functions that have a unit in their name, such as `toStartOfMonth` and `months_sub`. */
const BY_UNIT: Builders = Object.assign(
  {},
  ...UNITS.map(
    (unit): Builders => ({
      [`tostartof${unit}`]: (scope, [arg, more]) => {
        if (unit !== 'week') return truncate(scope, unit, zoned(scope, arg, more));
        return truncate(scope, Number(constantOf(more) ?? 0) % 2 === 1 ? 'week' : 'sunday-week', arg);
      },
      [`add${unit}s add_${unit}s ${unit}s_add`]: (scope, [arg, amount]) => shift(scope, arg, interval(scope, amount, unit)),
      [`subtract${unit}s ${unit}s_sub`]: (scope, [arg, amount]) => shift(scope, arg, interval(scope, amount, unit), -1),
      [`tointerval${unit} to_${unit}s`]: (scope, [amount]) =>
        scope.family === 'mysql' ? undefined : interval(scope, amount, unit),
      [`${unit}s_diff`]: (scope, [last, first]) => between(scope, unit, first, last, true),
    }),
  ),
);

const PART_FUNCTIONS = `year quarter month week day hour minute second dayofmonth dayofweek dayofyear weekday weekofyear weekiso isoyear
  isodow isoweek yearofweek yearofweekiso dayofweekiso yearweek day_of_month day_of_week day_of_year week_of_year year_of_week dow doy yow
  toyear toquarter tomonth toweek todayofmonth todayofweek todayofyear tohour tominute tosecond toisoweek toisoyear toyyyymm toyyyymmdd`;

export const TIME_FUNCTIONS: Builders = {
  ...BY_UNIT,
  [PART_FUNCTIONS]: (scope, [arg, more], name) =>
    extract(scope, partNamed(name.replace(/^to/, ''), scope.family), zoned(scope, arg, more)),
  'date_trunc datetrunc timestamp_trunc datetime_trunc': dateTrunc,
  tomonday: (scope, [arg]) => truncate(scope, 'week', arg),
  'last_day last_day_of_month tolastdayofmonth': (scope, [arg, unit]) =>
    lastDay(scope, unit ? unitOf(scope, unit) : 'month', arg),
  eomonth: (scope, [arg, months]) => lastDay(scope, 'month', months ? shift(scope, arg, interval(scope, months, 'month')) : arg),
  'extract date_part datepart': datePart,
  datename: dateName,
  'monthname dayname': (scope, [arg], name) => {
    const brief = scope.family === 'snowflake' || scope.family === 'spark';
    return format(scope, arg, name === 'monthname' ? (brief ? '%b' : '%B') : brief ? '%a' : '%A', name, 'strftime');
  },

  'dateadd date_add adddate timestampadd timestamp_add datetime_add timeadd': adding(1),
  'date_sub datesub subdate timestamp_sub datetime_sub': (scope, args, name) =>
    (scope.family === 'duckdb' ? dateDiff : adding(-1))(scope, args, name),
  'datediff date_diff timestampdiff timestamp_diff datetime_diff': dateDiff,
  months_between: monthsBetween,
  period_diff: (scope, args) =>
    derive(scope, 'period_diff', args, (last, first) => monthNumber(last) - monthNumber(first), { monotone: true, whole: true }),

  'date to_date todate todate32 try_to_date from_iso8601_date': date,
  datetime: dateTime,
  'timestamp to_timestamp try_to_timestamp to_timestamp_tz to_timestamp_ltz todatetime todatetime64': timestamp,
  'from_iso8601_timestamp parsedatetimebesteffort': timestamp,
  'to_timestamp_ntz try_to_timestamp_ntz': (scope, args, name) => toNaive(scope, timestamp(scope, args, name)),
  'make_date date_from_parts datefromparts': fromParts(true),
  'make_timestamp timestamp_from_parts timestamp_ntz_from_parts datetimefromparts': fromParts(false),
  makedate: (scope, args, name) => fromParts(true)(scope, args.length === 2 ? args.toSpliced(1, 0, constant(1)) : args, name),

  'str_to_date strptime try_strptime date_parse parse_datetime parsedatetime str2date': (scope, [first, second], name) =>
    scope.family === 'bigquery' ? parse(scope, second, textOf(first), name) : parse(scope, first, textOf(second), name),
  'parse_date parse_timestamp safe.parse_date': (scope, [pattern, arg, zone], name) => {
    const time = parse(scope, arg, textOf(pattern), name);
    return zone ? toInstant(scope, time, zoneOf(zone)) : time;
  },
  strftime,
  'date_format format formatdatetime format_datetime format_date format_timestamp': (scope, [first, second, zone], name) => {
    const [arg, pattern] = scope.family === 'bigquery' ? [second, first] : [first, second];
    return format(scope, scope.family === 'tsql' ? arg : zoned(scope, arg, zone), textOf(pattern), name);
  },

  'unix_timestamp to_unixtime tounixtimestamp unix_seconds epoch': (scope, [arg, pattern], name) =>
    toEpoch(scope, pattern ? parse(scope, arg, textOf(pattern), name) : (arg ?? now(scope, scope.zone)), 1000),
  unixepoch: (scope, args) => toEpoch(scope, sqliteTime(scope, args), 1000),
  unix_millis: (scope, [arg]) => toEpoch(scope, arg, 1),
  unix_micros: (scope, [arg]) => toEpoch(scope, arg, 0.001),
  epoch_ms: (scope, [arg]) =>
    typeof constantOf(arg) === 'number' || arg?.slot !== undefined ? fromEpoch(scope, arg, 1) : toEpoch(scope, arg, 1),
  'from_unixtime fromunixtimestamp timestamp_seconds': fromUnixtime,
  'timestamp_millis fromunixtimestamp64milli': (scope, [arg]) => fromEpoch(scope, arg, 1),
  timestamp_micros: (scope, [arg]) => fromEpoch(scope, arg, 0.001),
  julianday: (scope, args) => onTime(scope, sqliteTime(scope, args), (time) => time.wall / DAY_MS + 2_440_587.5),
  'to_days unix_date': (scope, [arg], name) => {
    if (scope.family === 'duckdb') return interval(scope, arg, 'day');
    return onTime(scope, arg, (time) => Math.floor(time.wall / LENGTH_MS.day) + (name === 'to_days' ? 719_528 : 0), {
      monotone: true,
      unit: 'day',
    });
  },
};
