import { Decimal } from '../../core/decimal.js';
import { cellText } from '../../core/table.js';
import { excerpt } from '../../core/words.js';
import { distinct } from '../../text/few.js';
import { stepName } from '../../trace/trace.js';
import type { CellRef, TieOp } from '../evidence.js';
import { formatNumber } from './digits.js';
import type { Output } from './output.js';
import type { Datum, Prefix, Series } from './series.js';

/** One way to reach a number from the evidence. */
export interface Derivation {
  readonly op: TieOp;
  /** Exact, signed, and on the scale of the figure that it explains. */
  readonly value: Decimal;
  /** The size of `value` as a double, where `value` is dear and only worked out on first use. */
  readonly estimate?: number;
  formula(): string;
  /** The numbers that go into it. */
  readonly parts: readonly (Datum | Prefix)[];
  /** The output that it is read from. */
  readonly output?: Output;
  /** What it is worked out from: other figures, by their position, or cells. */
  readonly operands?: readonly (number | Derivation)[];
}

export function ofCell(datum: Datum, power: number): Derivation {
  return new CellRead(datum, power);
}

class CellRead implements Derivation {
  readonly op = 'cell';
  readonly value: Decimal;
  readonly parts: readonly [Datum];
  readonly output: Output;

  constructor(datum: Datum, power: number) {
    this.value = datum.value.shift(power);
    this.parts = [datum];
    this.output = datum.series.output;
  }

  formula(): string {
    return `${formatNumber(this.parts[0].value)} in ${placeOf(this.parts[0])}`;
  }
}

/** A number that is worked out from one column. `what` completes "… of revenue in step 2". */
export function ofColumn(op: TieOp, value: Decimal, parts: readonly (Datum | Prefix)[], what: string): Derivation {
  const series = parts[0]?.series;
  const formula = (): string => (series ? `${what} of ${placeOfColumn(series)}` : what);
  return { op, value, formula, parts, output: series?.output };
}

/** Some numbers' part in their column's total. */
export class Share implements Derivation {
  readonly op = 'share';
  readonly estimate: number;
  readonly parts: readonly (Datum | Prefix)[];
  readonly output: Output;
  readonly #series: Series;
  readonly #part: () => Decimal;
  #value: Decimal | undefined;

  /** `part` is what they come to, and `size` the same as a double. */
  constructor(series: Series, parts: readonly (Datum | Prefix)[], size: number, part: () => Decimal) {
    this.estimate = Math.abs(size / series.total);
    this.parts = [...parts, wholeOf(series)];
    this.output = series.output;
    this.#series = series;
    this.#part = part;
  }

  get value(): Decimal {
    const total = this.#series.exactTotal;
    this.#value ??= total.sign === 0 ? Decimal.ZERO : this.#part().div(total);
    return this.#value;
  }

  formula(): string {
    return `${formatNumber(this.#part())} / ${formatNumber(this.#series.exactTotal)}, the total of ${placeOfColumn(this.#series)}`;
  }
}

export function wholeOf(series: Series): Prefix {
  return { series, count: series.summed.length, size: Math.abs(series.total) };
}

export function stepOf({ step }: Output): string {
  return stepName(step).toLowerCase();
}

/** The table cells among some parts, each once. */
export function cellsOf(parts: readonly (Datum | Prefix)[]): CellRef[] {
  const data: Datum[] = [];
  let covered: Map<Series, number> | undefined;
  for (const part of parts) {
    if ('row' in part) {
      data.push(part);
      continue;
    }
    covered ??= new Map();
    const { series, count } = part;
    const before = covered.get(series) ?? 0;
    for (let at = before; at < count; at++) data.push(series.summed[at] as Datum);
    covered.set(series, Math.max(before, count));
  }
  const cells: CellRef[] = [];
  for (const { series, row } of distinct(data)) {
    if (series.column >= 0) cells.push({ step: series.output.step, row, column: series.column });
  }
  return cells;
}

function columnName({ name, column }: Series): string {
  return name === '' ? `column ${column + 1}` : excerpt(name, 40);
}

function placeOfColumn(series: Series): string {
  return `${columnName(series)} in ${stepOf(series.output)}`;
}

function placeOf({ series, row }: Datum): string {
  const { output } = series;
  if (series.column < 0 || !output.table) return `the output of ${stepOf(output)}`;
  if (output.table.rows.length === 1) return `${columnName(series)} of ${stepOf(output)}`;
  const label = output.table.rows[row]?.find((cell, column) => column < series.column && typeof cell === 'string');
  return `${columnName(series)} of ${stepOf(output)}, row ${row + 1}${label ? ` (${excerpt(cellText(label), 30)})` : ''}`;
}
