import type { Known } from '../core/known.js';
import type { Expr } from './expr.js';

/** A table's name, part by part, lower-cased and unquoted. */
export type TableName = readonly string[];

/** One use of a physical table; each use of a CTE has scans of its own. An Expr refers to it by its position in `scans`. */
export interface Scan {
  /** A bare name is resolved through USE or the default schema. */
  readonly table: TableName;
  /** An inner LIMIT with no ORDER BY keeps some of its rows, and nothing says which. */
  readonly sampled?: boolean;
  /** An inner LIMIT keeps its first or last rows by the column of this name. */
  readonly cutBy?: string;
}

/** The conditions that a scan's rows must all meet, split at AND. They may mention other scans' columns, as a join's do. */
export interface Admission {
  readonly scan: number;
  readonly conditions: readonly Expr[];
  /** It is on the optional side of an outer join, so a row that it lacks does not remove one from the result. */
  readonly optional?: boolean;
}

export interface Output {
  /** As written; '' when it has none, and `*` for the columns of a table that the SQL does not name. */
  readonly name: string;
  /** Guards (CASE, FILTER) stay inside it. */
  readonly expr: Expr;
  /** For `*`: the columns that it leaves out. */
  readonly except?: readonly string[];
  /** The rows that can reach the result, for every scan of the query. `expr` says which scans feed this column. */
  readonly inputs: readonly Admission[];
}

/** Rows of a result that come from one SELECT, or one of its grouping sets. */
export interface Grouping {
  /** There is one row for each combination of these; undefined when nothing says so. */
  readonly keys?: readonly Expr[];
  /** The keys hold only if a join or a tie repeats no row, which the SQL does not settle. */
  readonly assumed?: boolean;
  /** Conditions that hold of the rows behind it. */
  readonly holds: readonly Expr[];
}

/** What a query means, in terms of physical tables and columns. Plain data: no parser node leaves sql/. */
export interface QueryFacts {
  readonly scans: readonly Scan[];
  /** For each scan in order, the conditions that confine its read: none from above a window function or a LIMIT. */
  readonly reads: readonly Admission[];
  readonly outputs: readonly Output[];
  /** The result has one row for each combination of these; undefined when nothing says so, and empty for a single row. */
  readonly keys?: readonly Expr[];
  /** The same in detail: one for each branch of a UNION and each grouping set. */
  readonly groupings: readonly Grouping[];
  /** ROLLUP, CUBE or GROUPING SETS add rows in which some keys are NULL. */
  readonly totals: boolean;
  /** The outermost query has a LIMIT. */
  readonly limited: boolean;
  /** How many rows that keeps, where it is a plain number and nothing is skipped. */
  readonly limit?: number;
  /** The first key of the outermost ORDER BY. */
  readonly order?: { readonly expr: Expr; readonly descending: boolean };
  /** The step's other queries, and those that set a variable which it uses. */
  readonly beside?: readonly Known<QueryFacts>[];
}
