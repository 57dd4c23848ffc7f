import type { ExpectedValue } from '../../../core/contract.js';
import { Decimal } from '../../../core/decimal.js';
import type { JsonObject } from '../../../core/json.js';
import { formatTolerance, withinTolerance } from '../../../core/tolerance.js';

export type ExpectedNumber = Exclude<ExpectedValue, { kind: 'text' }>;

/** Whether the contract itself says how near is near enough. */
export function hasBounds(expected: ExpectedNumber): boolean {
  return expected.kind === 'range' || expected.tolerance !== undefined;
}

const RESIDUE = { kind: 'relative', amount: Decimal.of('1e-12') } as const;
const MAX_RESIDUE = { kind: 'absolute', amount: Decimal.of('0.0001') } as const;

/** Whether a number is the expected one, or within its bounds. Only the residue of a float is forgiven. */
export function meets(value: Decimal, expected: ExpectedNumber): boolean {
  if (expected.kind === 'range')
    return (!expected.min || value.cmp(expected.min) >= 0) && (!expected.max || value.cmp(expected.max) <= 0);
  if (value.eq(expected.value)) return true;
  if (expected.tolerance) return withinTolerance(value, expected.value, expected.tolerance);
  const near = Math.abs(value.approx - expected.value.approx) < 0.001;
  return near && withinTolerance(value, expected.value, RESIDUE) && withinTolerance(value, expected.value, MAX_RESIDUE);
}

export function describeExpected(expected: ExpectedNumber): string {
  if (expected.kind === 'number')
    return `${expected.value}${expected.tolerance ? ` ± ${formatTolerance(expected.tolerance)}` : ''}`;
  const { min, max } = expected;
  return min && max ? `${min} to ${max}` : min ? `at least ${min}` : `at most ${max}`;
}

/** The expected value, or the bound nearest to `stated`. */
export function nearestTo(stated: Decimal, expected: ExpectedNumber): Decimal {
  if (expected.kind === 'number') return expected.value;
  return (expected.min && stated.cmp(expected.min) < 0 ? expected.min : (expected.max ?? expected.min)) ?? stated;
}

export function moneyError(stated: Decimal, expected: ExpectedNumber, unit: string | undefined): JsonObject {
  return { money: stated.minus(nearestTo(stated, expected)).abs().canonical, ...(unit && { unit }) };
}
