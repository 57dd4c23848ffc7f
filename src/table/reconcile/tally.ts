import type { Cell } from '../../core/table.js';
import { ColumnErrors } from './column-errors.js';
import type { Side } from './comparer.js';
import { FirstFew } from './first-few.js';
import { namesIdentifier } from './money.js';
import type { ColumnPair, ExpectedColumn } from './plan.js';
import type { CellDifference, RowDifference } from './reconciliation.js';

/** A row whose cells are read only when they are asked for. `index` counts from 0. */
export interface RowView {
  readonly index: number;
  cell(column: number): Cell;
}

export type Stray = 'missing' | 'extra' | 'duplicates';

/** How many differences of each kind are listed, unless the caller says otherwise. */
export const LISTED = 100;

/** Is told how rows pair, in any order, and adds up the differences in bounded memory. */
export class Tally {
  readonly counts = { missing: 0, extra: 0, duplicates: 0, mismatched: 0, matched: 0, unsure: 0, wrongCells: 0 };
  readonly strays: Readonly<Record<Stray, FirstFew<RowDifference>>>;
  readonly wrongCells: FirstFew<CellDifference>;
  readonly columns: readonly ExpectedColumn[];
  readonly pairs: readonly ColumnPair[];
  readonly key: readonly ColumnPair[];
  readonly errors: ReadonlyMap<ColumnPair, ColumnErrors>;
  readonly #measures: readonly ColumnPair[];

  constructor(columns: readonly ExpectedColumn[], pairs: readonly ColumnPair[], listed = LISTED) {
    this.columns = columns;
    this.pairs = pairs;
    this.key = pairs.filter(({ isKey }) => isKey);
    this.strays = { missing: new FirstFew(listed), extra: new FirstFew(listed), duplicates: new FirstFew(listed) };
    this.wrongCells = new FirstFew(listed);
    this.errors = new Map(pairs.map((pair) => [pair, new ColumnErrors(pair)]));
    this.#measures = pairs.filter(({ kind, isKey }) => kind === 'number' && !isKey);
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
    const cell = (pair: ColumnPair): Cell => row.cell(side === 'expected' ? pair.index : pair.actual);
    this.counts[kind]++;
    for (const pair of this.#measures) this.errors.get(pair)?.strayCell(cell(pair), side);
    this.strays[kind].offer(row.index, () => {
      const cells: Cell[] = this.columns.map(({ index }) => (side === 'expected' ? row.cell(index) : null));
      for (const pair of this.pairs) cells[pair.index] = cell(pair);
      return { row: row.index + 1, key: this.key.map(cell), cells };
    });
  }

  private wrongCell(pair: ColumnPair, expectedRow: RowView, actualRow: RowView, expected: Cell, actual: Cell): void {
    this.errors.get(pair)?.wrongCell(expected, actual);
    this.wrongCells.offer(expectedRow.index * this.columns.length + pair.index, () => {
      const [wanted, found] = [pair.comparer.number(expected, 'expected'), pair.comparer.number(actual, 'actual')];
      return {
        row: expectedRow.index + 1,
        actual_row: actualRow.index + 1,
        key: (this.key.length > 0 ? this.key : labelColumns(this.pairs)).map(({ index }) => expectedRow.cell(index)),
        column: pair.name,
        expected,
        actual,
        ...(wanted && found && { difference: found.minus(wanted) }),
      };
    });
  }
}

/** The columns that say what a row is about, where there is no key to say it. */
export function labelColumns(pairs: readonly ColumnPair[]): ColumnPair[] {
  return pairs.filter(({ kind, name }) => kind === 'text' || kind === 'date' || (kind === 'number' && namesIdentifier(name)));
}
