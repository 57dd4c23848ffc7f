import type { Expr } from './expr.js';
import { Sampler } from './formula/sampler.js';
import { bySpelling } from './spelling.js';

const exact = keysBy(new Sampler());
const unguarded = keysBy(new Sampler({ isFree: () => true }));

/**
 * A short key that two spellings of one formula share: aliases, casts, rounding, null guards, synonyms and algebra make no
 * difference. With `ignoreGuards`, nor do CASE and FILTER guards. It is for comparing, and means nothing to a reader.
 */
export function canonicalExpr(expr: Expr, ignoreGuards = false): string {
  return (ignoreGuards ? unguarded : exact)(expr);
}

function keysBy(sampler: Sampler): (expr: Expr) => string {
  return bySpelling((expr) => sampler.value(expr)[0].toPrecision(8));
}
