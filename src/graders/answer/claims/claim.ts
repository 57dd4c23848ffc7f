import type { Span } from '../../../core/verdict.js';
import { isMetric } from '../../../text/families.js';
import { distinct, NOTHING } from '../../../text/few.js';
import { MOVES } from '../../../text/figures/signs.js';
import { type Gist, gistOf } from '../../../text/gists.js';
import { labelOf } from '../../../text/label-pieces.js';
import { maskOf } from '../../../text/lists.js';
import type { NamedPeriod } from '../../../text/periods.js';
import type { Figure, Label, Reading } from '../../../text/reading.js';
import { slackOf } from '../../../text/rounding.js';
import { holds, holdsAny, is, type Token, textAt, tokenAt } from '../../../text/tokens.js';

export interface Contradiction {
  readonly reason: string;
  readonly span: Span;
  readonly cause: 'two-values' | 'direction' | 'total';
}

/** A figure, with what it is about in a form that can be compared. */
export interface Claim {
  readonly figure: Figure;
  /** That of the nearest label that has one. */
  readonly metric: string;
  /** The bits of all its labels' scopes: claims with the same scope have the same. */
  readonly bits: number;
  /** Kept here by `scopeOf`. */
  scope: readonly string[] | undefined;
  readonly period?: NamedPeriod;
  readonly isTotal: boolean;
}

/** Far past their whole, figures that are not plainly given as its parts more likely cut it in several ways. */
export const LARGEST_SLIP = 1.3;

const RESTATING = maskOf('qualifiers', 'topic.gross', 'topic.net');
const REMARKING = new Set('is was are were looks seems remains make makes mark marks'.split(' '));

/** The figures that state one definite value. */
export function readClaims({ figures }: Reading): Claim[] {
  const claims: Claim[] = [];
  for (const figure of figures) {
    const { range, casual, hedge } = figure;
    if (!range && !casual && hedge !== 'over' && hedge !== 'under') claims.push(claimOf(figure));
  }
  return claims;
}

/** Whether some words make a figure another version of a measure: net, gross, or without something. */
export function restates(tokens: readonly Token[]): boolean {
  return holdsAny(tokens, RESTATING);
}

export function ownLabel({ labels }: Figure): Label {
  return labels[0] as Label;
}

function claimOf(figure: Figure): Claim {
  let metric = '';
  let bits = 0;
  for (let depth = 0; depth < figure.labels.length; depth++) {
    const gist = gistAt(figure, depth);
    metric ||= gist?.metric ?? '';
    bits |= gist?.bits ?? 0;
  }
  return { figure, metric, bits, scope: undefined, period: figure.period, isTotal: holds(ownLabel(figure).tokens, 'totals') };
}

/** The words that narrow a claim, from all its labels. */
export function scopeOf(claim: Claim): readonly string[] {
  const { figure } = claim;
  claim.scope ??= distinct(
    figure.labels.reduce<string[]>((words, _, depth) => words.concat(gistAt(figure, depth)?.scope ?? NOTHING), []),
  );
  return claim.scope;
}

/** What one of a figure's labels says of it, if anything. */
function gistAt(figure: Figure, depth: number): Gist | undefined {
  let label = figure.labels[depth] as Label;
  if (label.tokens.length === 0) return undefined;
  if (depth === 0) label = withoutRemark(label, figure);
  const { comments } = gistOf(label);
  if (comments) label = withoutCircumstances(label, figure, depth);
  if (depth === 0) return gistOf(label);
  const { tokens } = label;
  // Words after the figure's clause are mostly remarks, unless they qualify it.
  if ((tokenAt(tokens, 0)?.start ?? 0) > figure.span.start && !restates(tokens)) return undefined;
  // In "Sales rose year over year: $4 in May", the level is no yearly change.
  return gistOf(comments && !figure.direction && holdsAny(tokens, MOVES) ? labelOf(withoutChanges(tokens)) : label);
}

export function withoutChanges(tokens: readonly Token[]): Token[] {
  return tokens.filter((token) => !is(token, 'changes'));
}

/** "Despite a slow start, …" and "… thanks to strong demand" say why a figure is what it is, and not what it measures. */
function withoutCircumstances(label: Label, { span }: Figure, depth: number): Label {
  const { tokens } = label;
  const at = tokens.findIndex((token) => is(token, 'circumstances'));
  const standsApart = at >= 0 && (depth > 0 ? at === 0 : (tokens[at] as Token).start >= span.end);
  return standsApart ? labelOf(tokens.slice(0, at)) : label;
}

/** In "the rate of 4% is healthy", what follows the verb is a remark on a thing already named. */
function withoutRemark(label: Label, { span }: Figure): Label {
  const { tokens } = label;
  let verb = 0;
  while (verb < tokens.length && !((tokens[verb] as Token).start >= span.end && REMARKING.has(textAt(tokens, verb)))) verb++;
  if (verb === tokens.length) return label;
  const isNamed = tokens.some(
    (token, at) => token.start < span.start && (isMetric(token) || (at < verb && token.text === 'the')),
  );
  return isNamed ? labelOf(tokens.slice(0, verb)) : label;
}

/** The sign of `a − b`, or 0 where rounding could explain the gap. */
export function compareFigures(a: Figure, b: Figure): number {
  const gap = a.value.approx - b.value.approx;
  return gap === 0 || Math.abs(gap) <= slackOf(a) + slackOf(b) ? 0 : Math.sign(gap);
}

/** Figures that can be held against each other: a bare number may be money whose sign was left off. */
export function sameUnit(a: Figure, b: Figure): boolean {
  if (a.currency && b.currency) return a.currency === b.currency;
  const first = countedThing(a);
  const second = countedThing(b);
  return a.unit === b.unit ? first === second || !first || !second : isAmount(a) && isAmount(b) && !first && !second;
}

export function isAmount({ unit }: Figure): boolean {
  return unit === 'plain' || unit === 'money';
}

/** The counting word or unit after a bare number: 单, 人, "hours". */
export function countedThing({ sentence, to, unit }: Figure): string {
  const next = tokenAt(sentence.tokens, to);
  return unit === 'plain' && is(next, 'measures') ? (next?.text ?? '').replace(/s$/, '') : '';
}

export function groupBy<T>(items: readonly T[], key: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const name = key(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return Array.from(groups.values());
}

/** The claims of each sentence that has any. */
export function bySentence(claims: readonly Claim[]): Claim[][] {
  const groups: Claim[][] = [];
  for (let from = 0, to = 1; to <= claims.length; to++) {
    if (to < claims.length && (claims[to] as Claim).figure.sentence === (claims[from] as Claim).figure.sentence) continue;
    groups.push(claims.slice(from, to));
    from = to;
  }
  return groups;
}
