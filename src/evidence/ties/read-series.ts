import { Decimal } from '../../core/decimal.js';
import { type Cell, cellNumber } from '../../core/table.js';
import { readShownNumber } from '../../table/number-text.js';
import { unitPower } from '../../table/units.js';
import type { Output } from './output.js';
import { type PrintedNumber, printedNumbers } from './printed-numbers.js';
import { Series } from './series.js';

type Scaled = Pick<PrintedNumber, 'value' | 'power'>;

/** A digit, in text that does not open with a date. */
const HAS_NUMBER = /^(?!\d{4}-\d\d)\D*\d/;

/** An output's numbers by column and unit, in the order in which each series starts. Printed text is column -1. */
export function readSeries(output: Output): Series[] {
  const found = new Columns(output);
  const { table, lines } = output;
  for (let row = 0; table && row < table.rows.length; row++) {
    const cells = table.rows[row] as readonly Cell[];
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (cell instanceof Decimal) found.series(column, 0).add(row, cell);
      else if (typeof cell === 'string' && HAS_NUMBER.test(cell)) addText(found, row, column, cell);
    }
  }
  for (let row = 0; row < lines.length; row++) addPrinted(found, row, -1, printedNumbers(lines[row] as string));
  return found.all;
}

/** Numbers in a cell of text: a formatted amount such as `$1,234.50`, a JSON value or a sentence. */
export function numbersIn(cell: Cell): readonly Scaled[] {
  if (cell instanceof Decimal) return [{ value: cell, power: 0 }];
  return typeof cell === 'string' && HAS_NUMBER.test(cell) ? printedNumbers(cell.slice(0, 2000)) : [];
}

function addText(found: Columns, row: number, column: number, cell: string): void {
  const plain = cellNumber(cell);
  const shown = plain ? undefined : readShownNumber(cell.trim());
  const whole = plain ?? shown?.withPoint;
  if (whole) found.series(column, shown?.unit ? (unitPower(shown.unit) ?? 0) : 0).add(row, whole);
  else addPrinted(found, row, column, numbersIn(cell));
}

function addPrinted(found: Columns, row: number, column: number, numbers: readonly Scaled[]): void {
  for (const { value, power } of numbers) {
    const series = found.series(column, power);
    series.inText = true;
    series.add(row, value);
  }
}

class Columns {
  readonly all: Series[] = [];
  readonly #output: Output;
  readonly #byColumn: (Series[] | undefined)[];

  constructor(output: Output) {
    this.#output = output;
    this.#byColumn = new Array((output.table?.columns.length ?? 0) + 1);
  }

  series(column: number, power: number): Series {
    const known = this.#byColumn[column + 1];
    if (known) for (const series of known) if (series.power === power) return series;
    const series = new Series(this.#output, column, power);
    this.#byColumn[column + 1] = known ? [...known, series] : [series];
    this.all.push(series);
    return series;
  }
}
