import type { Fields } from '../read/fields.js';
import { classesOf, DIGIT, HASH, isDigit, MARK, SIGN, SPACE, sameBytes } from './bytes.js';
import type { RawColumn } from './raw-column.js';

/** Tells, from their bytes, which cells of two columns are sure to be read without fault as one value. The rest must be compared. */
export class Sameness {
  readonly #type: 'number' | 'date' | 'text' | undefined;
  /** A word in it may be NaN, which is not equal to itself. */
  readonly #numeric: boolean;
  readonly #oneCurrency: boolean;
  #oneConvention: boolean | undefined;

  constructor(
    readonly first: RawColumn,
    readonly second: RawColumn,
  ) {
    const { type } = first.reader;
    const alike = first.literal && second.literal && type === second.reader.type;
    this.#type = alike && type !== 'serial' && type !== 'verbatim' ? type : undefined;
    this.#numeric = first.comparer.options.kind === 'number';
    this.#oneCurrency = first.reader.currency === second.reader.currency;
  }

  holds(a: Fields, b: Fields): boolean {
    const { first, second } = this;
    const field = first.field;
    const other = second.field;
    const type = this.#type;
    if (type === undefined || field >= a.count || other >= b.count) return false;
    const { bytes } = a;
    const start = a.starts[field] as number;
    const end = a.ends[field] as number;
    if (a !== b || field !== other) {
      const otherStart = b.starts[other] as number;
      const asLong = end - start === (b.ends[other] as number) - otherStart && a.escaped[field] === b.escaped[other];
      if (!asLong || !sameBytes(bytes, start, b.bytes, otherStart, end - start))
        return type === 'number' && first.number(a) === second.number(b);
    }
    if (start === end) return true;
    if (type === 'number') {
      const classes = classesOf(bytes, start, end);
      if (end - start > 100 || classes & ~(DIGIT | MARK | SIGN) || !(classes & DIGIT)) return false;
      return (this.#oneCurrency || !(classes & SIGN)) && (!(classes & MARK) || this.oneConvention());
    }
    const from = bytes[start] === SPACE ? start + 1 : start;
    // It may be a spreadsheet's error.
    if (bytes[from] === HASH) return false;
    if (type === 'text') return !this.#numeric || isDigit(bytes[end - 1]);
    // A date that starts with its year, or has dots, leaves no doubt about the order of day and month.
    return end - from >= 6 && (!(classesOf(bytes, from, from + 4) & ~(DIGIT | MARK)) || this.oneConvention());
  }

  /** Both files settle the decimal mark, or the order of dates, and in the same way. */
  private oneConvention(): boolean {
    if (this.#oneConvention === undefined) {
      const [own, other] = [this.first, this.second].map(({ reader }) =>
        this.#type === 'number' ? reader.decimalMark : reader.dateOrder,
      );
      this.#oneConvention = own !== undefined && own === other;
    }
    return this.#oneConvention;
  }
}
