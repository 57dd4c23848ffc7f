import { isComparison } from '../../sql/conditions/comparisons.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { SYNONYMS, unwrapped } from '../../sql/formula/free-forms.js';
import { childrenOf, isConstant } from '../../sql/walk.js';

const ARITHMETIC = new Set(['+', '-', '*', '/', '%', 'div', 'power']);
const SHIFTS = /^(?:lag|lead|(?:first|last|nth)_value)$/;

/** What has happened to a value on its way to a column: nothing, arithmetic with constants alone, or arithmetic with other data. */
type Way = 'intact' | 'scaled' | 'combined';

export interface Sought {
  readonly addsUp: boolean;
  isWanted(expr: Expr): boolean;
  /** It is another step's expression, inside which nothing counts. */
  isRival(expr: Expr): boolean;
}

/**
 * Whether a column's value is made from the wanted one, as a change or a share of it is. An aggregate of it is something
 * else, and so is a twelfth of it.
 */
export function carries(root: Expr, { addsUp, isWanted, isRival }: Sought): boolean {
  const seen = { intact: new Set([root]), scaled: new Set<Expr>(), combined: new Set<Expr>() };
  // A way only ever changes to a later one, so each set is whole by the time that the one before has been walked.
  for (const way of ['intact', 'scaled', 'combined'] as const) {
    for (const expr of seen[way]) {
      if (way !== 'scaled' && isWanted(expr)) return true;
      if (isRival(expr) || (way === 'scaled' && isWanted(expr))) continue;
      const parts = carriedBy(expr, addsUp);
      const onward = seen[wayBelow(expr, parts, way)];
      for (const part of parts) onward.add(part);
    }
  }
  return false;
}

function carriedBy(expr: Expr, addsUp: boolean): readonly Expr[] {
  switch (expr.kind) {
    case 'aggregate':
    case 'opaque':
      return [];
    case 'call':
      return isComparison(expr.name) ? [] : expr.args;
    case 'case':
      return [...expr.branches.map(({ value }) => value), expr.otherwise];
    case 'windowed':
      return SHIFTS.test(expr.name) || (addsUp && expr.name === 'sum') ? expr.args : [];
    default:
      return childrenOf(expr);
  }
}

function wayBelow(expr: Expr, parts: readonly Expr[], way: Way): Way {
  if (way === 'combined' || expr.kind !== 'call' || !ARITHMETIC.has(SYNONYMS.get(expr.name) ?? expr.name)) return way;
  const constant = parts.find(isConstant);
  if (!constant) return 'combined';
  const signed = unwrapped(constant);
  const factor = argsOf(signed, 'neg')?.[0] ?? signed;
  const scales = expr.name === '*' || (expr.name === '/' && constant !== parts[0]);
  const isFree = scales && factor.kind === 'literal' && [1, 100].includes(Math.abs(Number(factor.text)));
  return isFree ? way : 'scaled';
}
