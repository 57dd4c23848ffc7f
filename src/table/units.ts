import { parseTolerance, type Tolerance } from '../core/tolerance.js';

const POWERS: Readonly<Record<string, number>> = {
  '%': -2,
  '‰': -3,
  k: 3,
  千: 3,
  万: 4,
  萬: 4,
  m: 6,
  百万: 6,
  千万: 7,
  亿: 8,
  億: 8,
  b: 9,
  bn: 9,
};

export const UNITS = ['%', '‰', 'K', 'M', 'B', '千', '万', '百万', '千万', '亿'] as const;

/** The power of ten that a unit stands for: 4 for `万` and `万元`, -2 for `%`. */
export function unitPower(unit: string): number | undefined {
  const name = unit.normalize('NFKC').trim().toLowerCase().replace(/元$/, '');
  return Object.hasOwn(POWERS, name) ? POWERS[name] : undefined;
}

export const TOLERANCE_FIX = 'Write an amount (0.01), a relative one (0.5%) or points (0.5pp).';

/** Reads a tolerance in a column's unit. Points are of a fraction, so in a column of percents `0.5pp` is 0.5. */
export function toleranceIn(text: string, unit: string | undefined): Tolerance | undefined {
  const tolerance = parseTolerance(text);
  const power = unit !== undefined && /pp\s*$/i.test(text) ? unitPower(unit) : undefined;
  return tolerance && power ? { ...tolerance, amount: tolerance.amount.shift(-power) } : tolerance;
}
