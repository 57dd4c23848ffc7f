import { argsOf, type Column, type Expr } from '../expr.js';
import { columnsIn, memoized, nodesOf } from '../walk.js';

/** The columns that an expression mentions. */
export const columnsOf: (expr: Expr) => readonly Column[] = memoized(columnsIn);

export function mentions(expr: Expr, name: string, scan?: number): boolean {
  for (const column of columnsOf(expr))
    if (column.name === name && (scan === undefined || column.scans.includes(scan))) return true;
  return false;
}

export const literalsOf: (expr: Expr) => readonly string[] = memoized((expr) =>
  nodesOf(expr)
    .filter((node) => node.kind === 'literal')
    .map(({ text }) => text),
);

/** The unions' columns and the series in an expression: each stands for one of several things. */
export const choicesIn: (expr: Expr) => readonly Expr[] = memoized((expr) =>
  nodesOf(expr).filter((node) => node.kind === 'one-of' || argsOf(node, 'generate_series')),
);

export function hasChoices(expr: Expr): boolean {
  return expr.kind !== 'column' && choicesIn(expr).length > 0;
}
