import type { Figure } from '../../text/reading.js';

/** The figure that shows an amount at its displayed precision, sign aside. Doubles suffice, since it only has to be recognised. */
export function figureShowing(figures: readonly Figure[], amount: number, factors: readonly number[] = [1]): Figure | undefined {
  if (!Number.isFinite(amount) || amount === 0) return undefined;
  return figures.find(({ value, precision, casual }) => {
    const slack = precision.approx * 0.5000001;
    return (
      !casual &&
      value.approx !== 0 &&
      factors.some((factor) => Math.abs(Math.abs(value.approx) - Math.abs(amount * factor)) <= slack)
    );
  });
}
