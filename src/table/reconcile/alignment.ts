import { hashText } from '../../core/text-hash.js';
import type { Side } from './comparer.js';
import { NULL_TOKEN, numberOf, type Row, tokenOf } from './value.js';

/** A hash for each row. */
export type Hashes = readonly number[];

/** The hash of each cell's value in a column, times ten to the `power`. */
export function hashCells(rows: readonly Row[], column: number, blankIsNull = false, power = 0): Hashes {
  const hashes: number[] = [];
  for (const row of rows) {
    const token = tokenOf((power !== 0 && numberOf(row[column])?.shift(power)) || row[column]);
    hashes.push(hashText(token === '' && blankIsNull ? NULL_TOKEN : token));
  }
  return hashes;
}

/** Two hashes for each row, as one. */
export function mixHashes(seeds: Hashes, hashes: Hashes): Hashes {
  const mixed: number[] = [];
  for (let row = 0; row < seeds.length; row++) mixed.push(mix(seeds[row] as number, hashes[row] as number));
  return mixed;
}

function mix(seed: number, hash: number): number {
  const mixed = Math.imul(Math.imul(seed, 0x9e3779b1) ^ hash, 0x85ebca6b);
  const spread = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  return spread ^ (spread >>> 16);
}

const NO_ROWS: readonly number[] = [];

/** Which rows of two tables could be the same row, given the columns paired so far: those with equal marks. */
export class Alignment {
  /** The expected rows that have a counterpart. */
  readonly sharedRows: number[] = [];
  /** Each row is told apart, so no further column can change the alignment. */
  readonly settled: boolean;
  readonly #sharedActualRows: number[] = [];
  readonly #groups = new Map<number, { expected: number; readonly actual: number[] }>();
  readonly #actualMarks: number;
  readonly #checksums: Readonly<Record<Side, number[]>> = { expected: [], actual: [] };
  #contents: Map<Hashes, ReadonlySet<number>> | undefined;

  constructor(
    private readonly expected: Hashes,
    private readonly actual: Hashes,
  ) {
    const groups = this.#groups;
    for (let row = 0; row < actual.length; row++) {
      const group = groups.get(actual[row] as number);
      if (group) group.actual.push(row);
      else groups.set(actual[row] as number, { expected: 0, actual: [row] });
    }
    this.#actualMarks = groups.size;
    let repeats = groups.size < actual.length;
    for (let row = 0; row < expected.length; row++) {
      const group = groups.get(expected[row] as number);
      if (!group) groups.set(expected[row] as number, { expected: 1, actual: [] });
      else if (++group.expected > 1) repeats = true;
      else for (const other of group.actual) this.#sharedActualRows.push(other);
      if (group && group.actual.length > 0) this.sharedRows.push(row);
    }
    this.settled = !repeats;
  }

  /** The actual rows that could be this expected one. */
  counterparts(row: number): readonly number[] {
    return this.#groups.get(this.expected[row] as number)?.actual ?? NO_ROWS;
  }

  /** The alignment once two more columns are paired. */
  with(expected: Hashes, actual: Hashes): Alignment {
    const next = new Alignment(mixHashes(this.expected, expected), mixHashes(this.actual, actual));
    return next.#actualMarks === this.#actualMarks && next.sharedRows.length === this.sharedRows.length ? this : next;
  }

  /** Equal for two columns that hold the same cells in the rows that both tables have. */
  checksum(side: Side, column: number, hashes: Hashes): number {
    const isExpected = side === 'expected';
    const sums = isExpected ? this.#checksums.expected : this.#checksums.actual;
    let sum = sums[column];
    if (sum === undefined) {
      const marks = isExpected ? this.expected : this.actual;
      sum = 0;
      for (const row of isExpected ? this.sharedRows : this.#sharedActualRows)
        sum = (sum + mix(marks[row] as number, hashes[row] as number)) | 0;
      sums[column] = sum;
    }
    return sum;
  }

  /** Whether the actual column has a cell with this hash in a row that could be this expected one. */
  holds(actual: Hashes, row: number, hash: number): boolean {
    this.#contents ??= new Map();
    const contents = this.#contents.get(actual) ?? new Set(mixHashes(this.actual, actual));
    this.#contents.set(actual, contents);
    return contents.has(mix(this.expected[row] as number, hash));
  }
}
