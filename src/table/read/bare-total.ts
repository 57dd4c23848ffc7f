import { Decimal } from '../../core/decimal.js';
import { equalButForResidue } from '../reconcile/comparer.js';
import { namesRatio } from '../reconcile/money.js';
import { numberOf } from '../reconcile/value.js';
import { shapeOf } from './cell-shape.js';
import type { ColumnReader } from './column-reader.js';
import { type GridRow, textOf } from './grid.js';

/** Small whole numbers add up by chance. */
const LEAST_TELLING = 100;

/** The line of a last row that has no label, or only "All", and the sum of the rows above in each column of figures. */
export function findBareTotal(rows: readonly GridRow[], columns: readonly ColumnReader[]): number | undefined {
  const last = rows.at(-1);
  const labels = columns.filter(({ type }) => type !== 'number');
  if (!last || rows.length < 3 || labels.length === 0) return undefined;
  if (!labels.every(({ index }) => /^(?:all|全部)?$/i.test(textOf(last.cells[index])))) return undefined;
  const figure = (column: ColumnReader, { cells, line }: GridRow): Decimal | undefined =>
    shapeOf(cells[column.index]) === 'number' ? numberOf(column.read(cells[column.index], line)) : undefined;
  const totals = columns.flatMap((column) => {
    const total = column.type === 'number' && !namesRatio(column.name) ? figure(column, last) : undefined;
    return total ? { total, sum: Decimal.sum(rows.slice(0, -1).flatMap((row) => figure(column, row) ?? [])) } : [];
  });
  const telling = totals.some(({ total }) => Math.abs(total.approx) >= LEAST_TELLING || !Number.isInteger(total.approx));
  return telling && totals.every(({ total, sum }) => equalButForResidue(total, sum)) ? last.line : undefined;
}
