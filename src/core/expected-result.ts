import type { Decimal } from './decimal.js';
import type { Table } from './table.js';
import type { Tolerance } from './tolerance.js';

export interface ColumnRule {
  readonly scale?: number;
  readonly tolerance?: Tolerance;
  /** The expected column's multiplier: `万`, `亿`, `K`, `M` or `%`. */
  readonly unit?: string;
  /** Labels that stand for other values, such as store names for ids. The actual table may use either. */
  readonly labels?: Readonly<Record<string, string>>;
}

export interface OrderRule {
  readonly by: string;
  readonly direction: 'asc' | 'desc';
  readonly top?: number;
  readonly ties: 'any' | 'all' | 'exact';
}

/** What it takes for two tables to reconcile. */
export interface ReconcileRules {
  readonly key?: readonly string[];
  readonly order?: OrderRule;
  readonly columns?: Readonly<Record<string, ColumnRule>>;
  readonly totalRows?: number;
  readonly totals?: Readonly<Record<string, Decimal>>;
  /** One table came from a CSV or a workbook, which cannot tell empty text from NULL. */
  readonly blankIsNull?: boolean;
}

export type ExpectedTable =
  | { readonly kind: 'table'; readonly table: Table }
  | { readonly kind: 'bad-reference'; readonly reason: string }
  /** The rows come from `sql`, which has not been run yet. */
  | { readonly kind: 'pending' };

export interface ExpectedResult extends ReconcileRules {
  readonly expected: ExpectedTable;
  readonly sql?: string;
  /** `sql` has been run, and `expected` is what came of it. */
  readonly sqlRan?: boolean;
}
