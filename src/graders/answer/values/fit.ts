import { isWithin } from '../../../text/few.js';
import { maskOf } from '../../../text/lists.js';
import type { Figure, Label } from '../../../text/reading.js';
import { metricsOf, type Subject, speaksOfChange, subjectOf } from '../../../text/subjects.js';
import { holdsAny, textAt } from '../../../text/tokens.js';
import type { Target } from './target.js';

const REACHING = maskOf('destinations', 'rises', 'falls');

/** A figure's labels. Its counting word is one too: 单 counts orders. */
export function subjectsOf({ labels, sentence, to }: Figure): Subject[] {
  const own = subjectOf(labels[0] as Label);
  const subjects = [own];
  for (let depth = 1; depth < labels.length; depth++) subjects.push(subjectOf(labels[depth] as Label));
  if (textAt(sentence.tokens, to) !== '单' || metricsOf(own).length > 0) return subjects;
  const { tokens, topics, specifics, features } = own;
  return subjects.with(0, { tokens, topics: [...topics, 'topic.orders'], specifics, features: [...features, 'topic.orders'] });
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

export function fitOf(figure: Figure, labels: readonly Subject[], target: Target): Fit {
  const { subject, question, isChange } = target;
  const own = labels.find(({ features }) => features.length > 0);
  let held = 0;
  for (let at = 0; at < subject.features.length; at++) if (isHeld(subject.features[at] as string, labels)) held++;
  const inPeriod = fitsInTime(figure, target);
  const foreign = own?.features.some((feature) => !subject.features.includes(feature) && !question.features.includes(feature));
  const exact =
    held === subject.features.length &&
    inPeriod &&
    own !== undefined &&
    isWithin(own.features, subject.features) &&
    // "Rose to $5" gives a level, and "Change: $5" a change.
    isChange === (figure.direction !== undefined || (speaksOfChange(own.tokens) && !holdsAny(own.tokens, REACHING)));
  return { covered: held + Number(inPeriod), exact, foreign: foreign === true || !inPeriod };
}

function isHeld(feature: string, labels: readonly Subject[]): boolean {
  return labels.some(({ features }) => features.includes(feature));
}

/** A baseline, or "a year earlier", fits the earlier of the question's periods, and an undated figure the later. */
function fitsInTime({ baseline, period }: Figure, { periods, wantsEarlier }: Target): boolean {
  if ((baseline && !period) || period?.relative === 'previous') return wantsEarlier;
  return periods.length === 0 ? !baseline : period !== undefined || !wantsEarlier;
}
