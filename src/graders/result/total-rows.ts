import { Decimal } from '../../core/decimal.js';
import type { Table } from '../../core/table.js';
import { equalButForResidue } from '../../table/reconcile/comparer.js';
import { columnKind, numberOf, type Row, tokenOf } from '../../table/reconcile/value.js';
import { totalLabel } from '../../table/total-label.js';

const ROLLS_UP = /\b(?:rollup|cube|grouping\s+sets|with\s+totals)\b/i;
const EVERYTHING = /^\s*\(?(?:all(?: \w+)?|overall|全部|所有|整体|总体|全国)\)?\s*$/i;
/** The most rows that are added up to see whether they are subtotals. */
const MOST_CHECKED = 200;

/**
 * Which of the `unpaired` rows are totals: those labelled as one, and those with a NULL or "All" for a label whose figure
 * is the sum of the rows that they cover. A NULL alone is not enough, since it may be a real group.
 */
export function findTotalRows(table: Table, unpaired: readonly number[], key: readonly number[], sql = ''): number[] {
  if (table.rows.length < 2 || unpaired.length === 0) return [];
  const all = [...table.columns.keys()];
  const measures = all.filter((column) => !key.includes(column) && columnKind(table.rows, column) === 'number');
  const labels = key.length > 0 ? key : all.filter((column) => !measures.includes(column));
  const isOpen = (row: Row, column: number): boolean => {
    const cell = row[column] ?? null;
    return (
      cell === null || (typeof cell === 'string' && (cell === '' || EVERYTHING.test(cell) || totalLabel(cell) !== undefined))
    );
  };
  const open = new Set(unpaired.filter((index) => labels.some((column) => isOpen(table.rows[index] ?? [], column))));
  const details = table.rows.filter((_, index) => !open.has(index));
  return [...open].filter((index, place) => {
    const row = table.rows[index] ?? [];
    const fixed = labels.filter((column) => !isOpen(row, column));
    const labelled = row.some((cell) => typeof cell === 'string' && totalLabel(cell) === 'total');
    if (labelled && fixed.length === 0) return true;
    // In a plain GROUP BY, a NULL group that equals the sum of the others does so by chance.
    const byChance =
      sql !== '' && !ROLLS_UP.test(sql) && !/\bunion\b/i.test(sql) && labels.some((column) => row[column] === null);
    if (place >= MOST_CHECKED || byChance) return false;
    const covered = details.filter((other) => fixed.every((column) => tokenOf(other[column]) === tokenOf(row[column])));
    if (covered.length < (labelled || ROLLS_UP.test(sql) ? 1 : 2)) return false;
    // A rollup's distinct count or mean is no sum, but nothing else can be its only row without labels.
    if (ROLLS_UP.test(sql) && fixed.length === 0 && open.size === 1) return true;
    return measures.some((column) => {
      const total = numberOf(row[column]);
      const sum = Decimal.sum(covered.flatMap((other) => numberOf(other[column]) ?? []));
      return total !== undefined && total.sign !== 0 && equalButForResidue(sum, total);
    });
  });
}
