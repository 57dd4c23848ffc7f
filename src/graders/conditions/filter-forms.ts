import { compareText } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { isComparison } from '../../sql/conditions/comparisons.js';
import { plainGuard } from '../../sql/conditions/guards.js';
import { admissionOf } from '../../sql/conditions/measured-scans.js';
import { columnsOf, mentions } from '../../sql/conditions/mentions.js';
import { outlineOf } from '../../sql/conditions/outline.js';
import { parseTime, toNumber } from '../../sql/conditions/values.js';
import { argsOf, type Column, type Expr, type Literal } from '../../sql/expr.js';
import { sameTable } from '../../sql/names.js';
import { conjunctsOf, memoized } from '../../sql/walk.js';
import type { FilterGroup } from './filter-groups.js';
import type { Reach } from './filter-reach.js';

/** It names one column in two tables, as `a.id is null or b.id is null` does; a probe holds one value for each name. */
export const spansNamesakes: (filter: Expr) => boolean = memoized((filter) => {
  const columns = columnsOf(filter).filter(({ table }) => table);
  return columns.some((a) => columns.some((b) => a.name === b.name && !sameTable(a.table ?? [], b.table ?? [])));
});

/**
 * Where evaluation settles nothing: whether the query has the very same condition as a filter, the same and more on
 * its columns, or the same but for a constant, as `f(x) > 6` is beside `f(x) > 5`. The `free` columns may be narrowed.
 */
export function compareForms(
  { filters, subjects }: FilterGroup,
  place: number,
  reach: Reach,
  free: readonly string[],
): 'same' | 'narrowed' | 'contrary' | undefined {
  const { measure, source, usage } = reach;
  const filter = filters[place];
  if (!filter) return undefined;
  const byTable = spansNamesakes(filter);
  const placeOf = ({ name, table, scans }: Column): string =>
    `${(table ?? usage.facts.scans[scans[0] ?? -1]?.table)?.at(-1)}.${name}`;
  const keyOf = (condition: Expr): string =>
    canonicalExpr(condition) + (byTable ? [...new Set(columnsOf(condition).map(placeOf))].sort(compareText).join() : '');

  const admitted = [source.scan, ...source.holders].flatMap((scan) => admissionOf(measure.inputs, scan)?.conditions ?? []);
  const own = [...new Set([...admitted, ...source.conditions, ...measure.guards.map(plainGuard)].flatMap(conjunctsOf))];
  const keys = new Set(own.map(keyOf));
  const missing = conjunctsOf(filter).filter((part) => !keys.has(keyOf(part)));
  const asked = new Set(filters.flatMap(conjunctsOf).map(keyOf));
  const bearing = own.filter((one) => subjects.some(({ name }, slot) => mentions(one, name, source.holders[slot])));
  const further = bearing.filter((one) => !asked.has(keyOf(one)));
  // A join, a HAVING or a condition that also reads other columns is no condition on these alone.
  const narrows = (one: Expr): boolean =>
    outlineOf(one) !== undefined &&
    !argsOf(one, '=')?.every((side) => columnsOf(side).length > 0) &&
    columnsOf(one).every(({ name }) => !free.includes(name) && subjects.some((subject) => subject.name === name));
  if (missing.length === 0) return further.some(narrows) ? 'narrowed' : 'same';
  if (byTable) return undefined;
  const fixed = new Set(bearing.map(fixedBy));
  if (missing.map(fixedBy).some((side) => side !== undefined && fixed.has(side))) return 'contrary';

  // Any other condition on these columns could make up for the altered one.
  const strange = further.map(formOf);
  const wanted = missing.map(formOf);
  const isAltered = (one: Form): boolean =>
    wanted.some(({ shape }) => shape === one.shape) && !wanted.some(({ constants }) => constants === one.constants);
  return strange.length > 0 && strange.every(isAltered) ? 'contrary' : undefined;
}

/** What a condition holds equal to a constant. */
function fixedBy(condition: Expr): string | undefined {
  const [side, other] = argsOf(condition, '=')?.filter(({ kind }) => kind !== 'literal') ?? [];
  return side && !other ? canonicalExpr(side) : undefined;
}

/** A condition apart from the constants that it holds values against, and those constants. */
interface Form {
  readonly shape: string;
  readonly constants: string;
}

const MOST_NODES = 2000;
const JOINERS = new Set(['and', 'or', 'not']);
const TESTS = new Set(['in', 'between', 'like', 'ilike']);

function formOf(condition: Expr): Form {
  const constants = new Set<string>();
  let budget = MOST_NODES;
  const shapeOf = (expr: Expr): string => {
    if (expr.kind !== 'call' || --budget < 0) return canonicalExpr(expr);
    if (JOINERS.has(expr.name)) return `${expr.name}(${expr.args.map(shapeOf).join()})`;
    if (!isComparison(expr.name) && !TESTS.has(expr.name)) return canonicalExpr(expr);
    const sides = expr.args.map((arg) => {
      const held = arg.kind === 'cast' ? arg.arg : arg;
      if (held.kind !== 'literal') return canonicalExpr(arg);
      constants.add(spelling(held));
      return '?';
    });
    return `${expr.name}(${sides.join()})`;
  };
  return { shape: shapeOf(condition), constants: [...constants].sort(compareText).join('\n') };
}

/** One spelling for constants that some engine takes to be equal. */
function spelling({ text }: Literal): string {
  return String(parseTime(text)?.wall ?? toNumber(text) ?? text.toLowerCase());
}
