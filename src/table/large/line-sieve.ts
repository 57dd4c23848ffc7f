// Starting DuckDB and loading two files takes longer than the commonest comparison need take: two exports with one layout and a
// key, in which few lines differ. This finds those lines without parsing the rest, and leaves every other case to the Sieve.
import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { hashText } from '../../core/text-hash.js';
import { openSource } from '../read/source.js';
import type { Side } from '../reconcile/comparer.js';
import { type ColumnPair, cellOf, rowToken } from '../reconcile/plan.js';
import { mixHash } from '../reconcile/value.js';
import { type Files, type LargeFile, SEPARATOR, type TextRow } from './large-file.js';
import { asBytes, plainLine } from './plain-line.js';
import type { Sifted } from './sieve.js';

const CHUNK_BYTES = 96 * 1024;
const CR = 13;
const NEEDS_PARSER = ['"', SEPARATOR];
const BUCKETS = 2 ** 18;
const MOST_BYTES = 128 * 1024 * 1024;
/** The most rows that are held in order to be compared. */
const MOST_ROWS = 40_000;

/** `text` has a character for each byte of a chunk, and `words` reads the same bytes four at a time. */
type LineVisitor = (text: string, start: number, end: number, words: DataView) => void;

/** The files' rows that may differ, or undefined if the files are not of that kind. */
export function siftLines(files: Files, pairs: readonly ColumnPair[]): Sifted | undefined {
  const plain = plainLine(files, pairs);
  if (!plain || Object.values(files).some(({ layout }) => statSync(layout.grid.file).size > MOST_BYTES)) return undefined;
  const key = pairs.filter(({ isKey }) => isKey);
  const buckets = new Buckets(key);
  const expected = buckets.add(files.expected, plain);
  const actual = expected && buckets.add(files.actual);
  if (!expected || !actual) return undefined;
  buckets.weigh(expected);

  const groups = new Map<string, TextRow[]>();
  // A key that is spelled another way belongs in another bucket, whose rows a second round then fetches.
  for (let wanted = buckets.unsettled.slice(); wanted.includes(1); ) {
    const next = new Uint8Array(BUCKETS);
    for (const [file, keys] of [
      [files.expected, expected],
      [files.actual, actual],
    ] as const) {
      const rows = fetchRows(file, keys, wanted);
      if (!rows) return undefined;
      for (const row of rows) {
        const token = rowToken(row.cells, key, file.side);
        const group = groups.get(token) ?? [];
        if (group.push(row) === 1) groups.set(token, group);
        const hash = key.reduce(
          (seed, pair) => mixHash(seed, hashText(asBytes(pair.comparer.token(cellOf(row.cells, pair, file.side), file.side)))),
          0,
        );
        const bucket = hash & (BUCKETS - 1);
        if (!buckets.unsettled[bucket]) next[bucket] = 1;
        buckets.unsettled[bucket] = 1;
      }
    }
    wanted = next;
  }
  return {
    rows: { expected: expected.length, actual: actual.length },
    differing: async (visit) => {
      for (const [token, rows] of groups) for (const row of rows.sort((a, b) => a.index - b.index)) visit(row, token, false);
    },
    each: async (side: Side, visit) => {
      let index = 0;
      eachLine(files[side], (text, start, end) => visit(rowOf(files[side], index++, text.slice(start, end))));
    },
  };
}

/** Lines fall into buckets by their key's text. A bucket is settled if its lines are plain, and their hashes add up alike in both files. */
class Buckets {
  readonly unsettled = new Uint8Array(BUCKETS);
  readonly #sums = new Int32Array(2 * BUCKETS);
  readonly #isKey: Uint8Array;

  constructor(key: readonly ColumnPair[]) {
    this.#isKey = new Uint8Array(1 + Math.max(...key.map(({ index }) => index)));
    for (const { index } of key) this.#isKey[index] = 1;
  }

  /** Returns the hash of each line's key. A line with a plain line's text is plain, so one file is tested. */
  add(file: LargeFile, plain?: RegExp): Int32Array | undefined {
    const [sums, isKey, sign] = [this.#sums, this.#isKey, plain ? 1 : -1];
    const delimiter = file.layout.grid.delimiter ?? '';
    // A line that has every field has at least a byte for each.
    const keys = new Int32Array(Math.ceil(statSync(file.layout.grid.file).size / file.fields.length));
    let [count, odd] = [0, 0];
    const whole = eachLine(
      file,
      (text, start, end, words) => {
        let key = 0;
        for (let field = 0, from = start; field < isKey.length; field++) {
          const found = text.indexOf(delimiter, from);
          const to = found < 0 || found > end ? end : found;
          if (isKey[field]) key = mixHash(key, hashText(text, from, to));
          from = to + 1;
        }
        let first = 1;
        let second = 2;
        for (let at = start; at < end; at += 4) {
          const word = words.getInt32(at) >> (8 * Math.max(0, at + 4 - end));
          first = Math.imul(first ^ word, 0x9e3779b1);
          first ^= first >>> 15;
          second = Math.imul(second + word, 0x85ebca6b);
          second ^= second >>> 13;
          first = (first + second) | 0;
        }
        const bucket = key & (BUCKETS - 1);
        sums[2 * bucket] = (sums[2 * bucket] as number) + sign * mixHash(first, second);
        sums[2 * bucket + 1] = (sums[2 * bucket + 1] as number) + sign * mixHash(end - start, second);
        keys[count++] = key;
        if (!plain) return;
        plain.lastIndex = start;
        if (plain.test(text) && plain.lastIndex === end) return;
        this.unsettled[bucket] = 1;
        odd++;
      },
      () => odd > MOST_ROWS,
    );
    return whole && count <= keys.length ? keys.subarray(0, count) : undefined;
  }

  /** Once both files are in. A bucket in which the expected file may repeat a key is not settled either. */
  weigh(expected: Int32Array): void {
    for (let at = 0; at < this.#sums.length; at++) if (this.#sums[at] !== 0) this.unsettled[at >>> 1] = 1;
    // Open addressing, with 0 for an empty slot: a Set of a million numbers takes longer than reading the file.
    const seen = new Int32Array(2 ** Math.ceil(Math.log2(expected.length * 1.5 + 1)));
    for (let row = 0; row < expected.length; row++) {
      const key = expected[row] as number;
      let slot = key & (seen.length - 1);
      while (seen[slot] !== 0 && seen[slot] !== key) slot = (slot + 1) & (seen.length - 1);
      if (seen[slot] === key || key === 0) this.unsettled[key & (BUCKETS - 1)] = 1;
      seen[slot] = key;
    }
  }
}

function fetchRows(file: LargeFile, keys: Int32Array, wanted: Uint8Array): TextRow[] | undefined {
  const isWanted = (index: number): boolean => wanted[(keys[index] as number) & (BUCKETS - 1)] === 1;
  let count = 0;
  for (let index = 0; index < keys.length; index++) if (isWanted(index)) count++;
  if (count > MOST_ROWS) return undefined;
  const rows: TextRow[] = [];
  let index = -1;
  eachLine(file, (text, start, end) => {
    if (isWanted(++index)) rows.push(rowOf(file, index, text.slice(start, end)));
  });
  return rows;
}

function rowOf(file: LargeFile, index: number, line: string): TextRow {
  return file.row(index, Buffer.from(line.replaceAll(file.layout.grid.delimiter ?? '', SEPARATOR), 'latin1').toString(), false);
}

/** Shows `visit` the lines below the header that are not empty. False if `stop` ended it, or only a parser can tell the rows apart. */
function eachLine(file: LargeFile, visit: LineVisitor, stop?: () => boolean): boolean {
  const [source, chunk] = [openSource(file.layout.grid.file), Buffer.alloc(CHUNK_BYTES + 4)];
  const words = new DataView(chunk.buffer);
  for (let position = 0; position < source.size; ) {
    const read = source.read(chunk.subarray(0, CHUNK_BYTES), position);
    const length = position + read < source.size ? chunk.subarray(0, read).lastIndexOf('\n') + 1 : read;
    const text = chunk.toString('latin1', 0, length);
    const needsParser = NEEDS_PARSER.some((mark) => text.includes(mark)) || (text.includes('\r') && /\r(?!\n)/.test(text));
    if (length === 0 || needsParser || !isUtf8(chunk.subarray(0, length)) || stop?.()) return false;
    for (let start = 0, inHeader = position === 0; start < text.length; inHeader = false) {
      const found = text.indexOf('\n', start);
      const end = found < 0 ? text.length : found;
      const last = text.charCodeAt(end - 1) === CR ? end - 1 : end;
      if (!inHeader && last > start) visit(text, start, last, words);
      start = end + 1;
    }
    position += length;
  }
  return true;
}
