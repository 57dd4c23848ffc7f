import { Decimal } from '../../core/decimal.js';
import type { Quantity } from '../reading.js';
import { cueOf, is, type Token, textAt, tokenAt, touches } from '../tokens.js';
import { isChineseDigit, readChineseNumeral } from './chinese-numerals.js';
import { isEnglishNumeral, opensEnglishNumeral, readEnglishNumeral } from './english-numerals.js';
import type { Numeral } from './numeral.js';
import { signBefore } from './signs.js';
import { currencyAt, isPlain, isSurplus, type Measure, plainMeasure, readSuffix, setCurrency, setRate } from './units.js';

/** A number with the sign, currency, scale and unit that are written on it. */
export interface Written {
  numeral: Numeral;
  measure: Measure;
  from: number;
  to: number;
  sign: '+' | '-' | undefined;
  hedge: Quantity['hedge'];
  range: Quantity['range'];
  /** Its column, in a table. */
  readonly column: number | undefined;
}

const FRACTIONS_OF: Readonly<Record<string, number>> = { 百: -2, 千: -3, 万: -4 };

/** Whether a number can start with this token, whatever stands beside it. */
export function mayOpenNumber({ kind, word }: Token): boolean {
  if (kind === 'number') return true;
  word.opensNumeral ??=
    isEnglishNumeral(word.text) || isChineseDigit(word.text) || word.text === '十' || Object.hasOwn(FRACTIONS_OF, word.text);
  return word.opensNumeral;
}

/** The number whose first digit or numeral is at `at`, if one is. */
export function readWritten(tokens: readonly Token[], at: number, column: number | undefined, text: string): Written | undefined {
  const token = tokens[at] as Token;
  const fractionPower =
    token.kind === 'han' && tokens[at + 1]?.text === '分' && tokens[at + 2]?.text === '之' ? FRACTIONS_OF[token.text] : undefined;
  const negated = fractionPower !== undefined && tokens[at + 3]?.text === '负';
  const numeral = fractionPower === undefined ? readNumeral(tokens, at) : readFractionOf(tokens, at + (negated ? 4 : 3));
  if (!numeral) return undefined;
  const measure = plainMeasure();
  const written: Written = {
    numeral,
    measure,
    from: at,
    to: numeral.to,
    sign: negated ? '-' : undefined,
    hedge: undefined,
    range: undefined,
    column,
  };

  readPrefix(tokens, written);
  const { to } = written;
  const next = textAt(tokens, to);
  if (fractionPower !== undefined) setRate(measure, 'percent', fractionPower);
  else if (next === '成' && !is(tokens[to], 'idioms') && numeral.digits.approx <= 10) readTenths(tokens, written);
  else {
    const vague = isSurplus(next) && /^[万亿]$/.test(textAt(tokens, to + 1));
    const hyphen = next === '-' && touches(tokens[to], tokens[to + 1]) && tokens[to + 1]?.kind === 'word';
    const start = to + (vague || hyphen ? 1 : 0);
    const end = readSuffix(tokens, start, measure, text);
    if (end > start) written.to = end;
    if (vague || (end > start && isSurplus(textAt(tokens, end - 2)))) written.hedge = 'over';
  }
  return !numeral.spelled || isCounting(tokens, written) ? written : undefined;
}

function readNumeral(tokens: readonly Token[], at: number): Numeral | undefined {
  const token = tokens[at] as Token;
  if (token.kind === 'word')
    return opensEnglishNumeral(tokens, at) && !is(token, 'idioms') ? readEnglishNumeral(tokens, at) : undefined;
  if (token.kind === 'han') {
    const opens =
      (isChineseDigit(token.text) || token.text === '十') && !is(token, 'idioms') && !isChineseDigit(tokens[at - 1]?.text);
    return opens ? readChineseNumeral(tokens, at) : undefined;
  }
  if (token.kind !== 'number') return undefined;

  const mixed = tokenAt(tokens, at + 1)?.kind === 'han' ? readMixed(tokens, at) : undefined;
  if (mixed) return mixed;
  const digits = Decimal.parse(ungrouped(token.text));
  return digits && { digits, lastPlace: 0 - digits.places, to: at + 1, spelled: false };
}

function ungrouped(digits: string): string {
  let plain = '';
  let from = 0;
  for (let at = 1; at < digits.length; at++) {
    // A comma or one of the thin spaces.
    if (digits.charCodeAt(at) !== 44 && digits.charCodeAt(at) < 128) continue;
    plain += digits.slice(from, at);
    from = at + 1;
  }
  return plain + digits.slice(from);
}

/** 1亿2000万 and 3百. */
function readMixed(tokens: readonly Token[], at: number): Numeral | undefined {
  const place = tokens[at + 1] as Token;
  const next = tokenAt(tokens, at + 2);
  const continues =
    next?.kind === 'number' && touches(place, next) && !next.period && textAt(tokens, at + 3) !== '.' && !next.text.includes('.');
  const mixed = place.text === '百' || (continues && /^[千万亿]$/.test(place.text)) ? readChineseNumeral(tokens, at) : undefined;
  return mixed && mixed.to > at + 1 && !is(place, 'millions') ? mixed : undefined;
}

/** What follows 百分之. */
function readFractionOf(tokens: readonly Token[], at: number): Numeral | undefined {
  if (tokens[at]?.text === '百') return { digits: Decimal.of(100), lastPlace: 0, to: at + 1, spelled: true };
  return tokens[at]?.kind === 'number' ? readNumeral(tokens, at) : readChineseNumeral(tokens, at);
}

/** 两成 is 20%, and 两成五 or 两成半 25%. */
function readTenths(tokens: readonly Token[], written: Written): void {
  const next = tokens[written.to + 1];
  const extra =
    next?.text === '半'
      ? 5
      : next && !is(next, 'idioms') && isChineseDigit(next.text)
        ? readChineseNumeral([next], 0)?.digits.approx
        : undefined;
  const { digits, lastPlace, spelled } = written.numeral;
  written.to += extra === undefined ? 1 : 2;
  written.numeral = {
    digits: digits.shift(1).plus(Decimal.of(extra ?? 0)),
    lastPlace: extra === undefined ? lastPlace + 1 : 0,
    to: written.to,
    spelled,
  };
  setRate(written.measure, 'percent', -2);
}

/** Takes in a sign and a currency, in either order. */
function readPrefix(tokens: readonly Token[], written: Written): void {
  const followsCurrency = textAt(tokens, written.from - 1) === '-' && freeCurrency(tokenAt(tokens, written.from - 2));
  if (followsCurrency) {
    written.sign = '-';
    written.from--;
  }
  takeSign(tokens, written);
  const symbol = tokenAt(tokens, written.from - 1);
  const currency =
    symbol?.kind === 'mark' || symbol?.text.length === 3 || symbol?.text === '币' ? freeCurrency(symbol) : undefined;
  if (!currency) return;
  setCurrency(written.measure, currency.value);
  written.from = currency.cue.from;
  takeSign(tokens, written);
}

/** A currency that is not the unit of the figure before. */
function freeCurrency(token: Token | undefined): ReturnType<typeof currencyAt> {
  return token?.inFigure ? undefined : currencyAt(token);
}

function takeSign(tokens: readonly Token[], written: Written): void {
  if (written.sign) return;
  written.sign = signBefore(tokens, written.from);
  if (written.sign) written.from--;
}

/** Numerals in words also serve as articles and pronouns, and in names. They count only where something shows a quantity. */
function isCounting(tokens: readonly Token[], { numeral, measure, from, to }: Written): boolean {
  const [before, first, after] = [tokens[from - 1], tokens[from] as Token, tokens[to]];
  if (after?.text === '分' && tokens[to + 1]?.text === '之') return false;
  if (before?.text === '之' || /^(?:third|quarter|fifth)s?$/.test(after?.text ?? '')) return false;
  if (!isPlain(measure)) return true;
  if (numeral.digits.approx === 1)
    return (
      /^(?:only|exactly|just|仅)$/.test(before?.text ?? '') ||
      (before?.text === '有' && /^[只仅共]$/.test(tokens[from - 2]?.text ?? ''))
    );
  if (first.kind === 'word') return before?.text !== 'non';
  const counted = is(after, 'measures') || (isSurplus(textAt(tokens, to)) && to - from > 1);
  const stated = cueOf(before, 'copulas') !== undefined || is(before, 'about') || is(before, 'over');
  return counted || (stated && (to - from > 1 || after?.kind !== 'han'));
}
