import type { Decimal } from '../../core/decimal.js';

/** One number in a step's output. In printed text, a row is a line. */
export interface Datum {
  readonly series: Series;
  readonly row: number;
  readonly value: Decimal;
  /** The nearest double, without its sign. */
  readonly size: number;
}

export interface SeriesHead {
  /** Its column, or -1 in printed text. */
  readonly column: number;
  readonly name: string;
  /** The power of ten that its numbers were printed with: -2 for `12%`. */
  readonly power: number;
  /** It holds ids, years or ranks, which can be quoted but not computed with. */
  readonly isKey: boolean;
}

/** The numbers of one column, in row order and indexed by size. */
export class Series {
  readonly head: SeriesHead;
  readonly data: Datum[] = [];
  #sorted: Datum[] | undefined;
  #byRow: Map<number, Datum[]> | undefined;

  constructor(head: SeriesHead) {
    this.head = head;
  }

  add(row: number, value: Decimal): void {
    this.data.push({ series: this, row, value, size: Math.abs(value.approx) });
  }

  get sorted(): readonly Datum[] {
    this.#sorted ??= this.data.toSorted((a, b) => a.size - b.size);
    return this.#sorted;
  }

  inRow(row: number): readonly Datum[] {
    if (!this.#byRow) {
      this.#byRow = new Map();
      for (const datum of this.data) {
        const same = this.#byRow.get(datum.row);
        if (same) same.push(datum);
        else this.#byRow.set(datum.row, [datum]);
      }
    }
    return this.#byRow.get(row) ?? [];
  }
}

/** The position of the first item of a sorted list that is at least this size. */
export function firstAtLeast(sorted: readonly { readonly size: number }[], size: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle]?.size ?? size) < size) low = middle + 1;
    else high = middle;
  }
  return low;
}
