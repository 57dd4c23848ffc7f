import { COMPASS, DIMENSIONS, isMetric, kinOf } from '../../../text/families.js';
import { sharesAny } from '../../../text/few.js';
import type { Figure } from '../../../text/reading.js';
import { metricsOf, type Subject } from '../../../text/subjects.js';
import { isContent, topicsOf } from '../../../text/terms.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import type { Wording } from '../../../text/wording.js';
import type { ListName } from '../../../text/words/index.js';
import type { Target } from './target.js';

const ASIDE_REACH = 8;

/** The measures that a name asks for: its own where it ends in one, and the question's where it is only a key, a period or "total". */
export function measuresOf(subject: Subject, question: Subject): readonly ListName[] {
  const last = subject.tokens.findLast((token) => isContent(token) && !is(token, 'topic.count'));
  if (last && isMetric(last)) return metricsOf(subject);
  const isKey = (token: Token): boolean =>
    token.capital || token.lists.topics.some((topic) => DIMENSIONS.has(topic) || COMPASS.includes(topic));
  return subject.tokens.filter(isContent).every(isKey) ? metricsOf(question) : [];
}

/** Whether a figure plainly goes by the name of a measure that cannot be the one that is wanted. */
export function isCalledOtherwise(
  figure: Figure,
  { measure, noun, topics }: Wording,
  labels: readonly Subject[],
  target: Target,
): boolean {
  const { measures, subject } = target;
  const called = topicsOf(measure).filter((topic) => kinOf(topic, figure.unit));
  // What customers spend is revenue, and what is spent on advertising is not.
  const isOutlay = subject.topics.includes('topic.marketing') && subject.topics.includes('topic.spend');
  const accepted = measures
    .flatMap((topic) => kinOf(topic, figure.unit) ?? [])
    .filter((topic) => !(isOutlay && topic === 'topic.revenue'));
  if (called.length === 0 || accepted.length === 0 || sharesAny(called, subject.topics) || sharesAny(topicsOf(noun), accepted))
    return false;
  // "Complaints were high, at 412 customers" names both.
  return !labels.some(({ tokens }) => tokens.some((token) => !topics.includes(token) && sharesAny(token.lists.topics, accepted)));
}

/** "Refunds were $5" does not state revenue, nor "gross" net. */
export function isOtherMeasure(
  figure: Figure,
  wording: Wording,
  labels: readonly Subject[],
  { subject, families }: Target,
): boolean {
  for (const { members, units } of families) {
    if (units.includes(figure.unit) && namesOtherMember(figure, wording, labels, subject, members)) return true;
  }
  return false;
}

function namesOtherMember(
  figure: Figure,
  wording: Wording,
  labels: readonly Subject[],
  subject: Subject,
  family: readonly ListName[],
): boolean {
  for (let depth = 0; depth < labels.length; depth++) {
    const { tokens, topics, features } = labels[depth] as Subject;
    if (sharesAny(topics, family)) {
      if (topics.some((topic) => family.includes(topic) && subject.topics.includes(topic))) return false;
      const follows = depth > 0 && (tokens[0]?.start ?? 0) > figure.span.start;
      if (!follows && sharesAny(headTopics(tokens, figure, wording), family)) {
        const isPerOrder = topics.includes('topic.average') || holds((labels[0] as Subject).tokens, 'groupings');
        return !(isPerOrder && subject.topics.includes('topic.aov'));
      }
    }
    // A region carries over from clause to clause, where a measure ends at the next.
    if (family !== COMPASS && sharesAny(features, subject.features)) return false;
  }
  return false;
}

/** What follows "after" or "excluding" only qualifies, and in "customers placed 40" they are not what is counted. */
function headTopics(tokens: readonly Token[], figure: Figure, { measure }: Wording): readonly ListName[] {
  const qualifier = tokens.findIndex((token) => is(token, 'qualifiers'));
  const head = qualifier < 0 ? tokens : tokens.slice(0, qualifier);
  const verb = head.findIndex((token) => is(token, 'buying') && token.start < figure.span.start);
  const counts = (token: Token, at: number): boolean => at > verb || !is(token, 'topic.customers');
  return topicsOf(
    head.filter((token, at) => counts(token, at) && (measure.includes(token) || !mayBeSetAside(token, tokens, figure))),
  );
}

/** Near "ignoring", "not deducted" or 前, a measure may be named only to say whether it was counted. */
function mayBeSetAside(word: Token, label: readonly Token[], { sentence }: Figure): boolean {
  // A label has lost its breaks, so its sentence tells more.
  const tokens = sentence.tokens[word.index] === word ? sentence.tokens : label;
  const at = tokens === label ? label.indexOf(word) : word.index;
  const isApart = (token: Token): boolean =>
    token.inFigure || (token.text === ',' && !isMetric(tokens[token.index - 1] ?? token));
  const before = tokens.slice(Math.max(at - ASIDE_REACH, 0), at);
  return (
    isMetric(word) && (holds(before.slice(before.findLastIndex(isApart) + 1), 'setting-aside') || isSetAsideAfter(tokens, at))
  );
}

/** "Refunds included" sets them aside, unlike "refunds included $5". */
function isSetAsideAfter(tokens: readonly Token[], at: number): boolean {
  const cue = tokens.slice(at + 1, at + 3).find((token) => is(token, 'set-aside'));
  return cue !== undefined && (cue.kind === 'han' || !tokens[tokens.indexOf(cue) + 1]?.inFigure);
}
