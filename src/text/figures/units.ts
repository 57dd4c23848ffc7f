import { maskOf } from '../lists.js';
import type { Unit } from '../reading.js';
import { type Cue, cueOf, is, isAny, type Token, textAt, tokenAt, touches } from '../tokens.js';
import type { ListName } from '../words/index.js';

/** What the words beside a number, or its column's heading, make of it. */
export interface Measure {
  /** The power of ten of a word such as "million". */
  scale: number;
  unit: Unit;
  /** The power of ten of the unit: -2 for a percentage. */
  unitPower: number;
  currency: string | undefined;
}

const SCALES = new Map<ListName, number>([
  ['thousands', 3],
  ['ten-thousands', 4],
  ['millions', 6],
  ['ten-millions', 7],
  ['hundred-millions', 8],
  ['billions', 9],
  ['trillions', 12],
]);
const RATES = new Map<ListName, readonly [Unit, number]>([
  ['points', ['points', -2]],
  ['basis-points', ['points', -4]],
  ['percent', ['percent', -2]],
]);
const CURRENCIES = new Map<ListName, string>(
  (['usd', 'cny', 'eur', 'gbp', 'jpy', 'hkd', 'inr', 'cad', 'aud'] as const).map((list) => [list, list.toUpperCase()]),
);

export function plainMeasure(): Measure {
  return { scale: 0, unit: 'plain', unitPower: 0, currency: undefined };
}

export function setRate(measure: Measure, unit: Unit, unitPower: number): void {
  measure.unit = unit;
  measure.unitPower = unitPower;
}

export function setCurrency(measure: Measure, currency: string): void {
  measure.unit = 'money';
  measure.currency = currency;
}

export function isPlain({ scale, unit }: Measure): boolean {
  return scale === 0 && unit === 'plain';
}

/** The longest cue on the token that the table has an entry for, with that entry. */
function lookUp<T>(token: Token | undefined, table: ReadonlyMap<ListName, T>): { cue: Cue; value: T } | undefined {
  if (!token) return undefined;
  const { names } = token.lists;
  for (let at = 0; at < names.length; at++) {
    const value = table.get(names[at] as ListName);
    if (value !== undefined) return { cue: cueOf(token, names[at] as ListName) as Cue, value };
  }
  return undefined;
}

export function currencyAt(token: Token | undefined): { cue: Cue; value: string } | undefined {
  return lookUp(token, CURRENCIES);
}

export const UNIT_LISTS: readonly ListName[] = [...SCALES.keys(), ...RATES.keys(), ...CURRENCIES.keys()];
const UNITS = maskOf(...UNIT_LISTS);
const SUFFIXES = maskOf(...UNIT_LISTS, 'times');

/** 多 and 余 stand between a number and its unit, and say that there are some more. */
export function isSurplus(text: string): boolean {
  return text === '多' || text === '余';
}

/** Reads the scale and unit that follow a number into `measure`, and returns the position after them. */
export function readSuffix(tokens: readonly Token[], from: number, measure: Measure, text: string): number {
  let at = from;
  if (!isAny(tokenAt(tokens, at), SUFFIXES) && textAt(tokens, at) !== '‰' && !isSurplus(textAt(tokens, at))) return at;
  const scale = lookUp(tokens[at], SCALES);
  if (scale && scales(tokens, scale.cue, measure, text)) {
    measure.scale = scale.value;
    at = scale.cue.to;
  }
  if (isSurplus(textAt(tokens, at)) && currencyAt(tokens[at + 1])) at++;

  const token = tokenAt(tokens, at);
  const rate = lookUp(token, RATES);
  if (rate && !measure.currency) {
    setRate(measure, rate.value[0], rate.value[1]);
    return rate.cue.to;
  }
  if (token?.text === '‰') {
    setRate(measure, 'percent', -3);
    return at + 1;
  }
  const currency = currencyAt(token);
  // A symbol that touches the next number belongs to that one.
  if (currency && !(token?.kind === 'mark' && tokens[currency.cue.to]?.kind === 'number')) {
    setCurrency(measure, currency.value);
    return currency.cue.to;
  }
  const multiplies =
    token?.kind !== 'han' && (tokens[at + 1]?.kind === 'number' || (token?.text.length === 1 && !touches(tokens[at - 1], token)));
  if (is(token, 'times') && !multiplies && !measure.currency) {
    measure.unit = 'times';
    return at + 1;
  }
  return at;
}

/** A single letter is a scale only where it cannot be metres, tonnes or the name of a store. */
function scales(tokens: readonly Token[], cue: Cue, measure: Measure, text: string): boolean {
  const token = tokens[cue.from] as Token;
  if (token.kind === 'han') return (cueOf(token, 'measures')?.to ?? 0) <= cue.to;
  if (token.text.length > 1) return token.text !== 'mm' || measure.currency !== undefined || text[token.start] === 'M';
  const joined = touches(tokens[cue.from - 1], token);
  if (touches(token, tokens[cue.to]) && tokens[cue.to]?.kind === 'number') return false;
  if (measure.currency || currencyAt(tokens[cue.to])) return true;
  const capital = text[token.start] !== token.text;
  return joined ? capital || token.text !== 't' : token.text === 'k' || (capital && token.text === 'm');
}

export function namesUnit(heading: readonly Token[]): boolean {
  return heading.some((token) => isAny(token, UNITS) || token.text === '000');
}

/** The unit that a heading declares for the bare numbers under it: "Revenue ($ thousands)", 销售额（万元）, "Share %". */
export function declaredMeasure(heading: readonly Token[]): Measure | undefined {
  if (!namesUnit(heading)) return undefined;
  const measure = plainMeasure();
  let declares = false;
  for (const [at, token] of heading.entries()) {
    const before = heading[at - 1];
    if (token.inFigure || (before?.kind === 'number' && !before.period && before.text !== '000')) continue;
    declares ||= /^(?:[(/,:[]|in|位)$/.test(before?.text ?? '') || currencyAt(before) !== undefined;
    const [scale, rate, currency] = [lookUp(token, SCALES), lookUp(token, RATES), currencyAt(token)];
    const isLetter = token.kind === 'word' && token.text.length === 1;
    const setOff = isLetter
      ? /^[([$¥€£]$/.test(before?.text ?? '') || currencyAt(before) !== undefined
      : declares || token.kind === 'word' || currencyAt(heading[at + 1]);
    if (token.text === '000' && declares) measure.scale = 3;
    else if (scale && setOff && measure.scale === 0 && before?.text !== 'per' && before?.text !== '每')
      measure.scale = scale.value;
    else if (rate && measure.unit === 'plain' && token.text !== 'pct') setRate(measure, ...rate.value);
    else if (currency && (declares || token.kind !== 'han' || measure.scale > 0)) setCurrency(measure, currency.value);
  }
  return isPlain(measure) ? undefined : measure;
}
