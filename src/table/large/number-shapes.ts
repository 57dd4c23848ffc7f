import { isDigit } from '../../core/words.js';
import type { Splitter } from './splitter.js';

const SHORT_NUMBER = 15;

/** Whether the number is the only such one with its double. One with an exponent may overflow it. */
export function isShortNumber(token: string): boolean {
  return token.length <= SHORT_NUMBER && !/e/i.test(token);
}

/** What the cells of a shape are. A `Long` number is its own token, unless it ends in 0. */
export enum Meaning {
  Unknown,
  None,
  Short,
  Long,
}

enum State {
  Unseen,
  Start,
  Most = 1024,
}

enum Digit {
  Zero = 48,
}

const LONGEST_CELL = 40;

/**
 * Reads a column's numbers straight from their bytes. `$1,234.50` and `$9,870.25` have one shape, and each is its digits divided by
 * a hundred. What a shape means is learnt by giving the column's reader two examples of it, so no format is known here.
 */
export class NumberShapes {
  /** The shapes seen, as a tree: for each state and byte, the next state. */
  #next = new Uint16Array(16 << 8);
  readonly #meanings = new Uint8Array(State.Most);
  /** For each state, what the digits are multiplied by, and then divided by. */
  readonly #factors = new Float64Array(2 * State.Most);
  #states = State.Start + 1;

  /** `tokenOf` gives the token of a text that stands for a number. */
  constructor(private readonly tokenOf: (text: string) => string | undefined) {}

  /** Sets the meaning of each row's cell, and the value of a short one. Returns how many are not short. */
  read({ bytes, bounds, firsts, rows }: Splitter, field: number, meanings: Uint8Array, values: Float64Array): number {
    let next = this.#next;
    const known = this.#meanings;
    const factors = this.#factors;
    let others = 0;
    for (let row = 0; row < rows; row++) {
      const place = (firsts[row] as number) + 2 * field;
      const present = place < (firsts[row + 1] as number);
      const start = present ? (bounds[place] as number) : 0;
      const end = present ? (bounds[place + 1] as number) : 0;
      let state: number = State.Start;
      let digits = 0;
      for (let at = start; at < end; at++) {
        const byte = bytes[at] as number;
        state = next[(state << 8) | byte] as number;
        if (isDigit(byte)) digits = digits * 10 + (byte - Digit.Zero);
      }
      if (known[state] === Meaning.Unknown) {
        state = this.#learn(bytes, start, end);
        next = this.#next;
      }
      const meaning = known[state] as number;
      meanings[row] = meaning === Meaning.Long && bytes[end - 1] === Digit.Zero ? Meaning.None : meaning;
      // Adding 0 turns -0 into 0.
      if (meaning === Meaning.Short)
        values[row] = (digits * (factors[2 * state] as number)) / (factors[2 * state + 1] as number) + 0;
      else others++;
    }
    return others;
  }

  /** Adds the cell's shape if there is room, and returns its state. */
  #learn(bytes: Buffer, start: number, end: number): number {
    if (end - start > LONGEST_CELL || this.#states + end - start > State.Most) return State.Unseen;
    if (this.#next.length < (this.#states + end - start) << 8) {
      const grown = new Uint16Array(this.#next.length + (LONGEST_CELL << 8));
      grown.set(this.#next);
      this.#next = grown;
    }
    const cell = bytes.subarray(start, end);
    const first = cell.findIndex(isDigit);
    // A leading zero belongs to the shape, since 007 is no number.
    const varies = (byte: number, at: number): boolean => isDigit(byte) && (at > first || byte !== Digit.Zero);
    let state: number = State.Start;
    for (const [at, byte] of cell.entries()) {
      const from = state << 8;
      const [least, most] = varies(byte, at) ? [Digit.Zero + Number(at === first), Digit.Zero + 9] : [byte, byte];
      if (this.#next[from | byte] === State.Unseen) this.#next.fill(this.#states++, from | least, (from | most) + 1);
      state = this.#next[from | byte] as number;
    }
    const examples = [1, 2].map((digit) => cell.map((byte, at) => (varies(byte, at) ? Digit.Zero + digit : byte)).toString());
    const [ones, twos] = examples.map((text) => factorsOf(text, this.tokenOf(text)));
    const isShort = ones && ones.join() === twos?.join();
    const isLong = cell.length > SHORT_NUMBER && examples.every((text) => this.tokenOf(text) === text);
    this.#meanings[state] = isShort ? Meaning.Short : isLong ? Meaning.Long : Meaning.None;
    if (isShort) this.#factors.set(ones, 2 * state);
    return state;
  }
}

/** The signed power of ten that turns the text's digits into its value, if there is one. Doubles are exact in this range. */
function factorsOf(text: string, token: string | undefined): [times: number, over: number] | undefined {
  if (token === undefined || !isShortNumber(token)) return undefined;
  const [value, digits] = [Number(token), Number(text.replace(/\D/g, ''))];
  const power = Math.round(Math.log10(Math.abs(value) / digits));
  const [times, over] = [Math.sign(value) * Number(`1e${Math.max(power, 0)}`), Number(`1e${Math.max(-power, 0)}`)];
  return digits < 10 ** SHORT_NUMBER && (digits * times) / over === value ? [times, over] : undefined;
}
