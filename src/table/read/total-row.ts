import { Decimal } from '../../core/decimal.js';
import type { Cell } from '../../core/table.js';
import { equalButForResidue } from '../reconcile/comparer.js';
import { namesIdentifier, namesRatio } from '../reconcile/money.js';
import { numberOf } from '../reconcile/value.js';
import { Sum } from '../sum.js';
import { shapeOf } from './cell-shape.js';
import type { ColumnReader } from './column-reader.js';
import type { GridRow } from './grid.js';
import type { Layout } from './layout.js';

const EXTREME = /(?:\b|_)(?:max|min)(?:\b|_)|最[大小高低]/i;
const DISTINCT =
  /distinct|unique|user|customer|visitor|member|buyer|client|account|order|session|\b[dmw]au\b|\buv\b|[人客户员单店]数|去重/i;

interface Check {
  readonly column: ColumnReader;
  readonly place: number;
  readonly total: Decimal;
  readonly sum: Sum;
  least: number;
  most: number;
  places: number;
}

/** Is shown the rows of data, and finds which figures of the last Total row are their sums. */
export class TotalRow {
  readonly #checks: readonly Check[];
  readonly #several: boolean;
  #count = 0;

  constructor(layout: Layout, totalRows: readonly GridRow[]) {
    this.#several = totalRows.length > 1;
    const last = totalRows.at(-1);
    this.#checks = layout.columns.flatMap((column, place) => {
      const cell = last?.cells[column.index];
      const figure = last && column.type === 'number' && !namesIdentifier(column.name) && shapeOf(cell) === 'number';
      const total = figure ? numberOf(column.read(cell, last.line)) : undefined;
      return total
        ? { column, place, total, sum: new Sum(), least: Number.POSITIVE_INFINITY, most: Number.NEGATIVE_INFINITY, places: 0 }
        : [];
    });
  }

  add(row: { cell(column: number): Cell }): void {
    this.#count++;
    for (const check of this.#checks) {
      const value = numberOf(row.cell(check.place));
      if (!value) continue;
      check.sum.add(value);
      check.least = Math.min(check.least, value.approx);
      check.most = Math.max(check.most, value.approx);
      if (this.#count <= 1000) check.places = Math.max(check.places, value.places);
    }
  }

  /**
   * The figures that the rows must add up to. A rate, a mean or a count of distinct things is no sum, and a sum that is off
   * only by the rows' rounding is no fault, so those are left out.
   */
  get controlTotals(): Record<string, Decimal> {
    const [checks, count] = [this.#checks, this.#count];
    const kept = checks.filter(({ column: { name, shownUnit }, total, sum: { total: sum }, least, most, places }) => {
      if (equalButForResidue(total, sum)) return true;
      // Several totals that the rows do not add up to are those of sections.
      if (this.#several || shownUnit === '%' || namesRatio(name) || EXTREME.test(name)) return false;
      // A figure among the rows' own is a mean, provided that something else shows the row to be a total at all.
      if (least > 0 && total.approx > least && total.approx < most && checks.some(addsUp)) return false;
      if (places === 0) return !(DISTINCT.test(name) && total.approx >= most && total.cmp(sum) < 0 && checks.some(addsUp));
      const slack = Decimal.of(Math.floor(Math.min(count / 2, 2 * Math.sqrt(count)))).shift(-places);
      return total.minus(sum).abs().cmp(slack) > 0;
    });
    return Object.fromEntries(kept.map(({ column, total }) => [column.name, total]));
  }
}

function addsUp({ total, sum }: { total: Decimal; sum: Sum }): boolean {
  return equalButForResidue(total, sum.total);
}
