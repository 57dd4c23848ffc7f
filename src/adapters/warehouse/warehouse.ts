import type { Table } from '../../core/table.js';
import type { Rows } from './rows.js';

export interface QueryOptions {
  readonly signal?: AbortSignal;
  /** Fewer rows than the warehouse's own limit. */
  readonly maxRows?: number;
}

export interface Column {
  readonly name: string;
  readonly type: string;
}

/** A read-only connection. Each query has a session of its own, so none can affect another. */
export interface Warehouse {
  readonly dialect: string;
  /** Past the row limit the table is marked truncated. A failure throws an Error with the engine's message. */
  query(sql: string, options?: QueryOptions): Promise<Table>;
  /** Every table and view, as `schema.name`. */
  tables(): Promise<string[]>;
  /** Empty when there is no such table. */
  columns(table: string): Promise<Column[]>;
  close(): Promise<void>;
}

/** What is particular to one kind of database. */
export interface Engine {
  /** Runs SQL that can change nothing, and adds its rows to `result` until that is full. It stops when the signal aborts. */
  read(sql: string, result: Rows, signal: AbortSignal): Promise<void>;
  close?(): void;
}

export interface EngineSettings {
  readonly suiteDir: string;
  readonly timeoutMs: number;
  /** The session's time zone. */
  readonly timezone: string;
}
