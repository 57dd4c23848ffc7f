import { Decimal } from '../../core/decimal.js';
import { type Cell, cellNumber, type Table } from '../../core/table.js';
import type { Step } from '../../core/trace.js';
import { readShownNumber } from '../../table/number-text.js';
import { totalLabel } from '../../table/total-label.js';
import { unitPower } from '../../table/units.js';
import { isDataQuery, isPreview, tableOf } from '../steps.js';
import { printedNumbers } from './printed-numbers.js';
import { Series } from './series.js';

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

  isTotalRow(row: number): boolean {
    return this.table?.rows[row]?.some((cell) => typeof cell === 'string' && totalLabel(cell) === 'total') ?? false;
  }

  #read(): Series[] {
    const all = new Map<number, Series>();
    const add = (row: number, column: number, value: Decimal, power: number, inText: boolean): void => {
      const key = column * 100 + power;
      const series = all.get(key) ?? new Series(this, column, power);
      series.inText ||= inText;
      if (series.data.length === 0) all.set(key, series);
      if (Number.isFinite(value.approx)) series.data.push({ series, row, value, size: Math.abs(value.approx) });
    };
    const addCell = (row: number, column: number, cell: Cell): void => {
      const plain = cellNumber(cell);
      const shown = !plain && typeof cell === 'string' && /\d/.test(cell) ? readShownNumber(cell.trim()) : undefined;
      const whole = plain ?? shown?.withPoint;
      if (whole) add(row, column, whole, unitPower(shown?.unit ?? '') ?? 0, false);
      else for (const { value, power } of numbersIn(cell)) add(row, column, value, power, true);
    };
    this.table?.rows.forEach((cells, row) => {
      for (const [column, cell] of cells.entries()) addCell(row, column, cell);
    });
    this.lines.forEach((line, row) => {
      for (const { value, power } of printedNumbers(line)) add(row, -1, value, power, true);
    });
    return [...all.values()];
  }
}

/** Numbers in a cell of text: a formatted amount such as `$1,234.50`, a JSON value or a sentence. */
export function numbersIn(cell: Cell): readonly { value: Decimal; power: number }[] {
  if (cell instanceof Decimal) return [{ value: cell, power: 0 }];
  return typeof cell === 'string' && !/^\d{4}-\d\d/.test(cell) ? printedNumbers(cell.slice(0, 2000)) : [];
}

function linesOf({ kind, end, output }: Step): readonly string[] {
  if (end.kind === 'text') return end.text.split('\n');
  // A program may print more around its table.
  return kind === 'code' && end.kind === 'table' && output !== undefined ? output.split('\n') : [];
}
