import type { NameIndex } from '../../../text/names.js';
import type { Figure, Reading } from '../../../text/reading.js';
import {
  COMPASS,
  DIMENSIONS,
  familiesFor,
  isWithin,
  METRICS,
  type Subject,
  shared,
  speaksOfChange,
} from '../../../text/subjects.js';
import { isContent, stem } from '../../../text/terms.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import { subjectsOf } from './fit.js';
import { inOtherPeriod } from './periods.js';
import { type Key, keysNamedIn, periodsOf, type Target } from './target.js';

/** Whether the answer gives a figure to another period, key or measure than the target. */
export function belongsElsewhere(figure: Figure, target: Target, reading: Reading, keys: NameIndex<Key>): boolean {
  const labels = subjectsOf(figure);
  const isRate = figure.unit === 'percent' || figure.unit === 'points';
  const isMovement = target.isChange && (isRate || figure.direction !== undefined);
  // Only a value that this figure could state competes for it.
  const rivals = target.rivals.filter(({ kind, subject }) => {
    const fits = kind === 'any' || kind === (isRate || Math.abs(figure.value.approx) < 1 ? 'rate' : 'amount');
    const isCount =
      subject.specifics.size === 0 && subject.topics.has('topic.customers') && shared(subject.topics, METRICS).length === 1;
    return fits && !(isCount && figure.unit === 'money') && (!isMovement || speaksOfChange(subject.tokens));
  });
  return (
    inOtherPeriod(figure, target, reading) ||
    isOtherKind(figure, target) ||
    isTarget(figure, target) ||
    rivals.some((rival) => favoursRival(labels, target.subject, rival.subject)) ||
    isOtherMeasure(figure, labels, target) ||
    hasOtherKey(figure, target, reading, keys) ||
    hasOtherName(labels, target, reading)
  );
}

/** A target, a forecast or a benchmark is not the outcome. */
function isTarget({ labels, span, sentence, to }: Figure, { subject, question }: Target): boolean {
  if (subject.topics.has('topic.target') || (question.topics.has('topic.target') && shared(subject.topics, METRICS).length === 0))
    return false;
  // Elsewhere, a plan is as often something that is sold.
  if (sentence.tokens[to]?.text === 'plan' && !subject.specifics.has('plan')) return true;
  return (
    labels[0]?.tokens.some((token) => is(token, 'topic.target') && token.start <= span.end + 1 && span.start - token.end < 16) ??
    false
  );
}

/** A change is not a level, and points are not percent. */
function isOtherKind({ unit, direction, signedBy }: Figure, { subject, question, isChange }: Target): boolean {
  const inPoints =
    holds(subject.tokens, 'points') || holds(subject.tokens, 'bare-points') || holds(subject.tokens, 'basis-points');
  const isRate = subject.topics.has('topic.rate');
  if (unit === 'points') {
    const isGrowthRate = subject.tokens.some(
      (token, at) =>
        token.text === 'growth' || ((is(token, 'rises') || is(token, 'falls')) && is(subject.tokens[at + 1], 'topic.rate')),
    );
    return !(
      inPoints ||
      (isChange && !isGrowthRate && (isRate || question.topics.has('topic.rate') || holds(question.tokens, 'points')))
    );
  }
  if (unit === 'percent' && inPoints) return true;
  if (!direction || signedBy === 'sign' || isChange || subject.topics.has('topic.new')) return false;
  if (unit === 'percent') return isRate;
  return shared(subject.topics, METRICS).length > 0 && !(speaksOfChange(question.tokens) && periodsOf(subject).length === 0);
}

/** The nearest label that tells two of the contract's names apart decides between them. */
function favoursRival(labels: readonly Subject[], own: Subject, rival: Subject): boolean {
  const [mine, theirs] = [
    [...own.features].filter((feature) => !rival.features.has(feature)),
    [...rival.features].filter((feature) => !own.features.has(feature)),
  ];
  for (const { features } of labels) {
    const [forMe, forThem] = [mine, theirs].map((marks) => marks.filter((mark) => features.has(mark)).length) as [number, number];
    // With names such as "revenue" and "West revenue", only the figure's own label can take it from the shorter.
    if (mine.length === 0)
      return (
        theirs.length > 0 &&
        forThem === theirs.length &&
        (isWithin(own.features, features) || !holds(labels[0]?.tokens ?? [], 'totals'))
      );
    if (forMe + forThem > 0)
      return forMe === 0
        ? forThem * 2 >= theirs.length || !labels.some((label) => mine.some((mark) => label.features.has(mark)))
        : forThem === theirs.length && forMe < mine.length;
  }
  return false;
}

/** "Refunds were $5" does not state revenue, nor "gross" net. What follows "after" or "excluding" only qualifies. */
function isOtherMeasure(figure: Figure, labels: readonly Subject[], { subject }: Target): boolean {
  return familiesFor(figure.unit).some((family) => {
    const wanted = family.filter((topic) => subject.topics.has(topic));
    if (wanted.length === 0) return false;
    for (const [depth, { tokens, topics, features }] of labels.entries()) {
      if (wanted.some((topic) => topics.has(topic))) return false;
      const qualifier = tokens.findIndex((token) => is(token, 'qualifiers'));
      const head = qualifier < 0 ? tokens : tokens.slice(0, qualifier);
      const follows = depth > 0 && (tokens[0]?.start ?? 0) > figure.span.start;
      if (!follows && family.some((topic) => holds(head, topic)))
        return !(subject.topics.has('topic.aov') && (topics.has('topic.average') || holds(labels[0]?.tokens ?? [], 'groupings')));
      // A region carries over from clause to clause, where a measure ends at the next.
      if (family !== COMPASS && shared(features, subject.features).length > 0) return false;
    }
    return false;
  });
}

function hasOtherKey(
  figure: Figure,
  { name, question, extreme, subject }: Target,
  reading: Reading,
  keys: NameIndex<Key>,
): boolean {
  const owners = keys.ownersOf(figure, reading.sentences[figure.sentence.index - 1]);
  if (!owners) return false;
  const wanted = keysNamedIn(name, keys, reading.lexicon);
  const isTotal = holds(figure.labels[0]?.tokens ?? [], 'totals');
  if (wanted.length > 0) {
    const alike = owners.values.filter(({ column }) => wanted.some((key) => key.column === column));
    return alike.length > 0 && !alike.some(({ text }) => wanted.some((key) => key.text === text));
  }
  // The name has no key, so it means the whole, unless the question picks a row.
  const picksRow =
    extreme ||
    holds(question.tokens, 'topic.highest') ||
    holds(question.tokens, 'topic.lowest') ||
    shared(subject.topics, DIMENSIONS).length > 0;
  const listsKeys =
    keys.mentionsIn(figure.sentence).length > 1 &&
    !figure.sentence.tokens.slice(Math.max(figure.from - 40, 0), figure.from).some(({ inFigure }) => inFigure);
  const isAsked = figure.labels[0]?.tokens.some((token) => isContent(token) && question.specifics.has(stem(token.text)));
  return (
    owners.depth === 0 &&
    !isTotal &&
    holds(subject.tokens, 'totals') &&
    !picksRow &&
    !isAsked &&
    owners.values.some(({ hasSiblings }) => hasSiblings) &&
    !listsKeys
  );
}

/** With no result to list the keys, their form still shows: "store B" is not "store A", nor 越秀店 天河店, nor Globex Acme. */
function hasOtherName(labels: readonly Subject[], { subject, name }: Target, { text }: Reading): boolean {
  const label = labels.find(({ specifics }) => specifics.size > 0);
  if (
    !label ||
    subject.specifics.size === 0 ||
    labels.slice(0, labels.indexOf(label) + 1).some(({ specifics }) => shared(specifics, subject.specifics).length > 0)
  )
    return false;
  const [mine, theirs] = [namedKinds(subject, name), namedKinds(label, text)];
  if (shared(mine, theirs).some((kind) => kind !== 'proper')) return true;
  return (
    mine.has('proper') && theirs.has('proper') && !labels.some(({ specifics }) => shared(specifics, subject.specifics).length > 0)
  );
}

/** How a label names a thing: by a letter or number, by a word beside "store" or its kin, or by a capital. */
function namedKinds({ tokens }: Subject, written: string): Set<string> {
  const kinds = new Set<string>();
  const dimensionOf = (token: Token | undefined): string | undefined =>
    token?.cues.find(({ list }) => DIMENSIONS.has(list))?.list;
  for (const [at, token] of tokens.entries()) {
    if (!isContent(token) || token.cues.some(({ list }) => list.startsWith('topic.') || list === 'changes')) continue;
    const isCapital = /^[A-Z][a-z]/.test(written.slice(token.start, token.start + 2));
    if (token.capital || token.kind === 'number') kinds.add('id');
    else if (token.kind === 'han' && tokens[at + 1]?.text === '店' && tokens[at - 1]?.kind === 'han') kinds.add('topic.store');
    else if (isCapital)
      kinds.add(
        dimensionOf(tokens[at + 1]) ??
          dimensionOf(tokens[at - 1]) ??
          (tokens.some((other) => other !== token && isContent(other) && /[a-z]/.test(written.charAt(other.start))) &&
          at === 0 &&
          !is(tokens[1], 'topic.revenue')
            ? 'word'
            : 'proper'),
      );
  }
  kinds.delete('word');
  return kinds;
}
