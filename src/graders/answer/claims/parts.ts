import { findCue, says } from '../../../text/clauses.js';
import { isMetric } from '../../../text/families.js';
import { distinct } from '../../../text/few.js';
import { gistOf, keyOf, scopeIn } from '../../../text/gists.js';
import { maskOf } from '../../../text/lists.js';
import { containsPeriod, samePeriod } from '../../../text/periods.js';
import type { Figure, Sentence } from '../../../text/reading.js';
import { subjectOf } from '../../../text/subjects.js';
import { holds, holdsAny, type Token } from '../../../text/tokens.js';
import { type Claim, ownLabel, restates, sameUnit } from './claim.js';

/** A total and the figures that the answer gives as its parts. */
export interface Breakdown {
  readonly total: Figure;
  readonly parts: readonly Figure[];
  /** The answer gives them as all of its parts. */
  readonly complete: boolean;
  /** The words that say what is measured. */
  readonly words: readonly Token[];
}

const NOT_ADDITIVE = maskOf(
  'topic.average',
  'topic.median',
  'topic.price',
  'topic.aov',
  'topic.score',
  'topic.highest',
  'topic.lowest',
  'topic.target',
  'changes',
);

export function isAdditive(words: readonly Token[]): boolean {
  return !holdsAny(words, NOT_ADDITIVE);
}

/** What narrows a figure in its own label. */
export function ownScope({ figure }: Claim): readonly string[] {
  return gistOf(ownLabel(figure)).scope;
}

/** Whether the lines around a list or a table say that it shows only some of the parts. */
export function isExcerpt(lead: Sentence | undefined, below: Sentence | undefined): boolean {
  if (lead && (says(lead, 'samples') || says(lead, 'subsets'))) return true;
  return below !== undefined && findCue(below, 'samples', 0, 40) !== undefined && !says(below, 'topic.highest');
}

/** A row headed "Total" or 合计. "Total revenue" in a statement is a measure of its own. */
export function isTotalRow(row: Sentence): boolean {
  if (!row.cells || !says(row, 'totals')) return false;
  const tokens = row.cells.slice(0, 3).flatMap((cell) => (cell.some(({ inFigure }) => inFigure) ? [] : cell));
  return holds(tokens, 'totals') && scopeIn(tokens).length === 0 && !tokens.some(isMetric);
}

/** A part has a name or a period of its own, and measures what the total does. */
export function isPartOf(part: Claim, total: Claim): boolean {
  const { figure, metric, period } = part;
  if (figure.direction || (figure.unit !== total.figure.unit && figure.column === undefined)) return false;
  if ((metric !== total.metric && metric !== '' && total.metric !== '') || !sameUnit(figure, total.figure)) return false;
  const { tokens } = ownLabel(figure);
  const isWhole = period && total.period && samePeriod(period, total.period);
  const inside = !period || !total.period || isWhole || containsPeriod(total.period, period);
  const named = ownScope(part).length > 0 || (!isWhole && tokens.some((token) => token.period));
  return inside && named && isAdditive(tokens) && !restates(tokens);
}

/** Undefined unless each of the claims is a different part of the total. */
export function breakdownOf(total: Claim, parts: readonly Claim[], complete: boolean): Breakdown | undefined {
  if (parts.length < 2 || !parts.every((part) => isPartOf(part, total))) return undefined;
  const names = parts.map((part) => keyOf(ownScope(part)) + (part.period ? `|${part.period.span.start}` : ''));
  if (distinct(names).length < parts.length) return undefined;
  const own = ownLabel(total.figure);
  const selfNamed = total.metric !== '' && subjectOf(own).features.length > 0;
  const words = total.figure.labels.slice(1, selfNamed ? 1 : 3).reduce((all, { tokens }) => all.concat(tokens), own.tokens);
  return { total: total.figure, parts: parts.map(({ figure }) => figure), complete, words };
}
