import type { ReconcileRules } from '../core/expected-result.js';
import type { JsonObject } from '../core/json.js';
import { type Table, toCell } from '../core/table.js';
import { type Counterpart, counterpartOf, settleFirstRow } from './read/first-row.js';
import { type Search, withLateValues } from './read/late-values.js';
import { findLayout, type Layout } from './read/layout.js';
import { openGrid } from './read/open.js';
import type { ReadOptions } from './read/options.js';
import { readLayout } from './read/read-table.js';
import { tableOfRecords } from './records.js';

/** The path of an export, a list of objects, or columns with rows. */
export type TableInput =
  | string
  | readonly JsonObject[]
  | {
      readonly columns: readonly string[];
      readonly rows: readonly (readonly JsonObject[string][])[];
      readonly truncated?: boolean;
    };

/** One of the two tables that are compared. Of a file, only the first rows have been read. */
export class Operand {
  private constructor(
    private source: Layout | Table,
    readonly options: ReadOptions,
    private readonly truncated?: boolean,
  ) {}

  static async open(input: TableInput, options: ReadOptions): Promise<Operand> {
    if (typeof input !== 'string') return new Operand(tableOf(input), options);
    const grid = await openGrid(input, options);
    return new Operand(findLayout(grid, options), options, grid.truncated);
  }

  get layout(): Layout | undefined {
    return 'grid' in this.source ? this.source : undefined;
  }

  /** Set for a file that can be read a row at a time. */
  get csv(): Layout | undefined {
    return this.layout?.grid.format === 'csv' && !this.options.unpivot ? this.layout : undefined;
  }

  /** Decides whether a first row of words is the header, with what the other table shows. */
  settleBeside(other: Operand): void {
    if (this.layout) this.source = settleFirstRow(this.layout, this.options, () => other.counterpart);
  }

  /** Looks past the first rows for the values of columns that have none there. */
  seekLateValues(search?: Search): void {
    if (this.layout) this.source = withLateValues(this.layout, this.options, search);
  }

  read(): Table & Pick<ReconcileRules, 'totals' | 'totalRows'> {
    this.seekLateValues();
    return 'grid' in this.source ? readLayout(this.source, this.options, this.truncated) : this.source;
  }

  private get counterpart(): Counterpart {
    return 'grid' in this.source ? counterpartOf(this.source, this.options) : this.source;
  }
}

function tableOf(input: Exclude<TableInput, string>): Table {
  if (!('columns' in input)) return tableOfRecords(input);
  return { columns: input.columns, rows: input.rows.map((row) => row.map(toCell)), truncated: input.truncated ?? false };
}
