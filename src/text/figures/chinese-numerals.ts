import { Decimal } from '../../core/decimal.js';
import type { Token } from '../tokens.js';
import type { Numeral } from './numeral.js';

const DIGITS = new Map([...'零一二三四五六七八九〇壹贰叁肆伍陆柒捌玖'].map((char, at) => [char, at % 10])).set('两', 2);
const PLACES = new Map(Object.entries({ 十: 1, 拾: 1, 百: 2, 佰: 2, 千: 3, 仟: 3, 万: 4, 亿: 8 }));
const MAX_LENGTH = 48;

export function isChineseDigit(text: string | undefined): boolean {
  return DIGITS.has(text ?? '');
}

/** A year, month or day: 二〇二六, 十二. */
export function chineseInteger(text: string): number | undefined {
  const chars = [...text];
  if (chars.every(isChineseDigit)) return Number(chars.map((char) => DIGITS.get(char)).join(''));
  return readChineseNumeral(
    chars.map((char) => ({ kind: 'han', text: char })),
    0,
  )?.digits.approx;
}

/**
 * Reads 三百二十, 一万五, 三点五, and mixed forms such as 1亿2000万. A last 万 or 亿 after a decimal fraction is left to be read as a scale.
 * Vague counts (三四个, 十几) are undefined.
 */
export function readChineseNumeral(tokens: readonly Pick<Token, 'kind' | 'text'>[], from: number): Numeral | undefined {
  let [total, section] = [0n, 0n];
  let pending: bigint | undefined;
  let [place, sectionPlace, shown] = [0, 0, 0];
  let [skipped, mixed] = [false, false];
  let at = from;

  for (; at < from + MAX_LENGTH; at++) {
    const token = tokens[at];
    if (!token) break;
    const digit =
      token.kind === 'number' && /^[\d,]{1,5}$/.test(token.text) ? Number(token.text.replace(',', '')) : DIGITS.get(token.text);
    const power = PLACES.get(token.text);
    if (digit !== undefined) {
      if (pending !== undefined) return undefined;
      mixed ||= token.kind === 'number';
      if (digit === 0 && at > from) skipped = true;
      else pending = BigInt(digit);
    } else if (power === undefined) break;
    else if (power < 4) {
      if (pending === undefined && power > 1) return undefined;
      section += (pending ?? 1n) * 10n ** BigInt(power);
      [pending, place, shown, skipped] = [undefined, power, mixed && power === 3 ? power : 0, false];
    } else {
      if (at === from) return undefined;
      const group = section + elided(pending, skipped || section === 0n ? 0 : place);
      total = power > sectionPlace ? (total + group) * 10n ** BigInt(power) : total + group * 10n ** BigInt(power);
      shown = power > sectionPlace && group === 0n ? shown + power : power;
      [section, pending, place, sectionPlace, skipped] = [0n, undefined, power, power, false];
    }
  }
  if (
    at === from ||
    /^[几数]$/.test(tokens[at]?.text ?? '') ||
    (/^[几数]$/.test(tokens[from - 1]?.text ?? '') && PLACES.has(tokens[from]?.text ?? ''))
  )
    return undefined;

  const tailPlace = skipped || (pending ?? 0n) > 9n ? 0 : place;
  const value = total + section + elided(pending, tailPlace);
  if (pending !== undefined) shown = Math.max(tailPlace - 1, 0);

  let fraction = '';
  if (tokens[at]?.text === '点') {
    while (fraction.length < MAX_LENGTH && isChineseDigit(tokens[at + 1 + fraction.length]?.text)) {
      fraction += DIGITS.get(tokens[at + 1 + fraction.length]?.text ?? '');
    }
  }
  if (fraction === '') return { digits: Decimal.of(value), lastPlace: shown, to: at, spelled: !mixed };
  return { digits: Decimal.of(`${value}.${fraction}`), lastPlace: -fraction.length, to: at + 1 + fraction.length, spelled: true };
}

/** A last digit takes the place below the one before it: 三百二 is 320. */
function elided(digit: bigint | undefined, placeBefore: number): bigint {
  return (digit ?? 0n) * 10n ** BigInt(Math.max(placeBefore - 1, 0));
}
