import { sameExpr } from '../equality.js';
import { argsOf, type Expr } from '../expr.js';
import { isConstant, nodesOf } from '../walk.js';

const ROUNDING_OR_CONVERSION =
  /^(?:b?round|zeroifnull|nullifzero|assumenotnull|(?:try_)?to_(?:number|decimal|numeric|double)|to(?:u?int|float|decimal)\d+(?:ornull|orzero)?|tostring|double|float|decimal)$/;
const DEFAULTING = new Set(['coalesce', 'ifnull', 'nvl', 'isnull']);
const TO_DATE = new Set(['date', 'to_date', 'todate']);

/** Functions that mean the same under another name. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    safe_divide: '/',
    try_divide: '/',
    div0: '/',
    div0null: '/',
    divide: '/',
    ieee_divide: '/',
    multiply: '*',
    safe_multiply: '*',
    plus: '+',
    safe_add: '+',
    minus: '-',
    safe_subtract: '-',
    mod: '%',
    ifnull: 'coalesce',
    nvl: 'coalesce',
    pow: 'power',
    ceiling: 'ceil',
    len: 'length',
    char_length: 'length',
    substr: 'substring',
    lcase: 'lower',
    ucase: 'upper',
    date_diff: 'datediff',
    date_part: 'extract',
    concat: '||',
  }),
);

/** NULL or zero: what a guard gives for the rows that it leaves out. */
export function isBlank(expr: Expr): boolean {
  if (expr.kind === 'cast') return isBlank(expr.arg);
  return expr.kind === 'literal' && (expr.type === 'null' || (expr.type === 'number' && Number(expr.text) === 0));
}

/** What a cast, a rounding, a null guard or a scalar subquery wraps; undefined for anything else. */
export function wrappedBy(expr: Expr): Expr | undefined {
  if (expr.kind === 'cast') return expr.arg;
  if (expr.kind === 'subquery') return expr.value;
  if (expr.kind !== 'call') return undefined;
  const { name, args } = expr;
  const first = args[0];
  if (name === 'convert') return args.length > 2 ? undefined : first?.kind === 'literal' ? args[1] : first;
  if (ROUNDING_OR_CONVERSION.test(name) || (TO_DATE.has(name) && args.length === 1)) return first;
  const guarded = DEFAULTING.has(name) || name === 'nullif';
  return guarded && args.length > 1 && args.slice(1).every(isBlank) ? first : undefined;
}

/** The timestamp whose date an expression takes, in any spelling. */
export function dateOf(expr: Expr): Expr | undefined {
  if (expr.kind === 'cast') return expr.to === 'date' ? expr.arg : undefined;
  if (expr.kind !== 'call') return undefined;
  if (TO_DATE.has(expr.name) && expr.args.length === 1) return expr.args[0];
  const toDay =
    expr.name.endsWith('trunc') && expr.args.some((arg) => arg.kind === 'literal' && arg.text.toLowerCase() === 'day');
  return toDay ? expr.args.find(({ kind }) => kind !== 'literal') : undefined;
}

/** `greatest(n, 1)` as a divisor only keeps it from being zero. */
export function unguardedDivisor(divisor: Expr): Expr {
  const [value, least] = argsOf(divisor, 'greatest') ?? argsOf(divisor, 'max') ?? [];
  return value?.kind === 'aggregate' && value.name === 'count' && least?.kind === 'literal' && least.text === '1'
    ? value
    : divisor;
}

/** Whether a condition only tests that a value's divisor is not zero, or that the value or its divisor is not NULL. */
export function isNullGuard(condition: Expr, values: readonly Expr[]): boolean {
  if (condition.kind !== 'call') return false;
  const { name, args } = condition;
  if (name === 'not' || name === 'and' || name === 'or') return args.every((arg) => isNullGuard(arg, values));
  const tested = args.find((arg) => !isConstant(arg));
  if (!tested || (name !== 'is-null' && !(['=', '<>', '>', '<='].includes(name) && args.some(isBlank)))) return false;
  const divisors = values.flatMap((value) => nodesOf(value).flatMap((node) => argsOf(node, '/')?.slice(1) ?? []));
  return [...divisors, ...(name === 'is-null' ? values : [])].some((guarded) => sameExpr(unwrapped(guarded), unwrapped(tested)));
}

export function unwrapped(expr: Expr): Expr {
  const inner = wrappedBy(expr);
  return inner ? unwrapped(inner) : expr;
}
