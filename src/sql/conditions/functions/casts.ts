import { type Builders, constantOf, derive, type Scope, type Term, textOf } from '../term.js';
import { parseSpan } from '../units.js';
import { Span, type Sure, Time, toBoolean, toNumber } from '../values.js';
import { roundHalfAway } from './arithmetic.js';
import { asText, prefix } from './text.js';
import { format, onTime, showIn, toDate, toNaive } from './time-terms.js';

const TEXT = /char|text|string/;
const INTEGER = /^(?:u?(?:tiny|small|medium|big|huge)?int(?:eger|\d*)|(?:un)?signed(?: integer)?|long)$/;
const FRACTION = /^(?:(?:big)?(?:decimal|numeric)|number|float|double|real)/;
const ZONED = /tz$|with (?:local )?time zone|offset/;
const TRUNCATES = ['sqlite', 'tsql', 'spark', 'clickhouse'];

export function cast(scope: Scope, arg: Term, to: string, length?: number): Term | undefined {
  const type = /^nullable\((.*)\)$/.exec(to)?.[1] ?? to;
  // SQLite has no such types, and would keep only the year of a date's text.
  if (scope.family === 'sqlite' && /^(?:date|timestamp)/.test(type) && arg.slots) return undefined;
  if (type === 'date' || type === 'date32') return toDate(scope, arg);
  if (/^(?:timestamp|(?:small)?datetime)/.test(type)) return castToTimestamp(scope, arg, type);
  if (TEXT.test(type)) return length === undefined ? asText(scope, arg) : prefix(scope, asText(scope, arg), length);
  if (type === 'interval')
    return derive(scope, 'an interval', [arg], (value) => (value instanceof Span ? value : parseSpan(String(value))));
  if (/^(?:bool|bit$)/.test(type)) return derive(scope, 'a cast to boolean', [arg], toBoolean);
  const whole = INTEGER.test(type);
  if (!whole && !FRACTION.test(type)) return undefined;
  const round = TRUNCATES.includes(scope.family) ? Math.trunc : roundHalfAway;
  const convert = (value: Sure): Sure | undefined => {
    // The column in question is a time, whatever number it is stored as.
    if (value instanceof Time) return value;
    const number = toNumber(value);
    return whole && number !== undefined ? round(number) : number;
  };
  return derive(scope, `a cast to ${type}`, [arg], convert, { monotone: true, whole });
}

function castToTimestamp(scope: Scope, arg: Term, type: string): Term | undefined {
  const keepsZone = ZONED.test(type) && !type.endsWith('ntz');
  if (keepsZone && ['snowflake', 'trino', 'tsql'].includes(scope.family)) {
    return onTime(scope, arg, (time) => new Time(time.wall, false, time.zone ?? scope.storedIn));
  }
  const isInstant = keepsZone || (type === 'timestamp' && ['bigquery', 'spark', 'trino'].includes(scope.family));
  return isInstant ? showIn(scope, arg, scope.storedIn) : toNaive(scope, arg);
}

/** The styles of SQL Server's CONVERT. */
const STYLES: Readonly<Record<number, string>> = {
  20: '%F %T',
  23: '%F',
  101: '%m/%d/%Y',
  102: '%Y.%m.%d',
  103: '%d/%m/%Y',
  111: '%Y/%m/%d',
  112: '%Y%m%d',
  120: '%F %T',
  121: '%F %T.000',
  126: '%FT%T',
};

export const CASTS: Builders = {
  'convert try_convert': (scope, args, name) => {
    const [type, arg] = scope.family === 'tsql' ? args : args.toReversed();
    const [, to, length] = /^([a-z0-9 ]+)(?:\((\d+)?.*\))?$/.exec(textOf(type)?.toLowerCase() ?? '') ?? [];
    const style = constantOf(args[2]);
    if (to === undefined || !arg) return undefined;
    const styled = style !== undefined && TEXT.test(to) ? format(scope, arg, STYLES[Number(style)], name, 'strftime') : arg;
    return styled && cast(scope, styled, to, length === undefined ? undefined : Number(length));
  },
  'toint8 toint16 toint32 toint64 touint8 touint16 touint32 touint64 tofloat32 tofloat64': (scope, [arg], name) =>
    arg && cast(scope, arg, name.slice(2)),
  'to_number try_to_number to_decimal try_to_decimal to_double try_to_double': (scope, [arg]) =>
    arg && cast(scope, arg, 'decimal'),
  to_boolean: (scope, [arg]) => arg && cast(scope, arg, 'boolean'),
};
