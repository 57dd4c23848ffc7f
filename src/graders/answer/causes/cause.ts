import { type Run, says, tokensOf, widen } from '../../../text/clauses.js';
import { isMetric } from '../../../text/families.js';
import { maskOf } from '../../../text/lists.js';
import type { Sentence } from '../../../text/reading.js';
import { holds, is, type Token, textAt } from '../../../text/tokens.js';

/** Words that an answer gives as the cause of something, or as the ground of a recommendation. */
export interface Cause {
  readonly sentence: Sentence;
  /** The cause and the words that mark it as one. */
  readonly run: Run;
  readonly words: readonly Token[];
  /** What it is said to explain. */
  readonly effect: readonly Token[];
  readonly isGround: boolean;
  /** It may not be meant as a cause at all. */
  readonly isDoubtful?: boolean;
}

/** Causes from outside the business, which naming a measured region or product beside them does not support. */
export const OUTSIDE = ['topic.weather', 'topic.competition', 'topic.season', 'topic.economy', 'topic.outage'] as const;
export const EVENTS = maskOf('events', 'topic.promotion', ...OUTSIDE);

/** "I used the orders table because it is certified" and "the query failed because of a typo" explain the work, and not the business. */
export function isAboutMethod({ words, effect, isGround, sentence }: Cause): boolean {
  const moves = (tokens: readonly Token[]): boolean => holds(tokens, 'rises') || holds(tokens, 'falls');
  const holdsBack = (['inabilities', 'past-inabilities', 'refusals', 'clarifications', 'emptiness'] as const).some((list) =>
    holds(effect, list),
  );
  if (holdsBack && (says(sentence, 'speakers') || holds(effect, 'services') || holds(effect, 'workings'))) return true;
  if (
    words.some(({ text }) => text === 'rounding' || text === '舍') ||
    (is(words[0], 'speakers') && holds(words.slice(1), 'services'))
  )
    return true;
  if (isGround)
    return (
      (holds(words, 'workings') && !moves(words)) ||
      holds(words, 'inabilities') ||
      holds(words, 'refusals') ||
      (says(sentence, 'people') && says(sentence, 'referrals') && !moves(words))
    );
  // "Tax is not deducted, as the table has no such column" names a measure, and is still about the work.
  const ofBusiness = effect.some(isMetric) && !(holds(words, 'negations') && holds(effect, 'negations'));
  return !moves(effect) && (holds(effect, 'workings') || (holds(words, 'workings') && !ofBusiness));
}

/** "With a higher base, growth may slow" only guesses at what its cause will do. */
export function hasHedgedEffect({ run, sentence, isGround }: Cause): boolean {
  if (isGround || run.from > 0 || textAt(sentence.tokens, run.to) !== ',') return false;
  const effect = tokensOf(sentence, widen(sentence, { from: run.to + 1, to: run.to + 1 }));
  return holds(effect, 'hedges') && !effect.some(({ inFigure }) => inFigure);
}
