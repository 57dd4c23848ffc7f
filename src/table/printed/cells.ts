import { Decimal } from '../../core/decimal.js';
import type { Cell } from '../../core/table.js';

/** A database's client prints NULL or nothing. Text that went through Python has other spellings. */
export const SQL_NULL = /^(?:|NULL|null|\[NULL\]|\(null\)|\\N|ᴺᵁᴸᴸ)$/;
export const ANY_NULL = /^(?:|NULL|null|None|nan|NaN|NaT|<NA>|\\N)$/;

const GROUPED = /^([+-]?)[$€£¥￥]?(\d{1,3}(?:,\d{3})+(?:\.\d+)?)$|^([+-]?)[$€£¥￥](\d+(?:\.\d+)?)$/;
/** An exponent after so few digits is how `%g` and pandas shorten a number. */
const SHORTENED = /^-?\d(?:\.\d{1,6})?e[+-]\d\d$/;
/** pandas and Polars show six decimal places at most, less a last zero. */
const AT_FRAME_PRECISION = /^-?\d+\.\d{5,6}$|^-?\d\.\d+e-?\d+$/;

/** A printed cell. Text that is a plain number stays text, since it may be a key such as `007`. */
export function printedCell(text: string, nulls: RegExp, rounded = false): Cell {
  if (nulls.test(text)) return null;
  if (rounded || SHORTENED.test(text)) return Decimal.parse(text, true) ?? text;
  const grouped = GROUPED.exec(text);
  return (grouped && Decimal.parse(grouped.slice(1).join('').replaceAll(',', ''))) ?? text;
}

export function frameCell(text: string): Cell {
  return printedCell(text, ANY_NULL, AT_FRAME_PRECISION.test(text));
}

/**
 * The cells under a header, which has its padding still on.
 * Python's `tabulate`, and so `to_markdown()`, keeps six digits of a float. It shows itself by a name set well to the right.
 */
export function printedColumn(header: string, texts: readonly string[], nulls: RegExp): Cell[] {
  const numbers = /^ {2}/.test(header) && !header.endsWith('  ') ? texts.filter((text) => !nulls.test(text)) : [];
  const sixDigits =
    numbers.some((text) => /[.e]/.test(text)) &&
    numbers.every((text) => Decimal.parse(text) && significantDigits(text) <= 6 && !/\.\d*0$/.test(text));
  if (!sixDigits) return texts.map((text) => printedCell(text, nulls));
  return texts.map((text) => {
    const digits = significantDigits(text);
    // Last zeros are dropped, so 1.2e+07 is good to six digits, and 0.15291 may be 0.152910.
    const padded = text.replace(
      /^(-?\d)\.?(\d{0,4})(?=e)/,
      (_, whole: string, rest: string) => `${whole}.${rest.padEnd(5, '0')}`,
    );
    return printedCell(padded, nulls, digits === 6 || (digits === 5 && !/\.\d\d?$/.test(text)));
  });
}

function significantDigits(text: string): number {
  return text.replace(/e.*|\D/g, '').replace(/^0+/, '').length;
}

export function isNumeric(text: string): boolean {
  return Decimal.parse(text) !== undefined || GROUPED.test(text);
}
