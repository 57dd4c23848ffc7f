import { Decimal } from '../../core/decimal.js';
import type { ReconcileRules } from '../../core/expected-result.js';
import type { Cell, Table } from '../../core/table.js';
import { counted } from '../../core/words.js';
import { findColumn } from '../column-names.js';
import { Sum } from '../sum.js';
import { Comparer } from './comparer.js';
import { keyText } from './describe.js';
import { comparerFor, type ExpectedColumn, expectedColumns, pairOf, rowToken } from './plan.js';
import { notCompared, type Reconciliation } from './reconciliation.js';

function badReference(reason: string): Reconciliation {
  return notCompared('unavailable', 'bad-reference', reason);
}

export const CUT_SHORT = badReference(
  'The expected table is only a part of the report, such as its first page. Export all of it.',
);

export function duplicateKey(key: readonly Cell[]): Reconciliation {
  const reason = `The expected table has the key ${keyText(key)} more than once, so rows cannot pair by it. Add a column to the key.`;
  return { ...notCompared('incomparable', 'bad-reference', reason), duplicates: 1 };
}

/** Holds the expected rows against the row count and the totals that the report shows. */
export class ControlTotals {
  readonly #totalRows: number | undefined;
  readonly #totals: readonly {
    readonly column: Pick<ExpectedColumn, 'name' | 'index' | 'rule'>;
    readonly comparer: Comparer;
    readonly total: Decimal;
    readonly sum: Sum;
  }[];
  #rows = 0;

  constructor(columns: readonly ExpectedColumn[], { totalRows, totals = {} }: ReconcileRules) {
    const names = columns.map(({ name }) => name);
    this.#totalRows = totalRows;
    this.#totals = Object.entries(totals).map(([name, total]) => {
      const column = columns[findColumn(names, name)] ?? { name, index: -1, rule: undefined };
      const comparer = new Comparer({ kind: 'number', rule: { ...column.rule, unit: undefined } });
      return { column, comparer, total, sum: new Sum() };
    });
  }

  add(row: { cell(column: number): Cell }): void {
    this.#rows++;
    for (const { column, comparer, sum } of this.#totals)
      sum.add(comparer.number(row.cell(column.index), 'expected') ?? Decimal.ZERO);
  }

  get fault(): Reconciliation | undefined {
    if (this.#totalRows !== undefined && this.#totalRows !== this.#rows) {
      const hint = this.#rows < this.#totalRows ? ' Is it only the first page?' : '';
      return badReference(
        `The expected table has ${counted(this.#rows, 'row')}, and the report shows ${this.#totalRows}.${hint}`,
      );
    }
    for (const { column, comparer, total, sum } of this.#totals) {
      const found = sum.total;
      if (comparer.compare(total, found) === 'same') continue;
      // Rows that the report rounded to a declared scale may each be half a digit away from what its total adds up.
      const scale = column.rule?.scale;
      if (
        scale !== undefined &&
        found
          .minus(total)
          .abs()
          .cmp(Decimal.of(this.#rows / 2).shift(-scale)) <= 0
      )
        continue;
      const hint = total.cmp(found) < 0 ? ' If a row called Total is data, set `total_row: false` (--no-total-row).' : '';
      return badReference(
        `The expected rows of ${column.name} add up to ${found.canonical}, and the report's total is ${total}.${hint}`,
      );
    }
    return undefined;
  }
}

/** Why the expected table cannot be judged by, if so. Throws an InputError when the rules do not fit it. */
export function referenceFault(
  table: Table,
  rules: ReconcileRules,
  columns: readonly ExpectedColumn[] = expectedColumns(table, rules),
): Reconciliation | undefined {
  if (table.truncated) return CUT_SHORT;
  const key = columns
    .filter(({ isKey }) => isKey)
    .map((column) => pairOf(column, column.index, 'name', comparerFor(column, table, column.index)));
  const controls = new ControlTotals(columns, rules);
  const seen = new Set<string>();
  for (const row of table.rows) {
    controls.add({ cell: (column) => row[column] ?? null });
    if (key.length === 0) continue;
    const token = rowToken(row, key, 'expected');
    if (seen.has(token)) return duplicateKey(key.map(({ index }) => row[index] ?? null));
    seen.add(token);
  }
  return controls.fault;
}

/** An export or a query that failed often leaves no rows, so an empty one counts only where the rules say that it is empty. */
export function emptyFault(rows: number, { totalRows }: ReconcileRules): Reconciliation | undefined {
  if (rows > 0 || totalRows !== undefined) return undefined;
  return badReference(
    'The expected table has no rows. If the report is really empty, say so with `total_rows: 0` (--total-rows 0).',
  );
}
