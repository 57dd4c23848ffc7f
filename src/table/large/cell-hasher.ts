import { InputError } from '../../core/errors.js';
import type { ColumnReader } from '../read/column-reader.js';
import type { Layout } from '../read/layout.js';
import { marksOtherRows } from '../read/row-sorter.js';
import { Comparer, type Side } from '../reconcile/comparer.js';
import { isNotFinite, isNumberText } from '../reconcile/value.js';
import { nearGroup } from './groups.js';
import { fold, hashBytes, hashText } from './hash.js';
import type { HashRule } from './hash-rules.js';
import { isShortNumber, Meaning, NumberShapes } from './number-shapes.js';
import { BATCH, type Splitter } from './splitter.js';

/** What is noticed of a cell, as bits. A `Doubtful` one may be unreadable, or show that its row is no data. */
export enum Noticed {
  Blank = 1,
  Doubtful = 2,
  NeverEqual = 4,
  ShortNumber = 8,
  LongNumber = 16,
}

/** What is remembered of a cell. */
enum Slot {
  TextLow,
  TextHigh,
  Low,
  High,
  Noticed,
  Size,
}

/** How many cells are remembered: at first, at most, and at most of all columns together. */
const SLOTS = { first: 64, most: 16_384, inAll: 2 ** 20 };

/** Hashes the tokens of one column's cells, so that cells with one value have one hash however they are spelled. */
export class CellHasher {
  /** For each row of the batch. A short number's hash is its double. */
  readonly hashes = new Int32Array(2 * BATCH);
  readonly noticed = new Uint8Array(BATCH);
  readonly #values = new Float64Array(this.hashes.buffer);
  readonly #meanings = new Uint8Array(BATCH);
  readonly nears = new Int32Array(2 * BATCH);
  readonly #reader: ColumnReader;
  readonly #comparer: Comparer;
  readonly #shapes: NumberShapes | undefined;
  readonly #marksOtherRows: (text: string) => boolean;
  /** The latest cells, by the hash of their text, since most columns have few values. A cell has a slot and the next to choose from. */
  #recent = new Int32Array(0);
  #slots = 0;
  #misses = 0;
  #lookups = 0;
  #mostSlots: number;

  constructor(
    layout: Layout,
    private readonly side: Side,
    readonly rule: HashRule,
  ) {
    const reader = layout.columns[rule.column] as ColumnReader;
    const marks = marksOtherRows(layout, rule.column);
    const byShape = reader.type === 'number' && !reader.substitutes(/\d/) && !rule.comparer.rule?.labels && !marks.mayBeNumber;
    this.#reader = reader;
    this.#mostSlots = Math.min(SLOTS.most, 2 ** Math.ceil(Math.log2(SLOTS.inAll / layout.columns.length)));
    this.#comparer = new Comparer(rule.comparer);
    this.#marksOtherRows = marks.test;
    this.#shapes = byShape ? new NumberShapes((text) => this.#numberToken(text)) : undefined;
  }

  /** Returns whether it noticed anything but numbers. */
  hash(batch: Splitter): boolean {
    const others = this.#shapes?.read(batch, this.#reader.index, this.#meanings, this.#values);
    if (others !== 0) return this.#hashOthers(batch);
    for (let row = 0; row < batch.rows; row++) this.noticed[row] = Noticed.ShortNumber;
    return false;
  }

  /** Fills `nears`, which is like `hashes`, but the same for numbers that are near each other. */
  findNears(batch: Splitter): Int32Array {
    const { hashes, noticed, nears } = this;
    for (let row = 0; row < batch.rows; row++) {
      const seen = noticed[row] as number;
      if (seen & Noticed.ShortNumber) nears[2 * row] = nearGroup(this.#values[row] as number);
      else if (seen & Noticed.LongNumber) nears[2 * row] = nearGroup(this.#longValue(batch, row));
      else nears[2 * row] = fold(hashes[2 * row] as number, hashes[2 * row + 1] as number);
    }
    return nears;
  }

  /** Whether its first cell is sure to agree with the other's. */
  agrees({ hashes }: CellHasher): boolean {
    return (
      this.hashes[0] === hashes[0] && this.hashes[1] === hashes[1] && ((this.noticed[0] as number) & Noticed.NeverEqual) === 0
    );
  }

  #hashOthers(batch: Splitter): boolean {
    const { words, bounds, firsts, rows } = batch;
    const { hashes, noticed } = this;
    const meanings = this.#meanings;
    this.#fitMemory(rows);
    const recent = this.#recent;
    const mask = this.#slots - 1;
    const field = this.#reader.index;
    let all = 0;
    for (let row = 0; row < rows; row++) {
      const meaning = meanings[row] as number;
      if (meaning === Meaning.Short) {
        noticed[row] = Noticed.ShortNumber;
        continue;
      }
      const place = (firsts[row] as number) + 2 * field;
      const present = place < (firsts[row + 1] as number);
      hashBytes(hashes, 2 * row, words, present ? (bounds[place] as number) : 0, present ? (bounds[place + 1] as number) : 0);
      if (meaning === Meaning.Long) {
        noticed[row] = Noticed.LongNumber;
        continue;
      }
      const low = hashes[2 * row] as number;
      const high = hashes[2 * row + 1] as number;
      let slot = (fold(low, high) & mask) * Slot.Size;
      if (recent[slot] !== low || recent[slot + Slot.TextHigh] !== high) {
        slot += Slot.Size;
        if (recent[slot] !== low || recent[slot + Slot.TextHigh] !== high) slot = this.#remember(batch, row, slot - Slot.Size);
      }
      hashes[2 * row] = recent[slot + Slot.Low] as number;
      hashes[2 * row + 1] = recent[slot + Slot.High] as number;
      noticed[row] = recent[slot + Slot.Noticed] as number;
      all |= recent[slot + Slot.Noticed] as number;
    }
    return (all & (Noticed.Blank | Noticed.Doubtful | Noticed.NeverEqual)) !== 0;
  }

  /** Keeps the memory sparse while it can grow, and gives it up where cells seldom recur, since searching it is then a loss. */
  #fitMemory(rows: number): void {
    const useless = this.#misses > 4 * SLOTS.most && this.#misses > 0.9 * this.#lookups;
    if (useless) this.#mostSlots = SLOTS.first;
    const slots = Math.min(8 * this.#misses < this.#slots ? this.#slots : 16 * this.#slots || SLOTS.first, this.#mostSlots);
    if (slots !== this.#slots) {
      this.#slots = slots;
      this.#recent = new Int32Array((slots + 1) * Slot.Size);
    }
    this.#lookups += rows;
  }

  /** Reads a cell that is not remembered into the first slot, whose own cell moves to the second. */
  #remember(batch: Splitter, row: number, slot: number): number {
    const { hashes } = this;
    const recent = this.#recent;
    const text = batch.text(row, this.#reader.index);
    this.#misses++;
    if (recent[slot] !== 0) for (let at = slot; at < slot + Slot.Size; at++) recent[at + Slot.Size] = recent[at] as number;
    recent[slot + Slot.TextLow] = hashes[2 * row] as number;
    recent[slot + Slot.TextHigh] = hashes[2 * row + 1] as number;
    recent[slot + Slot.Noticed] = this.#read(text, row);
    recent[slot + Slot.Low] = hashes[2 * row] as number;
    recent[slot + Slot.High] = hashes[2 * row + 1] as number;
    return slot;
  }

  /** Turns the hash of the row's text into that of its token, and returns what it noticed. */
  #read(text: string, row: number): number {
    const token = this.rule.asWritten?.test(text) ? text : this.#tokenOf(text);
    const trimmed = text.trim();
    let noticed = trimmed === '' ? Noticed.Blank : 0;
    if (token === undefined || this.#marksOtherRows(trimmed)) noticed |= Noticed.Doubtful;
    if (token === undefined) return noticed;
    if (this.#comparer.options.kind === 'number' && isNotFinite(token)) noticed |= Noticed.NeverEqual;
    if (isNumberText(token)) noticed |= isShortNumber(token) ? Noticed.ShortNumber : Noticed.LongNumber;
    if (noticed & Noticed.ShortNumber) this.#values[row] = Number(token);
    else if (token !== text || text.includes('"')) hashText(this.hashes, 2 * row, token);
    return noticed;
  }

  #longValue(batch: Splitter, row: number): number {
    const text = batch.text(row, this.#reader.index);
    return Number(this.#meanings[row] === Meaning.Long ? text : this.#tokenOf(text));
  }

  #numberToken(text: string): string | undefined {
    const token = this.#tokenOf(text);
    return token !== undefined && isNumberText(token) ? token : undefined;
  }

  /** Undefined for a cell that cannot be read, which is no fault until its row is known to be data. */
  #tokenOf(text: string): string | undefined {
    try {
      return this.#comparer.token(this.#reader.read(text, 0), this.side);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}
