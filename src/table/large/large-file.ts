import { appendFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { DuckDBValue } from '@duckdb/node-api';
import { InputError } from '../../core/errors.js';
import type { Cell } from '../../core/table.js';
import { isUtf8Name } from '../read/decode.js';
import { type Footer, readFooter } from '../read/footer.js';
import { type GridRow, rowText } from '../read/grid.js';
import { type Layout, readRow, sortedRows } from '../read/layout.js';
import { RowSorter } from '../read/row-sorter.js';
import type { Side } from '../reconcile/comparer.js';
import type { RowView } from '../reconcile/tally.js';
import { sqlText, type Workspace } from './workspace.js';

export type Files = Readonly<Record<Side, LargeFile>>;

/** Joins a row's cells into one text, which leaves DuckDB several times faster than they would. */
export const SEPARATOR = '\x1f';
const COPIED_AT_ONCE = 5000;
const REMEMBERED_DATES = 10_000;

/** A file holds more than a header and rows of data, or holds them in a way that DuckDB does not read. */
export class Untidy extends Error {
  constructor(
    readonly file: LargeFile,
    cause?: unknown,
  ) {
    super(`DuckDB cannot read ${file.layout.grid.file}.`, { cause });
  }
}

/** A row of data, whose cells are read only when they are asked for. */
export class TextRow implements RowView {
  #cells: Cell[] | undefined;

  constructor(
    readonly file: LargeFile,
    readonly index: number,
    readonly texts: readonly string[],
  ) {}

  text(column: number): string {
    return this.texts[this.file.layout.columns[column]?.index ?? -1] ?? '';
  }

  cell(column: number): Cell {
    return this.#cells ? (this.#cells[column] ?? null) : this.file.read(column, this.text(column));
  }

  get cells(): Cell[] {
    this.#cells ??= this.file.layout.columns.map((_, column) => this.cell(column));
    return this.#cells;
  }
}

/** A delimited file as DuckDB sees it: the file itself while it seems to hold only data, and otherwise a copy of its rows of data. */
export class LargeFile {
  /** The SQL names of the grid's columns. */
  readonly fields: readonly string[];
  readonly totalRows: GridRow[] = [];
  readonly #notes: GridRow[] = [];
  readonly #sorter: RowSorter;
  readonly #dates: readonly (Map<string, Cell> | undefined)[];
  #copy: string | undefined;

  constructor(
    readonly layout: Layout,
    readonly side: Side,
    readonly workspace: Workspace,
  ) {
    const width = Math.max(layout.header?.cells.length ?? 0, ...layout.columns.map(({ index }) => index + 1));
    this.fields = Array.from({ length: width }, (_, field) => `c${field}`);
    this.#sorter = new RowSorter(layout);
    this.#dates = layout.columns.map(({ type }) => (type === 'date' ? new Map() : undefined));
  }

  get isCopy(): boolean {
    return this.#copy !== undefined;
  }

  get footer(): Footer {
    return readFooter([...this.layout.heading.above, ...this.#notes].map(rowText));
  }

  /** The file itself can be read, as far as its first rows show. */
  get isDirect(): boolean {
    const { grid, heading, totalLine } = this.layout;
    const bare = heading.skip === (heading.row ? 1 : 0) && !totalLine;
    return !this.#copy && bare && grid.onDisk === true && isUtf8Name(grid.encoding);
  }

  /** SQL for the table of its cells as text. */
  get scan(): string {
    const { grid, heading } = this.layout;
    if (!this.isDirect && !this.#copy) throw new Untidy(this);
    // DuckDB takes a path as a pattern, so its wildcards are put in brackets.
    const path = resolve(this.#copy ?? grid.file).replace(/[*?[]/g, '[$&]');
    return `read_csv(${sqlText(path)}, auto_detect = false, compression = 'none', hive_partitioning = false, strict_mode = true,
      header = ${!this.#copy && heading.skip > 0}, delim = ${sqlText((!this.#copy && grid.delimiter) || ',')}, quote = '"', escape = '"',
      columns = {${this.fields.map((field) => `${field}: 'varchar'`)}}, force_not_null = [${this.fields.map(sqlText)}],
      buffer_size = 2097152, max_line_size = 1048576)`;
  }

  /** SQL for a row's cells as one text. */
  get joined(): string {
    return `concat(${this.fields.join(`, '${SEPARATOR}', `)})`;
  }

  /** Runs a query that holds `scan`. */
  async query(sql: string): Promise<DuckDBValue[][]> {
    return this.workspace.all(sql).catch((error: unknown) => {
      throw new Untidy(this, error);
    });
  }

  /** The row that `joined` gave. Throws Untidy unless it is data, which `readable` says that it is known to be. */
  row(index: number, joined: string, readable: boolean): TextRow {
    const cells = joined.split(SEPARATOR);
    if (cells.length !== this.fields.length) throw new Untidy(this);
    if (!readable && !this.#copy) {
      // DuckDB passes over blank lines, so any row may follow one. And parsers differ on quotes that are not a field's own.
      this.#sorter.previous = 'blank';
      const quoted = joined.includes('"') && cells.some((cell) => /^\s*"/.test(cell));
      if (quoted || this.kindOf({ line: 0, cells }) !== 'data') throw new Untidy(this);
    }
    return new TextRow(this, index, cells);
  }

  read(column: number, text: string): Cell {
    // Dates are slow to read, and few are distinct.
    const dates = this.#dates[column];
    const known = dates?.get(text);
    if (known !== undefined) return known;
    const cell = this.layout.columns[column]?.read(text, 0) ?? null;
    if (dates && dates.size < REMEMBERED_DATES) dates.set(text, cell);
    return cell;
  }

  /** Sorts the rows as a small file's are sorted, and copies those of data. */
  async tidy(): Promise<void> {
    const { stringify } = await import('csv-stringify/sync');
    const copy = join(this.workspace.folder, `${this.side}.csv`);
    const rows: Cell[][] = [];
    const flush = (): void => appendFileSync(copy, stringify(rows.splice(0), { quoted: true, quoted_empty: true }));
    for (const row of sortedRows(this.layout)) {
      if (row.kind === 'total') this.totalRows.push(row);
      if (row.kind === 'note') this.#notes.push(row);
      if (row.kind === 'data' && rows.push(this.fields.map((_, field) => row.cells[field] ?? '')) === COPIED_AT_ONCE) flush();
    }
    flush();
    this.#copy = copy;
  }

  /** Throws the InputError of the first cell that cannot be read, with its line, which DuckDB does not keep. */
  readEveryCell(): void {
    for (const row of sortedRows(this.layout)) if (row.kind === 'data') readRow(this.layout, row);
  }

  private kindOf(row: GridRow): string | undefined {
    try {
      return this.#sorter.sort(row);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}
