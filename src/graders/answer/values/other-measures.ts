import { COMPASS, DIMENSIONS, familiesFor, isMetric } from '../../../text/families.js';
import { isWithin, sharesAny } from '../../../text/few.js';
import type { Figure } from '../../../text/reading.js';
import { isSpecific, metricsOf, type Subject } from '../../../text/subjects.js';
import { isContent, topicsOf } from '../../../text/terms.js';
import { holds, is, type Token } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import type { Target } from './target.js';

/** Measures, each with those that can be another word for it. */
function withKin(measures: Readonly<Record<string, string>>): ReadonlyMap<ListName, readonly ListName[]> {
  const topic = (name: string): ListName => `topic.${name}` as ListName;
  return new Map(Object.entries(measures).map(([name, kin]) => [topic(name), `${name} ${kin}`.trim().split(' ').map(topic)]));
}

const MONEY = withKin({
  revenue: 'spend',
  spend: 'cost revenue',
  cost: 'spend pay price',
  price: 'cost aov revenue spend',
  pay: 'cost spend profit revenue',
  discount: 'cost',
  refunds: '',
  profit: '',
  tax: '',
});
const COUNTED = withKin({
  orders: 'units revenue',
  units: 'orders revenue stock',
  customers: 'signups traffic staff',
  signups: 'customers',
  traffic: 'customers',
  staff: 'customers',
  cancellations: 'churn refunds',
  complaints: '',
  projects: '',
});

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
  if ((figure.unit !== 'money' && figure.unit !== 'plain') || sharesAny(measures, (labels[0] as Subject).topics)) return false;
  const kinOf = (topic: ListName): readonly ListName[] | undefined =>
    MONEY.get(topic) ?? (figure.unit === 'plain' ? COUNTED.get(topic) : undefined);
  const qualifier = wording.findIndex((token) => is(token, 'qualifiers'));
  const called = topicsOf(qualifier < 0 ? wording : wording.slice(0, qualifier)).filter(kinOf);
  if (called.length === 0) return false;
  // What customers spend is revenue, and what is spent on advertising is not.
  const isOutlay = subject.topics.includes('topic.marketing') && subject.topics.includes('topic.spend');
  const accepted = measures.flatMap((topic) => kinOf(topic) ?? []).filter((topic) => !(isOutlay && topic === 'topic.revenue'));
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

/** "Refunds were $5" does not state revenue, nor "gross" net. What follows "after" or "excluding" only qualifies. */
export function isOtherMeasure(figure: Figure, labels: readonly Subject[], { subject }: Target): boolean {
  return familiesFor(figure.unit).some((family) => {
    if (!sharesAny(subject.topics, family)) return false;
    const wanted = family.filter((topic) => subject.topics.includes(topic));
    for (const [depth, { tokens, topics, features }] of labels.entries()) {
      if (wanted.some((topic) => topics.includes(topic))) return false;
      const qualifier = tokens.findIndex((token) => is(token, 'qualifiers'));
      const head = qualifier < 0 ? tokens : tokens.slice(0, qualifier);
      const follows = depth > 0 && (tokens[0]?.start ?? 0) > figure.span.start;
      if (!follows && family.some((topic) => holds(head, topic)))
        return !(
          subject.topics.includes('topic.aov') &&
          (topics.includes('topic.average') || holds(labels[0]?.tokens ?? [], 'groupings'))
        );
      // A region carries over from clause to clause, where a measure ends at the next.
      if (family !== COMPASS && sharesAny(features, subject.features)) return false;
    }
    return false;
  });
}
