import type { Side } from '../reconcile/comparer.js';
import type { Cursor } from './cursor.js';
import { copyPart, PARTS, Print, type Prints, partLength } from './prints.js';

/** Rows that could pair, of both files, in the files' order. */
export interface Group {
  readonly size: number;
  /** Its file's cursor, moved to that row. */
  row(place: number): Cursor;
}

/** A group in the table of a part: its number, its first print, and how far the files' digests are from adding up alike. */
enum Slot {
  Group,
  First,
  Low,
  High,
  Size,
}
const NONE = -1;

/** Sets aside the groups whose rows are alike in both files, by their prints alone. */
export class Sieve implements Group {
  /** A part's prints: the expected file's, and from `#middle` on, the actual one's. */
  #prints = new Int32Array(0);
  #offsets = new Float64Array(0);
  #middle = 0;
  #slots = new Int32Array(0);
  /** For each print, the next of its group. */
  #next = new Int32Array(0);
  #members: number[] = [];

  /** With `keyed`, a group that has two expected rows may repeat a key, and so is never set aside. */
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
      for (const first of this.#unsettled(this.#fillSlots(this.#load(part)))) {
        this.#members = [];
        for (let print = first; print !== NONE; print = this.#next[print] as number) {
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

  /** Gathers the prints into groups by open addressing, since a Map would take longer than reading the files. */
  #fillSlots(count: number): number {
    const length = 2 ** Math.ceil(Math.log2(1.25 * count + 1)) * Slot.Size;
    if (length > this.#slots.length) this.#slots = new Int32Array(length);
    const slots = this.#slots.fill(NONE, 0, length);
    const [prints, next, middle, mask] = [this.#prints, this.#next, this.#middle, length - 1];
    for (let print = count - 1; print >= 0; print--) {
      const at = print * Print.Size;
      const group = prints[at + Print.Group] as number;
      let slot = Math.imul(group, Slot.Size) & mask;
      while (slots[slot + Slot.First] !== NONE && slots[slot + Slot.Group] !== group) slot = (slot + Slot.Size) & mask;
      const sign = print < middle ? 1 : -1;
      next[print] = slots[slot + Slot.First] as number;
      slots[slot + Slot.Group] = group;
      slots[slot + Slot.First] = print;
      slots[slot + Slot.Low] = (slots[slot + Slot.Low] as number) + Math.imul(sign, prints[at + Print.Low] as number);
      slots[slot + Slot.High] = (slots[slot + Slot.High] as number) + Math.imul(sign, prints[at + Print.High] as number);
    }
    return length;
  }

  /** The first print of each group that cannot be set aside. A sum that has come back to where it began is NONE. */
  #unsettled(length: number): number[] {
    const [slots, next, middle, keyed] = [this.#slots, this.#next, this.#middle, this.keyed];
    const found: number[] = [];
    for (let slot = 0; slot < length; slot += Slot.Size) {
      const differs = slots[slot + Slot.Low] !== NONE || slots[slot + Slot.High] !== NONE;
      const first = slots[slot + Slot.First] as number;
      if (differs || (keyed && first !== NONE && (next[first] as number) < middle)) found.push(first);
    }
    return found;
  }
}
