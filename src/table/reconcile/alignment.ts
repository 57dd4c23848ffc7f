import type { Side } from './comparer.js';
import { mixHash } from './value.js';

type Marks = Readonly<Record<Side, Int32Array>>;

/** Which rows of two tables could be the same row, given the columns paired so far: those with equal marks. */
export class Alignment {
  readonly marks: Marks;
  /** The actual rows under each mark. */
  readonly groups = new Map<number, number[]>();
  readonly #expectedMarks: ReadonlySet<number>;
  readonly #checksums = new Map<Int32Array, number>();
  readonly #contents = new Map<Int32Array, ReadonlySet<number>>();
  readonly #shared: Readonly<Record<Side, readonly number[]>>;

  constructor(marks: Marks) {
    this.marks = marks;
    this.#expectedMarks = new Set(marks.expected);
    for (const [row, mark] of marks.actual.entries()) {
      const group = this.groups.get(mark);
      if (group) group.push(row);
      else this.groups.set(mark, [row]);
    }
    this.#shared = {
      expected: [...marks.expected.keys()].filter((row) => this.groups.has(marks.expected[row] ?? 0)),
      actual: [...marks.actual.keys()].filter((row) => this.#expectedMarks.has(marks.actual[row] ?? 0)),
    };
  }

  /** The expected rows that have a counterpart. */
  get sharedRows(): readonly number[] {
    return this.#shared.expected;
  }

  /** Each row is told apart, so no further column can change the alignment. */
  get settled(): boolean {
    return this.#expectedMarks.size === this.marks.expected.length && this.groups.size === this.marks.actual.length;
  }

  /** The alignment once two more columns, given as their cells' hashes, are paired. */
  with(expected: Int32Array, actual: Int32Array): Alignment {
    const next = new Alignment({
      expected: this.marks.expected.map((mark, row) => mixHash(mark, expected[row] ?? 0)),
      actual: this.marks.actual.map((mark, row) => mixHash(mark, actual[row] ?? 0)),
    });
    const unchanged = next.groups.size === this.groups.size && next.sharedRows.length === this.sharedRows.length;
    return unchanged ? this : next;
  }

  /** Equal for two columns that hold the same cells in the rows that both tables have. */
  checksum(hashes: Int32Array, side: Side): number {
    let sum = this.#checksums.get(hashes);
    if (sum === undefined) {
      sum = 0;
      for (const row of this.#shared[side]) sum = (sum + mixHash(this.marks[side][row] ?? 0, hashes[row] ?? 0)) | 0;
      this.#checksums.set(hashes, sum);
    }
    return sum;
  }

  /** Whether the actual column has a cell with this hash in a row with this mark. */
  holds(actual: Int32Array, mark: number, hash: number): boolean {
    let contents = this.#contents.get(actual);
    if (!contents) {
      contents = new Set(actual.map((cell, row) => mixHash(this.marks.actual[row] ?? 0, cell)));
      this.#contents.set(actual, contents);
    }
    return contents.has(mixHash(mark, hash));
  }
}
