import { DEFAULT_LIMITS } from '../../core/limits.js';
import type { Cell, Table } from '../../core/table.js';

/** A result as it arrives, up to a number of rows, and up to as much text as a trace may hold. */
export class Rows implements Table {
  columns: readonly string[] = [];
  readonly rows: Cell[][] = [];
  truncated = false;
  #length = 0;

  constructor(readonly maxRows: number) {}

  /** False when the row is one too many, and reading should stop. */
  add(row: Cell[]): boolean {
    for (const cell of row) if (typeof cell === 'string') this.#length += cell.length;
    this.truncated ||= this.rows.length >= this.maxRows || this.#length > DEFAULT_LIMITS.traceBytes;
    if (!this.truncated) this.rows.push(row);
    return !this.truncated;
  }
}
