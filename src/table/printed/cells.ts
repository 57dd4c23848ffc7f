import { Decimal } from '../../core/decimal.js';
import type { Cell } from '../../core/table.js';

/** A database's client prints NULL or nothing. Text that went through Python has other spellings. */
export const SQL_NULL = /^(?:|NULL|null|\[NULL\]|\(null\)|\\N|ᴺᵁᴸᴸ)$/;
export const ANY_NULL = /^(?:|NULL|null|None|nan|NaN|NaT|<NA>|\\N)$/;

const GROUPED = /^([+-]?)[$€£¥￥]?(\d{1,3}(?:,\d{3})+(?:\.\d+)?)$|^([+-]?)[$€£¥￥](\d+(?:\.\d+)?)$/;
/** An exponent after so few digits is how `%g` and pandas shorten a number. */
const SHORTENED = /^-?\d(?:\.\d{1,6})?e[+-]\d\d$/;

/** A printed cell. Text that is a plain number stays text, since it may be a key such as `007`. */
export function printedCell(text: string, nulls: RegExp, rounded = false): Cell {
  if (nulls.test(text)) return null;
  if (rounded || SHORTENED.test(text)) return Decimal.parse(text, true) ?? text;
  const grouped = GROUPED.exec(text);
  return (grouped && Decimal.parse(grouped.slice(1).join('').replaceAll(',', ''))) ?? text;
}

/** `%g` drops trailing zeros, so `1.2e+07` is good to six digits, and not only to two. */
export function padToSixDigits(text: string): string {
  return text.replace(/^(-?\d)\.?(\d{0,4})(?=e[+-]\d\d$)/, (_, whole: string, rest: string) => `${whole}.${rest.padEnd(5, '0')}`);
}

export function significantDigits(text: string): number {
  return text.replace(/e.*|\D/g, '').replace(/^0+/, '').length;
}

export function isNumeric(text: string): boolean {
  return Decimal.parse(text) !== undefined || GROUPED.test(text);
}

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/u;

/** Cuts a line at these columns of a terminal, where a Chinese character fills two. */
export function cutAt(line: string, starts: readonly number[], wide: boolean): string[] {
  if (!wide) return starts.map((start, at) => line.slice(start, starts[at + 1]));
  return cutAt(widened(line), starts, false).map((piece) => piece.replaceAll('\0', ''));
}

/** The line with a filler after each wide character, so that offsets are a terminal's columns. */
export function widened(line: string): string {
  return line.replace(new RegExp(WIDE, 'gu'), (char) => char.padEnd(2, '\0'));
}

export function hasWide(text: string): boolean {
  return WIDE.test(text);
}
