import { DAY_MS } from '../../../core/period.js';
import { type Builder, type Builders, constantOf, derive, type Scope, type Term, textOf } from '../term.js';
import { parseSpan } from '../units.js';
import { parseTime, Span, type Sure, Time, toNumber } from '../values.js';
import { moved, toDate, truncate, unitOf } from './time-terms.js';

/** Drops the residue of binary fractions, since warehouses compute with decimals. */
function tidy(number: number): number | undefined {
  if (Number.isSafeInteger(number)) return number + 0;
  return Math.abs(number) < Number.MAX_SAFE_INTEGER ? Number(number.toPrecision(15)) : undefined;
}

function numeric(compute: (...numbers: number[]) => number | null): (...values: Sure[]) => number | null | undefined {
  return (...values) => {
    const result = compute(...values.map((value) => toNumber(value) ?? Number.NaN));
    return result === null ? null : tidy(result);
  };
}

function signOf(term: Term | undefined): number {
  const value = constantOf(term);
  return typeof value === 'number' ? Math.sign(value) : 0;
}

/** Text beside a time or an interval is one of them too. */
function operand(value: Sure): Sure {
  return typeof value === 'string' && toNumber(value) === undefined ? (parseTime(value) ?? parseSpan(value) ?? value) : value;
}

function add(scope: Scope, first: Sure, second: Sure, sign: number): Sure | null | undefined {
  const [a, b] = [operand(first), operand(second)];
  if (a instanceof Time && b instanceof Time) {
    if (sign > 0 || scope.family === 'mysql') return undefined;
    return a.isDate && b.isDate ? (a.wall - b.wall) / DAY_MS : new Span(0, a.wall - b.wall, true);
  }
  // MySQL adds a number to a date's digits, not to its days.
  if (a instanceof Time) return scope.family === 'mysql' && !(b instanceof Span) ? undefined : moved(a, b, sign);
  if (b instanceof Time) return sign > 0 ? moved(b, a, sign) : undefined;
  if (a instanceof Span && b instanceof Span) return a.plus(b.times(sign));
  if (scope.family === 'tsql' && sign > 0 && typeof first === 'string' && typeof second === 'string') return first + second;
  return numeric((x, y) => x + sign * y)(a, b);
}

function adding(sign: number): Builder {
  return (scope, args) => {
    const joinsText = scope.family === 'tsql' && sign > 0 && args.every((arg) => textOf(arg) !== undefined);
    const compute = (a: Sure, b: Sure): Sure | null | undefined => (joinsText ? `${a}${b}` : add(scope, a, b, sign));
    return derive(scope, 'arithmetic on these types', args, compute, { monotone: true, whole: args.every((arg) => arg.whole) });
  };
}

/** A timestamp column that is scaled by thousands holds epoch numbers, and stays the time that it is. */
function isEpochScaling(value: Sure, factor: Sure): boolean {
  return value instanceof Time && ((factor === 1e3 && !value.isDate) || factor === 1e6 || factor === 1e9);
}

const multiply: Builder = (scope, args) => {
  const compute = (a: Sure, b: Sure): Sure | null | undefined => {
    if (isEpochScaling(a, b)) return a;
    const [span, factor] = a instanceof Span ? [a, b] : [b, a];
    if (span instanceof Span) return Number.isInteger(factor) ? span.times(Number(factor)) : undefined;
    return numeric((x, y) => x * y)(a, b);
  };
  const monotone = args.some((arg) => signOf(arg) > 0);
  return derive(scope, 'arithmetic on these types', args, compute, { monotone, whole: args.every((arg) => arg.whole) });
};

const INTEGER_DIVISION = ['postgres', 'sqlite', 'tsql', 'trino'];

const divide: Builder = (scope, args, name) => {
  const truncates = name !== '/' && !name.includes('divide');
  const whole = truncates || (INTEGER_DIVISION.includes(scope.family) && args.every((arg) => arg.whole));
  const quotient = numeric((x, y) => (y === 0 ? null : whole ? Math.trunc(x / y) : x / y));
  const compute = (a: Sure, b: Sure): Sure | null | undefined => (isEpochScaling(a, b) ? a : quotient(a, b));
  return derive(scope, 'arithmetic on these types', args, compute, { monotone: signOf(args[1]) > 0, whole });
};

function rounding(round: (number: number) => number): Builder {
  const toPlaces = numeric((number, places = 0) => round(tidy(number * 10 ** places) ?? Number.NaN) / 10 ** places);
  return (scope, args, name) =>
    derive(scope, `the function ${name}`, args, (value, ...more) => (value instanceof Time ? value : toPlaces(value, ...more)), {
      monotone: !args[1]?.slots,
      whole: args[0]?.whole,
    });
}

export function roundHalfAway(number: number): number {
  return Math.sign(number) * Math.round(Math.abs(number));
}

function plain(compute: (...numbers: number[]) => number | null): Builder {
  return (scope, args, name) =>
    derive(scope, `the function ${name}`, args, numeric(compute), { whole: args.every((arg) => arg.whole) });
}

/** Of a number, or of a date in Redshift, Snowflake and Spark. */
const trunc: Builder = (scope, args, name) => {
  if (textOf(args[1]) !== undefined) return truncate(scope, unitOf(scope, args[1]), args[0]);
  const number = rounding(Math.trunc)(scope, args, name);
  const day = toDate(scope, args[0]);
  if (!number || !day) return undefined;
  return { ...number, step: day.step, run: (row) => (number.run(row) instanceof Time ? day : number).run(row) };
};

export const ARITHMETIC: Builders = {
  '+ plus': adding(1),
  '- minus': adding(-1),
  '* multiply': multiply,
  '/ divide safe_divide try_divide div intdiv': divide,
  '% mod modulo': plain((x, y) => (y === 0 ? null : x % y)),
  neg: (scope, args) =>
    derive(scope, 'a sign on this type', args, (value) => (value instanceof Span ? value.times(-1) : numeric((x) => -x)(value)), {
      monotone: true,
      whole: args[0]?.whole,
    }),
  abs: plain(Math.abs),
  sign: plain(Math.sign),
  'pow power': plain((x, y) => x ** y),
  floor: rounding(Math.floor),
  'ceil ceiling': rounding(Math.ceil),
  round: rounding(roundHalfAway),
  'trunc truncate': trunc,
};
