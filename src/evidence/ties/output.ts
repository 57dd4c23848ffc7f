import { Decimal } from '../../core/decimal.js';
import { type Cell, cellNumber, type Table } from '../../core/table.js';
import type { Step } from '../../core/trace.js';
import { readShownNumber } from '../../table/number-text.js';
import { totalLabel } from '../../table/total-label.js';
import { unitPower } from '../../table/units.js';
import type { Lexicon } from '../../text/lexicon.js';
import { RowKeys } from '../row-keys.js';
import { isDataQuery, isPreview, tableOf } from '../steps.js';
import { type Literal, literalsOf } from './literals.js';
import { printedNumbers } from './printed-numbers.js';
import { Series } from './series.js';

const DATE = /^\d{4}-\d\d/;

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
  #keys: { readonly keyed: readonly Series[]; readonly keys: RowKeys } | undefined;

  constructor(step: Step, position: number) {
    this.step = step;
    this.position = position;
    this.table = tableOf(step);
    this.lines = linesOf(step);
    this.isQuery = isDataQuery(step);
    this.isPreview = isPreview(step);
    this.series = this.#read();
  }

  /** How many measures it holds. */
  get size(): number {
    return this.series.reduce((size, { isKey, data }) => size + (isKey ? 0 : data.length), 0);
  }

  /** The numbers that were typed into its step. */
  get literals(): readonly Literal[] {
    this.#literals ??= literalsOf(this.step);
    return this.#literals;
  }

  isTotalRow(row: number): boolean {
    this.#totalRows ??= this.table?.rows.map((cells) => cells.some(labelsTotal)) ?? [];
    return this.#totalRows[row] ?? false;
  }

  /** The names of its rows. `isKey` says which columns of numbers label rows; text always does. */
  rowKeys(lexicon: Lexicon, isKey = (series: Series): boolean => series.isKey): RowKeys | undefined {
    if (!this.table) return undefined;
    const keyed = this.series.filter(isKey);
    const known = this.#keys;
    if (known?.keyed.length === keyed.length && keyed.every((series, at) => series === known.keyed[at])) return known.keys;
    const keys = new RowKeys(this.table, lexicon, (column) => keyed.some((series) => series.column === column));
    this.#keys = { keyed, keys };
    return keys;
  }

  #read(): Series[] {
    const all: Series[] = [];
    // Printed text comes first, as column -1.
    const byColumn: Series[][] = [];
    const add = (row: number, column: number, value: Decimal, power: number, inText: boolean): void => {
      const ofColumn = byColumn[column + 1] ?? [];
      let series = ofColumn.find((some) => some.power === power);
      if (!series) {
        series = new Series(this, column, power);
        byColumn[column + 1] = [...ofColumn, series];
        all.push(series);
      }
      series.inText ||= inText;
      if (Number.isFinite(value.approx)) series.data.push({ series, row, value, size: Math.abs(value.approx) });
    };
    const addText = (row: number, column: number, cell: string): void => {
      const plain = cellNumber(cell);
      const shown = plain ? undefined : readShownNumber(cell.trim());
      const whole = plain ?? shown?.withPoint;
      if (whole) add(row, column, whole, unitPower(shown?.unit ?? '') ?? 0, false);
      else for (const { value, power } of numbersIn(cell)) add(row, column, value, power, true);
    };
    this.table?.rows.forEach((cells, row) => {
      for (let column = 0; column < cells.length; column++) {
        const cell = cells[column];
        if (cell instanceof Decimal) add(row, column, cell, 0, false);
        else if (typeof cell === 'string' && mayHoldNumbers(cell)) addText(row, column, cell);
      }
    });
    this.lines.forEach((line, row) => {
      for (const { value, power } of printedNumbers(line)) add(row, -1, value, power, true);
    });
    return all;
  }
}

function labelsTotal(cell: Cell): boolean {
  return typeof cell === 'string' && totalLabel(cell) === 'total';
}

function mayHoldNumbers(text: string): boolean {
  return /\d/.test(text) && !DATE.test(text);
}

/** Numbers in a cell of text: a formatted amount such as `$1,234.50`, a JSON value or a sentence. */
export function numbersIn(cell: Cell): readonly { value: Decimal; power: number }[] {
  if (cell instanceof Decimal) return [{ value: cell, power: 0 }];
  return typeof cell === 'string' && mayHoldNumbers(cell) ? printedNumbers(cell.slice(0, 2000)) : [];
}

function linesOf({ kind, end, output }: Step): readonly string[] {
  if (end.kind === 'text') return end.text.split('\n');
  // A program may print more around its table.
  return kind === 'code' && end.kind === 'table' && output !== undefined ? output.split('\n') : [];
}
