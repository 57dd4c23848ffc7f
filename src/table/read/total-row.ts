import { Decimal } from '../../core/decimal.js';
import { equalButForResidue } from '../reconcile/comparer.js';
import { namesIdentifier, namesRatio } from '../reconcile/money.js';
import { numberOf, type Row } from '../reconcile/value.js';
import { Sum } from '../sum.js';
import { shapeOf } from './cell-shape.js';
import type { GridRow } from './grid.js';
import type { Layout } from './layout.js';

const EXTREME = /(?:\b|_)(?:max|min)(?:\b|_)|最[大小高低]/i;
const DISTINCT =
  /distinct|unique|user|customer|visitor|member|buyer|client|account|order|session|\b[dmw]au\b|\buv\b|[人客户员单店]数|去重/i;

/**
 * The figures of a Total row that the rows must add up to. A rate, a mean or a count of distinct things is no sum, and a sum
 * that is off only by the rows' rounding is no fault, so those are left out.
 */
export function controlTotals(layout: Layout, totalRows: readonly GridRow[], rows: Iterable<Row>): Record<string, Decimal> {
  const last = totalRows.at(-1);
  const checks = layout.columns.flatMap((column, place) => {
    const cell = last?.cells[column.index];
    const figure = last && column.type === 'number' && !namesIdentifier(column.name) && shapeOf(cell) === 'number';
    const total = figure ? numberOf(column.read(cell, last.line)) : undefined;
    return total
      ? { column, place, total, sum: new Sum(), least: Number.POSITIVE_INFINITY, most: Number.NEGATIVE_INFINITY, places: 0 }
      : [];
  });
  if (checks.length === 0) return {};
  let count = 0;
  for (const row of rows) {
    count++;
    for (const check of checks) {
      const value = numberOf(row[check.place]);
      if (!value) continue;
      check.sum.add(value);
      check.least = Math.min(check.least, value.approx);
      check.most = Math.max(check.most, value.approx);
      if (count <= 1000) check.places = Math.max(check.places, value.places);
    }
  }
  const kept = checks.filter(({ column: { name, shownUnit }, total, sum: { total: sum }, least, most, places }) => {
    if (equalButForResidue(total, sum)) return true;
    // Several totals that the rows do not add up to are those of sections.
    if (totalRows.length > 1 || shownUnit === '%' || namesRatio(name) || EXTREME.test(name)) return false;
    // A figure among the rows' own is a mean, provided that something else shows the row to be a total at all.
    if (least > 0 && total.approx > least && total.approx < most && checks.some(addsUp)) return false;
    if (places === 0) return !(DISTINCT.test(name) && total.approx >= most && total.cmp(sum) < 0 && checks.some(addsUp));
    const slack = Decimal.of(Math.floor(Math.min(count / 2, 2 * Math.sqrt(count)))).shift(-places);
    return total.minus(sum).abs().cmp(slack) > 0;
  });
  return Object.fromEntries(kept.map(({ column, total }) => [column.name, total]));
}

function addsUp({ total, sum }: { total: Decimal; sum: Sum }): boolean {
  return equalButForResidue(total, sum.total);
}
