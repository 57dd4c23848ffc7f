import type { Decimal } from '../../core/decimal.js';
import type { Cell, Table } from '../../core/table.js';
import { checkCapacity } from './capacity.js';
import type { ColumnReader } from './column-reader.js';
import { settleFirstRow } from './first-row.js';
import { readFooter } from './footer.js';
import { type Grid, type GridRow, rowText, textOf } from './grid.js';
import { withLateValues } from './late-values.js';
import { findLayout, type Layout, readRow, sortedRows } from './layout.js';
import { openGrid } from './open.js';
import type { ReadOptions } from './options.js';
import type { RowKind } from './row-sorter.js';
import { TotalRow } from './total-row.js';
import { unpivot } from './unpivot.js';

export interface ColumnReading {
  readonly name: string;
  readonly type: 'number' | 'date' | 'text';
  readonly currency?: string;
  /** The unit that its cells show, which has been multiplied out unless `units` declares it. */
  readonly shownUnit?: string;
  /** What a row of units says of it. */
  readonly unitNote?: string;
}

/** A row that is no part of the table. */
export interface SetAside {
  readonly line: number;
  readonly kind: Exclude<RowKind, 'data' | 'blank'> | 'title' | 'units';
  readonly text: string;
}

/** A table, with how it was read. */
export interface ReadTable extends Table, Omit<Grid, 'names' | 'rows' | 'onDisk'> {
  /** For each row, its line in a text file or its row in a sheet. */
  readonly lines: readonly number[];
  readonly headerLine?: number;
  /** What a Total row says that the rows add up to. */
  readonly totals: Readonly<Record<string, Decimal>>;
  /** The row count that a note below it states. */
  readonly totalRows?: number;
  readonly readings: readonly ColumnReading[];
  readonly setAside: readonly SetAside[];
}

/**
 * Reads a CSV, TSV, XLSX, JSON, JSON Lines or Parquet file as people save it. Numbers are exact, dates are ISO text, and an empty
 * cell is NULL. Throws an InputError that names the line and the cell where the file could be read in two ways.
 */
export async function readTable(file: string, options: ReadOptions = {}): Promise<ReadTable> {
  const grid = await openGrid(file, options);
  const layout = settleFirstRow(findLayout(grid, options), options);
  return readLayout(withLateValues(layout, options), options, grid.truncated);
}

export function readLayout(layout: Layout, options: ReadOptions, truncated = false): ReadTable {
  const { file, format, encoding, delimiter, sheet } = layout.grid;
  const { above, units, row: header } = layout.heading;
  const rows: Cell[][] = [];
  const lines: number[] = [];
  const totalRows: GridRow[] = [];
  const setAside = [...above.map((row) => aside(row, 'title')), ...(units ? [aside(units, 'units')] : [])];
  for (const row of sortedRows(layout)) {
    if (row.kind === 'data') {
      rows.push(readRow(layout, row));
      if (lines.push(row.line) % 10_000 === 0) checkCapacity(file, rows.length * layout.columns.length);
    } else if (row.kind !== 'blank') setAside.push(aside(row, row.kind));
    if (row.kind === 'total') totalRows.push(row);
  }
  const totalRow = new TotalRow(layout, totalRows);
  if (totalRows.length > 0) for (const row of rows) totalRow.add({ cell: (column) => row[column] ?? null });
  const footer = readFooter(setAside.map(({ text }) => text));
  const table: ReadTable = {
    columns: layout.columns.map(({ name }) => name),
    rows,
    truncated: truncated || footer.partial,
    totalRows: footer.totalRows,
    ...{ file, format, encoding, delimiter, sheet },
    lines,
    headerLine: header?.line,
    totals: totalRow.controlTotals,
    readings: layout.columns.map((column) => readingOf(column, units)),
    setAside,
  };
  return options.unpivot ? unpivot(table, options.unpivot, options) : table;
}

function aside(row: GridRow, kind: SetAside['kind']): SetAside {
  return { line: row.line, kind, text: rowText(row) };
}

function readingOf({ name, type, index, currency, shownUnit }: ColumnReader, units: GridRow | undefined): ColumnReading {
  const simple = type === 'serial' ? 'date' : type === 'verbatim' ? 'text' : type;
  return { name, type: simple, currency, shownUnit, unitNote: textOf(units?.cells[index]) || undefined };
}
