import type { Decimal } from '../../core/decimal.js';
import type { Cell } from '../../core/table.js';

export type PairedBy = 'name' | 'cells' | 'type';

/** A missing, extra or duplicate row. */
export interface RowDifference {
  /** Its place among its own table's rows, from 1. */
  readonly row: number;
  readonly key: readonly Cell[];
  /** In the order of the expected columns. */
  readonly cells: readonly Cell[];
}

export interface CellDifference {
  readonly row: number;
  readonly actual_row: number;
  /** With no key, the cells that the two rows share. */
  readonly key: readonly Cell[];
  readonly column: string;
  readonly expected: Cell;
  readonly actual: Cell;
  /** Actual less expected, in the expected column's unit. */
  readonly difference?: Decimal;
}

export type DiagnosisKind = 'power-of-ten' | 'percent' | 'sign' | 'multiple' | 'offsetting' | 'rounding' | 'null-zero';

export interface Diagnosis {
  readonly column: string;
  readonly kind: DiagnosisKind;
  readonly message: string;
}

/** How far a numeric column is off, with its unit multiplied out. */
export interface Stake {
  readonly column: string;
  /** Every wrong cell's error and every missing, extra or duplicate row's value, signs aside. */
  readonly amount: Decimal;
  /** The actual total less the expected one. */
  readonly net: Decimal;
}

/** How two tables compare. `tieout reconcile --json` prints it. */
export interface Reconciliation {
  /** `incomparable`: the two cannot be held against each other. `unavailable`: one of them is incomplete. */
  readonly status: 'pass' | 'fail' | 'incomparable' | 'unavailable';
  readonly why?: 'incomparable' | 'bad-reference' | 'no-evidence';
  readonly reason: string;
  readonly missing: number;
  readonly extra: number;
  readonly duplicates: number;
  /** Rows that pair by key and hold a wrong value. */
  readonly mismatched: number;
  /** Rows that pair and are right in every cell. Precision and recall count these. */
  readonly matched: number;
  readonly precision: number | null;
  readonly recall: number | null;
  readonly f1: number | null;
  readonly expected_rows: number;
  readonly actual_rows: number;
  /** The expected cells outside the key, and how many of them are right. */
  readonly cells: number;
  readonly cells_right: number;
  readonly key: readonly string[];
  /** One for each expected column; `actual` is null for one that is missing. */
  readonly columns: readonly { readonly expected: string; readonly actual: string | null; readonly by?: PairedBy }[];
  /** Each of these four lists holds the first differences, up to a limit; the counts are always whole. */
  readonly missing_rows: readonly RowDifference[];
  readonly extra_rows: readonly RowDifference[];
  readonly duplicate_rows: readonly RowDifference[];
  readonly wrong_cells: readonly CellDifference[];
  /** The first actual row that comes too late. */
  readonly out_of_order?: { readonly row: number; readonly column: string; readonly value: Cell; readonly after: Cell };
  readonly diagnoses: readonly Diagnosis[];
  readonly at_stake: readonly Stake[];
  /** The largest stake in a column that holds money. */
  readonly money?: Stake;
}

/** The result when no rows were compared. */
export function notCompared(status: Reconciliation['status'], why: Reconciliation['why'], reason: string): Reconciliation {
  const counts = { missing: 0, extra: 0, duplicates: 0, mismatched: 0, matched: 0, precision: null, recall: null, f1: null };
  const sizes = { expected_rows: 0, actual_rows: 0, cells: 0, cells_right: 0 };
  const lists = { missing_rows: [], extra_rows: [], duplicate_rows: [], wrong_cells: [], diagnoses: [], at_stake: [] };
  return { status, why, reason, ...counts, ...sizes, key: [], columns: [], ...lists };
}
