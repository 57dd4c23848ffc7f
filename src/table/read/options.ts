import type { DateOrder } from '../date-text.js';
import type { DecimalMark } from '../number-text.js';

/** Turns a cross-table into rows: one for each cell outside the columns to `keep`. */
export interface Unpivot {
  readonly keep: readonly string[];
  /** The new column that holds the old columns' names. */
  readonly name: string;
  /** The new column that holds their cells. */
  readonly value: string;
}

/** How to read an export. Everything is optional; what a file leaves open is an error that names the option to set. */
export interface ReadOptions {
  /** A sheet's name, or its number from 1. */
  readonly sheet?: string;
  /** Such as `B3:F20`, `B3:F` or `3:20`. */
  readonly range?: string;
  readonly encoding?: string;
  readonly delimiter?: string;
  /** Whether the first row names the columns. */
  readonly header?: boolean;
  readonly decimal?: DecimalMark;
  readonly dates?: DateOrder;
  /** Texts that stand for NULL, and for 0. */
  readonly nulls?: readonly string[];
  readonly zeros?: readonly string[];
  /** False keeps a row labelled "Total" as an ordinary row. */
  readonly totalRow?: boolean;
  /** New names for columns. The options below use the new names. */
  readonly rename?: Readonly<Record<string, string>>;
  /** For a column, what to put in place of each of its labels: ids for store names. */
  readonly labels?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly unpivot?: Unpivot;
  /** A column's declared unit. A cell that shows a unit (`12.5%`, `3万`) is read in it. */
  readonly units?: Readonly<Record<string, string | undefined>>;
  /** Names that rules give to its columns, which show a first row that holds one to be the header. */
  readonly named?: readonly string[];
  /**
   * For a sheet of questions or labels, not figures. Only these columns are read as numbers, cell by cell; all else stays text,
   * and no row is taken for a total.
   */
  readonly onlyValues?: readonly string[];
  /** The file's content, if it has been read already. */
  readonly bytes?: Uint8Array;
  /** The most that a workbook may unpack to. */
  readonly workbookBytes?: number;
}
