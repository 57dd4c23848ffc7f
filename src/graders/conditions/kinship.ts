import { compareText } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { plainGuard } from '../../sql/conditions/guards.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { columnsOf, literalsOf, mentions } from '../../sql/conditions/mentions.js';
import { outlineOf } from '../../sql/conditions/outline.js';
import type { Source } from '../../sql/conditions/sources.js';
import type { Expr } from '../../sql/expr.js';
import { conjunctsOf, memoized } from '../../sql/walk.js';
import type { Usage, UsedColumn } from './usage.js';

/** How two measures that the answer used stand to each other. */

export interface UsedMeasure {
  readonly usage: Usage;
  readonly column: UsedColumn;
  readonly measure: Measure;
  /** Where its rows come from; the first branch, if from a union. */
  readonly source: Source;
}

function conditionsOf({ source, measure: { guards } }: UsedMeasure): readonly Expr[] {
  return guards.length > 0 ? source.conditions.concat(guards.map(plainGuard).flatMap(conjunctsOf)) : source.conditions;
}

/** The conditions on its rows that hold other columns than these against constants. */
export function otherConditions(used: UsedMeasure, names: readonly string[]): Expr[] {
  const others: Expr[] = [];
  for (const condition of conditionsOf(used)) {
    let isOther = literalsOf(condition).length > 0 && columnsOf(condition).length > 0;
    for (const name of names) isOther &&= !mentions(condition, name);
    if (isOther) others.push(condition);
  }
  return others;
}

export function counts({ measure }: UsedMeasure): boolean {
  return measure.aggregate?.name === 'count' || measure.read.counted;
}

const quantityOf = memoized(({ measure, usage, source }: UsedMeasure): string =>
  [
    measure.aggregate?.distinct,
    usage.facts.scans[source.scan]?.table,
    measure.values.flatMap(columnsOf).map(({ name }) => name),
  ].join(),
);

export function sameQuantity(a: UsedMeasure, b: UsedMeasure): boolean {
  return quantityOf(a) === quantityOf(b);
}

/** The SQL divides `top` by `bottom`. */
export function divides(top: UsedMeasure, bottom: UsedMeasure): boolean {
  return top.measure.ratios.some(
    ({ division, side }) =>
      side === 'top' && bottom.measure.ratios.some((other) => other.division === division && other.side === 'bottom'),
  );
}

/** `sum` or `count`, where it is one of those and reaches its column as it is. */
function addedBy({ measure: { aggregate, ratios, around, window } }: UsedMeasure): string | undefined {
  if (aggregate?.distinct || ratios.length + around.length > 0 || window) return undefined;
  return aggregate?.name.match(/^(?:sum|count)$/)?.[0];
}

/** The SQL takes `part` from `whole`, and they differ only on these columns: what is left is over the rows that `part` lacks. */
export function subtracts(whole: UsedMeasure, part: UsedMeasure, names: readonly string[]): boolean {
  if (whole.column !== part.column || whole.measure.negated || !part.measure.negated) return false;
  const isOnlyOnThese = (condition: Expr): boolean =>
    outlineOf(condition)?.columns.every(({ name }) => names.includes(name)) ?? false;
  const shape = (one: UsedMeasure): string => {
    const others = conditionsOf(one).filter((condition) => !isOnlyOnThese(condition));
    return `${one.measure.values.map((value) => canonicalExpr(value))} ${others.map((other) => canonicalExpr(other)).sort(compareText)}`;
  };
  return (
    addedBy(whole) !== undefined && addedBy(whole) === addedBy(part) && sameQuantity(whole, part) && shape(whole) === shape(part)
  );
}
