import { Decimal } from '../core/decimal.js';
import { unitPower } from './units.js';

export type DecimalMark = '.' | ',';

/** A number as a report shows it: `$1,234.50`, `(300)`, `1.234,5 €`, `12.5%`, `3.2万`. */
export interface ShownNumber {
  /** Signed, and not yet multiplied by `unit`: as read with a decimal point, and with a decimal comma. One at least is set. */
  readonly withPoint?: Decimal;
  readonly withComma?: Decimal;
  readonly unit?: string;
  readonly currency?: string;
}

const CODES = 'USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|NZD|HKD|SGD|TWD|INR|KRW|BRL|MXN|SEK|NOK|DKK|PLN|CZK|ZAR|IDR|RUB|TRY|AED|THB';
const CURRENCY = `(?:US|HK|NT|NZ|CA|AU|CN|JP|[ACRS])?\\p{Sc}|${CODES}|kr\\.?|zł|Kč|Fr\\.|Rp|[美港欧日]?元|円`;
const DIGITS = "[\\d.,](?:[\\d.,' ]*\\d)?\\.?(?:[eE][+-]?\\d{1,3})?";
const SHOWN = new RegExp(
  `^([-+(]?) *(${CURRENCY})? *([-+(]?) *(${DIGITS}) *(\\)?) *(%|‰|[百千]?[万萬]|[亿億千]|[KkMB]|bn)? *(${CURRENCY})? *([-)]?)$`,
  'u',
);

const IP_ADDRESS = /^\d{1,3}(?:\.(?:1\d\d|2[0-4]\d|25[0-5])){3}$/;

const grouped = (group: string, mark: string): RegExp =>
  new RegExp(
    `^(?:(?:0|[1-9]\\d*|[1-9]\\d{0,2}([${group}' ])\\d{3}(?:\\1\\d{3})*|[1-9]\\d?(?:,\\d\\d)+,\\d{3})(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:[eE][+-]?\\d+)?$`,
  );
const WITH_POINT = grouped(',', '.');
const WITH_COMMA = grouped('.', ',');

/** Undefined for anything but a number. Digits with a leading zero are a code, not a number. */
export function readShownNumber(text: string): ShownNumber | undefined {
  const match = text.length > 160 ? null : SHOWN.exec(/^[ -~]*$/.test(text) ? text : plainGlyphs(text));
  if (!match) return undefined;
  const [, first = '', before, second = '', digits = '', closed = '', unit, after, last = ''] = match;
  const signs = first + second + closed + last;
  if (!['', '+', '-', '()'].includes(signs) || (before && after) || IP_ADDRESS.test(text)) return undefined;
  // 3M and 4K are names, unless they are money.
  if (unit !== undefined && !before && /^[a-z]/i.test(unit)) return undefined;
  const sign = signs === '-' || signs === '()' ? '-' : '';
  const withPoint = WITH_POINT.test(digits) ? Decimal.parse(sign + digits.replace(/[,' ]/g, '')) : undefined;
  const withComma = WITH_COMMA.test(digits) ? Decimal.parse(sign + digits.replace(/[.' ]/g, '').replace(',', '.')) : undefined;
  return withPoint || withComma ? { withPoint, withComma, unit, currency: before ?? after } : undefined;
}

/** The number's value, with its unit multiplied out. Undefined when it cannot be written with that mark. */
export function shownValue(shown: ShownNumber, mark: DecimalMark): Decimal | undefined {
  const value = mark === '.' ? shown.withPoint : shown.withComma;
  return shown.unit === undefined ? value : value?.shift(unitPower(shown.unit) ?? 0);
}

function plainGlyphs(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replaceAll('’', "'")
    .replace(/\p{Cf}/gu, '');
}
