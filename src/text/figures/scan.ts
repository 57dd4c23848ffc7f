import { Decimal } from '../../core/decimal.js';
import { saysAny } from '../clauses.js';
import { appended, NOTHING } from '../few.js';
import type { NamedPeriod } from '../periods.js';
import type { Quantity, Sentence, Unlabelled } from '../reading.js';
import { cueOf, holds, is, isLetters, type Token, textAt, tokenAt, touches } from '../tokens.js';
import type { Figureless } from './figureless.js';
import { type Declared, inheritUnits } from './inherited-units.js';
import { isConstant, isKeyColumn, isPartOfName, isRankOrId, isYear } from './non-figures.js';
import { changeOf, directionOf, hedgeOf, isLoss, MOVES } from './signs.js';
import { currencyAt, isPlain, setCurrency, setRate } from './units.js';
import { mayOpenNumber, readWritten, type Written } from './written.js';

export interface Source {
  readonly text: string;
  readonly figureless: Figureless;
  /** Gains the years that stand alone. */
  readonly periods: NamedPeriod[];
  readonly declared: Declared;
}

const LIST_LINK = /^(?:[-–/、,]|and|or|和|, and|, or)$/;

function isYearLike(text: string): boolean {
  return text.length === 4 && /^(?:19|20)\d\d$/.test(text);
}

/** The quantities of one sentence, in order, up to `most`. It notes on the tokens which are figures and which are years. */
export function scanSentence(sentence: Sentence, source: Source, most: number): readonly Unlabelled[] {
  if (sentence.kind === 'code') return NOTHING;
  const { tokens } = sentence;
  let found: Written[] | undefined;
  let column = sentence.cells ? (textAt(tokens, 0) === '|' ? -1 : 0) : undefined;
  let lastNamed = -9;

  for (let at = 0; at < tokens.length && (found?.length ?? 0) < most; at++) {
    const token = tokens[at] as Token;
    if (column !== undefined && token.text === '|') column++;
    if (!mayOpenNumber(token) || source.figureless.covers(token) || token.period) continue;
    const written = readWritten(tokens, at, column, source.text);
    if (!written) continue;
    const isListed =
      written.from - lastNamed <= 2 && !isYearLike(token.text) && continuesNames(tokens, lastNamed, token, written);
    const kind = isListed ? 'name' : classify(sentence, written, source.text);
    if (kind === 'year') {
      const span = { start: token.start, end: token.end };
      token.period = { span, year: Number(token.text), days: undefined, relative: undefined };
      source.periods.push(token.period);
    } else if (kind === 'name') lastNamed = written.to;
    else {
      for (let part = written.from; part < written.to; part++) (tokens[part] as Token).inFigure = true;
      found = appended(found, written);
    }
    at = written.to - 1;
  }
  if (!found) return NOTHING;
  inheritUnits(sentence, found, source.declared);
  return found.map((written) => toQuantity(sentence, written, source.text));
}

/** In "stores 12 and 14", the second number is what the first is. */
function continuesNames(tokens: readonly Token[], lastNamed: number, digits: Token, { from, to, measure }: Written): boolean {
  const link = tokens.slice(lastNamed, from).map(({ text }) => text);
  const after = tokenAt(tokens, to);
  const endsItem = !isLetters(after) || is(after, 'fillers') || is(after, 'joiners');
  return LIST_LINK.test(link.join(' ')) && isPlain(measure) && /^\d+$/.test(digits.text) && endsItem;
}

function classify(sentence: Sentence, written: Written, text: string): 'figure' | 'year' | 'name' {
  const { tokens } = sentence;
  const { from, to, measure, numeral, sign, column } = written;
  const first = tokens[from] as Token;
  const before = tokenAt(tokens, from - 1);
  const bare = isPlain(measure) && !sign;
  if (isPartOfName(tokens, from, to, text)) return 'name';
  if (bare && isYearLike(first.text)) {
    const alone = column !== undefined && sentence.kind === 'row' && column > 0 && sentence.cells?.[column]?.length === 1;
    if (
      alone
        ? isKeyColumn(sentence, column) ||
          holds(sentence.header?.cells?.[column]?.slice(-1).filter(({ period }) => !period) ?? [], 'year-words')
        : isYear(tokens, from)
    )
      return 'year';
  }
  if (sentence.kind === 'header') return 'name';
  if (!sign && (bare || measure.unit === 'percent') && isConstant(tokens, from, to)) return 'name';
  if (measure.unit === 'percent' && before && /^(?:top|bottom|前)$/.test(before.text) && textAt(tokens, from - 2) !== '目')
    return 'name';
  if (is(before, 'ordinals') && /^(?:version|v|python|版本|本)$/.test(before?.text ?? '')) return 'name';
  if (column === 0 && (sentence.cells?.length ?? 0) > 1 && isBand(sentence.cells?.[0] ?? [])) return 'name';
  if (!bare || numeral.lastPlace < 0) return 'figure';
  if (column !== undefined && !first.text.includes(',') && isKeyColumn(sentence, column)) return 'name';
  return isRankOrId(tokens, from, to) ? 'name' : 'figure';
}

/** A row's heading such as `0–999 km` or `65+`. */
function isBand(cell: readonly Token[]): boolean {
  return (
    cell.length < 12 &&
    cell.some((token, at) => /^[<>≤≥]$/.test(token.text) || (at > 0 && /^(?:[-–~+]|to|至|以)$/.test(token.text)))
  );
}

function toQuantity(sentence: Sentence, written: Written, text: string): Unlabelled {
  const { tokens } = sentence;
  const { numeral, measure, column } = written;
  const brackets = bracketsOf(sentence, written);
  let direction = changeOf(sentence, written.from, written.to) ?? headingDirection(sentence, column);
  if (brackets === 'negative') takeBrackets(tokens, written);
  const { from, to } = written;
  const sign = written.sign ?? (brackets === 'negative' ? '-' : undefined);
  if (sign === '+' || (sign && direction)) direction = sign === '+' ? 'up' : 'down';
  const signedBy = sign ? 'sign' : direction ? 'direction' : isLoss(sentence, from, to) ? 'loss' : brackets && 'brackets';
  const negative = sign === '-' || direction === 'down' || signedBy === 'loss';

  const power = measure.scale + measure.unitPower;
  const size = numeral.digits.shift(power);
  const span = { start: (tokens[from] as Token).start, end: (tokens[to - 1] as Token).end };
  return {
    span,
    text: asWritten(tokens, from, to, text.slice(span.start, span.end)),
    value: negative ? size.neg() : size,
    precision: powerOfTen(numeral.lastPlace + power),
    power,
    unit: measure.unit,
    currency: measure.currency,
    hedge: written.hedge ?? hedgeOf(sentence, from, to),
    direction,
    signedBy,
    range: written.range,
    casual:
      numeral.spelled && isPlain(measure) && numeral.digits.approx <= 12 && numeral.digits.approx > 0 && numeral.lastPlace === 0,
    sentence,
    from,
    to,
    column,
    label: '',
    labels: NOTHING,
    period: undefined,
    baseline: false,
  };
}

/** Without Markdown emphasis, which can only lie between tokens that do not touch. */
function asWritten(tokens: readonly Token[], from: number, to: number, text: string): string {
  const isSolid = to - from === 1 || (to - from === 2 && touches(tokens[from], tokens[from + 1]));
  return isSolid ? text : text.replace(/[*_`]/g, '');
}

/** Widens an accountant's negative to its brackets, and to a unit outside them: `$(300)`, `(5)%`. */
function takeBrackets(tokens: readonly Token[], written: Written): void {
  const outside = tokenAt(tokens, written.from - 2);
  const currency = touches(outside, tokens[written.from - 1]) ? currencyAt(outside) : undefined;
  written.from = currency ? currency.cue.from : written.from - 1;
  written.to++;
  if (currency) setCurrency(written.measure, currency.value);
  else if (textAt(tokens, written.to) === '%' && isPlain(written.measure)) {
    setRate(written.measure, 'percent', -2);
    written.to++;
  }
  for (const part of tokens.slice(written.from, written.to)) part.inFigure = true;
}

/** Brackets mark a negative where the figure stands as a value, and may be an aside where it follows a name or another figure. */
function bracketsOf(
  { tokens, cells }: Sentence,
  { from, to, sign, measure, column }: Written,
): 'negative' | 'unclear' | undefined {
  if (sign || textAt(tokens, from - 1) !== '(' || textAt(tokens, to) !== ')') return undefined;
  const before = tokenAt(tokens, from - 2);
  if (before?.inFigure || (is(before, 'measures') && tokens[(cueOf(before, 'measures')?.from ?? 0) - 1]?.inFigure))
    return undefined;
  const opensCell = column !== undefined && cells?.[column]?.[0] === tokens[from - 1];
  const stated = !before || is(before, 'copulas') || (currencyAt(before) && touches(before, tokens[from - 1]));
  return opensCell || stated ? 'negative' : measure.unit === 'times' ? undefined : 'unclear';
}

function headingDirection({ header }: Sentence, column: number | undefined): Quantity['direction'] {
  if (!header || column === undefined || !saysAny(header, MOVES)) return undefined;
  const heading = header.cells?.[column] ?? [];
  if (!heading.some(({ text }) => /^(?:decline|decrease|drop|reduction|growth|increase|幅|降|长)$/.test(text))) return undefined;
  const directions = new Set(heading.map(directionOf).filter(Boolean));
  return directions.size === 1 ? [...directions][0] : undefined;
}

const POWERS = new Map<number, Decimal>();

function powerOfTen(power: number): Decimal {
  const known = POWERS.get(power);
  if (known) return known;
  const value = Decimal.ONE.shift(power);
  if (Math.abs(power) < 40) POWERS.set(power, value);
  return value;
}
