import type { Cell } from '../../core/table.js';
import type { CsvCursor, CsvGrid } from '../read/csv.js';
import type { Fields } from '../read/fields.js';
import { type Footer, readFooter } from '../read/footer.js';
import { type GridRow, rowText, textOf } from '../read/grid.js';
import type { Layout } from '../read/layout.js';
import { LABEL_COLUMNS, RowSorter } from '../read/row-sorter.js';
import type { RowView } from '../reconcile/tally.js';
import { LABEL_ENDINGS, totalLabel } from '../total-label.js';
import { FieldCache } from './field-cache.js';

export interface CsvLayout extends Layout {
  readonly grid: CsvGrid;
}

/** A row of a file that is still bytes. A cell is read, by the file's own readers, only when it is asked for. */
export class RawRow implements RowView {
  index = -1;
  line = 0;
  /** Dates are slow to read, and few are distinct. */
  readonly #dates: readonly (FieldCache<Cell> | undefined)[];

  constructor(
    readonly layout: Layout,
    public fields: Fields,
  ) {
    this.#dates = layout.columns.map(({ type }, column) =>
      type === 'date' ? new FieldCache(() => this.read(column)) : undefined,
    );
  }

  cell(column: number): Cell {
    const cache = this.#dates[column];
    return cache ? cache.get(this.fields, this.layout.columns[column]?.index ?? 0) : this.read(column);
  }

  get cells(): Cell[] {
    return this.layout.columns.map((_, column) => this.cell(column));
  }

  private read(column: number): Cell {
    const reader = this.layout.columns[column];
    return reader ? reader.read(this.fields.text(reader.index), this.line) : null;
  }
}

/** Bytes that cannot start white space, in ASCII or beyond it. */
const SOLID = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 32 && ![0x60, 0xc2, 0xe1, 0xe2, 0xe3, 0xef].includes(byte)),
);

/** Steps through a file's rows of data. The rows that might be anything else go to the RowSorter, as all of a small file's do. */
export class DataRows extends RawRow {
  readonly totalRows: GridRow[] = [];
  readonly #notes: GridRow[] = [];
  readonly cursor: CsvCursor;
  readonly #sorter: RowSorter;
  readonly #width: number;
  readonly #unused: readonly number[];
  readonly #labelFields: readonly number[];
  readonly #firstName: string;
  /** The bytes that a total's label, or the header's first name, can end in. */
  readonly #endings = new Uint8Array(256);

  constructor(layout: CsvLayout) {
    const cursor = layout.grid.cursor();
    super(layout, cursor.fields);
    this.cursor = cursor;
    this.#sorter = new RowSorter(layout);
    const used = layout.columns.map(({ index }) => index);
    this.#width = (used.at(-1) ?? 0) + 1;
    this.#unused = [...Array(this.#width).keys()].filter((field) => !used.includes(field));
    this.#labelFields = used.slice(0, LABEL_COLUMNS);
    this.#firstName = textOf(layout.header?.cells[used[0] ?? 0]);
    for (const ending of [...LABEL_ENDINGS, this.#firstName]) this.#endings[Buffer.from(ending).at(-1) ?? 0] = 1;
    for (let row = 0; row < layout.heading.skip; row++) cursor.next();
  }

  next(): boolean {
    while (this.cursor.next(this.fields)) {
      this.line = this.cursor.line;
      if (!this.isOrdinary()) {
        const row = { line: this.line, cells: this.fields.texts };
        const kind = this.#sorter.sort(row);
        if (kind === 'total') this.totalRows.push(row);
        if (kind === 'note') this.#notes.push(row);
        if (kind !== 'data') continue;
      }
      this.index++;
      return true;
    }
    return false;
  }

  /** Once every row has been read. */
  get footer(): Footer {
    return readFooter([...this.layout.heading.above, ...this.#notes].map(rowText));
  }

  private isOrdinary(): boolean {
    const { bytes, count, starts, ends } = this.fields;
    if (count < this.#width || this.#sorter.previous !== 'data' || this.line === this.layout.totalLine) return false;
    for (let field = this.#width; field < count; field++) if (starts[field] !== ends[field]) return false;
    if (this.#unused.length > 0 && this.#unused.some((field) => starts[field] !== ends[field])) return false;
    let lacking = Math.min(2, this.#labelFields.length);
    for (let field = 0; field < count && lacking > 0; field++) {
      let start = starts[field] as number;
      if (bytes[start] === 32) start++;
      if (start < (ends[field] as number)) lacking -= SOLID[bytes[start] as number] as number;
    }
    if (lacking > 0) return false;
    for (let place = 0; place < this.#labelFields.length; place++) {
      const field = this.#labelFields[place] as number;
      const end = ends[field] as number;
      if (end === starts[field] ? this.#firstName !== '' : !this.#endings[bytes[end - 1] as number]) continue;
      if (this.#suspects.get(this.fields, field)) return false;
    }
    return true;
  }

  readonly #suspects = new FieldCache((field) => {
    const text = textOf(this.fields.text(field));
    return text === this.#firstName || totalLabel(text) !== undefined;
  });
}
