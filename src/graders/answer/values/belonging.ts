import type { NameIndex } from '../../../text/names.js';
import { type NamedPeriod, samePeriod } from '../../../text/periods.js';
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
  subjectOf,
} from '../../../text/subjects.js';
import { isContent, stem } from '../../../text/terms.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import { type Key, keysNamedIn, periodsOf, type Target } from './target.js';

/** Whether the answer gives a figure to another period, key or measure than the target. */
export function belongsElsewhere(figure: Figure, target: Target, reading: Reading, keys: NameIndex<Key>): boolean {
  const labels = subjectsOf(figure);
  const isMovement = target.isChange && (figure.direction !== undefined || figure.unit === 'percent' || figure.unit === 'points');
  const rivals = isMovement ? target.rivals.filter(({ tokens }) => speaksOfChange(tokens)) : target.rivals;
  return (
    inOtherPeriod(figure, target, reading) ||
    isOtherKind(figure, target) ||
    isTarget(figure, target) ||
    rivals.some((rival) => favoursRival(labels, target.subject, rival)) ||
    isOtherMeasure(figure, labels, target) ||
    hasOtherKey(figure, target, reading, keys) ||
    hasOtherName(labels, target, reading)
  );
}

/** A figure's labels. Its counting word is one too: 单 counts orders. */
function subjectsOf({ labels, sentence, to }: Figure): Subject[] {
  const subjects = labels.map(subjectOf);
  const [own] = subjects;
  if (!own || sentence.tokens[to]?.text !== '单' || shared(own.topics, METRICS).length > 0) return subjects;
  return subjects.with(0, {
    ...own,
    topics: new Set([...own.topics, 'topic.orders']),
    features: new Set([...own.features, 'topic.orders']),
  });
}

/** A target, a forecast or a benchmark is not the outcome. */
function isTarget({ labels, span }: Figure, { subject, question }: Target): boolean {
  if (subject.topics.has('topic.target') || (question.topics.has('topic.target') && shared(subject.topics, METRICS).length === 0))
    return false;
  return (
    labels[0]?.tokens.some((token) => is(token, 'topic.target') && token.start <= span.end + 1 && span.start - token.end < 16) ??
    false
  );
}

function inOtherPeriod(
  { period, direction, labels }: Figure,
  { periods, questionPeriods, subject, question, isChange }: Target,
  reading: Reading,
): boolean {
  if (!period) return false;
  // After "Q1 2026", a bare "in 2025" means that year's Q1.
  const echoes = (named: NamedPeriod): boolean =>
    named.year === period.year &&
    reading.periods.slice(0, 20).some(({ days, span }) => span.start < period.span.start && days?.join() === named.days?.join());
  if (
    !period.days &&
    period.year !== undefined &&
    periods.some(echoes) &&
    !labels.some(({ tokens }) => holds(tokens, 'totals') || tokens.some(({ text }) => /^(?:full|annual|全)$/.test(text)))
  )
    return false;
  // A change spans two periods, and the one that it inherits from its sentence may be either.
  const isOwn = labels[0]?.tokens.some((token) => token.period?.span === period.span);
  if (
    (direction || isChange) &&
    !isOwn &&
    labels.some(({ tokens }) =>
      tokens.some((token) => token.period && periods.some((named) => samePeriod(named, token.period as NamedPeriod))),
    )
  )
    return false;
  if (periods.length > 0)
    return !periods.some((named) => samePeriod(named, period) || endsOn(named, period) || (isChange && contains(named, period)));
  // A name with no period takes the question's, if the question has just one and the name asks nothing more.
  const [asked] = questionPeriods;
  if (!asked || questionPeriods.length > 1 || isChange || !isWithin(subject.features, question.features)) return false;
  return !samePeriod(asked, period) && !contains(asked, period) && !contains(period, asked);
}

/** "As of September 30" dates the close of September, or of the quarter. */
function endsOn(named: NamedPeriod, { days, year }: NamedPeriod): boolean {
  const last = named.days?.[1] ?? 1231;
  return (
    days !== undefined &&
    days[0] === days[1] &&
    last - days[0] <= 3 &&
    last >= days[0] &&
    last % 100 === 31 &&
    named.days?.[0] !== last &&
    (year ?? named.year) === (named.year ?? year)
  );
}

export function contains(outer: NamedPeriod, inner: NamedPeriod): boolean {
  const [[first, last], [from, to]] = [outer.days ?? [101, 1231], inner.days ?? [101, 1231]];
  return (outer.year ?? inner.year) === (inner.year ?? outer.year) && first <= from && to <= last;
}

/** A change is not a level, and points are not percent. */
function isOtherKind({ unit, direction, signedBy }: Figure, { subject, question, isChange }: Target): boolean {
  const inPoints =
    holds(subject.tokens, 'points') || holds(subject.tokens, 'bare-points') || holds(subject.tokens, 'basis-points');
  const isRate = subject.topics.has('topic.rate');
  if (unit === 'points') {
    const isGrowthRate = subject.tokens.some(
      (token, at) => (is(token, 'rises') || is(token, 'falls')) && is(subject.tokens[at + 1], 'topic.rate'),
    );
    return !(
      inPoints ||
      (isChange && !isGrowthRate && (isRate || question.topics.has('topic.rate') || holds(question.tokens, 'points')))
    );
  }
  if (unit === 'percent' && inPoints) return true;
  if (!direction || signedBy === 'sign' || isChange || subject.topics.has('topic.new') || subject.topics.has('topic.net'))
    return false;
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
        return !(topics.has('topic.average') && subject.topics.has('topic.aov'));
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
  const isAsked = figure.labels[0]?.tokens.some((token) => isContent(token) && question.specifics.has(stem(token.text)));
  return (
    owners.depth === 0 &&
    !isTotal &&
    holds(subject.tokens, 'totals') &&
    !picksRow &&
    !isAsked &&
    owners.values.some(({ row }) => row > 0)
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

/** How well a figure's labels fit the target. */
export interface Fit {
  /** How many of the name's features they hold, and its period. */
  readonly covered: number;
  /** They hold all of the name, and its own label nothing else. */
  readonly exact: boolean;
  /** Its own label speaks of something that the name does not. */
  readonly foreign: boolean;
}

export function fitOf(figure: Figure, { subject, periods, question, isChange }: Target): Fit {
  const labels = subjectsOf(figure);
  const own = labels.find(({ features }) => features.size > 0);
  // An item of a list inherits the lead's words, but not the names of the items before it.
  const held = [...subject.features].filter((feature) => labels.some(({ features }) => features.has(feature))).length;
  const wantsEarlier =
    periods.some(({ relative }) => relative === 'previous') ||
    periods.some((named) =>
      periodsOf(question).some(
        (asked) =>
          (asked.year ?? 0) > (named.year ?? 9999) ||
          (asked.year === named.year && (asked.days?.[0] ?? 0) > (named.days?.[0] ?? 9999)),
      ),
    );
  const isEarlier = (figure.baseline && !figure.period) || figure.period?.relative === 'previous';
  const inPeriod = isEarlier
    ? wantsEarlier
    : periods.length === 0
      ? !figure.baseline
      : figure.period !== undefined || !wantsEarlier;
  const foreign =
    own !== undefined && [...own.features].some((feature) => !subject.features.has(feature) && !question.features.has(feature));
  const ofKind =
    isChange ===
    (figure.direction !== undefined ||
      (speaksOfChange(own?.tokens ?? []) &&
        !own?.tokens.some((token) => is(token, 'destinations') || is(token, 'rises') || is(token, 'falls'))));
  const plain = own !== undefined && isWithin(own.features, subject.features);
  return {
    covered: held + Number(inPeriod),
    exact: held === subject.features.size && inPeriod && ofKind && plain,
    foreign: foreign || !inPeriod,
  };
}
