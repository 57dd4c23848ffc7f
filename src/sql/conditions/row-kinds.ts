import { compareText } from '../../core/words.js';
import { canonicalExpr } from '../canonical.js';
import { argsOf, call, type Expr, literal } from '../expr.js';
import { isConstant } from '../walk.js';
import { guessTimeType } from './days.js';
import type { Evaluator } from './evaluator.js';
import { plainGuard } from './guards.js';
import { columnsOf, literalsOf } from './mentions.js';
import { operandsOf, outlineOf } from './outline.js';

/**
 * Without its brackets, `a and (x = 1 or x = 2)` still admits both values of x, but one of them only where `a` holds.
 * That shows when the conditions are evaluated for each kind of row that the other columns make.
 */

const MOST_TESTS = 12;
const MOST_PARTS = 200;

/**
 * Each of some conditions as each kind of row meets it, where an OR in it has tests of other columns in only some arms.
 * A kind of row is admitted where both its form and all the conditions hold.
 */
export function byKindOfRow(conditions: readonly Expr[], evaluator: Evaluator): Expr[] {
  return conditions.flatMap((condition) =>
    readsSeveral(condition) && isShallow(plainGuard(condition)) ? variantsOf(plainGuard(condition), evaluator) : [],
  );
}

/** It reads more than one column, or has an arm that may read others in a subquery. */
export function readsSeveral(condition: Expr): boolean {
  return columnsOf(condition).length > 1 || (argsOf(condition, 'or') !== undefined && !outlineOf(condition));
}

/** Shared parts can make a condition exponential as a tree. */
function isShallow(condition: Expr): boolean {
  const parts = [condition];
  for (const part of parts) if (parts.length <= MOST_PARTS) parts.push(...(operandsOf(part)?.slice(0, MOST_PARTS) ?? []));
  return parts.length <= MOST_PARTS;
}

function variantsOf(condition: Expr, evaluator: Evaluator): Expr[] {
  const isOther = (test: Expr): boolean => evaluator.slotsIn(test) === 0 && !isConstant(test);
  const othersIn = (part: Expr): Expr[] => operandsOf(part)?.flatMap(othersIn) ?? (isOther(part) ? [part] : []);
  const hasLopsidedOr = (part: Expr): boolean => {
    const arms = argsOf(part, 'or') ?? argsOf(argsOf(part, 'not')?.[0], 'and');
    if (isOther(part)) return false;
    return (arms !== undefined && !areAlike(arms.map(othersIn))) || (operandsOf(part)?.some(hasLopsidedOr) ?? false);
  };
  if (!hasLopsidedOr(condition)) return [];
  const tests = [...new Set(othersIn(condition).map((test) => canonicalExpr(test)))].slice(0, MOST_TESTS);
  const settled = (part: Expr, holds: (test: string) => boolean): Expr => {
    const operands = operandsOf(part);
    if (operands && part.kind === 'call') return call(part.name, ...operands.map((one) => settled(one, holds)));
    return isOther(part) ? literal('boolean', String(holds(canonicalExpr(part)))) : part;
  };
  // Rows that meet all the tests or none, and those that differ from them in one.
  return [true, false].flatMap((most) =>
    [undefined, ...tests].map((odd) => settled(condition, (test) => (test === odd) !== most)),
  );
}

/** Arms that each test the same columns, the same constants or only dates were written to differ: no bracket is missing. */
function areAlike(arms: readonly (readonly Expr[])[]): boolean {
  const agreeOn = (textsOf: (test: Expr) => readonly string[]): boolean =>
    new Set(arms.map((tests) => `${tests.length > 0} ${[...new Set(tests.flatMap(textsOf))].sort(compareText)}`)).size === 1;
  const boundsDates = (test: Expr): boolean =>
    literalsOf(test).length > 0 && columnsOf(test).every(({ name }) => guessTimeType(name, [test]));
  return (
    agreeOn((test) => columnsOf(test).map(({ name }) => name)) ||
    agreeOn(literalsOf) ||
    arms.every((tests) => tests.length > 0 && tests.every(boundsDates))
  );
}
