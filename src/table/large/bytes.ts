import type { DecimalMark } from '../number-text.js';

export const SPACE = 32;
export const HASH = 35;
const DOLLAR = 36;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const POWERS = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

export function isDigit(byte: number | undefined): boolean {
  return (byte as number) >= ZERO && (byte as number) <= ZERO + 9;
}

/** The same as `hashText` for ASCII. */
export function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
  return hash;
}

export function sameBytes(a: Uint8Array, aStart: number, b: Uint8Array, bStart: number, length: number): boolean {
  for (let at = 0; at < length; at++) if (a[aStart + at] !== b[bStart + at]) return false;
  return true;
}

// Classes of bytes, a bit each, in the order of the patterns below.
export const DIGIT = 1;
export const MARK = 2;
export const SIGN = 4;
export const LETTER = 8;
export const NUMBER_LETTER = 16;
export const OTHER = 64;

const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) => {
  // The letters of an exponent or a timestamp are apart from the rest.
  const patterns = [/\d/, /[.,]/, /[-+$()% ]/, /(?![eETZUC])[A-Za-z]/, /[A-Za-z]/, /[!-~]/];
  const at = patterns.findIndex((pattern) => pattern.test(String.fromCharCode(byte)));
  return at < 0 ? OTHER : 1 << at;
});

/** The classes of all the bytes, or-ed together. */
export function classesOf(bytes: Uint8Array, start: number, end: number): number {
  let classes = 0;
  for (let at = start; at < end; at++) classes |= CLASSES[bytes[at] as number] as number;
  return classes;
}

/**
 * The value of a number of up to 15 digits in its commonest spellings (`-1234.5`, `$1,234.50`), and NaN for all else.
 * Two such numbers have the same double only if they are the same decimal.
 */
export function quickNumber(
  bytes: Uint8Array,
  start: number,
  end: number,
  mark: DecimalMark | undefined,
  dollars: boolean,
): number {
  const point = mark === '.' ? POINT : mark === ',' ? COMMA : -1;
  const separator = mark === '.' ? COMMA : mark === ',' ? POINT : -1;
  let at = start;
  const negative = at < end && bytes[at] === MINUS;
  if (negative) at++;
  if (dollars && at < end && bytes[at] === DOLLAR) at++;
  const first = at;
  let value = 0;
  let digits = 0;
  let group = -1;
  for (; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte === separator && (group < 0 ? digits >= 1 && digits <= 3 : group === 3)) group = 0;
    else if (!isDigit(byte)) break;
    else {
      value = value * 10 + (byte - ZERO);
      digits++;
      if (group >= 0) group++;
    }
  }
  if (digits === 0 || (group >= 0 && group !== 3) || (bytes[first] === ZERO && at > first + 1)) return Number.NaN;
  let places = 0;
  if (at + 1 < end && bytes[at] === point) {
    for (at++; at < end && isDigit(bytes[at]); at++, places++) value = value * 10 + ((bytes[at] as number) - ZERO);
  }
  if (at < end || digits + places > 15) return Number.NaN;
  return (negative ? -value : value) / (POWERS[places] as number);
}
