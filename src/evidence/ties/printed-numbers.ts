import { Decimal } from '../../core/decimal.js';

/** A number as a program prints it. */
export interface PrintedNumber {
  readonly value: Decimal;
  /** The power of ten that its suffix stands for: -2 for `%`, 4 for `万`. */
  readonly power: number;
  /** The few characters before it. */
  readonly before: string;
}

const SUFFIXES: Readonly<Record<string, number>> = { '%': -2, k: 3, K: 3, 万: 4, M: 6, 亿: 8, B: 9 };

// The first alternative swallows dates, times and names with digits in them, whose parts are not numbers.
const NUMBER =
  /\d{4}[-/]\d\d?(?:[-/]\d\d?)?(?!\d)|\d\d?:\d\d(?::\d\d(?:\.\d+)?)?|[A-Za-z_]\w*(?:-\d+\b)?|((?:(?<![\w)])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:[eE][+-]?\d+)?|\.\d+)(?:\s?([%万亿])|([kKMB])\b|([A-Za-z]+\d\w*))?/g;

/** The numbers in a tool's text. Unlike an answer's figures, they count whatever words surround them. */
export function printedNumbers(text: string): PrintedNumber[] {
  const numbers: PrintedNumber[] = [];
  if (!/\d/.test(text)) return numbers;
  // Unlike `matchAll`, this does not copy the pattern.
  for (let match = NUMBER.exec(text); match; match = NUMBER.exec(text)) {
    const { 1: digits, 2: sign, 3: letter, 4: restOfId, index } = match;
    const value = digits === undefined || restOfId ? undefined : Decimal.parse(digits.replaceAll(',', ''));
    if (!value || !Number.isFinite(value.approx)) continue;
    numbers.push({ value, power: SUFFIXES[sign ?? letter ?? ''] ?? 0, before: text.slice(Math.max(0, index - 12), index) });
  }
  return numbers;
}
