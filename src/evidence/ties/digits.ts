import type { Decimal } from '../../core/decimal.js';

/** A number with fewer digits than this can turn up anywhere by chance. */
export const TELLING_DIGITS = 3;

/** How many digits a number has between its first and its last that is not zero. */
export function significantDigits({ text }: Decimal): number {
  return text.replace(/[eE].*|\D/g, '').replace(/^0+|0+$/g, '').length;
}

export function isTelling(value: Decimal): boolean {
  return significantDigits(value) >= TELLING_DIGITS;
}

/** A number as a formula shows it: grouped in thousands, and with no more than six decimals that count. */
export function formatNumber(value: Decimal): string {
  const leadingZeros = Math.min(30, Math.max(0, -Math.ceil(Math.log10(Math.abs(value.approx) || 1))));
  return groupDigits(value.round(6 + leadingZeros).canonical);
}

/** `1234.5` as `1,234.5`. */
export function groupDigits(plain: string): string {
  return plain.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ','));
}
