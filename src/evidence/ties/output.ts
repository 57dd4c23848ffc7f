import type { Cell, Table } from '../../core/table.js';
import { totalLabel } from '../../table/total-label.js';
import type { Lexicon } from '../../text/lexicon.js';
import type { Step } from '../../trace/trace.js';
import { RowKeys } from '../row-keys.js';
import { isDataQuery, isPreview, tableOf } from '../steps.js';
import { type Literal, literalsOf } from './literals.js';
import { readSeries } from './read-series.js';
import type { Datum, Series } from './series.js';

const NO_LINES: readonly string[] = [];

/** The numbers that one step gave back, column by column. */
export class Output {
  readonly step: Step;
  /** Its place among the trace's steps, earlier turns first. */
  readonly position: number;
  readonly table: Table | undefined;
  /** What it printed, where that was not a table. */
  readonly lines: readonly string[];
  readonly isQuery: boolean;
  readonly isPreview: boolean;
  series: readonly Series[];
  /** Numbers that the agent had only typed in may have been taken out of it. */
  hadEchoes = false;
  #literals: readonly Literal[] | undefined;
  #totalRows: readonly boolean[] | undefined;
  #keys: RowKeys | undefined;

  constructor(step: Step, position: number) {
    this.step = step;
    this.position = position;
    this.table = tableOf(step);
    this.lines = linesOf(step);
    this.isQuery = isDataQuery(step);
    this.isPreview = isPreview(step);
    this.series = readSeries(this);
  }

  /** How many measures it holds. */
  get size(): number {
    let size = 0;
    for (const series of this.series) if (!series.isKey) size += series.count;
    return size;
  }

  /** The numbers that were typed into its step. */
  get literals(): readonly Literal[] {
    this.#literals ??= literalsOf(this.step);
    return this.#literals;
  }

  measuresIn(row: number): Datum[] {
    const cells: Datum[] = [];
    for (const series of this.series) {
      const datum = series.isKey ? undefined : series.inRow(row);
      if (datum) cells.push(datum);
    }
    return cells;
  }

  /** True at each row that is labelled as a total, and empty where none is. */
  get totalRows(): readonly boolean[] {
    this.#totalRows ??= findTotalRows(this.table?.rows ?? []);
    return this.#totalRows;
  }

  /** The names of its rows. Columns of ids and years label them, and so does all text. */
  rowKeys(lexicon: Lexicon): RowKeys | undefined {
    if (!this.#keys && this.table) this.#keys = new RowKeys(this.table, lexicon, this.keyColumns());
    return this.#keys;
  }

  keyColumns(): number[] {
    const columns: number[] = [];
    for (const series of this.series) if (series.isKey) columns.push(series.column);
    return columns;
  }
}

function findTotalRows(rows: Table['rows']): boolean[] {
  const totals: boolean[] = [];
  for (let row = 0; row < rows.length; row++) if ((rows[row] as readonly Cell[]).some(labelsTotal)) totals[row] = true;
  return totals;
}

function labelsTotal(cell: Cell): boolean {
  return typeof cell === 'string' && totalLabel(cell) === 'total';
}

function linesOf({ kind, end, output }: Step): readonly string[] {
  if (end.kind === 'text') return end.text.split('\n');
  // A program may print more around its table.
  return kind === 'code' && end.kind === 'table' && output !== undefined ? output.split('\n') : NO_LINES;
}
