import type { Expr } from '../expr.js';
import { childrenOf, memoized } from '../walk.js';

/** The parts that give an expression its value, as opposed to those that choose among values. */
export function valueParts(expr: Expr): readonly Expr[] {
  if (expr.kind === 'case') return [...expr.branches.map(({ value }) => value), expr.otherwise];
  if (expr.kind === 'aggregate' || expr.kind === 'windowed') return expr.args;
  return expr.kind === 'call' && expr.name === 'nullif' ? expr.args.slice(0, 1) : childrenOf(expr);
}

export function isSummary({ kind }: Expr): boolean {
  return kind === 'aggregate' || kind === 'windowed' || kind === 'subquery';
}

/** Its value comes from an aggregate, a window function or a subquery. */
export function summarises(expr: Expr): boolean {
  return expr.kind !== 'column' && expr.kind !== 'literal' && (isSummary(expr) || holdsSummary(expr));
}

const holdsSummary: (expr: Expr) => boolean = memoized((expr) => valueParts(expr).some(summarises));

export function hasRowValue(expr: Expr): boolean {
  return expr.kind === 'column' || (expr.kind !== 'literal' && !isSummary(expr) && holdsRowValue(expr));
}

const holdsRowValue: (expr: Expr) => boolean = memoized((expr) => valueParts(expr).some(hasRowValue));
