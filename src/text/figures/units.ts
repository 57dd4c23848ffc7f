import type { Unit } from '../reading.js';
import { type Cue, cueOf, is, type Token, touches } from '../tokens.js';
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

export function isPlain({ scale, unit }: Measure): boolean {
  return scale === 0 && unit === 'plain';
}

/** The longest cue on the token that the table has an entry for, with that entry. */
function lookUp<T>(token: Token | undefined, table: ReadonlyMap<ListName, T>): { cue: Cue; value: T } | undefined {
  if (!token) return undefined;
  for (const cue of token.cues) {
    const value = table.get(cue.list);
    if (value !== undefined) return { cue, value };
  }
  return undefined;
}

export function currencyAt(token: Token | undefined): { cue: Cue; value: string } | undefined {
  return lookUp(token, CURRENCIES);
}

export function isUnitWord(token: Token): boolean {
  return token.cues.some(({ list }) => SCALES.has(list) || RATES.has(list) || CURRENCIES.has(list));
}

/** Reads the scale and unit that follow a number into `measure`, and returns the position after them. */
export function readSuffix(tokens: readonly Token[], from: number, measure: Measure, text: string): number {
  let at = from;
  const scale = lookUp(tokens[at], SCALES);
  if (scale && scales(tokens, scale.cue, measure, text)) [measure.scale, at] = [scale.value, scale.cue.to];
  if (/^[多余]$/.test(tokens[at]?.text ?? '') && currencyAt(tokens[at + 1])) at++;

  const token = tokens[at];
  const rate = lookUp(token, RATES);
  const currency = currencyAt(token);
  if (rate && !measure.currency) {
    [measure.unit, measure.unitPower] = rate.value;
    return rate.cue.to;
  }
  if (token?.text === '‰') {
    [measure.unit, measure.unitPower] = ['percent', -3];
    return at + 1;
  }
  // A symbol that touches the next number belongs to that one.
  if (currency && !(token?.kind === 'mark' && tokens[currency.cue.to]?.kind === 'number')) {
    [measure.unit, measure.currency] = ['money', currency.value];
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

/** The unit that a heading declares for the bare numbers under it: "Revenue ($ thousands)", 销售额（万元）, "Share %". */
export function declaredMeasure(heading: readonly Token[]): Measure | undefined {
  if (!heading.some((token) => isUnitWord(token) || token.text === '000')) return undefined;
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
    else if (rate && measure.unit === 'plain' && token.text !== 'pct') [measure.unit, measure.unitPower] = rate.value;
    else if (currency && (declares || token.kind !== 'han' || measure.scale > 0))
      [measure.unit, measure.currency] = ['money', currency.value];
  }
  return isPlain(measure) ? undefined : measure;
}
