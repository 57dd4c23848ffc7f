// Making a string of every cell takes longer than all the rest of a comparison, so this only finds where cells lie.
// It knows the standard form of CSV alone. A file with other quotes is first copied in that form, by the parser.
import { LONGEST_ROW, unpadded } from '../read/csv-rows.js';
import type { DiskFile } from './disk-file.js';

// The loops over bytes and rows use enums, which the bundler writes in place. It turns constants into variables.
enum Byte {
  Lf = 10,
  Cr = 13,
  Space = 32,
  Quote = 34,
  LastAscii = 127,
}

/** Four bytes at once. */
enum Word {
  Ones = 0x01010101,
  PastQuotes = 0x23232323,
  TopBits = ~0x7f7f7f7f,
}

/** The most rows that are split and hashed at once. */
export const BATCH = 256;
/** How much is read at once: for a batch, and for a single row. */
const READ = { batch: 96 * 1024, single: 1024 };
/** After so many reads for single rows, a file of up to this size is read whole. */
const READ_WHOLE = { after: 5000, bytes: 128 * 1024 * 1024 };
/** Room for a last line end, and for hashing a cell eight bytes at a time. */
const SLACK = 10;
const FEW_CELLS = 4;

/** Only the parser can tell this file's cells apart, or say what is wrong with it. */
export class Untidy extends Error {
  constructor(readonly file: DiskFile) {
    super('The file is not standard CSV in UTF-8.');
  }
}

/** Finds the cells of a batch of rows. A cell's bounds leave out its quotes, unless it holds a quote itself. */
export class Splitter {
  bytes = Buffer.alloc(SLACK);
  words = new DataView(this.bytes.buffer);
  rows = 0;
  /** The start and the end of each cell, in `bytes`. */
  bounds = new Int32Array(16 * BATCH);
  /** For each row and the one after the last: its first place in `bounds`, its start in `bytes`, and the batch's lines before it. */
  readonly firsts = new Int32Array(BATCH + 1);
  readonly starts = new Int32Array(BATCH + 1);
  readonly lines = new Int32Array(BATCH + 1);
  /** `bytes` holds `#length` of the file's bytes, from `offset` on. NaN makes it a double from the start, so compiled code lasts. */
  offset = Number.NaN;
  #length = 0;
  /** A character for each byte of the batch, made once more than a few of its cells have been wanted. */
  #characters = '';
  #decoded = 0;
  #lines = 0;
  #singles = 0;
  readonly size: number;

  /** In the parser's copy, a letter that could not be decoded has been allowed. */
  constructor(
    private readonly file: DiskFile,
    private readonly delimiter: number,
    private readonly isCopy: boolean,
  ) {
    this.size = file.size;
  }

  /** Splits from one to `most` rows, from this byte of the file on, and returns where the next one starts. */
  split(offset: number, most: number): number {
    const at = offset - this.offset;
    this.rows = 0;
    this.#characters = '';
    this.#decoded = 0;
    if (at >= 0 && at < this.#length) this.#splitRows(at | 0, most);
    if (this.rows === 0) this.#readAndSplit(offset, most);
    return this.offset + (this.starts[this.rows] as number);
  }

  cellsIn(row: number): number {
    return ((this.firsts[row + 1] as number) - (this.firsts[row] as number)) >> 1;
  }

  text(row: number, field: number): string {
    if (field >= this.cellsIn(row)) return '';
    const place = (this.firsts[row] as number) + 2 * field;
    const text = this.#decode(this.bounds[place] as number, this.bounds[place + 1] as number);
    return text.charCodeAt(0) === Byte.Quote ? unpadded(text.slice(1, -1).replaceAll('""', '"')) : text;
  }

  texts(row: number): string[] {
    return Array.from({ length: this.cellsIn(row) }, (_, field) => this.text(row, field));
  }

  #decode(start: number, end: number): string {
    const bytes = this.bytes;
    let bits = 0;
    for (let at = start; at < end; at++) bits |= bytes[at] as number;
    if (bits <= Byte.LastAscii && ++this.#decoded > FEW_CELLS) {
      const first = this.starts[0] as number;
      this.#characters ||= bytes.toString('latin1', first, this.starts[this.rows]);
      return this.#characters.slice(start - first, end - first);
    }
    const text = bytes.toString('utf8', start, end);
    if (!this.isCopy && text.includes('\ufffd')) throw new Untidy(this.file);
    return text;
  }

  #readAndSplit(offset: number, most: number): void {
    if (most === 1 && ++this.#singles > READ_WHOLE.after && this.size <= READ_WHOLE.bytes) this.#read(0, this.size);
    else this.#read(offset, most === 1 ? READ.single : READ.batch);
    for (this.#splitRows(offset - this.offset, most); this.rows === 0; this.#splitRows(0, most)) {
      if (this.offset + this.#length >= this.size || this.#length > LONGEST_ROW) throw new Untidy(this.file);
      this.#read(offset, 2 * this.#length);
    }
  }

  #read(offset: number, length: number): void {
    if (this.bytes.length < length + SLACK) {
      this.bytes = Buffer.allocUnsafeSlow(length + SLACK);
      this.words = new DataView(this.bytes.buffer);
    }
    this.offset = offset;
    this.#length = this.file.read(this.bytes.subarray(0, length), offset);
    if (this.#length < Math.min(length, this.size - offset)) throw new Error('A file was changed while it was being compared.');
    if (offset + this.#length >= this.size && this.bytes[this.#length - 1] !== Byte.Lf) this.bytes[this.#length++] = Byte.Lf;
    // Every search stops here, so none need watch for the end.
    this.bytes[this.#length] = Byte.Lf;
  }

  /** Leaves out a row that runs on past the end of `bytes`. */
  #splitRows(from: number, most: number): void {
    const { bytes, words, delimiter, firsts, starts, lines } = this;
    const delimiters = Math.imul(delimiter, Word.Ones);
    const length = this.#length;
    let bounds = this.bounds;
    let place = 0;
    let row = 0;
    this.#lines = 0;
    starts[0] = from;
    for (let start = from, at = from; row < most; ) {
      at = nextMark(words, at, delimiters);
      let byte = bytes[at] as number;
      let end = at;
      if (byte !== delimiter && byte !== Byte.Lf && byte !== Byte.Cr) {
        if (byte !== Byte.Quote || (at > start && !this.#opens(start, at))) {
          at++;
          continue;
        }
        start = at + 1;
        end = this.#closing(start);
        at = end + 1;
        if (at < length && bytes[at] === Byte.Quote) {
          while (at < length && bytes[at] === Byte.Quote) at = this.#closing(at + 1) + 1;
          start--;
          end = at;
        }
        if (at >= length) break;
        byte = bytes[at] as number;
        if (byte !== delimiter && byte !== Byte.Lf && byte !== Byte.Cr) throw new Untidy(this.file);
      }
      if (place === bounds.length) bounds = this.#widen();
      bounds[place++] = start;
      bounds[place++] = end;
      start = ++at;
      if (byte === delimiter) continue;
      if (byte === Byte.Cr && bytes[at] === Byte.Lf) start = ++at;
      if (at > length) break;
      firsts[++row] = place;
      starts[row] = at;
      lines[row] = ++this.#lines;
    }
    this.rows = row;
  }

  /** Whether a quote within a cell opens it, as it does after spaces. Any other padding is for the parser to know. */
  #opens(start: number, quote: number): boolean {
    let first = start;
    while (this.bytes[first] === Byte.Space) first++;
    if (/^\s/.test(this.bytes.toString('utf8', first, Math.min(quote, first + 3)))) throw new Untidy(this.file);
    return first === quote;
  }

  /** Where the next quote is, or the end of `bytes`. */
  #closing(from: number): number {
    const bytes = this.bytes;
    for (let at = from; ; at++) {
      const byte = bytes[at] as number;
      if (byte > Byte.Quote) continue;
      if (byte === Byte.Quote || at >= this.#length) return at;
      if (byte === Byte.Lf || (byte === Byte.Cr && bytes[at + 1] !== Byte.Lf)) this.#lines++;
    }
  }

  #widen(): Int32Array<ArrayBuffer> {
    const bounds = new Int32Array(2 * this.bounds.length);
    bounds.set(this.bounds);
    this.bounds = bounds;
    return bounds;
  }
}

/**
 * Where the next delimiter is, or the next byte up to the quote, as a line end is. Subtracting borrows from a byte's top bit just
 * when the byte is too small, which tests four at a time.
 */
function nextMark(words: DataView, from: number, delimiters: number): number {
  for (let at = from; ; at += 4) {
    const word = words.getInt32(at, true);
    const unlike = word ^ delimiters;
    const marks = (((word - Word.PastQuotes) & ~word) | ((unlike - Word.Ones) & ~unlike)) & Word.TopBits;
    if (marks !== 0) return at + ((31 - Math.clz32(marks & -marks)) >> 3);
  }
}
