import { findCue, says } from '../../../text/clauses.js';
import { containsPeriod, samePeriod } from '../../../text/periods.js';
import type { Figure, Label, Reading, Sentence } from '../../../text/reading.js';
import { isMetric, subjectOf } from '../../../text/subjects.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import { type Claim, groupBy, keyOf, LARGEST_SLIP, sameUnit, scopeOf } from './claim.js';

/** A total and the figures that the answer gives as its parts. */
export interface Breakdown {
  readonly total: Figure;
  readonly parts: readonly Figure[];
  /** The answer gives them as all of its parts. */
  readonly complete: boolean;
  /** The words that say what is measured. */
  readonly words: readonly Token[];
}

const NOT_ADDITIVE: ReadonlySet<ListName> = new Set([
  'topic.average',
  'topic.median',
  'topic.price',
  'topic.aov',
  'topic.score',
  'topic.highest',
  'topic.lowest',
  'topic.target',
  'changes',
]);
const RESTATING: readonly ListName[] = ['topic.net', 'topic.gross', 'qualifiers'];

export function isAdditive(words: readonly Token[]): boolean {
  return !words.some(({ cues }) => cues.some(({ list }) => NOT_ADDITIVE.has(list)));
}

export function findBreakdowns(claims: readonly Claim[], reading: Reading): Breakdown[] {
  const levels = claims.filter(({ figure }) => figure.sentence.cells || (!figure.direction && !figure.baseline));
  const bySentence = groupBy(levels, ({ figure }) => figure.sentence);
  const inProse = bySentence.filter((group) => group.length > 2).flatMap(inSentence);
  return [...inTables(levels, reading), ...inProse, ...inNextSentence(bySentence), ...inLists(bySentence, reading)];
}

function ownLabel({ labels }: Figure): Label {
  return labels[0] ?? { tokens: [] };
}

/** Whether the lines around a list or a table say that it shows only some of the parts. */
function isExcerpt(lead: Sentence | undefined, below: Sentence | undefined): boolean {
  if (lead && (says(lead, 'samples') || says(lead, 'subsets'))) return true;
  return below !== undefined && findCue(below, 'samples', 0, 40) !== undefined && !says(below, 'topic.highest');
}

/** A row headed "Total" or 合计. "Total revenue" in a statement is a measure of its own. */
function isTotalRow(row: Sentence): boolean {
  if (!row.cells || !says(row, 'totals')) return false;
  const tokens = row.cells.slice(0, 3).flatMap((cell) => (cell.some(({ inFigure }) => inFigure) ? [] : cell));
  return holds(tokens, 'totals') && scopeOf({ tokens }).length === 0 && !tokens.some(isMetric);
}

function inTables(claims: readonly Claim[], { sentences }: Reading): Breakdown[] {
  if (!sentences.some((sentence) => sentence.header && isTotalRow(sentence))) return [];
  const cells = claims.flatMap(({ figure }) => (figure.sentence.header ? figure : []));
  const rowsOf = new Map(groupBy(sentences, ({ header }) => header).map((rows) => [rows[0]?.header, rows]));

  return groupBy(cells, ({ sentence }) => sentence.header).flatMap((figures) => {
    const header = figures[0]?.sentence.header as Sentence;
    const rows = rowsOf.get(header) ?? [];
    const [totalRow, another] = rows.filter(isTotalRow);
    if (!totalRow || another || rows.some((row) => says(row, 'subsets'))) return [];
    const excerpt = isExcerpt(header.lead, sentences[(rows.at(-1)?.index ?? 0) + 1]);
    const caption = header.lead?.tokens.slice(0, 40).filter((token) => !is(token, 'changes')) ?? [];

    return groupBy(figures, ({ column }) => column).flatMap((column): Breakdown[] => {
      const total = column.find(({ sentence }) => sentence === totalRow);
      if (!total) return [];
      const alike = column.filter((figure) => figure.sentence !== totalRow && sameUnit(figure, total));
      const parts = groupBy(alike, ({ sentence }) => sentence).map(([first]) => first as Figure);
      const heading = header.cells?.[total.column ?? 0] ?? [];
      const words = heading.some(isMetric) ? heading : [...heading, ...caption];
      return [{ total, parts, complete: !excerpt && parts.length === rows.length - 1, words }];
    });
  });
}

/** A part has a name or a period of its own, and measures what the total does. */
function isPartOf({ figure, metric, period }: Claim, total: Claim): boolean {
  const label = ownLabel(figure);
  const { tokens } = label;
  const isWhole = period && total.period && samePeriod(period, total.period);
  const inside = !period || !total.period || isWhole || containsPeriod(total.period, period);
  const named = scopeOf(label).length > 0 || (!isWhole && tokens.some((token) => token.period));
  const alike =
    sameUnit(figure, total.figure) && (figure.unit === total.figure.unit || figure.column !== undefined) && !figure.direction;
  const sameMetric = metric === total.metric || metric === '' || total.metric === '';
  return inside && named && alike && sameMetric && isAdditive(tokens) && !RESTATING.some((list) => holds(tokens, list));
}

function breakdownOf(total: Claim, parts: readonly Claim[], complete: boolean): Breakdown[] {
  const names = new Set(parts.map(({ figure }) => `${keyOf(scopeOf(ownLabel(figure)))}|${figure.period?.span.start}`));
  if (names.size < parts.length || !parts.every((part) => isPartOf(part, total))) return [];
  const selfNamed = total.metric !== '' && subjectOf(ownLabel(total.figure)).features.size > 0;
  const words = total.figure.labels.slice(0, selfNamed ? 1 : 3).flatMap(({ tokens }) => tokens);
  return [{ total: total.figure, parts: parts.map(({ figure }) => figure), complete, words }];
}

/** "$900: $400 in Oslo and $500 in Bern", and "Oslo sold $400 and Bern $500, for a total of $900". */
function inSentence(group: readonly Claim[]): Breakdown[] {
  const amounts = group.filter(({ figure }) => figure.unit === 'plain' || figure.unit === 'money');
  const [first, last] = [amounts[0], amounts.at(-1)];
  if (!first || !last || amounts.length < 3 || first.figure.sentence.cells) return [];
  const { sentence } = first.figure;
  const whole = !says(sentence, 'samples') && !says(sentence, 'subsets');

  if (last.isTotal && !first.isTotal) {
    // In "42% of the $900 total", the total is not offered as their sum.
    const isShareOf = sentence.tokens.slice(last.figure.from - 2, last.figure.from).some(({ text }) => text === 'the');
    return breakdownOf(last, amounts.slice(0, -1), whole && !isShareOf && scopeOf(ownLabel(last.figure)).length === 0);
  }
  const parts = amounts.slice(1).filter(({ figure }) => figure.unit === first.figure.unit && sameUnit(figure, first.figure));
  // After "from 40 to 52:", the figures may be parts of the change.
  if (is(sentence.tokens[first.figure.from - 1], 'destinations') && parts.some(({ figure }) => figure.value.sign < 0)) return [];
  const link = sentence.tokens.slice(first.figure.to, parts[0]?.figure.from);
  const opensList = /^[:(—]$/.test(link.find(({ kind }) => kind === 'mark')?.text ?? '');
  const listsAll = opensList || link.some((token) => is(token, 'breakdown') && token.text !== 'by');
  const isNarrowed = scopeOf(ownLabel(first.figure)).some((word) => word.startsWith('topic.'));
  return first.isTotal || ((listsAll || holds(link, 'subsets')) && !isNarrowed)
    ? breakdownOf(first, parts, listsAll && whole)
    : [];
}

/** "The total was $900. Oslo sold $400, Bern $300 and Graz $350." Two figures could cut the total in different ways. */
function inNextSentence(bySentence: readonly (readonly Claim[])[]): Breakdown[] {
  const found: Breakdown[] = [];
  for (let at = 1; at < bySentence.length; at++) {
    const [total, another] = bySentence[at - 1] as readonly Claim[];
    const parts = bySentence[at] as readonly Claim[];
    if (!total?.isTotal || another || parts.length < 3) continue;
    const { sentence } = (parts[0] as Claim).figure;
    const follows = sentence.kind === 'prose' && sentence.index === total.figure.sentence.index + 1;
    const namesKeys = parts.every(({ metric, period }) => metric === '' && !period);
    const isNear = parts.reduce((sum, { figure }) => sum + figure.value.approx, 0) < total.figure.value.approx * LARGEST_SLIP;
    if (follows && namesKeys && isNear && total.figure.unit === 'money') found.push(...breakdownOf(total, parts, false));
  }
  return found;
}

/** A list or a table of parts, with its total in the line before it, in its first or last item, or in the line after. */
function inLists(bySentence: readonly (readonly Claim[])[], { sentences }: Reading): Breakdown[] {
  const claimsOf = new Map(bySentence.map((group) => [group[0]?.figure.sentence, group]));
  const totalIn = (sentence: Sentence | undefined): Claim | undefined => claimsOf.get(sentence)?.find(({ isTotal }) => isTotal);
  const openers = sentences.filter(
    ({ kind, index, line }) => (kind === 'item' || kind === 'row') && sentences[index - 1]?.line !== line,
  );

  return groupBy(openers, ({ lead, header }) => header ?? lead).flatMap((lines) => {
    const [top, bottom] = [lines[0] as Sentence, lines.at(-1) as Sentence];
    const { lead } = top;
    const below = sentences[bottom.index + 1];
    const introduces =
      lead !== undefined && (lead.tokens.at(-1)?.text === ':' || (says(lead, 'breakdown') && !claimsOf.has(lead)));
    const earlier =
      lead && !claimsOf.has(lead) && (introduces || lead.kind === 'heading') ? sentences[lead.index - 1] : undefined;
    const above = earlier?.kind === 'prose' ? earlier : lead;
    const inside = top.cells ? undefined : (totalIn(bottom) ?? totalIn(top));
    const [lone, second] = (introduces && claimsOf.get(above)) || [];
    const total =
      inside ?? totalIn(above) ?? (below?.kind === 'prose' ? totalIn(below) : undefined) ?? (second ? undefined : lone);
    if (!total || !isAdditive(ownLabel(total.figure).tokens) || lines.some(isTotalRow)) return [];

    const items = lines.filter((line) => line !== total.figure.sentence);
    const parts = items.flatMap((line) => {
      const fitting = claimsOf.get(line)?.filter((claim) => isPartOf(claim, total)) ?? [];
      const first = claimsOf.get(line)?.find(({ figure }) => figure.unit === total.figure.unit);
      return fitting.length === 1 && (line.cells || fitting[0] === first) ? fitting : [];
    });
    // The line above may hold a part of its own, as in "Oslo led with $400."
    const partAbove = claimsOf.get(above)?.some((claim) => claim !== total && claim.figure.unit === total.figure.unit);
    const announced = inside !== undefined || introduces || total.figure.sentence === below;
    const complete = announced && !partAbove && !isExcerpt(lead, below) && !isExcerpt(total.figure.sentence, undefined);
    return parts.length === items.length ? breakdownOf(total, parts, complete) : [];
  });
}
