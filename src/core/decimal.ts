import Big from 'big.js';
import { MAX_DIGITS } from './limits.js';

// A constructor of our own, so that a host program's big.js settings cannot change a verdict.
const Exact = Big();
Exact.DP = 40;
Exact.RM = Big.roundHalfUp;

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?$/;
const CANONICAL = /^(?:0|-?(?:[1-9]\d*|(?:0|[1-9]\d*)\.\d*[1-9]))$/;
/** The powers of ten that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** An exact decimal number that keeps its digits as they were written. Quotients have 40 decimal places. */
export class Decimal {
  static readonly ZERO: Decimal = new Decimal('0');
  static readonly ONE: Decimal = new Decimal('1');

  /** The nearest double: good for finding candidates, never for deciding. */
  readonly approx: number;
  /** A tool printed this rounded (`1.23457e+07`), so it can prove a mismatch but never an exact match. */
  readonly rounded: boolean;
  /** Undefined until it is asked for, where the number came as a double. Most cells never are. */
  #text: string | undefined;
  #big: Big | undefined;

  private constructor(text: string | undefined, rounded = false, big?: Big, approx: number = Number(text)) {
    this.#text = text;
    this.approx = approx;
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
    // Adding 0 turns -0 into the 0 that it prints as.
    if (typeof value === 'number' && Number.isFinite(value)) return new Decimal(undefined, false, undefined, value + 0);
    const parsed = Decimal.parse(String(value));
    if (!parsed) throw new RangeError(`Not a decimal number: ${String(value).slice(0, 40)}`);
    return parsed;
  }

  static sum(values: Iterable<Decimal>): Decimal {
    let total = Decimal.ZERO;
    for (const value of values) total = total.plus(value);
    return total;
  }

  /** So many of the last of `places` decimal places. Most numbers are short enough for doubles to count these exactly. */
  private static ofUnits(units: number, places: number): Decimal | undefined {
    const value = scaled(exactOrNaN(units), -places);
    // Outside this range a double prints with an exponent.
    return value === 0 || (Math.abs(value) >= 1e-6 && Math.abs(value) < 1e21) ? Decimal.of(value) : undefined;
  }

  /** The reverse, for at least its own `places`. NaN where a double cannot hold the count. */
  private unitsAt(places: number): number {
    return exactOrNaN(Math.round(scaled(this.approx, places)));
  }

  private static fromBig(big: Big): Decimal {
    return new Decimal(big.toFixed(), false, big);
  }

  private get big(): Big {
    this.#big ??= new Exact(this.text.startsWith('+') ? this.text.slice(1) : this.text);
    return this.#big;
  }

  get text(): string {
    this.#text ??= `${this.approx}`;
    return this.#text;
  }

  /** Decimal places as written: 2 for `1.50`, and -2 for `1.23457e+07`. */
  get places(): number {
    if (this.#text === undefined && Number.isSafeInteger(this.approx)) return 0;
    const { text } = this;
    const mark = Math.max(text.indexOf('e'), text.indexOf('E'));
    const point = text.indexOf('.');
    const shown = point < 0 ? 0 : (mark < 0 ? text.length : mark) - point - 1;
    return mark < 0 ? shown : shown - Number(text.slice(mark + 1));
  }

  /** One spelling for each value: `100` for `100.00` and `1e2`. */
  get canonical(): string {
    if (CANONICAL.test(this.text)) return this.text;
    return this.plus(Decimal.ZERO).text;
  }

  get sign(): -1 | 0 | 1 {
    return this.cmp(Decimal.ZERO);
  }

  plus(other: Decimal): Decimal {
    const places = Math.max(this.places, other.places);
    return Decimal.ofUnits(this.unitsAt(places) + other.unitsAt(places), places) ?? Decimal.fromBig(this.big.plus(other.big));
  }

  minus(other: Decimal): Decimal {
    return this.plus(other.neg());
  }

  times(other: Decimal): Decimal {
    const own = this.places;
    const others = other.places;
    return Decimal.ofUnits(this.unitsAt(own) * other.unitsAt(others), own + others) ?? Decimal.fromBig(this.big.times(other.big));
  }

  /** Throws when `other` is zero. */
  div(other: Decimal): Decimal {
    return Decimal.fromBig(this.big.div(other.big));
  }

  neg(): Decimal {
    if (this.sign === 0) return this;
    const { places } = this;
    return Decimal.ofUnits(-this.unitsAt(places), places) ?? Decimal.fromBig(this.big.neg());
  }

  abs(): Decimal {
    return this.sign < 0 ? this.neg() : this;
  }

  /** This number times ten to the `power`. */
  shift(power: number): Decimal {
    if (power === 0) return this;
    const { places } = this;
    return Decimal.ofUnits(this.unitsAt(places), places - power) ?? Decimal.fromBig(this.big.times(`1e${power}`));
  }

  /** Halves go away from zero. Negative `places` round to tens, hundreds and so on. */
  round(places: number): Decimal {
    const own = Math.max(this.places, places);
    const units = this.unitsAt(own);
    const kept = Math.sign(units) * Math.round(scaled(Math.abs(units), places - own));
    return Decimal.ofUnits(kept, places) ?? Decimal.fromBig(this.big.round(places));
  }

  cmp(other: Decimal): -1 | 0 | 1 {
    // Rounding to a double keeps order, so only equal doubles need the digits.
    if (this.approx !== other.approx) return this.approx < other.approx ? -1 : 1;
    return this.#text === other.#text || this.text === other.text ? 0 : this.big.cmp(other.big);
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

/** `value` times ten to the `power`, rounded once; NaN for a power that is not exact. */
function scaled(value: number, power: number): number {
  if (Math.abs(power) >= POWERS.length) return Number.NaN;
  return power < 0 ? value / (POWERS[-power] as number) : value * (POWERS[power] as number);
}

/** Any 15 digits survive a trip through a double. */
function exactOrNaN(units: number): number {
  return Math.abs(units) < 1e15 ? units : Number.NaN;
}

function mantissaDigits(text: string): number {
  return text.replace(/[eE].*|\D/g, '').length;
}
