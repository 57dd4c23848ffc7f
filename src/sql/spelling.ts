import { callOf, column, type Expr, literal } from './expr.js';
import { isShared, shared } from './shared.js';
import { mapChildren, memoized } from './walk.js';

/** No query spells this, so a FILTER cannot pass for the lack of one. */
const EVERY_ROW = literal('boolean', 'every row');

/** An aggregate belongs to one query, but a call that spells it out can be shared. */
const standInFor: (expr: Expr) => Expr = memoized((expr) => {
  if (expr.kind !== 'aggregate') {
    const isScalar = expr.kind === 'call' || expr.kind === 'cast' || expr.kind === 'case';
    return isScalar ? shared(mapChildren(expr, partOf)) : expr;
  }
  if (expr.rowKeys) return expr;
  const parts = [shared(column(expr.distinct ? 'distinct *' : '*', expr.scans)), expr.filter ?? shared(EVERY_ROW), ...expr.args];
  return shared(callOf(expr.name, parts));
});

function partOf(expr: Expr): Expr {
  return isShared(expr) ? expr : standInFor(expr);
}

/**
 * Like `memoized`, for a function that reads no aggregate's `keys`. Its result also serves later queries that spell the
 * same formula over plain rows, so it must hold nothing of this one.
 */
export function bySpelling<T>(compute: (expr: Expr) => T): (expr: Expr) => T {
  const slotOf = memoized((): { result: T | undefined } => ({ result: undefined }));
  return (expr) => {
    const standIn = partOf(expr);
    const slot = slotOf(isShared(standIn) ? standIn : expr);
    slot.result ??= compute(expr);
    return slot.result;
  };
}
