import type { Cell } from '../../core/table.js';
import { ColumnErrors } from './column-errors.js';
import type { Side } from './comparer.js';
import { FirstFew } from './first-few.js';
import { type ColumnPair, columnOf, type ExpectedColumn, isKey } from './plan.js';
import type { CellDifference, RowDifference } from './reconciliation.js';

/** A row whose cells are read only when they are asked for. `index` counts from 0. */
export interface RowView {
  readonly index: number;
  cell(column: number): Cell;
}

export type Stray = 'missing' | 'extra' | 'duplicates';

/** How many differences of each kind are listed, unless the caller says otherwise. */
export const LISTED = 100;

interface Details {
  readonly strays: Readonly<Record<Stray, FirstFew<RowDifference>>>;
  readonly wrongCells: FirstFew<CellDifference>;
  /** For each expected column that has any. */
  readonly errors: (ColumnErrors | undefined)[];
}

/** Is told how rows pair, in any order, and adds up the differences in bounded memory. */
export class Tally {
  readonly counts = { missing: 0, extra: 0, duplicates: 0, mismatched: 0, matched: 0, unsure: 0, wrongCells: 0 };
  readonly key: readonly ColumnPair[];
  #details: Details | undefined;

  constructor(
    readonly columns: readonly ExpectedColumn[],
    readonly pairs: readonly ColumnPair[],
    private readonly listed = LISTED,
  ) {
    this.key = pairs.filter(isKey);
  }

  /** Made when first wanted, since most tables agree. */
  get details(): Details {
    const { listed } = this;
    this.#details ??= {
      strays: { missing: new FirstFew(listed), extra: new FirstFew(listed), duplicates: new FirstFew(listed) },
      wrongCells: new FirstFew(listed),
      errors: [],
    };
    return this.#details;
  }

  /** Judges two rows that pair, on the columns where they may differ. Returns whether they agree. */
  pair(expected: RowView, actual: RowView, suspects: readonly ColumnPair[] = this.pairs): boolean {
    let wrong = 0;
    let unsure = false;
    for (const pair of suspects) {
      const wanted = expected.cell(pair.index);
      const found = actual.cell(pair.actual);
      const agreement = pair.comparer.compare(wanted, found);
      if (agreement === 'unsure') unsure = true;
      if (agreement !== 'differs') continue;
      wrong++;
      this.wrongCell(pair, expected, actual, wanted, found);
    }
    this.counts.wrongCells += wrong;
    if (wrong > 0) this.counts.mismatched++;
    else if (unsure) this.counts.unsure++;
    else this.counts.matched++;
    return wrong === 0;
  }

  /** A row that has no counterpart. */
  stray(kind: Stray, row: RowView): void {
    const side: Side = kind === 'missing' ? 'expected' : 'actual';
    const cell = (pair: ColumnPair): Cell => row.cell(columnOf(pair, side));
    const list = this.details.strays[kind];
    this.counts[kind]++;
    for (const pair of this.pairs) if (pair.kind === 'number') this.errorsOf(pair)?.strayCell(cell(pair), side);
    if (!list.wants(row.index)) return;
    const cells: Cell[] = this.columns.map(({ index }) => (side === 'expected' ? row.cell(index) : null));
    for (const pair of this.pairs) cells[pair.index] = cell(pair);
    list.add(row.index, { row: row.index + 1, key: this.key.map(cell), cells });
  }

  private wrongCell(pair: ColumnPair, expectedRow: RowView, actualRow: RowView, expected: Cell, actual: Cell): void {
    const list = this.details.wrongCells;
    const rank = expectedRow.index * this.columns.length + pair.index;
    this.errorsOf(pair)?.wrongCell(expected, actual);
    if (!list.wants(rank)) return;
    const wanted = pair.comparer.number(expected, 'expected');
    const found = pair.comparer.number(actual, 'actual');
    list.add(rank, {
      row: expectedRow.index + 1,
      actual_row: actualRow.index + 1,
      key: (this.key.length > 0 ? this.key : labelColumns(this.pairs)).map(({ index }) => expectedRow.cell(index)),
      column: pair.name,
      expected,
      actual,
      difference: wanted && found?.minus(wanted),
    });
  }

  /** It makes no sense to add up the errors in a label. */
  private errorsOf(pair: ColumnPair): ColumnErrors | undefined {
    if (pair.isKey || pair.isIdentifier) return undefined;
    const { errors } = this.details;
    errors[pair.index] ??= new ColumnErrors(pair);
    return errors[pair.index];
  }
}

/** The columns that say what a row is about, where there is no key to say it. */
export function labelColumns(pairs: readonly ColumnPair[]): ColumnPair[] {
  return pairs.filter(({ kind, isIdentifier }) => kind === 'text' || kind === 'date' || (kind === 'number' && isIdentifier));
}
