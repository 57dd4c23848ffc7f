import { InputError } from '../../core/errors.js';
import type { Cell } from '../../core/table.js';

export interface GridRow {
  /** The line of a text file, or the row of a sheet, from 1. */
  readonly line: number;
  readonly cells: readonly Cell[];
}

/** A file's rows as they stand, before any is known to be a title, a header or a total. */
export interface Grid {
  readonly file: string;
  readonly format: 'csv' | 'xlsx' | 'json' | 'parquet';
  /** Set when the format itself names the columns, so that every row is data. */
  readonly names?: readonly string[];
  readonly encoding?: string;
  readonly delimiter?: string;
  readonly sheet?: string;
  /** `file` holds just these rows, and can be read again. */
  readonly onDisk?: boolean;
  /** Starts again from the top each time. */
  rows(): Iterable<GridRow>;
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === null || cell === undefined || (typeof cell === 'string' && cell.trim() === '');
}

export function textOf(cell: Cell | undefined): string {
  return cell === null || cell === undefined ? '' : String(cell).trim();
}

/** Where the row's cells that are not blank stand. */
export function filledColumns({ cells }: GridRow): number[] {
  const filled: number[] = [];
  for (let column = 0; column < cells.length; column++) if (!isBlank(cells[column])) filled.push(column);
  return filled;
}

export function rowText(row: GridRow): string {
  return row.cells.map(textOf).filter(Boolean).join(' ');
}

export function firstRows(grid: Grid, count: number): GridRow[] {
  const rows: GridRow[] = [];
  for (const row of grid.rows()) if (rows.push(row) >= count) break;
  return rows;
}

/** `A` is 0 and `AA` is 26. */
export function columnNumber(letters: string): number {
  return [...letters.toUpperCase()].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** The part of the grid that a spreadsheet would show in `range`, if there is one. */
export function cropGrid(grid: Grid, range: string | undefined): Grid {
  if (range === undefined) return grid;
  const match = /^([a-z]{0,3})(\d*)(?::([a-z]{0,3})(\d*))?$/i.exec(range.replace(/[$\s]/g, ''));
  const [, left, top, right, bottom] = match ?? [];
  const [from, to] = [left ? columnNumber(left) : 0, right ? columnNumber(right) + 1 : Number.POSITIVE_INFINITY];
  const [first, last] = [Number(top || 1), Number(bottom || Number.POSITIVE_INFINITY)];
  if (!match || from >= to || first > last) {
    throw new InputError({ file: grid.file, message: `"${range}" is not a range.`, fix: 'Write it as B3:F20, B3:F or 3:20.' });
  }
  return {
    ...grid,
    onDisk: false,
    names: grid.names?.slice(from, to),
    *rows(): Iterable<GridRow> {
      let number = 0;
      for (const { line, cells } of grid.rows()) {
        if (++number > last) return;
        if (number >= first) yield { line, cells: cells.slice(from, to) };
      }
    },
  };
}
