import type { Cell } from '../../core/table.js';
import type { GridRow } from '../read/grid.js';
import { type Layout, readRow } from '../read/layout.js';
import { RowSorter } from '../read/row-sorter.js';
import type { Side } from '../reconcile/comparer.js';
import type { RowView } from '../reconcile/tally.js';
import { CellHasher, Noticed } from './cell-hasher.js';
import { mixEach } from './hash.js';
import type { HashRule } from './hash-rules.js';
import { BATCH, type Splitter } from './splitter.js';

/** The rows around a file's data that say something of it. */
export interface Margins {
  readonly totalRows: GridRow[];
  readonly notes: GridRow[];
  /** How many rows of data come before the first row of another kind. */
  unbroken: number;
}

/** How far a scan goes, in rows. From `skimFrom` on it hashes only the rules' columns, and takes any row for data, unchecked. */
export interface Reach {
  readonly most?: number;
  readonly skimFrom?: number;
}

/** Stands on one row of a large file at a time. Cells are hashed a batch at a time, and read only when they are asked for. */
export class Cursor implements RowView {
  /** The row's place among the rows of data, and in its batch. */
  index = 0;
  row = 0;
  /** A hash for each row of the batch. Rows with one digest agree, and rows that could pair have one group. */
  readonly digests = new Int32Array(2 * BATCH);
  readonly groups = new Int32Array(2 * BATCH);
  /** One for each rule, and then one for each other column, since a cell that cannot be read is an error in any. */
  readonly hashers: readonly CellHasher[];
  /** For each row of the batch: all that was noticed of its cells, and how many are blank. */
  readonly #noticed = new Uint8Array(BATCH);
  readonly #blanks = new Int32Array(BATCH);

  constructor(
    readonly layout: Layout,
    readonly side: Side,
    private readonly batch: Splitter,
    private readonly rules: readonly HashRule[],
  ) {
    const others = [...layout.columns.keys()].filter((column) => !rules.some((rule) => rule.column === column));
    const all = [...rules, ...others.map((column): HashRule => ({ column, comparer: { kind: 'text' } }))];
    this.hashers = all.map((rule) => new CellHasher(layout, side, rule));
  }

  /** The row's place in the file's bytes. */
  get offset(): number {
    return this.batch.offset + (this.batch.starts[this.row] as number);
  }

  get group(): number {
    return this.groups[2 * this.row] as number;
  }

  cell(column: number): Cell {
    const reader = this.layout.columns[column];
    return reader ? reader.read(this.batch.text(this.row, reader.index), 0) : null;
  }

  get cells(): Cell[] {
    return this.layout.columns.map((_, column) => this.cell(column));
  }

  /** Goes back to a row that `scan` has shown. */
  moveTo(index: number, offset: number): this {
    this.index = index;
    this.row = 0;
    this.batch.split(offset, 1);
    return this;
  }

  /** Stops on each row of data, from the file's first row at `start`. Throws an InputError at one that cannot be read. */
  scan(start: number, visit: (row: Cursor) => void, reach: Reach = {}): Margins {
    const { most = Number.POSITIVE_INFINITY, skimFrom = most } = reach;
    const { layout, batch } = this;
    const margins: Margins = { totalRows: [], notes: [], unbroken: Number.POSITIVE_INFINITY };
    const sorter = new RowSorter(layout);
    let line = layout.first[0]?.line ?? 1;
    let skip = layout.heading.skip;
    this.index = 0;
    for (let next = start; next < batch.size && this.index < most; line += batch.lines[batch.rows] as number) {
      next = batch.split(next, Math.min(skip || most - this.index, BATCH));
      if (skip > 0) skip -= batch.rows;
      else if (this.index < skimFrom) this.hash(this.hashers.length).#visitData(sorter, line, margins, visit);
      else this.hash().#visitAll(visit);
    }
    margins.unbroken = Math.min(margins.unbroken, this.index);
    return margins;
  }

  hash(columns: number = this.rules.length): this {
    const { digests, groups, batch } = this;
    const { rows } = batch;
    for (const array of [digests, groups, this.#noticed, this.#blanks]) array.fill(0);
    for (const hasher of this.hashers.slice(0, columns)) {
      const { compared, groups: grouping } = hasher.rule;
      if (hasher.hash(batch)) this.#notice(hasher.noticed);
      if (compared) mixEach(digests, hasher.hashes, rows);
      if (grouping) mixEach(groups, grouping === 'near' ? hasher.findNears(batch) : hasher.hashes, rows);
    }
    return this;
  }

  /** Whether the cell under the rule at `place` is sure to agree with the other row's. Both must have been moved to. */
  agrees(place: number, other: Cursor): boolean {
    const own = this.hashers[place] as CellHasher;
    const theirs = other.hashers[place] as CellHasher;
    own.hash(this.batch);
    theirs.hash(other.batch);
    return own.agrees(theirs);
  }

  #notice(cells: Uint8Array): void {
    for (let row = 0; row < this.batch.rows; row++) {
      const noticed = cells[row] as number;
      this.#noticed[row] = (this.#noticed[row] as number) | noticed;
      this.#blanks[row] = (this.#blanks[row] as number) + (noticed & Noticed.Blank);
      if (noticed & Noticed.NeverEqual && this.side === 'actual') this.digests[2 * row] = ~(this.digests[2 * row] as number);
    }
  }

  #visitAll(visit: (row: Cursor) => void): void {
    for (this.row = 0; this.row < this.batch.rows; this.row++, this.index++) visit(this);
  }

  #visitData(sorter: RowSorter, firstLine: number, margins: Margins, visit: (row: Cursor) => void): void {
    const { batch } = this;
    const width = this.layout.columns.length;
    for (let row = 0; row < batch.rows; row++) {
      this.row = row;
      const line = firstLine + (batch.lines[row] as number);
      const cells = batch.cellsIn(row);
      const plain =
        ((this.#noticed[row] as number) & Noticed.Doubtful) === 0 &&
        sorter.isSurelyData(line, cells, width - (this.#blanks[row] as number)) &&
        (cells === width || this.#isEmptyElsewhere(cells));
      if (!plain && !this.#sortAsData(sorter, line, margins)) continue;
      visit(this);
      this.index++;
    }
  }

  /** Whether the cells that are no column's are empty. */
  #isEmptyElsewhere(cells: number): boolean {
    const { columns } = this.layout;
    for (let field = 0, column = 0; field < cells; field++) {
      if (columns[column]?.index === field) column++;
      else if (this.batch.text(this.row, field) !== '') return false;
    }
    return true;
  }

  #sortAsData(sorter: RowSorter, line: number, margins: Margins): boolean {
    const row = { line, cells: this.batch.texts(this.row) };
    const kind = sorter.sort(row);
    if (kind === 'total') margins.totalRows.push(row);
    if (kind === 'note') margins.notes.push(row);
    if (kind === 'data') readRow(this.layout, row);
    else margins.unbroken = Math.min(margins.unbroken, this.index);
    return kind === 'data';
  }
}
