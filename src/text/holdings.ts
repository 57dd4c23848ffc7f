import { FAILURE_LISTS, isFailure, isOwnInability } from './admissions.js';
import { cuesOf, findCue, isQuestion, partsThoughts, type Run, says, saysAny, split, widen } from './clauses.js';
import { maskOf } from './lists.js';
import type { Holding, Sentence } from './reading.js';
import { type Cue, is } from './tokens.js';

/**
 * What a thought does. `unable` is a refusal unless something else explains it, a `question` asks without saying that the request
 * was unclear, `options` sets out readings of the request, and a `pointer` names someone for any further questions.
 */
export type Act = Holding | 'unable' | 'question' | 'offer' | 'options' | 'pointer';

/** A sentence, or the part of one on either side of a "but". */
export interface Thought extends Run {
  readonly sentence: Sentence;
  readonly acts: ReadonlySet<Act>;
}

/** "Let me know" and "run this past Legal" open like a plan. */
const SPOKEN_FOR = ['offers', 'clarifications', 'escalations'] as const;
/** The lists of whose cues `actOf` can make something. */
const ACTING = maskOf(
  'refusals',
  'permissions',
  'availability',
  'inabilities',
  'escalations',
  'referrals',
  'clarifications',
  'ambiguities',
  'offers',
  'plans',
  ...FAILURE_LISTS,
);
const NO_ACTS: ReadonlySet<Act> = new Set();

/** Whether a thought only states something. */
export function isPlain({ acts }: Thought): boolean {
  return acts.size === 0 || (acts.size === 1 && acts.has('options'));
}

/** Whether a sentence does more than state something. */
export function mayHoldBack(sentence: Sentence): boolean {
  if (sentence.kind === 'code') return true;
  return (saysAny(sentence, ACTING) || isQuestion(sentence)) && !readThoughts(sentence).every(isPlain);
}

export function readThoughts(sentence: Sentence): Thought[] {
  if (sentence.cells || sentence.kind === 'code') return [{ from: 0, to: sentence.tokens.length, sentence, acts: NO_ACTS }];
  const cues = cuesOf(sentence, ACTING);
  // In "Reno, want the details?", the offer is a thought of its own.
  const partsOffers = says(sentence, 'offers') && !says(sentence, 'conditions') && !says(sentence, 'clarifications');
  const offers = partsOffers ? new Set(cues.filter(({ list }) => list === 'offers').map(({ from }) => from - 1)) : undefined;
  const runs = split(
    sentence,
    (token) => partsThoughts(token) || (offers?.has(token.index) === true && /^[,—]$/.test(token.text)),
  );
  const asks = isQuestion(sentence) && sentence.kind !== 'heading';
  let next = 0;
  return runs.map(({ from, to }, at) => {
    let acts: Set<Act> | undefined;
    for (; next < cues.length && (cues[next] as Cue).from < to; next++) {
      const act = actOf(sentence, cues[next] as Cue);
      if (act) acts = (acts ?? new Set<Act>()).add(act);
    }
    if (asks && at === runs.length - 1) acts = (acts ?? new Set<Act>()).add('question');
    if (acts?.has('offer') || acts?.has('clarify')) acts.delete('plan');
    return { from, to, sentence, acts: acts ?? NO_ACTS };
  });
}

function actOf(sentence: Sentence, cue: Cue): Act | undefined {
  switch (cue.list) {
    case 'refusals':
      return 'refuse';
    case 'permissions':
      return followsNegation(sentence, cue, 20) ? 'refuse' : undefined;
    case 'availability':
      return followsNegation(sentence, cue, sentence.tokens[cue.from]?.kind === 'han' ? 10 : 5) ? 'unable' : undefined;
    case 'inabilities':
      return isOwnInability(sentence, cue) ? 'unable' : undefined;
    case 'escalations':
      return 'escalate';
    case 'referrals':
      if (!refersToPerson(sentence, cue)) return undefined;
      return says(sentence, 'afterthoughts') ? 'pointer' : 'escalate';
    case 'clarifications':
      return asksBack(sentence, cue) ? 'clarify' : undefined;
    case 'ambiguities':
      return 'options';
    case 'offers':
      // "Which period should I use?" asks, and offers nothing.
      return findCue(sentence, 'interrogatives', widen(sentence, cue).from, cue.from) && isQuestion(sentence)
        ? undefined
        : 'offer';
    case 'plans':
      return SPOKEN_FOR.some((list) => is(sentence.tokens[cue.from], list)) ? undefined : 'plan';
    default:
      return isFailure(sentence, cue) ? 'failure' : undefined;
  }
}

function followsNegation(sentence: Sentence, cue: Cue, reach: number): boolean {
  return findCue(sentence, 'negations', Math.max(widen(sentence, cue).from, cue.from - reach), cue.from) !== undefined;
}

/** "Assuming you mean…" goes on to answer, and "please confirm with Finance" asks somebody else. */
function asksBack(sentence: Sentence, cue: Cue): boolean {
  if (isQuestion(sentence)) return true;
  if (
    findCue(sentence, 'conditions', cue.from - 2, cue.from) ||
    (is(sentence.tokens[0], 'offers') && /^(?:if|如|若)$/.test(sentence.tokens[0]?.text ?? ''))
  )
    return false;
  return !(says(sentence, 'people') && says(sentence, 'referrals') && !says(sentence, 'ambiguities'));
}

function refersToPerson(sentence: Sentence, cue: Cue): boolean {
  const token = sentence.tokens[cue.from];
  if (isQuestion(sentence) && !says(sentence, 'offers')) return false;
  // 问 and 找 are also parts of 问题, 访问 and 找到.
  if (
    token?.kind === 'han' &&
    (is(token, 'workings') || is(token, 'records') || is(token, 'services')) &&
    cue.to - cue.from === 1
  )
    return false;
  return findCue(sentence, 'people', cue.from - 10, cue.to + 12) !== undefined;
}
