import { comparePeriods } from '../../../text/periods.js';
import type { Figure } from '../../../text/reading.js';
import { isWithin, METRICS, type Subject, shared, speaksOfChange, subjectOf } from '../../../text/subjects.js';
import { is } from '../../../text/tokens.js';
import type { Target } from './target.js';

/** A figure's labels. Its counting word is one too: 单 counts orders. */
export function subjectsOf({ labels, sentence, to }: Figure): Subject[] {
  const subjects = labels.map(subjectOf);
  const [own] = subjects;
  if (!own || sentence.tokens[to]?.text !== '单' || shared(own.topics, METRICS).length > 0) return subjects;
  return subjects.with(0, {
    ...own,
    topics: new Set([...own.topics, 'topic.orders']),
    features: new Set([...own.features, 'topic.orders']),
  });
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

export function fitOf(figure: Figure, target: Target): Fit {
  const { subject, question, isChange } = target;
  const labels = subjectsOf(figure);
  const own = labels.find(({ features }) => features.size > 0);
  let held = 0;
  for (const feature of subject.features) if (labels.some(({ features }) => features.has(feature))) held++;
  const inPeriod = fitsInTime(figure, target);
  const foreign = [...(own?.features ?? [])].some((feature) => !subject.features.has(feature) && !question.features.has(feature));
  // "Rose to $5" gives a level, and "Change: $5" a change.
  const namesChange =
    speaksOfChange(own?.tokens ?? []) &&
    !own?.tokens.some((token) => is(token, 'destinations') || is(token, 'rises') || is(token, 'falls'));
  const ofKind = isChange === (figure.direction !== undefined || namesChange);
  const plain = own !== undefined && isWithin(own.features, subject.features);
  return {
    covered: held + Number(inPeriod),
    exact: held === subject.features.size && inPeriod && ofKind && plain,
    foreign: foreign || !inPeriod,
  };
}

/** A baseline, or "a year earlier", fits the earlier of the question's periods, and an undated figure the later. */
function fitsInTime({ baseline, period }: Figure, { periods, questionPeriods }: Target): boolean {
  const wantsEarlier = periods.some(
    (named) =>
      named.relative === 'previous' || questionPeriods.some((asked) => !asked.relative && comparePeriods(named, asked) < 0),
  );
  if ((baseline && !period) || period?.relative === 'previous') return wantsEarlier;
  return periods.length === 0 ? !baseline : period !== undefined || !wantsEarlier;
}
