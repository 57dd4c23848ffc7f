import { Decimal } from '../../core/decimal.js';
import { hashText } from '../../core/text-hash.js';

/**
 * An expression's value on each row of a tiny made-up table, in which every column and every function that is not
 * understood takes arbitrary, fixed values. Formulas that are algebraically equal get equal samples, and others all but never do.
 */
export type Sample = readonly [number, number, number];

const WEIGHTS: Sample = [1.1372, 0.8619, 1.4053];

export const ZERO: Sample = [0, 0, 0];
export const ONE: Sample = [1, 1, 1];

export function uniform(value: number): Sample {
  return [value, value, value];
}

/** Single precision tells apart numbers of up to this many significant digits. */
const SURE_DIGITS = 6;

/** A number as SQL writes it. One that `arbitrary` could not tell from its neighbours is known by its digits alone. */
export function constantSample(text: string): Sample {
  const value = Number(text);
  if (Number.isSafeInteger(value) || Number(value.toPrecision(SURE_DIGITS)) === value) return uniform(value);
  return uniform(arbitrary(`number ${Decimal.parse(text)?.canonical ?? text}`)[0]);
}

export function plus(a: Sample, b: Sample): Sample {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function minus(a: Sample, b: Sample): Sample {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function times(a: Sample, b: Sample): Sample {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

export function over(a: Sample, b: Sample): Sample {
  return [a[0] / b[0], a[1] / b[1], a[2] / b[2]];
}

/** The sum over the rows. */
export function total(sample: Sample): Sample {
  return uniform(sample[0] * WEIGHTS[0] + sample[1] * WEIGHTS[1] + sample[2] * WEIGHTS[2]);
}

/** The values of something known only by its name and arguments: between 0.1 and 0.9, and the same on every row if its arguments are. */
export function arbitrary(name: string, args: readonly Sample[] = []): Sample {
  let state = hashText(name);
  for (const arg of args) state = mixed(mixed(state, bitsOf(arg[0])), bitsOf(arg[1]));
  const first = drawn(state, 1);
  return args.length > 0 && args.every(isUniform) ? uniform(first) : [first, drawn(state, 2), drawn(state, 3)];
}

function isUniform(sample: Sample): boolean {
  return sample[0] === sample[1] && sample[1] === sample[2];
}

function drawn(state: number, row: number): number {
  return 0.1 + (0.8 * (mixed(state, row) >>> 0)) / 2 ** 32;
}

function mixed(state: number, bits: number): number {
  const once = Math.imul(Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) ^ bits, 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

const SINGLE = new Float32Array(1);
const SINGLE_BITS = new Int32Array(SINGLE.buffer);

/** Single precision drops float residue, but would take an id for its neighbours. Zero and NaN each have several spellings in bits. */
function bitsOf(value: number): number {
  if (Math.abs(value) > 2 ** 24 && Number.isSafeInteger(value)) return mixed(value | 0, (value / 2 ** 32) | 0);
  SINGLE[0] = value;
  return Number.isNaN(value) ? -1 : SINGLE[0] === 0 ? 0 : (SINGLE_BITS[0] as number);
}

/** Equal for equal samples, float residue aside. */
export function keyOf(sample: Sample): number {
  return Math.fround(sample[0]) + Math.PI * Math.fround(sample[1]);
}

export function sameSample(a: Sample, b: Sample, factor = 1): boolean {
  return isNear(a[0], b[0] * factor) && isNear(a[1], b[1] * factor) && isNear(a[2], b[2] * factor);
}

function isNear(value: number, other: number): boolean {
  return Math.abs(value - other) <= 1e-10 * Math.abs(value);
}

/** One is the other, or the other as a percentage. */
export function sameUpToPercent(a: Sample, b: Sample): boolean {
  return sameSample(a, b) || sameSample(a, b, 100) || sameSample(a, b, 0.01);
}
