import { call, type Expr, literal } from '../expr.js';
import { childrenOf, memoized } from '../walk.js';
import { isComparison } from './comparisons.js';
import { isSummary, valueParts } from './value-parts.js';

const [TRUE, FALSE] = [literal('boolean', 'true'), literal('boolean', 'false')];
export const ONE = literal('number', '1');

interface Guarded {
  /** Undefined when every row counts. */
  readonly guard: Expr | undefined;
  readonly values: readonly Expr[];
}

/** Splits what is aggregated into the rows that count and the values that they add. */
export function splitGuard(arg: Expr, adds: string): Guarded {
  return arg.kind === 'column' ? { guard: undefined, values: [arg] } : searchGuard(arg, adds);
}

function searchGuard(arg: Expr, adds: string): Guarded {
  const values: Expr[] = [];
  let budget = 200;
  const counts = (expr: Expr, zeroIsNothing: boolean): Expr => {
    if (--budget > 0) {
      if (expr.kind === 'literal' && (expr.type === 'null' || (zeroIsNothing && isZero(expr)))) return FALSE;
      if (expr.kind === 'cast') return counts(expr.arg, zeroIsNothing);
      if (expr.kind === 'case') {
        const branches = expr.branches.map(({ when, value }) => ({ when, value: counts(value, zeroIsNothing) }));
        const otherwise = counts(expr.otherwise, zeroIsNothing);
        return [otherwise, ...branches.map(({ value }) => value)].every((arm) => arm === TRUE)
          ? TRUE
          : { kind: 'case', branches, otherwise };
      }
      if (zeroIsNothing && isCondition(expr)) return expr;
      const [first, second] = expr.kind === 'call' ? expr.args : [];
      const name = expr.kind === 'call' ? expr.name : '';
      // `count(x or null)` and `count(nullif(x, false))` count the rows in which x holds.
      if (adds === 'count' && first && isCondition(first) && second?.kind === 'literal') {
        if (name === 'or' ? second.type === 'null' : name === 'nullif' && (isZero(second) || second.text === 'false'))
          return first;
      }
      if (first && /^(?:coalesce|ifnull|nvl|isnull)$/.test(name) && zeroIsNothing && isZero(second)) return counts(first, true);
      if (first && second && (name === '*' || name === '/') && hasGuard(expr)) {
        return call('and', counts(first, zeroIsNothing), name === '*' ? counts(second, zeroIsNothing) : TRUE);
      }
    }
    values.push(expr);
    return TRUE;
  };
  // The mean of ones and zeros is the share of the ones; in any other mean a zero counts.
  const guard = counts(arg, adds === 'sum' || adds === 'max' || (adds === 'avg' && isIndicator(arg)));
  return { guard: guard === TRUE ? undefined : guard, values: values.length > 0 ? values : [ONE] };
}

function isZero(expr: Expr | undefined): boolean {
  return expr?.kind === 'literal' && expr.type === 'number' && Number(expr.text) === 0;
}

function isCondition(expr: Expr): boolean {
  return expr.kind === 'call' && (isComparison(expr.name) || /^(?:and|or|not|in|between|i?like|is-\w+)$/.test(expr.name));
}

const hasGuard: (expr: Expr) => boolean = memoized(
  (expr) => expr.kind === 'case' || isCondition(expr) || (!isSummary(expr) && childrenOf(expr).some(hasGuard)),
);

const isIndicator: (expr: Expr) => boolean = memoized(
  (expr) => expr.kind === 'literal' || isCondition(expr) || (expr.kind !== 'column' && valueParts(expr).every(isIndicator)),
);

/** The guard of `sum(case when x then amount end)` reads best as `x`. */
export function plainGuard(condition: Expr): Expr {
  if (condition.kind !== 'case' || condition.branches.length !== 1) return condition;
  const [only] = condition.branches;
  const is = (expr: Expr | undefined, text: string): boolean => expr?.kind === 'literal' && expr.text === text;
  return only && is(only.value, 'true') && is(condition.otherwise, 'false') ? only.when : condition;
}
