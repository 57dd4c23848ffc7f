import { Decimal } from '../../core/decimal.js';
import { type Traits, traitsOf } from './column-traits.js';
import type { Output } from './output.js';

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

export interface Sized {
  readonly size: number;
}

/** The numbers of one column, in row order and indexed by size. */
export class Series {
  readonly output: Output;
  /** -1 in printed text. */
  readonly column: number;
  readonly name: string;
  readonly traits: Traits;
  /** The power of ten that its numbers were printed with: -2 for `12%`. */
  readonly power: number;
  readonly data: Datum[] = [];
  /** Its numbers stand among other text, so they can be quoted but make no column. */
  inText = false;
  /** What `scalesOf` has worked out. */
  rateScales: readonly number[] | undefined;
  amountScales: readonly number[] | undefined;
  #sorted: readonly Datum[] | undefined;
  #summed: readonly Datum[] | undefined;
  #running: readonly Prefix[] | undefined;
  #sums: Decimal[] = [];
  #total: number | undefined;
  #isKey: boolean | undefined;
  #hasNegatives: boolean | undefined;

  constructor(output: Output, column: number, power: number) {
    this.output = output;
    this.column = column;
    this.name = output.table?.columns[column] ?? '';
    this.traits = traitsOf(this.name);
    this.power = power;
  }

  /** It holds ids, years or ranks, which can be quoted but not computed with. */
  get isKey(): boolean {
    this.#isKey ??=
      (this.traits.isKey && this.data.every(({ size }) => Number.isInteger(size))) ||
      (this.name === '' && this.column === 0 && this.output.series.length > 1 && this.data.every(isYear));
    return this.#isKey;
  }

  /** It is a column of several measures, so it has a total, a mean and shares. */
  get addsUp(): boolean {
    return !this.inText && this.data.length > 1 && !this.isKey;
  }

  get sorted(): readonly Datum[] {
    this.#sorted ??= this.data.length < 2 ? this.data : this.data.toSorted(bySize);
    return this.#sorted;
  }

  /** The numbers that its total is made of: all but those of a row that is itself a total. */
  get summed(): readonly Datum[] {
    this.#summed ??= this.data.filter(({ row }) => !this.output.isTotalRow(row));
    return this.#summed;
  }

  get total(): number {
    this.#total ??= this.summed.reduce((sum, { value }) => sum + value.approx, 0);
    return this.#total;
  }

  get hasNegatives(): boolean {
    this.#hasNegatives ??= this.data.some(({ value }) => value.approx < 0);
    return this.#hasNegatives;
  }

  get exactTotal(): Decimal {
    return this.sumOf(this.summed.length);
  }

  /** Every running total short of the whole, by size. */
  get running(): readonly Prefix[] {
    let sum = 0;
    this.#running ??= this.summed
      .map(({ value }, at) => {
        sum += value.approx;
        return { series: this, count: at + 1, size: Math.abs(sum) };
      })
      .slice(1, -1)
      .sort(bySize);
    return this.#running;
  }

  /** The exact sum of the first `count` of `summed`. */
  sumOf(count: number): Decimal {
    for (const { value } of this.summed.slice(this.#sums.length, count)) {
      this.#sums.push(this.#sums.at(-1)?.plus(value) ?? value);
    }
    return this.#sums[count - 1] ?? Decimal.ZERO;
  }

  /** A number whose size is within `slack` of this one. */
  find(size: number, slack = 0): Datum | undefined {
    const datum = this.sorted[positionOf(this.sorted, size - slack)];
    return datum && datum.size <= size + slack ? datum : undefined;
  }

  /** A number that could be written as this one, rounded, once divided by `factor`. */
  findRounded(value: Decimal, factor = 1): Datum | undefined {
    const size = Math.abs(value.approx) * factor;
    return this.find(size) ?? this.find(size, 0.5000001 * 10 ** -value.places * factor);
  }

  inRow(row: number): Datum | undefined {
    // A column with a number in every row needs no search.
    if (!this.inText && this.data[row]?.row === row) return this.data[row];
    const datum = this.data[firstWhere(this.data, (candidate) => candidate.row >= row)];
    return datum?.row === row ? datum : undefined;
  }

  inRows(rows: readonly number[]): Datum[] {
    return rows.map((row) => this.inRow(row)).filter((datum) => datum !== undefined);
  }
}

/** The position of the first item of at least this size. */
export function positionOf(sorted: readonly Sized[], size: number): number {
  return firstWhere(sorted, (item) => item.size >= size);
}

/** The position of the first item that passes a test which, once passed, holds for the rest of the list. */
function firstWhere<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function bySize(a: Sized, b: Sized): number {
  return a.size - b.size;
}

function isYear({ size }: Datum): boolean {
  return Number.isInteger(size) && size >= 1990 && size <= 2100;
}
