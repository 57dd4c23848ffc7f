import { Decimal } from './decimal.js';

/** How far a number may lie from the expected one. A relative amount is a fraction: 0.005 for `0.5%`. */
export interface Tolerance {
  readonly kind: 'absolute' | 'relative';
  readonly amount: Decimal;
}

/** Reads `0.01`, `0.5%` (relative) or `0.5pp` (absolute, on a rate that is a fraction). */
export function parseTolerance(text: string): Tolerance | undefined {
  const [, digits = '', unit] = /^±?\s*(\S+?)\s*(%|pp)?$/i.exec(text.normalize('NFKC').trim()) ?? [];
  const amount = Decimal.parse(digits);
  if (!amount || amount.sign < 0) return undefined;
  return { kind: unit === '%' ? 'relative' : 'absolute', amount: unit ? amount.shift(-2) : amount };
}

export function formatTolerance({ kind, amount }: Tolerance): string {
  return kind === 'relative' ? `${amount.shift(2).canonical}%` : amount.canonical;
}

export function withinTolerance(actual: Decimal, expected: Decimal, { kind, amount }: Tolerance): boolean {
  const allowed = kind === 'relative' ? expected.abs().times(amount) : amount;
  return actual.minus(expected).abs().cmp(allowed) <= 0;
}
