import { isWithin } from '../../../text/few.js';
import type { NameIndex } from '../../../text/names.js';
import type { Figure, Label, Reading } from '../../../text/reading.js';
import { metricsOf, type Subject, speaksOfChange } from '../../../text/subjects.js';
import { holds, is, textAt } from '../../../text/tokens.js';
import { wordingOf } from '../../../text/wording.js';
import { movesAnother } from './agreement.js';
import { subjectsOf } from './fit.js';
import type { Key } from './keys.js';
import { isCalledOtherwise, isOtherMeasure } from './other-measures.js';
import { hasOtherKey, hasOtherName } from './other-names.js';
import { inOtherPeriod } from './periods.js';
import { isOtherStatistic } from './statistics.js';
import { periodsOf, type Target } from './target.js';

/** Whether the answer gives a figure to another period, key, measure or statistic than the target. */
export function belongsElsewhere(figure: Figure, target: Target, reading: Reading, keys: NameIndex<Key>): boolean {
  const labels = subjectsOf(figure);
  const wording = wordingOf(figure, { keys, asked: target.words });
  const isAgent = movesAnother(figure, target);
  return (
    inOtherPeriod(figure, target, reading) ||
    (!isAgent && isOtherKind(figure, target)) ||
    isTarget(figure, target) ||
    target.rivals.some((rival) => competes(rival, figure, target) && favoursRival(labels, target.subject, rival.subject)) ||
    (!isAgent && isOtherMeasure(figure, wording, labels, target)) ||
    isCalledOtherwise(figure, wording, labels, target) ||
    isOtherStatistic(figure, wording, target) ||
    hasOtherKey(figure, target, reading, keys) ||
    hasOtherName(figure, labels, target, reading)
  );
}

/** Only a value that a figure could state competes for it. */
function competes(
  { kind, subject }: Target['rivals'][number],
  { unit, value, direction }: Figure,
  { isChange }: Target,
): boolean {
  const isRate = unit === 'percent' || unit === 'points';
  const isMovement = isChange && (isRate || direction !== undefined);
  const fits = kind === 'any' || kind === (isRate || Math.abs(value.approx) < 1 ? 'rate' : 'amount');
  const isCount = subject.specifics.length === 0 && subject.topics.includes('topic.customers') && metricsOf(subject).length === 1;
  return fits && !(isCount && unit === 'money') && (!isMovement || speaksOfChange(subject.tokens));
}

/** A target, a forecast or a benchmark is not the outcome. */
function isTarget({ labels, span, sentence, to }: Figure, { subject, question }: Target): boolean {
  if (textAt(sentence.tokens, to) !== 'plan' && !holds((labels[0] as Label).tokens, 'topic.target')) return false;
  if (subject.topics.includes('topic.target') || (question.topics.includes('topic.target') && metricsOf(subject).length === 0))
    return false;
  // Elsewhere, a plan is as often something that is sold.
  if (textAt(sentence.tokens, to) === 'plan' && !subject.specifics.includes('plan')) return true;
  return (
    labels[0]?.tokens.some((token) => is(token, 'topic.target') && token.start <= span.end + 1 && span.start - token.end < 16) ??
    false
  );
}

/** A change is not a level, and points are not percent. */
function isOtherKind({ unit, direction, signedBy }: Figure, { subject, question, isChange, inPoints }: Target): boolean {
  const isRate = subject.topics.includes('topic.rate');
  if (unit === 'points') {
    const isGrowthRate = subject.tokens.some(
      (token, at) =>
        token.text === 'growth' || ((is(token, 'rises') || is(token, 'falls')) && is(subject.tokens[at + 1], 'topic.rate')),
    );
    return !(
      inPoints ||
      (isChange && !isGrowthRate && (isRate || question.topics.includes('topic.rate') || holds(question.tokens, 'points')))
    );
  }
  if (unit === 'percent' && inPoints) return true;
  if (!direction || signedBy === 'sign' || isChange || subject.topics.includes('topic.new')) return false;
  if (unit === 'percent') return isRate;
  return metricsOf(subject).length > 0 && !(speaksOfChange(question.tokens) && periodsOf(subject).length === 0);
}

/** The nearest label that tells two of the contract's names apart decides between them. */
function favoursRival(labels: readonly Subject[], own: Subject, rival: Subject): boolean {
  const [mine, theirs] = [
    own.features.filter((feature) => !rival.features.includes(feature)),
    rival.features.filter((feature) => !own.features.includes(feature)),
  ];
  for (const { features } of labels) {
    const [forMe, forThem] = [mine, theirs].map((marks) => marks.filter((mark) => features.includes(mark)).length) as [
      number,
      number,
    ];
    // With names such as "revenue" and "West revenue", only the figure's own label can take it from the shorter.
    if (mine.length === 0)
      return (
        theirs.length > 0 &&
        forThem === theirs.length &&
        (isWithin(own.features, features) || !holds(labels[0]?.tokens ?? [], 'totals'))
      );
    if (forMe + forThem > 0)
      return forMe === 0
        ? forThem * 2 >= theirs.length || !labels.some((label) => mine.some((mark) => label.features.includes(mark)))
        : forThem === theirs.length && forMe < mine.length;
  }
  return false;
}
