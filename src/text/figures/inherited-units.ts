import { says } from '../clauses.js';
import { maskOf } from '../lists.js';
import type { Sentence } from '../reading.js';
import { cueOf, holds, holdsAny, is, isLetters, type Token, textAt, tokenAt, touches } from '../tokens.js';
import { changeOf } from './signs.js';
import { declaredMeasure, isPlain, type Measure, namesUnit, setCurrency, setRate } from './units.js';
import type { Written } from './written.js';

/** What a unit that was declared for amounts does not apply to. */
const COUNTED = maskOf('topic.count', 'topic.orders', 'topic.customers', 'topic.rate', 'topic.aov');

/** So few tokens are quicker to read again than to look up. */
const SHORT = 8;

/** The unit that each heading or caption of a text declares, as far as they have been read. */
export type Declared = Map<readonly Token[], Measure | undefined>;

function measureOf(heading: readonly Token[] | undefined, declared: Declared): Measure | undefined {
  if (!heading || (heading.length < SHORT && !namesUnit(heading))) return undefined;
  if (!declared.has(heading)) declared.set(heading, declaredMeasure(heading));
  return declared.get(heading);
}

/** Gives numbers the units that are written elsewhere: on the other end of a range, in a heading, or in a caption. */
export function inheritUnits(sentence: Sentence, found: readonly Written[], declared: Declared): void {
  const { tokens } = sentence;
  const leadIn = sentence.cells ? undefined : leadInOf(tokens, (found[0] as Written).from);
  let speaksOfRate: boolean | undefined;
  for (let at = 0; at < found.length; at++) {
    const written = found[at] as Written;
    const { measure, column, from } = written;
    if (at + 1 < found.length && (found[at + 1] as Written).from === written.to + 1)
      shareUnit(sentence, written, found[at + 1] as Written);

    const points = isPlain(measure) ? barePoints(tokens, written.to) : undefined;
    if (points) {
      speaksOfRate ??= found.some((other) => other.measure.unit === 'percent') || says(sentence, 'topic.rate');
      const isScore = !speaksOfRate && (holds(tokens.slice(0, 60), 'topic.score') || !changeOf(sentence, from, points));
      if (!isScore) {
        setRate(measure, 'points', -2);
        written.to = points;
      }
      for (const token of tokens.slice(from, written.to)) token.inFigure = true;
    }

    const given =
      column === undefined
        ? (bracketedBefore(tokens, from) ??
          (leadIn && isListed(tokens, written) ? leadIn : undefined) ??
          captionOf(sentence, written, declared))
        : cellMeasure(sentence, column, written, declared);
    if (given) apply(measure, given);
  }
}

function barePoints(tokens: readonly Token[], at: number): number | undefined {
  return cueOf(tokenAt(tokens, textAt(tokens, at) === '-' ? at + 1 : at), 'bare-points')?.to;
}

function apply(measure: Measure, given: Measure): void {
  if (measure.scale !== 0 || (measure.unit !== 'plain' && (measure.unit !== 'money' || given.unitPower !== 0))) return;
  measure.scale = given.scale;
  if (measure.unit !== 'plain') return;
  setRate(measure, given.unit, given.unitPower);
  measure.currency = given.currency;
}

/** In `10–15%` and "from $1.2 to 1.5 million", one unit serves both ends. */
function shareUnit(sentence: Sentence, low: Written, high: Written): void {
  const { tokens } = sentence;
  const opener = tokenAt(tokens, low.from - 1);
  const link = tokens[low.to] as Token;
  if (link.text === '|') return;
  const dash =
    /^[–~—]$/.test(link.text) || (link.text === '-' && (touches(tokens[low.to - 1], link) || tokens[high.to]?.text !== '='));
  if (!dash && !is(link, 'destinations') && !(link.text === 'and' && opener?.text === 'between')) return;
  if (opener?.text === 'by' && !dash && low.measure.unit !== high.measure.unit) return;

  const first = low.numeral.digits.approx;
  const second = high.numeral.digits.approx;
  const moves = is(opener, 'origins') || link.text === '→';
  const alike = first <= second * 10 && second <= first * 100 && (first < second || moves);
  // "rose 300 to 4,500" gives a change and then a level.
  if (!dash && changeOf(sentence, low.from, low.to) && !(isPlain(low.measure) && high.measure.unit === 'percent')) return;
  if (alike && low.measure.scale === 0 && tokens[low.to - 1]?.kind !== 'han') apply(low.measure, high.measure);
  else if (alike && low.numeral.spelled && isPlain(low.measure) && low.numeral.lastPlace === 0) apply(low.measure, high.measure);
  if (high.measure.unit === 'plain' && low.measure.currency) setCurrency(high.measure, low.measure.currency);
  const ranges = !moves || /^rang/.test(tokens[low.from - 2]?.text ?? '');
  if (ranges && low.measure.unit === high.measure.unit && (first < second || low.measure.scale < high.measure.scale)) {
    low.range = 'low';
    high.range = 'high';
  }
}

/** 销售额（万元）：284.63 */
function bracketedBefore(tokens: readonly Token[], from: number): Measure | undefined {
  if (textAt(tokens, from - 2) !== ')' || !is(tokens[from - 1], 'copulas')) return undefined;
  const near = tokens.slice(Math.max(from - 9, 0), from - 1);
  const open = near.findLastIndex(({ text }) => text === '(');
  return open < 0 ? undefined : declaredMeasure(near.slice(open));
}

/** "Revenue (in $ thousands): East 523.4, West 412.9" */
function leadInOf(tokens: readonly Token[], first: number): Measure | undefined {
  for (let at = 0; at < first; at++) if (textAt(tokens, at) === ':') return bracketedBefore(tokens, at + 1);
  return undefined;
}

/** A bare item of a run, and not a count such as "12 stores" or a figure of another measure. */
function isListed(tokens: readonly Token[], { from, to }: Written): boolean {
  const after = tokens[to];
  const isNamed = holdsAny(tokens.slice(Math.max(from - 3, 0), from), COUNTED);
  return !isNamed && (!after || after.kind === 'mark' || is(after, 'joiners'));
}

function cellMeasure(row: Sentence, column: number, written: Written, declared: Declared): Measure | undefined {
  const heading = row.header?.cells?.[column];
  const own = measureOf(heading, declared) ?? (column > 0 ? measureOf(row.cells?.[0], declared) : undefined);
  if (own) return own;
  const caption = captionOf(row, written, declared);
  if (!caption) return undefined;
  return holdsAny([...(heading ?? []), ...(row.cells?.[0] ?? [])].slice(0, 40), COUNTED) ? undefined : caption;
}

/** A unit declared once above a list or a table: "(in $ thousands)", 单位：万元. */
function captionOf({ lead, kind, tokens }: Sentence, written: Written, declared: Declared): Measure | undefined {
  if (!lead || kind === 'prose' || (kind !== 'row' && isLetters(tokenAt(tokens, written.to)))) return undefined;
  if (!declared.has(lead.tokens)) {
    const open = lead.tokens.findLastIndex(
      ({ text }, at) => text === '(' || text === 'in' || (text === '单' && lead.tokens[at + 1]?.text === '位'),
    );
    declared.set(lead.tokens, open < 0 ? undefined : declaredMeasure(lead.tokens.slice(open, open + 10)));
  }
  return declared.get(lead.tokens);
}
