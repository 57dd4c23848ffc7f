import type { Expr } from './expr.js';

/** A table's name, part by part, lower-cased and unquoted. */
export type TableName = readonly string[];

/** One use of a physical table. An Expr refers to it by its position in `scans`. */
export interface Scan {
  readonly table: TableName;
}

/** The conditions that a scan's rows must all meet. They may mention other scans' columns, as a join's do. */
export interface Admission {
  readonly scan: number;
  readonly conditions: readonly Expr[];
}

export interface Output {
  readonly name: string;
  /** Guards (CASE, FILTER) stay inside it. */
  readonly expr: Expr;
  /** The rows that can reach this column, for each scan that feeds or restricts it. */
  readonly inputs: readonly Admission[];
}

/** What a query means, in terms of physical tables and columns. Plain data: no parser node leaves sql/. */
export interface QueryFacts {
  readonly scans: readonly Scan[];
  /** For each scan, the conditions that confine its read, whichever column it feeds. */
  readonly reads: readonly Admission[];
  readonly outputs: readonly Output[];
  /** The result has one row for each combination of these; undefined when nothing says so. */
  readonly keys?: readonly Expr[];
  readonly limited: boolean;
}
