import { Decimal } from '../../core/decimal.js';
import type { NamedPeriod } from '../periods.js';
import type { Quantity, Sentence, Unlabelled } from '../reading.js';
import { cueOf, holds, is, type Token, touches } from '../tokens.js';
import { type Declared, inheritUnits } from './inherited-units.js';
import { isConstant, isKeyColumn, isPartOfName, isRankOrId, isYear } from './non-figures.js';
import { changeOf, directionOf, hedgeOf, isLoss } from './signs.js';
import { currencyAt, isPlain } from './units.js';
import { readWritten, type Written } from './written.js';

export interface Source {
  readonly text: string;
  /** Set where no figure can be. */
  readonly mask: Uint8Array;
  /** Gains the years that stand alone. */
  readonly periods: NamedPeriod[];
  readonly declared: Declared;
}

const NO_LABELS: readonly never[] = [];
const YEAR = /^(?:19|20)\d\d$/;

/** The quantities of one sentence, in order. It notes on the tokens which are figures and which are years. */
export function scanSentence(sentence: Sentence, source: Source): Unlabelled[] {
  if (sentence.kind === 'code') return [];
  const { tokens } = sentence;
  const found: { written: Written; column: number | undefined }[] = [];
  let column = sentence.cells ? (tokens[0]?.text === '|' ? -1 : 0) : undefined;
  let lastNamed = -9;

  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.text === '|' && column !== undefined) column++;
    if (token.kind === 'mark' || token.period || source.mask[token.start]) continue;
    const written = readWritten(tokens, at, source.text);
    if (!written) continue;
    // In "stores 12 and 14", the second number is what the first is.
    const follows =
      written.from - lastNamed <= 2 &&
      /^(?:[-–/、,]|and|or|和|, and|, or)$/.test(
        tokens
          .slice(lastNamed, written.from)
          .map(({ text }) => text)
          .join(' '),
      ) &&
      isPlain(written.measure) &&
      /^\d+$/.test(token.text) &&
      (!/^(?:word|han)$/.test(tokens[written.to]?.kind ?? '') ||
        is(tokens[written.to], 'fillers') ||
        is(tokens[written.to], 'joiners'));
    const kind = follows && !YEAR.test(token.text) ? 'name' : classify(sentence, written, column, source.text);
    if (kind === 'year') {
      token.period = {
        span: { start: token.start, end: token.end },
        year: Number(token.text),
        days: undefined,
        relative: undefined,
      };
      source.periods.push(token.period);
    } else if (kind === 'name') lastNamed = written.to;
    else {
      for (let part = written.from; part < written.to; part++) (tokens[part] as Token).inFigure = true;
      found.push({ written, column });
    }
    at = written.to - 1;
  }
  inheritUnits(sentence, found, source.declared);
  return found.map(({ written, column }) => toQuantity(sentence, written, column, source.text));
}

function classify(sentence: Sentence, written: Written, column: number | undefined, text: string): 'figure' | 'year' | 'name' {
  const { tokens } = sentence;
  const { from, to, measure, numeral, sign } = written;
  const first = tokens[from] as Token;
  const bare = isPlain(measure) && !sign;
  if (isPartOfName(tokens, from, to, text)) return 'name';
  if (bare && YEAR.test(first.text)) {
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
  if (measure.unit === 'percent' && /^(?:top|bottom|前)$/.test(tokens[from - 1]?.text ?? '') && tokens[from - 2]?.text !== '目')
    return 'name';
  if (/^(?:version|v|python|版本|本)$/.test(tokens[from - 1]?.text ?? '') && is(tokens[from - 1], 'ordinals')) return 'name';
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

function toQuantity(sentence: Sentence, written: Written, column: number | undefined, text: string): Unlabelled {
  const { tokens } = sentence;
  const { numeral, measure } = written;
  const brackets = bracketsOf(sentence, written, column);
  let { from, to } = written;
  let direction = changeOf(tokens, from, to) ?? (column === undefined ? undefined : headingDirection(sentence, column));
  if (brackets === 'negative') {
    [from, to] = [from - 1, to + 1];
    const currency = currencyAt(tokens[from - 1]);
    if (currency && touches(tokens[from - 1], tokens[from]))
      [measure.unit, measure.currency, from] = ['money', currency.value, currency.cue.from];
    else if (tokens[to]?.text === '%' && isPlain(measure)) [measure.unit, measure.unitPower, to] = ['percent', -2, to + 1];
    for (const part of tokens.slice(from, to)) part.inFigure = true;
  }
  const sign = written.sign ?? (brackets === 'negative' ? '-' : undefined);
  if (sign === '+' || (sign && direction)) direction = sign === '+' ? 'up' : 'down';
  const signedBy = sign ? 'sign' : direction ? 'direction' : isLoss(tokens, from, to) ? 'loss' : brackets && 'brackets';
  const negative = sign === '-' || direction === 'down' || signedBy === 'loss';

  const power = measure.scale + measure.unitPower;
  const size = numeral.digits.shift(power);
  const span = { start: (tokens[from] as Token).start, end: (tokens[to - 1] as Token).end };
  return {
    span,
    text: text.slice(span.start, span.end).replace(/[*_`]/g, ''),
    value: negative ? size.neg() : size,
    precision: powerOfTen(numeral.lastPlace + power),
    power,
    unit: measure.unit,
    currency: measure.currency,
    hedge: written.hedge ?? hedgeOf(tokens, from, to),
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
    labels: NO_LABELS,
    period: undefined,
    baseline: false,
  };
}

/** Brackets mark a negative where the figure stands as a value, and may be an aside where it follows a name or another figure. */
function bracketsOf(
  { tokens, cells }: Sentence,
  { from, to, sign, measure }: Written,
  column: number | undefined,
): 'negative' | 'unclear' | undefined {
  if (sign || tokens[from - 1]?.text !== '(' || tokens[to]?.text !== ')') return undefined;
  const before = tokens[from - 2];
  if (before?.inFigure || (is(before, 'measures') && tokens[(cueOf(before, 'measures')?.from ?? 0) - 1]?.inFigure))
    return undefined;
  const opensCell = column !== undefined && cells?.[column]?.[0] === tokens[from - 1];
  const stated = !before || is(before, 'copulas') || (currencyAt(before) && touches(before, tokens[from - 1]));
  return opensCell || stated ? 'negative' : measure.unit === 'times' ? undefined : 'unclear';
}

function headingDirection(row: Sentence, column: number): Quantity['direction'] {
  const heading = row.header?.cells?.[column] ?? [];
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
