import { COMPASS, DIMENSIONS, isMetric, kinOf } from '../../../text/families.js';
import { isWithin, sharesAny } from '../../../text/few.js';
import type { Figure } from '../../../text/reading.js';
import { isSpecific, metricsOf, type Subject } from '../../../text/subjects.js';
import { isContent, topicsOf } from '../../../text/terms.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import { isSetAside, opensQualifier, renamedAs } from '../../../text/wording.js';
import type { ListName } from '../../../text/words/index.js';
import type { Target } from './target.js';

/** The measures that a name asks for: its own where it ends in one, and the question's where it is only a key, a period or "total". */
export function measuresOf(subject: Subject, question: Subject): readonly ListName[] {
  const last = subject.tokens.findLast((token) => isContent(token) && !is(token, 'topic.count'));
  if (last && isMetric(last)) return metricsOf(subject);
  const isKey = (token: Token): boolean =>
    token.capital || token.lists.topics.some((topic) => DIMENSIONS.has(topic) || COMPASS.includes(topic));
  return subject.tokens.filter(isContent).every(isKey) ? metricsOf(question) : [];
}

/** Whether the words for a figure name a measure, and neither they nor its other labels name the one that is wanted. */
export function isCalledOtherwise(
  figure: Figure,
  wording: readonly Token[],
  labels: readonly Subject[],
  target: Target,
): boolean {
  const { measures, subject, question } = target;
  const renamed = renamedAs(figure)?.lists.topics;
  if (renamed && measures.includes('topic.revenue') && !sharesAny(renamed, [...subject.topics, ...question.topics])) return true;
  // Mostly one of its labels names the very measure.
  for (let depth = 0; depth < labels.length; depth++) if (sharesAny(measures, (labels[depth] as Subject).topics)) return false;
  return measures.length > 0 && namesOnlyOthers(figure, wording, labels, target);
}

function namesOnlyOthers(figure: Figure, wording: readonly Token[], labels: readonly Subject[], target: Target): boolean {
  const { measures, subject, question } = target;
  const called = headTopics(wording, figure).filter((topic) => kinOf(topic, figure.unit));
  if (called.length === 0) return false;
  // What customers spend is revenue, and what is spent on advertising is not.
  const isOutlay = subject.topics.includes('topic.marketing') && subject.topics.includes('topic.spend');
  const accepted = measures
    .flatMap((topic) => kinOf(topic, figure.unit) ?? [])
    .filter((topic) => !(isOutlay && topic === 'topic.revenue'));
  if (accepted.length === 0 || labels.some(({ topics }) => sharesAny(topics, accepted))) return false;
  // In "40 customers complained", an unknown word may be the measure.
  const unknown = wording.filter((token) => token.start > figure.span.start && isSpecific(token) && token.kind === 'word');
  return (
    figure.unit === 'money' ||
    isWithin(
      unknown.map(({ stem }) => stem),
      [...subject.specifics, ...question.specifics],
    )
  );
}

/** "Refunds were $5" does not state revenue, nor "gross" net. */
export function isOtherMeasure(figure: Figure, labels: readonly Subject[], { subject, families }: Target): boolean {
  for (const { members, units } of families) {
    if (units.includes(figure.unit) && namesOtherMember(figure, labels, subject, members)) return true;
  }
  return false;
}

function namesOtherMember(figure: Figure, labels: readonly Subject[], subject: Subject, family: readonly ListName[]): boolean {
  for (let depth = 0; depth < labels.length; depth++) {
    const { tokens, topics, features } = labels[depth] as Subject;
    if (sharesAny(topics, family)) {
      if (topics.some((topic) => family.includes(topic) && subject.topics.includes(topic))) return false;
      const follows = depth > 0 && (tokens[0]?.start ?? 0) > figure.span.start;
      if (!follows && sharesAny(headTopics(tokens, figure), family)) {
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
function headTopics(tokens: readonly Token[], figure: Figure): readonly ListName[] {
  const qualifier = tokens.findIndex(opensQualifier);
  const head = qualifier < 0 ? tokens : tokens.slice(0, qualifier);
  const verb = head.findIndex((token) => is(token, 'buying') && token.start < figure.span.start);
  const counts = (token: Token, at: number): boolean => at > verb || !is(token, 'topic.customers');
  return topicsOf(head.filter((token, at) => counts(token, at) && !(isMetric(token) && isSetAside(token, tokens, figure))));
}
