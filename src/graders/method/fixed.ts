import { argsOf, type Expr } from '../../sql/expr.js';
import { isConstant } from '../../sql/walk.js';

/** The expressions that conditions fix to one value. */
export function fixedExprs(conditions: readonly Expr[]): Expr[] {
  return conditions.flatMap((condition) => {
    const sides = argsOf(condition, '=') ?? argsOf(condition, '<=>') ?? argsOf(condition, 'in');
    if (sides?.length === 2) {
      const isOneValue = (side: Expr): boolean => isConstant(side) || (side.kind === 'opaque' && side.what === 'a parameter');
      return sides.some(isOneValue) ? sides.filter((side) => !isOneValue(side)) : [];
    }
    const flag =
      (argsOf(condition, 'not') ??
        argsOf(condition, 'is-true') ??
        argsOf(condition, 'is-false') ??
        argsOf(condition, 'is-null'))?.[0] ?? condition;
    return flag.kind === 'column' ? [flag] : [];
  });
}
