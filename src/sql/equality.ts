import type { Expr } from './expr.js';
import { childrenOf } from './walk.js';

const MAX_COMPARED = 1000;

/** Whether two expressions of one query are spelt alike, over the same scans. Huge ones that share no parts count as unlike. */
export function sameExpr(first: Expr, second: Expr): boolean {
  if (first === second) return true;
  if (first.kind === 'column')
    return second.kind === 'column' && first.name === second.name && sharesScan(first.scans, second.scans);
  return first.kind === second.kind && samePartByPart(first, second);
}

function samePartByPart(first: Expr, second: Expr): boolean {
  let compared = 0;
  const same = (a: Expr, b: Expr): boolean => {
    if (a === b) return true;
    if (a.kind !== b.kind || ++compared > MAX_COMPARED) return false;
    if (a.kind === 'column') return sameExpr(a, b);
    if (a.kind === 'opaque' || labelOf(a) !== labelOf(b)) return false;
    const left = childrenOf(a);
    const right = childrenOf(b);
    return left.length === right.length && left.every((child, at) => same(child, right[at] as Expr));
  };
  return same(first, second);
}

export function includesExpr(list: readonly Expr[], expr: Expr): boolean {
  for (const item of list) if (sameExpr(item, expr)) return true;
  return false;
}

export function uniqueExprs(list: readonly Expr[]): readonly Expr[] {
  if (list.length < 2) return list;
  if (list.length > MAX_COMPARED) return [...new Set(list)];
  return list.filter((expr, at) => list.findIndex((item) => sameExpr(item, expr)) === at);
}

function sharesScan(a: readonly number[], b: readonly number[]): boolean {
  return a.length + b.length === 0 || a.some((scan) => b.includes(scan));
}

function labelOf(expr: Expr): string {
  switch (expr.kind) {
    case 'literal':
      return `${expr.type} ${expr.text}`;
    case 'cast':
      return `${expr.to} ${expr.length}`;
    case 'interval':
      return expr.unit ?? '';
    case 'call':
      return expr.name;
    case 'windowed':
      return `${expr.name} ${expr.args.length} ${expr.partition.length} ${expr.descending}`;
    case 'aggregate':
      return `${expr.name} ${expr.distinct} ${expr.args.length} ${expr.scans}`;
    case 'one-of':
      return String(expr.id);
    case 'subquery':
      return String(expr.scans);
    default:
      return '';
  }
}
