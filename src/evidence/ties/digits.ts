import type { Decimal } from '../../core/decimal.js';

/** A number with fewer digits than this can turn up anywhere by chance. */
export const TELLING_DIGITS = 3;

const ZERO = 48;
const NINE = 57;

/** How many digits a number has between its first and its last that is not zero. */
export function significantDigits({ text }: Decimal): number {
  let digits = 0;
  let counted = 0;
  for (let at = 0; at < text.length && text.charCodeAt(at) <= NINE; at++) {
    const code = text.charCodeAt(at);
    if (code > ZERO || (code === ZERO && digits > 0)) digits++;
    if (code > ZERO) counted = digits;
  }
  return counted;
}

export function isTelling(value: Decimal): boolean {
  return significantDigits(value) >= TELLING_DIGITS;
}

/** Spares the usual case a call to `Math.pow`. */
export function tenTo(power: number): number {
  return power === 0 ? 1 : 10 ** power;
}

/** A number as a formula shows it: grouped in thousands, and with no more than six decimals that count. */
export function formatNumber(value: Decimal): string {
  if (value.places <= 6) return groupDigits(value.canonical);
  const leadingZeros = Math.min(30, Math.max(0, -Math.ceil(Math.log10(Math.abs(value.approx) || 1))));
  return groupDigits(value.round(6 + leadingZeros).canonical);
}

/** `1234.5` as `1,234.5`. */
export function groupDigits(plain: string): string {
  const first = plain.search(/\d/);
  const point = plain.indexOf('.');
  let grouped = plain;
  for (let at = (point < 0 ? plain.length : point) - 3; at > first; at -= 3)
    grouped = `${grouped.slice(0, at)},${grouped.slice(at)}`;
  return grouped;
}
