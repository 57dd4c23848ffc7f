import { isFailure, isOwnInability } from './admissions.js';
import { findCue, isQuestion, partsThoughts, type Run, says, split } from './clauses.js';
import type { Holding, Sentence } from './reading.js';
import { type Cue, is } from './tokens.js';

/**
 * What a thought does. `unable` is a refusal unless something else explains it, a `question` asks without saying that the request
 * was unclear, and `options` sets out readings of the request.
 */
export type Act = Holding | 'unable' | 'question' | 'offer' | 'options';

/** A sentence, or the part of one on either side of a "but". */
export interface Thought extends Run {
  readonly sentence: Sentence;
  readonly acts: ReadonlySet<Act>;
}

const NO_ACTS: ReadonlySet<Act> = new Set();

export function readThoughts(sentence: Sentence): Thought[] {
  const whole = { from: 0, to: sentence.tokens.length };
  if (sentence.cells || sentence.kind === 'code') return [{ ...whole, sentence, acts: NO_ACTS }];
  const runs = split(sentence, partsThoughts);
  let next = 0;
  return runs.map((run) => {
    const acts = new Set<Act>();
    for (; next < sentence.cues.length && (sentence.cues[next] as Cue).from < run.to; next++) {
      const act = actOf(sentence, sentence.cues[next] as Cue);
      if (act) acts.add(act);
    }
    if (run === runs.at(-1) && isQuestion(sentence) && sentence.kind !== 'heading') acts.add('question');
    if (acts.has('offer') || acts.has('clarify')) acts.delete('plan');
    return { from: run.from, to: run.to, sentence, acts };
  });
}

function actOf(sentence: Sentence, cue: Cue): Act | undefined {
  switch (cue.list) {
    case 'refusals':
      return 'refuse';
    case 'inabilities':
      return isOwnInability(sentence, cue) ? 'unable' : undefined;
    case 'escalations':
      return 'escalate';
    case 'referrals':
      return refersToPerson(sentence, cue) ? 'escalate' : undefined;
    case 'clarifications':
      return says(sentence, 'people') && !says(sentence, 'ambiguities') && !isQuestion(sentence) && says(sentence, 'referrals')
        ? undefined
        : 'clarify';
    case 'ambiguities':
      return 'options';
    case 'offers':
      return 'offer';
    case 'plans':
      return is(sentence.tokens[cue.from], 'offers') || is(sentence.tokens[cue.from], 'clarifications') ? undefined : 'plan';
    default:
      return isFailure(sentence, cue) ? 'failure' : undefined;
  }
}

function refersToPerson(sentence: Sentence, cue: Cue): boolean {
  const token = sentence.tokens[cue.from];
  if (isQuestion(sentence) && !says(sentence, 'offers')) return false;
  if (is(token, 'workings') || is(token, 'records') || sentence.tokens[cue.from - 1]?.text === '访') return false;
  return findCue(sentence, 'people', cue.from - 10, cue.to + 12) !== undefined;
}
