import Big from 'big.js';
import { MAX_DIGITS } from './limits.js';

// A constructor of our own, so that a host program's big.js settings cannot change a verdict.
const Exact = Big();
Exact.DP = 40;
Exact.RM = Big.roundHalfUp;

const NUMBER = /^[+-]?(?:\d+(?:\.(\d*))?|\.(\d+))(?:[eE]([+-]?\d{1,3}))?$/;
const CANONICAL = /^(?:0|-?(?:[1-9]\d*|(?:0|[1-9]\d*)\.\d*[1-9]))$/;

/** An exact decimal number that keeps its digits as they were written. Quotients have 40 decimal places. */
export class Decimal {
  static readonly ZERO: Decimal = new Decimal('0');
  static readonly ONE: Decimal = new Decimal('1');

  readonly text: string;
  /** The nearest double: good for finding candidates, never for deciding. */
  readonly approx: number;
  /** A tool printed this rounded (`1.23457e+07`), so it can prove a mismatch but never an exact match. */
  readonly rounded: boolean;
  #big: Big | undefined;

  private constructor(text: string, rounded = false, big?: Big) {
    this.text = text;
    this.approx = Number(text);
    this.rounded = rounded;
    this.#big = big;
  }

  /** Reads plain or exponent notation. Anything else, or a number past the digit limit, is undefined. */
  static parse(text: string, rounded = false): Decimal | undefined {
    if (text.length > MAX_DIGITS && (text.length > MAX_DIGITS + 7 || mantissaDigits(text) > MAX_DIGITS)) return undefined;
    return NUMBER.test(text) ? new Decimal(text, rounded) : undefined;
  }

  /** For values known to be finite numbers; throws on anything else. */
  static of(value: number | bigint | string): Decimal {
    if (Number.isSafeInteger(value)) return new Decimal(String(value));
    const parsed = Decimal.parse(String(value));
    if (!parsed) throw new RangeError(`Not a decimal number: ${String(value).slice(0, 40)}`);
    return parsed;
  }

  static sum(values: Iterable<Decimal>): Decimal {
    let total = new Exact(0);
    for (const value of values) total = total.plus(value.big);
    return Decimal.fromBig(total);
  }

  private static fromBig(big: Big): Decimal {
    return new Decimal(big.toFixed(), false, big);
  }

  private get big(): Big {
    this.#big ??= new Exact(this.text.startsWith('+') ? this.text.slice(1) : this.text);
    return this.#big;
  }

  /** Decimal places as written: 2 for `1.50`, and -2 for `1.23457e+07`. */
  get places(): number {
    const match = NUMBER.exec(this.text);
    return (match?.[1] ?? match?.[2] ?? '').length - Number(match?.[3] ?? 0);
  }

  /** One spelling for each value: `100` for `100.00` and `1e2`. */
  get canonical(): string {
    if (CANONICAL.test(this.text)) return this.text;
    return this.sign === 0 ? '0' : this.big.toFixed();
  }

  get sign(): -1 | 0 | 1 {
    return this.cmp(Decimal.ZERO);
  }

  plus(other: Decimal): Decimal {
    return Decimal.fromBig(this.big.plus(other.big));
  }

  minus(other: Decimal): Decimal {
    return Decimal.fromBig(this.big.minus(other.big));
  }

  times(other: Decimal): Decimal {
    return Decimal.fromBig(this.big.times(other.big));
  }

  /** Throws when `other` is zero. */
  div(other: Decimal): Decimal {
    return Decimal.fromBig(this.big.div(other.big));
  }

  neg(): Decimal {
    return this.sign === 0 ? this : Decimal.fromBig(this.big.neg());
  }

  abs(): Decimal {
    return this.sign < 0 ? this.neg() : this;
  }

  /** This number times ten to the `power`. */
  shift(power: number): Decimal {
    return power === 0 ? this : Decimal.fromBig(this.big.times(`1e${power}`));
  }

  /** Halves go away from zero. Negative `places` round to tens, hundreds and so on. */
  round(places: number): Decimal {
    return Decimal.fromBig(this.big.round(places));
  }

  cmp(other: Decimal): -1 | 0 | 1 {
    // Rounding to a double keeps order, so only equal doubles need the digits.
    if (this.approx !== other.approx) return this.approx < other.approx ? -1 : 1;
    return this.text === other.text ? 0 : this.big.cmp(other.big);
  }

  eq(other: Decimal): boolean {
    return this.cmp(other) === 0;
  }

  toFixed(places: number): string {
    return this.big.toFixed(places);
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

function mantissaDigits(text: string): number {
  return text.replace(/[eE].*|\D/g, '').length;
}
