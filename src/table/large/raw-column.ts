import type { ColumnReader } from '../read/column-reader.js';
import type { Fields } from '../read/fields.js';
import { type Comparer, RESIDUE, type Side } from '../reconcile/comparer.js';
import { hashText } from '../reconcile/value.js';
import { classesOf, DIGIT, hashBytes, LETTER, MARK, NUMBER_LETTER, OTHER, quickNumber, SPACE } from './bytes.js';
import type { RawRow } from './data-rows.js';
import { FieldCache } from './field-cache.js';

/**
 * One file's side of a column. It answers from the bytes where they leave no doubt, and otherwise asks the column's reader and
 * comparer. It can save work, and never changes an answer.
 */
export class RawColumn {
  readonly reader: ColumnReader;
  readonly field: number;
  /** No option changes what its cells mean. */
  readonly literal: boolean;
  readonly #dollars: boolean;
  #row: RawRow | undefined;
  #keyHashes: FieldCache<number> | undefined;
  #valueHashes: FieldCache<number> | undefined;

  constructor(
    columns: readonly ColumnReader[],
    readonly column: number,
    readonly comparer: Comparer,
    readonly side: Side,
  ) {
    this.reader = columns[column] as ColumnReader;
    this.field = this.reader.index;
    this.literal = !this.reader.customised && comparer.power === 0 && !comparer.rule.labels && this.reader.type !== 'serial';
    this.#dollars = (this.reader.currency ?? '$') === '$';
  }

  /** The cell's value if it is a commonly spelled number, and otherwise NaN. */
  number({ bytes, starts, ends, count }: Fields): number {
    const { field, reader } = this;
    if (!this.literal || reader.type !== 'number' || field >= count) return Number.NaN;
    const start = starts[field] as number;
    const end = ends[field] as number;
    // Whole numbers are read without asking for the decimal mark, which a file may have to be searched for.
    const mark = reader.knowsMark || classesOf(bytes, start, end) & MARK ? reader.decimalMark : undefined;
    return quickNumber(bytes, start, end, mark, this.#dollars);
  }

  token(row: RawRow): string {
    return this.comparer.token(row.cell(this.column), this.side);
  }

  /** The hash of the cell's token. */
  keyHash(row: RawRow): number {
    const { fields } = row;
    if (this.isOwnToken(fields, true))
      return hashBytes(fields.bytes, fields.starts[this.field] as number, fields.ends[this.field] as number);
    this.#row = row;
    this.#keyHashes ??= new FieldCache(() => hashText(this.token(this.#row as RawRow)));
    return this.#keyHashes.get(fields, this.field);
  }

  /** Like `keyHash`, but numbers that differ by float residue have one hash, unless they are `onEdge`. */
  valueHash(row: RawRow): number {
    const { fields } = row;
    const quick = this.comparer.rule.scale === undefined ? this.number(fields) : Number.NaN;
    if (!Number.isNaN(quick)) return bucketOf(quick);
    if (this.isOwnToken(fields, false))
      return hashBytes(fields.bytes, fields.starts[this.field] as number, fields.ends[this.field] as number);
    this.#row = row;
    this.#valueHashes ??= new FieldCache(() => {
      const cell = (this.#row as RawRow).cell(this.column);
      const value = this.comparer.rule.labels ? undefined : this.comparer.number(cell, this.side);
      return value ? bucketOf(this.comparer.rounded(value).approx) : hashText(this.comparer.token(cell, this.side));
    });
    return this.#valueHashes.get(fields, this.field);
  }

  /** Whether float residue could have moved the cell to another `valueHash`. */
  onEdge(row: RawRow): boolean {
    if (this.comparer.options.kind !== 'number') return false;
    const quick = this.number(row.fields);
    const value = Number.isNaN(quick) ? this.comparer.number(row.cell(this.column), this.side)?.approx : quick;
    if (value === undefined) return false;
    const residue = 2 * Math.min(Math.abs(value) * RESIDUE.relative, RESIDUE.absolute);
    const { scale } = this.comparer.rule;
    const place = (near: number): number => (scale === undefined ? bucketOf(near) : Math.round(near * 10 ** scale));
    return place(value - residue) !== place(value + residue);
  }

  private isOwnToken({ bytes, starts, ends, escaped, count }: Fields, wholeNumbers: boolean): boolean {
    const { field } = this;
    const start = starts[field] as number;
    const end = ends[field] as number;
    if (!this.literal || field >= count || escaped[field] || end - start > 100) return false;
    const classes = classesOf(bytes, start, end);
    if (classes === DIGIT) return wholeNumbers && this.comparer.rule.scale === undefined;
    if (this.reader.type !== 'text' || this.comparer.options.kind === 'number' || classes & OTHER) return false;
    // Short words may be NULL or true, and a cell that starts with a sign may be guarded or padded.
    const plainStart = (classesOf(bytes, start, start + 1) & (DIGIT | LETTER | NUMBER_LETTER)) !== 0 && bytes[end - 1] !== SPACE;
    return plainStart && (classes & LETTER) !== 0 && (end - start > 5 || (classes & DIGIT) !== 0);
  }
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** The factors are irrational so that no round amount lies on an edge between two buckets. */
function bucketOf(value: number): number {
  const size = Math.abs(value);
  double[0] = size < 10 * RESIDUE.atZero ? 0 : size < 1e4 ? Math.fround(value * Math.PI) : Math.floor(value * 50 * Math.PI);
  return Math.imul(halves[0] as number, 0x9e3779b1) ^ (halves[1] as number) ^ ((halves[0] as number) >>> 16);
}
