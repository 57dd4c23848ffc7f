import type { Table } from '../../core/table.js';

/** A table in a text, and the lines that it takes up: from `start`, and up to `end`. */
export interface Found {
  readonly table: Table;
  readonly start: number;
  readonly end: number;
}
