import { canonicalExpr } from '../../sql/canonical.js';
import { admissionOf } from '../../sql/conditions/sources.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { conjunctsOf } from '../../sql/walk.js';
import type { Reach } from './filter-reach.js';
import { plainGuard } from './quoting.js';

/**
 * For a filter that cannot be evaluated: whether the query has the very same condition, or one that cannot hold
 * with it, as `f(x) = 'B'` cannot with `f(x) = 'A'`.
 */
export function compareForms(filter: Expr, { measure, source }: Reach): 'same' | 'contrary' | undefined {
  const admitted = [source.scan, ...source.holders].flatMap((scan) => admissionOf(measure.inputs, scan)?.conditions ?? []);
  const own = [...admitted, ...measure.guards.map(plainGuard)].flatMap(conjunctsOf);
  const keys = new Set(own.map((condition) => canonicalExpr(condition)));
  const missing = conjunctsOf(filter).filter((part) => !keys.has(canonicalExpr(part)));
  if (missing.length === 0) return 'same';
  const fixed = new Set(own.map(fixedBy));
  return missing.map(fixedBy).some((side) => side !== undefined && fixed.has(side)) ? 'contrary' : undefined;
}

/** What a condition holds equal to a constant. */
function fixedBy(condition: Expr): string | undefined {
  const [side, other] = argsOf(condition, '=')?.filter(({ kind }) => kind !== 'literal') ?? [];
  return side && !other ? canonicalExpr(side) : undefined;
}
