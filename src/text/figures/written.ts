import { Decimal } from '../../core/decimal.js';
import type { Quantity } from '../reading.js';
import { cueOf, is, type Token, touches } from '../tokens.js';
import { isChineseDigit, readChineseNumeral } from './chinese-numerals.js';
import { opensEnglishNumeral, readEnglishNumeral } from './english-numerals.js';
import type { Numeral } from './numeral.js';
import { signBefore } from './signs.js';
import { currencyAt, isPlain, type Measure, plainMeasure, readSuffix } from './units.js';

/** A number with the sign, currency, scale and unit that are written on it. */
export interface Written {
  numeral: Numeral;
  measure: Measure;
  from: number;
  to: number;
  sign: '+' | '-' | undefined;
  hedge: Quantity['hedge'];
  range: Quantity['range'];
}

const FRACTIONS_OF: Readonly<Record<string, number>> = { 百: -2, 千: -3, 万: -4 };

/** The number whose first digit or numeral is at `at`, if one is. */
export function readWritten(tokens: readonly Token[], at: number, text: string): Written | undefined {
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
  };

  readPrefix(tokens, written);
  if (fractionPower !== undefined) [measure.unit, measure.unitPower] = ['percent', fractionPower];
  else if (tokens[written.to]?.text === '成' && !is(tokens[written.to], 'idioms') && numeral.digits.approx <= 10)
    readTenths(tokens, written);
  else {
    const vague = /^[多余]$/.test(tokens[written.to]?.text ?? '') && /^[万亿]$/.test(tokens[written.to + 1]?.text ?? '');
    const hyphen =
      tokens[written.to]?.text === '-' &&
      touches(tokens[written.to], tokens[written.to + 1]) &&
      tokens[written.to + 1]?.kind === 'word';
    const start = written.to + (vague || hyphen ? 1 : 0);
    const end = readSuffix(tokens, start, measure, text);
    if (end > start) written.to = end;
    if (vague || (end > start && /^[多余]$/.test(tokens[end - 2]?.text ?? ''))) written.hedge = 'over';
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

  const place = tokens[at + 1];
  const next = tokens[at + 2];
  const continues =
    next?.kind === 'number' && touches(place, next) && !next.period && tokens[at + 3]?.text !== '.' && !next.text.includes('.');
  const mixed =
    place?.kind === 'han' && /^[百千万亿]$/.test(place.text) && (continues || place.text === '百')
      ? readChineseNumeral(tokens, at)
      : undefined;
  if (mixed && mixed.to > at + 1 && !is(place, 'millions')) return mixed;
  const digits = Decimal.parse(token.text.replace(/[,\s]/g, ''));
  return digits && { digits, lastPlace: -digits.places, to: at + 1, spelled: false };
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
  [written.measure.unit, written.measure.unitPower] = ['percent', -2];
}

/** Takes in a sign and a currency, in either order. */
function readPrefix(tokens: readonly Token[], written: Written): void {
  const takeSign = (): void => {
    const sign = written.sign ? undefined : signBefore(tokens, written.from);
    if (sign) [written.sign, written.from] = [sign, written.from - 1];
  };
  const before = tokens[written.from - 1];
  if (before?.text === '-' && currencyAt(tokens[written.from - 2]) && !tokens[written.from - 2]?.inFigure)
    [written.sign, written.from] = ['-', written.from - 1];
  takeSign();
  const symbol = tokens[written.from - 1];
  const currency = symbol?.inFigure ? undefined : currencyAt(symbol);
  if (currency && (symbol?.kind === 'mark' || symbol?.text.length === 3 || symbol?.text === '币')) {
    [written.measure.unit, written.measure.currency, written.from] = ['money', currency.value, currency.cue.from];
    takeSign();
  }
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
  const counted = is(after, 'measures') || (/^[多余]$/.test(after?.text ?? '') && to - from > 1);
  const stated = cueOf(before, 'copulas') !== undefined || is(before, 'about') || is(before, 'over');
  return counted || (stated && (to - from > 1 || after?.kind !== 'han'));
}
