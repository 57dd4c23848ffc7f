import { Decimal } from '../../core/decimal.js';
import { type Traits, traitsOf } from './column-traits.js';
import type { Output } from './output.js';
import { bySize, firstFrom, positionOf } from './sizes.js';

/** One number in a step's output. In printed text, a row is a line. */
export interface Datum {
  readonly series: Series;
  readonly row: number;
  readonly value: Decimal;
  /** The nearest double, without its sign. */
  readonly size: number;
}

/** The first `count` numbers of a series, and the size of their sum. */
export interface Prefix {
  readonly series: Series;
  readonly count: number;
  readonly size: number;
}

/** Up to this many numbers are quicker to look through than to sort. */
const SHORT = 100;
const NONE: readonly Datum[] = [];

/** The numbers of one column, in row order. Most columns of a long trace are never quoted, and cost only their range. */
export class Series {
  readonly output: Output;
  /** -1 in printed text. */
  readonly column: number;
  readonly name: string;
  readonly traits: Traits;
  /** The power of ten that its numbers were printed with: -2 for `12%`. */
  readonly power: number;
  /** Its numbers stand among other text, so they can be quoted but make no column. */
  inText = false;
  hasNegatives = false;
  hasPositives = false;
  hasFractions = false;
  /** The range of its numbers' sizes. */
  least = Number.POSITIVE_INFINITY;
  most = 0;
  /** What `scalesOf` has worked out. */
  rateScales: readonly number[] | undefined;
  amountScales: readonly number[] | undefined;
  readonly #values: Decimal[] = [];
  /** The row of each number, unless every row has one. */
  #rows: number[] | undefined;
  #data: readonly Datum[] | undefined;
  #sorted: readonly Datum[] | undefined;
  #summed: readonly Datum[] | undefined;
  #running: readonly Prefix[] | undefined;
  #sums: Decimal[] | undefined;
  #total: number | undefined;

  constructor(output: Output, column: number, power: number) {
    this.output = output;
    this.column = column;
    this.name = (column < 0 ? undefined : output.table?.columns[column]) ?? '';
    this.traits = traitsOf(this.name);
    this.power = power;
  }

  /** For filling it, in row order, before anything is asked of it. */
  add(row: number, value: Decimal): void {
    const size = Math.abs(value.approx);
    if (!Number.isFinite(size)) return;
    if (row !== this.count) this.#rows ??= [...this.#values.keys()];
    this.#rows?.push(row);
    this.#values.push(value);
    if (size < this.least) this.least = size;
    if (size > this.most) this.most = size;
    if (value.approx < 0) this.hasNegatives = true;
    if (value.approx > 0) this.hasPositives = true;
    if (size !== Math.floor(size)) this.hasFractions = true;
  }

  /** The same column with only some of its numbers. */
  only(data: readonly Datum[]): Series {
    const series = new Series(this.output, this.column, this.power);
    series.inText = this.inText;
    for (const { row, value } of data) series.add(row, value);
    return series;
  }

  get count(): number {
    return this.#values.length;
  }

  get data(): readonly Datum[] {
    return this.#data ?? this.#list();
  }

  #list(): readonly Datum[] {
    const data: Datum[] = [];
    for (let at = 0; at < this.#values.length; at++) {
      const value = this.#values[at] as Decimal;
      data.push({ series: this, row: this.#rows?.[at] ?? at, value, size: Math.abs(value.approx) });
    }
    this.#data = data;
    return this.#data;
  }

  /** It holds ids, years or ranks, which can be quoted but not computed with. */
  get isKey(): boolean {
    if (this.hasFractions) return false;
    if (this.name !== '') return this.traits.isKey;
    return this.column === 0 && this.output.series.length > 1 && this.least >= 1990 && this.most <= 2100;
  }

  /** It is a column of several measures, so it has a total, a mean and shares. */
  get addsUp(): boolean {
    return !this.inText && this.count > 1 && !this.isKey;
  }

  /** A list, sorted by size, that has every number whose size is in a range. It may have others too. */
  around(low: number, high: number): readonly Datum[] {
    if (high < this.least || low > this.most) return NONE;
    if (this.#sorted || this.count > SHORT) return this.sorted;
    let found: Datum[] | undefined;
    for (let at = 0; at < this.#values.length; at++) {
      const size = Math.abs((this.#values[at] as Decimal).approx);
      if (size < low || size > high) continue;
      const datum = this.data[at] as Datum;
      if (found) found.push(datum);
      else found = [datum];
    }
    return found && found.length > 1 ? found.sort(bySize) : (found ?? NONE);
  }

  get sorted(): readonly Datum[] {
    this.#sorted ??= this.data.slice().sort(bySize);
    return this.#sorted;
  }

  /** The numbers that its total is made of: all but those of a row that is itself a total. */
  get summed(): readonly Datum[] {
    this.#summed ??= this.output.totalRows.length === 0 ? this.data : this.data.filter(isSummed);
    return this.#summed;
  }

  get total(): number {
    this.#total ??= approxSum(this.summed);
    return this.#total;
  }

  get exactTotal(): Decimal {
    return this.sumOf(this.summed.length);
  }

  /** Every running total short of the whole, by size. */
  get running(): readonly Prefix[] {
    this.#running ??= runningTotals(this);
    return this.#running;
  }

  /** The exact sum of the first `count` of `summed`. */
  sumOf(count: number): Decimal {
    this.#sums ??= [Decimal.ZERO];
    const sums = this.#sums;
    for (let at = sums.length - 1; at < count; at++) sums.push((sums[at] as Decimal).plus((this.summed[at] as Datum).value));
    return sums[count] as Decimal;
  }

  /** A number whose size is within `slack` of this one. */
  find(size: number, slack = 0): Datum | undefined {
    const near = this.around(size - slack, size + slack);
    const at = positionOf(near, size - slack);
    return at < near.length && (near[at] as Datum).size <= size + slack ? near[at] : undefined;
  }

  /** A number that could be written as this one, rounded, once divided by `factor`. */
  findRounded(value: Decimal, factor = 1): Datum | undefined {
    const size = Math.abs(value.approx) * factor;
    return this.find(size) ?? this.find(size, 0.5000001 * 10 ** -value.places * factor);
  }

  inRow(row: number): Datum | undefined {
    const at = this.#rows ? firstFrom(this.#rows, row, Number) : row;
    const datum = at >= 0 && at < this.count ? this.data[at] : undefined;
    return datum?.row === row ? datum : undefined;
  }

  inRows(rows: readonly number[]): Datum[] {
    const data: Datum[] = [];
    for (const row of rows) {
      const datum = this.inRow(row);
      if (datum) data.push(datum);
    }
    return data;
  }
}

export function approxSum(data: readonly Datum[]): number {
  let sum = 0;
  for (const { value } of data) sum += value.approx;
  return sum;
}

function runningTotals(series: Series): Prefix[] {
  let sum = 0;
  const totals = series.summed.map(({ value }, at) => {
    sum += value.approx;
    return { series, count: at + 1, size: Math.abs(sum) };
  });
  return totals.slice(1, -1).sort(bySize);
}

function isSummed({ series, row }: Datum): boolean {
  return !series.output.totalRows[row];
}
