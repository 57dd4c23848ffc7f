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
  const text = args.length === 0 ? name : `${name}(${args.map(keyOf)})`;
  let state = hashText(text);
  const next = (): number => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39;
    return 0.1 + (0.8 * (state >>> 0)) / 2 ** 32;
  };
  return args.length > 0 && args.every(([a, b, c]) => a === b && b === c) ? uniform(next()) : [next(), next(), next()];
}

/** Equal for equal samples, float residue aside. */
export function keyOf(sample: Sample): string {
  return `${Math.fround(sample[0])} ${Math.fround(sample[1])}`;
}

export function sameSample(a: Sample, b: Sample, factor = 1): boolean {
  return a.every((value, row) => Math.abs(value - (b[row] ?? 0) * factor) <= 1e-10 * Math.abs(value));
}

/** One is the other, or the other as a percentage. */
export function sameUpToPercent(a: Sample, b: Sample): boolean {
  return sameSample(a, b) || sameSample(a, b, 100) || sameSample(a, b, 0.01);
}
