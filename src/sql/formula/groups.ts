import { includesExpr, sameExpr } from '../equality.js';
import { type Aggregate, argsOf, type Expr } from '../expr.js';
import { childrenOf, conjunctsOf, isConstant, memoized } from '../walk.js';
import { unwrapped } from './free-forms.js';

const QUANTILES = new Set(['percentile_cont', 'quantile_cont', 'percentile']);

/** It is a value of a group of rows, and not of one row. */
export const isSummary: (expr: Expr) => boolean = memoized(
  (expr) =>
    expr.kind === 'aggregate' || (expr.kind !== 'subquery' && expr.kind !== 'windowed' && childrenOf(expr).some(isSummary)),
);

/** It has a value for each row, taken from that row alone. */
export const isOfRow: (expr: Expr) => boolean = memoized(
  (expr) => !['aggregate', 'subquery', 'windowed', 'opaque'].includes(expr.kind) && childrenOf(expr).every(isOfRow),
);

/** A sum or a mean over rows that DISTINCT or UNION has left one for each value, so that equal values count once. */
export function takesDistinct({ name, args }: Aggregate, open: readonly Expr[] | undefined): boolean {
  const [arg] = args;
  const [key, another] = open ?? [];
  return (
    (name === 'sum' || name === 'avg') &&
    !!arg &&
    !!key &&
    !another &&
    !isConstant(arg) &&
    sameExpr(unwrapped(key), unwrapped(arg))
  );
}

/** The keys that tell apart the rows of one group of an aggregate; undefined when those rows have no keys. */
export function openKeysOf({ args, filter, keys, rowKeys }: Aggregate): readonly Expr[] | undefined {
  if (!rowKeys) return undefined;
  const [arg] = args.map(unwrapped);
  const guards = [
    ...(filter ? [filter] : []),
    ...(arg?.kind === 'case' && arg.branches.length === 1 ? arg.branches.map(({ when }) => when) : []),
  ];
  const pinned = guards
    .flatMap(conjunctsOf)
    .flatMap((guard) => (argsOf(guard, '=')?.some(isConstant) ? (argsOf(guard, '=') ?? []) : []));
  return rowKeys.filter((key) => !includesExpr(keys, key) && !includesExpr(pinned, key));
}

export function isZeroOrOne(expr: Expr): boolean {
  if (expr.kind === 'case') return [...expr.branches.map(({ value }) => value), expr.otherwise].every(isZeroOrOne);
  return expr.kind === 'literal' && ['0', '1', 'null'].includes(expr.text);
}

/** Summing a flag over groups counts them. This is the flag that one of a group's rows must have, as in `max(case … then 1 else 0 end)`. */
export function flagOf(expr: Expr): Expr | undefined {
  const plain = unwrapped(expr);
  const flag = plain.kind === 'aggregate' && plain.name === 'max' && !plain.filter ? plain.args[0] : plain;
  return flag && isZeroOrOne(flag) ? flag : undefined;
}

/** An aggregate under the plainest of its names. */
export function plainAggregate(expr: Aggregate): Aggregate {
  if (!QUANTILES.has(expr.name)) return expr;
  const isHalf = (arg: Expr): boolean => arg.kind === 'literal' && Number(arg.text) === 0.5;
  return expr.args.some(isHalf) ? { ...expr, name: 'median', args: expr.args.filter((arg) => !isHalf(arg)) } : expr;
}
