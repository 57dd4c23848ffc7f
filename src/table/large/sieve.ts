import type { Side } from '../reconcile/comparer.js';
import type { Cursor } from './cursor.js';
import { copyPart, PARTS, Print, type Prints, partLength } from './prints.js';

/** Rows that could pair, of both files, in the files' order. */
export interface Group {
  readonly size: number;
  /** Its file's cursor, moved to that row. */
  row(place: number): Cursor;
}

enum Link {
  None = -1,
}

/** Sets aside the groups whose rows are alike in both files, by their prints alone. */
export class Sieve implements Group {
  /** A part's prints: the expected file's, and from `#middle` on, the actual one's. */
  #prints = new Int32Array(0);
  #offsets = new Float64Array(0);
  #middle = 0;
  /** By a group's number, its first print. */
  #slots = new Int32Array(0);
  /** The first print of each group, and for each print, the next of its group. */
  #firsts = new Int32Array(0);
  #next = new Int32Array(0);
  #members: number[] = [];

  constructor(
    private readonly files: Readonly<Record<Side, Prints>>,
    private readonly cursors: Readonly<Record<Side, Cursor>>,
    private readonly keyed: boolean,
  ) {}

  get size(): number {
    return this.#members.length;
  }

  row(place: number): Cursor {
    const print = this.#members[place] as number;
    const cursor = print < this.#middle ? this.cursors.expected : this.cursors.actual;
    return cursor.moveTo(this.#indexOf(print), this.#offsets[(print * Print.Size + Print.Offset) >> 1] as number);
  }

  /** Shows `visit` each group that may hold a difference, and returns how many expected rows the others have. */
  sift(visit: (group: Group) => void): number {
    let identical = this.files.expected.rows;
    for (let part = 0; part < PARTS; part++) {
      const count = this.#load(part);
      const groups = link(this.#prints, count, this.#slots.fill(Link.None), this.#firsts, this.#next);
      for (const first of this.#unsettled(groups)) {
        this.#members = [];
        for (let print = first; print !== Link.None; print = this.#next[print] as number) {
          this.#members.push(print);
          if (print < this.#middle) identical--;
        }
        if (this.size > 2) this.#members.sort((a, b) => this.#indexOf(a) - this.#indexOf(b) || a - b);
        visit(this);
      }
    }
    return identical;
  }

  #indexOf(print: number): number {
    return this.#prints[print * Print.Size + Print.Index] as number;
  }

  /** Returns how many prints the part has. */
  #load(part: number): number {
    const { expected, actual } = this.files;
    const middle = partLength(expected, part);
    const length = middle + partLength(actual, part);
    if (length > this.#prints.length) {
      const room = 2 ** Math.ceil(Math.log2(length / Print.Size));
      this.#prints = new Int32Array(room * Print.Size);
      this.#offsets = new Float64Array(this.#prints.buffer);
      this.#slots = new Int32Array(4 * room);
      this.#firsts = new Int32Array(room);
      this.#next = new Int32Array(room);
    }
    copyPart(expected, part, this.#prints, 0);
    copyPart(actual, part, this.#prints, middle);
    this.#middle = middle / Print.Size;
    return length / Print.Size;
  }

  /**
   * The first print of each group whose files differ in their count of rows or their sum of digests, or that may repeat a key.
   * The sums are doubles, since ones that wrapped would lose a bit each time that a row's copies doubled.
   */
  #unsettled(groups: number): number[] {
    const prints = this.#prints;
    const next = this.#next;
    const middle = this.#middle;
    const found: number[] = [];
    for (let group = 0; group < groups; group++) {
      const first = this.#firsts[group] as number;
      let size = 0;
      let rows = 0;
      let low = 0;
      let high = 0;
      for (let print = first; print !== Link.None; print = next[print] as number, size++) {
        const sign = print < middle ? 1 : -1;
        rows += sign;
        low += sign * (prints[print * Print.Size + Print.Low] as number);
        high += sign * (prints[print * Print.Size + Print.High] as number);
      }
      if (rows !== 0 || low !== 0 || high !== 0 || (this.keyed && size > 2)) found.push(first);
    }
    return found;
  }
}

/** Chains each group's prints, and returns how many groups there are. A Map would take longer than reading the files. */
function link(prints: Int32Array, count: number, slots: Int32Array, firsts: Int32Array, next: Int32Array): number {
  const mask = slots.length - 1;
  let groups = 0;
  for (let print = 0; print < count; print++) {
    const group = prints[print * Print.Size + Print.Group] as number;
    let slot = group & mask;
    let first = slots[slot] as number;
    while (first !== Link.None && prints[first * Print.Size + Print.Group] !== group) {
      slot = (slot + 1) & mask;
      first = slots[slot] as number;
    }
    if (first === Link.None) {
      slots[slot] = firsts[groups++] = print;
      next[print] = Link.None;
    } else {
      next[print] = next[first] as number;
      next[first] = print;
    }
  }
  return groups;
}
