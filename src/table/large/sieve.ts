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
  /** For each print, the next of its group. */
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
      for (const first of this.#unsettled(this.#load(part))) {
        this.#members = [];
        for (let print = first; print !== Link.None; print = this.#next[print] as number) {
          this.#members.push(print);
          if (print < this.#middle) identical--;
        }
        if (this.size > 2) this.#members.sort((a, b) => this.#indexOf(a) - this.#indexOf(b));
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
      this.#prints = new Int32Array(2 * length);
      this.#offsets = new Float64Array(this.#prints.buffer);
      this.#next = new Int32Array(this.#prints.length / Print.Size);
    }
    copyPart(expected, part, this.#prints, 0);
    copyPart(actual, part, this.#prints, middle);
    this.#middle = middle / Print.Size;
    return length / Print.Size;
  }

  /**
   * Gathers the prints into groups, and returns the first print of each that cannot be set aside.
   * This is open addressing, since a Map would take longer than reading the files.
   */
  #unsettled(count: number): number[] {
    const length = 2 ** Math.ceil(Math.log2(2 * count + 1));
    if (length > this.#slots.length) this.#slots = new Int32Array(length);
    link(this.#prints, count, this.#middle, this.#slots.fill(Link.None, 0, length), length - 1, this.#next, this.keyed);
    return unbalanced(this.#prints, count);
  }
}

/** Chains each group's prints, and leaves in its first the expected digests' sum less the actual ones'. The others' become 0. */
function link(
  prints: Int32Array,
  count: number,
  middle: number,
  slots: Int32Array,
  mask: number,
  next: Int32Array,
  keyed: boolean,
): void {
  for (let print = count - 1; print >= 0; print--) {
    const at = print * Print.Size;
    const group = prints[at + Print.Group] as number;
    let slot = group & mask;
    let other = slots[slot] as number;
    while (other !== Link.None && prints[other * Print.Size + Print.Group] !== group) {
      slot = (slot + 1) & mask;
      other = slots[slot] as number;
    }
    slots[slot] = print;
    next[print] = other;
    if (other === Link.None) continue;
    // The actual prints come first, so their sum changes its sign once, when it meets an expected one.
    const sign = print < middle && other >= middle ? -1 : 1;
    for (let half = Print.Low; half <= Print.High; half++) {
      prints[at + half] = (prints[at + half] as number) + Math.imul(sign, prints[other * Print.Size + half] as number);
      prints[other * Print.Size + half] = 0;
    }
    // Two expected rows may repeat a key, so their sum is spoilt.
    if (keyed && other < middle) prints[at + Print.Low] = (prints[at + Print.Low] as number) + 1;
  }
}

function unbalanced(prints: Int32Array, count: number): number[] {
  const found: number[] = [];
  for (let print = 0; print < count; print++)
    if (prints[print * Print.Size + Print.Low] !== 0 || prints[print * Print.Size + Print.High] !== 0) found.push(print);
  return found;
}
