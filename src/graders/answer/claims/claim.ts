import type { Span } from '../../../core/verdict.js';
import { directionOf } from '../../../text/figures/signs.js';
import type { NamedPeriod } from '../../../text/periods.js';
import type { Figure, Label, Reading } from '../../../text/reading.js';
import { slackOf } from '../../../text/rounding.js';
import { DIMENSIONS, isMetric, METRICS, subjectOf } from '../../../text/subjects.js';
import { termsOf } from '../../../text/terms.js';
import { holds, is, type Token } from '../../../text/tokens.js';

export interface Contradiction {
  readonly reason: string;
  readonly span: Span;
  readonly cause: 'two-values' | 'direction' | 'total';
}

/** A figure, with what it is about in a form that can be compared. */
export interface Claim {
  readonly figure: Figure;
  /** The words for what is measured, from the nearest label that has any. Synonyms stay apart: sales may not be revenue. */
  readonly metric: string;
  /** Every other word that narrows it: keys, and words such as "net" or "average". */
  readonly scope: ReadonlySet<string>;
  readonly period?: NamedPeriod;
  readonly isTotal: boolean;
}

/** Far past their whole, figures that are not plainly given as its parts more likely cut it in several ways. */
export const LARGEST_SLIP = 1.3;

/** The figures that state one definite value. */
export function readClaims(reading: Reading): Claim[] {
  return reading.figures
    .filter(({ range, casual, hedge }) => !range && !casual && hedge !== 'over' && hedge !== 'under')
    .map(claimOf);
}

function claimOf(figure: Figure): Claim {
  const scope = new Set<string>();
  let metric = '';
  for (let depth = 0; depth < figure.labels.length; depth++) {
    const whole = figure.labels[depth] as Label;
    const label = withoutCircumstances(depth === 0 ? withoutRemark(whole, figure) : whole, figure, depth);
    const start = label.tokens[0]?.start ?? 0;
    // Words after the figure's clause are mostly remarks, unless they qualify it.
    if (
      depth > 0 &&
      start > figure.span.start &&
      !holds(label.tokens, 'qualifiers') &&
      !holds(label.tokens, 'topic.gross') &&
      !holds(label.tokens, 'topic.net')
    )
      continue;
    metric ||= metricOf(label);
    // In "Sales rose year over year: $4 in May", the level is no yearly change.
    const tellsMove = depth > 0 && !figure.direction && holds(label.tokens, 'changes') && label.tokens.some(directionOf);
    for (const word of scopeOf(tellsMove ? { tokens: label.tokens.filter((token) => !is(token, 'changes')) } : label))
      scope.add(word);
  }
  return { figure, metric, scope, period: figure.period, isTotal: holds(figure.labels[0]?.tokens ?? [], 'totals') };
}

/** "Despite a slow start, …" and "… thanks to strong demand" say why a figure is what it is, and not what it measures. */
function withoutCircumstances(label: Label, { span }: Figure, depth: number): Label {
  const { tokens } = label;
  const at = tokens.findIndex((token) => is(token, 'circumstances'));
  const standsApart = at >= 0 && (depth > 0 ? at === 0 : (tokens[at] as Token).start >= span.end);
  return standsApart ? { tokens: tokens.slice(0, at) } : label;
}

/** In "the rate of 4% is healthy", what follows the verb is a remark on a thing already named. */
function withoutRemark(label: Label, { span }: Figure): Label {
  const verb = label.tokens.findIndex(
    ({ start, text }) => start >= span.end && /^(?:is|was|are|were|looks|seems|remains|makes?|marks?)$/.test(text),
  );
  if (verb < 0) return label;
  const before = { tokens: label.tokens.filter(({ start }) => start < span.start) };
  const isNamed =
    metricOf(before) !== '' || label.tokens.some(({ text, start }, at) => at < verb && start < span.start && text === 'the');
  return isNamed ? { tokens: label.tokens.slice(0, verb) } : label;
}

export function metricOf(label: Label): string {
  // The spellings of average order value are one measure, unlike sales and revenue.
  if (holds(label.tokens, 'topic.aov')) return 'aov';
  return label.tokens.some(isMetric) ? keyOf(termsOf(label.tokens, isMetric)) : '';
}

export function scopeOf(label: Label): string[] {
  const { specifics, topics, tokens } = subjectOf(label);
  // "Store" only says what kind of key stands beside it, unless it is the whole label, as a channel's name can be.
  const isBare = topics.size === 1 && specifics.size === 0 && !tokens.some((token) => is(token, 'groupings'));
  const scope: string[] = [];
  for (const word of specifics) scope.push(word);
  for (const topic of topics)
    if (!METRICS.has(topic) && !(topic === 'topic.average' && topics.has('topic.aov')) && (isBare || !DIMENSIONS.has(topic)))
      scope.push(topic);
  for (const token of tokens) if (is(token, 'qualifiers') || is(token, 'changes')) scope.push(token.text);
  return scope;
}

export function keyOf(words: Iterable<string>): string {
  // Labels have few words, for which inserting in place beats a sort.
  const sorted: string[] = [];
  for (const word of words) {
    let at = sorted.length;
    for (; at > 0 && (sorted[at - 1] as string) > word; at--) sorted[at] = sorted[at - 1] as string;
    sorted[at] = word;
  }
  return sorted.length === 1 ? (sorted[0] as string) : sorted.join(' ');
}

/** The sign of `a − b`, or 0 where rounding could explain the gap. */
export function compareFigures(a: Figure, b: Figure): number {
  const gap = a.value.approx - b.value.approx;
  return gap === 0 || Math.abs(gap) <= slackOf(a) + slackOf(b) ? 0 : Math.sign(gap);
}

/** Figures that can be held against each other: a bare number may be money whose sign was left off. */
export function sameUnit(a: Figure, b: Figure): boolean {
  const isAmount = ({ unit }: Figure): boolean => unit === 'plain' || unit === 'money';
  if (a.currency && b.currency) return a.currency === b.currency;
  return a.unit === b.unit
    ? countedThing(a) === countedThing(b) || !countedThing(a) || !countedThing(b)
    : isAmount(a) && isAmount(b) && !countedThing(a) && !countedThing(b);
}

/** The counting word or unit after a bare number: 单, 人, "hours". */
export function countedThing({ sentence, to, unit }: Figure): string {
  const next = sentence.tokens[to];
  return unit === 'plain' && is(next, 'measures') ? (next?.text ?? '').replace(/s$/, '') : '';
}

export function groupBy<T>(items: Iterable<T>, key: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const name = key(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return [...groups.values()];
}
