import { endianness } from 'node:os';
import { sameBytes } from './bytes.js';
import type { RawRow } from './data-rows.js';

/** A record is these words, and then the row's bytes. `NEXT` and `LAST` chain rows that are equal. */
const INDEX = 0;
const LINE = 1;
const LENGTH = 2;
const STATE = 3;
const NEXT = 4;
const LAST = 5;
const LITTLE_ENDIAN = endianness() === 'LE';

/** Rows kept as their own bytes in one block of memory, and found by a hash. A record's number is never 0. */
export class RowStore {
  #bytes: Buffer;
  #words: Int32Array;
  /** The bytes that rows last came from, to be read four at a time. */
  #source: { readonly bytes: Buffer; readonly view: DataView } | undefined;
  #used = 1;
  /** Pairs of a hash and a record, with open addressing. */
  #slots: Int32Array;
  #entries = 0;
  readonly #header: number;

  constructor(rows: number, bytes: number, chained: boolean) {
    this.#header = chained ? 6 : 4;
    // Memory that is never written to costs nothing, so the estimate can be generous.
    this.#bytes = Buffer.allocUnsafeSlow(Math.ceil((bytes + rows * (this.#header + 1) * 4) * 1.25) + 1024);
    this.#words = new Int32Array(this.#bytes.buffer, 0, this.#bytes.length >>> 2);
    this.#slots = new Int32Array(2 * 2 ** Math.ceil(Math.log2(rows * 1.6 + 16)));
  }

  clear(): void {
    if (this.#entries > 0) this.#slots.fill(0);
    this.#used = 1;
    this.#entries = 0;
  }

  /** The first slot from `after` on that holds this hash, or else an empty one, whose record is 0. */
  seek(hash: number, after = -1): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (after < 0 ? hash << 1 : after + 2) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }

  /** Reads what these hashes lead to, only so that it is in the processor's cache when it is wanted. */
  prefetch(hashes: Int32Array, count: number): void {
    const slots = this.#slots;
    const words = this.#words;
    const mask = slots.length - 1;
    let sum = 0;
    for (let at = 0; at < count; at++) sum |= slots[((hashes[at] as number) << 1) & mask] as number;
    for (let at = 0; at < count; at++) {
      const record = slots[this.seek(hashes[at] as number) + 1] as number;
      sum |= (words[record] as number) | (words[record + 15] as number);
    }
    // Unless the sum is kept, the compiler drops the reads. No record starts at 0.
    words[0] = sum;
  }

  recordAt(slot: number): number {
    return this.#slots[slot + 1] as number;
  }

  /** Stores the row in an empty slot. */
  add(slot: number, hash: number, row: RawRow): void {
    this.#slots[slot + 1] = this.write(row);
    this.#slots[slot] = hash;
    if (++this.#entries * 2.7 > this.#slots.length) this.rehash();
  }

  /** Stores the row behind an equal one. */
  chain(first: number, row: RawRow): void {
    const record = this.write(row);
    this.#words[(this.#words[first + LAST] || first) + NEXT] = record;
    this.#words[first + LAST] = record;
  }

  /** Marks the earliest row of a chain that is not yet marked, and says whether there was one. */
  takeFrom(first: number): boolean {
    const words = this.#words;
    const record = words[first + STATE] === 0 ? first : (words[first + NEXT] as number);
    if (record === 0) return false;
    words[record + STATE] = 1;
    words[first + NEXT] = words[record + NEXT] as number;
    return true;
  }

  /** Whether more than one row has this hash. */
  isCrowded(hash: number): boolean {
    const slot = this.seek(hash);
    const record = this.recordAt(slot);
    return record !== 0 && (this.#words[record + LAST] !== 0 || this.recordAt(this.seek(hash, slot)) !== 0);
  }

  /** 0 until it is set. */
  stateOf(record: number): number {
    return this.#words[record + STATE] as number;
  }

  setState(record: number, state: number): void {
    this.#words[record + STATE] = state;
  }

  /** Points `row` at a record, with no fields split yet. */
  locate(record: number, row: RawRow): void {
    row.index = this.#words[record + INDEX] as number;
    row.line = this.#words[record + LINE] as number;
  }

  load(record: number, row: RawRow): void {
    const start = (record + this.#header) * 4;
    this.locate(record, row);
    row.fields.split(this.#bytes, start, start + (this.#words[record + LENGTH] as number), true);
  }

  /** Whether the record's bytes are those of `row`. */
  holds(record: number, { fields: { bytes, from, to } }: RawRow): boolean {
    const words = this.#words;
    if (words[record + LENGTH] !== to - from) return false;
    const view = this.viewOf(bytes);
    let word = record + this.#header;
    let at = from;
    for (; at + 4 <= to; at += 4) if (words[word++] !== view.getInt32(at, LITTLE_ENDIAN)) return false;
    return sameBytes(this.#bytes, word * 4, bytes, at, to - at);
  }

  /** The records whose state was never set, in the order stored. */
  *unmarked(): Iterable<number> {
    const words = this.#words;
    for (let record = 1; record < this.#used; record += this.#header + (((words[record + LENGTH] as number) + 3) >>> 2)) {
      if (words[record + STATE] === 0) yield record;
    }
  }

  private write({ index, line, fields: { bytes, from, to } }: RawRow): number {
    const record = this.#used;
    this.#used += this.#header + ((to - from + 3) >>> 2);
    if (this.#used > this.#words.length) this.enlarge();
    const words = this.#words;
    const target = this.#bytes;
    words[record + INDEX] = index;
    words[record + LINE] = line;
    words[record + LENGTH] = to - from;
    for (let word = STATE; word < this.#header; word++) words[record + word] = 0;
    const view = this.viewOf(bytes);
    let word = record + this.#header;
    let at = from;
    for (; at + 4 <= to; at += 4) words[word++] = view.getInt32(at, LITTLE_ENDIAN);
    for (let place = word * 4; at < to; at++) target[place++] = bytes[at] as number;
    return record;
  }

  private viewOf(bytes: Buffer): DataView {
    if (this.#source?.bytes !== bytes) this.#source = { bytes, view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) };
    return this.#source.view;
  }

  private enlarge(): void {
    const larger = Buffer.allocUnsafeSlow(this.#used * 6);
    this.#bytes.copy(larger);
    this.#bytes = larger;
    this.#words = new Int32Array(larger.buffer, 0, larger.length >>> 2);
  }

  private rehash(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const hash = old[from] as number;
      let slot = this.seek(hash);
      while (this.recordAt(slot) !== 0) slot = this.seek(hash, slot);
      this.#slots[slot] = hash;
      this.#slots[slot + 1] = old[from + 1] as number;
    }
  }
}
