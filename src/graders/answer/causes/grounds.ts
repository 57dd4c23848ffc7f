import { findCue, tokensOf, widen } from '../../../text/clauses.js';
import type { Sentence } from '../../../text/reading.js';
import { type Cue, holds, is, type Token } from '../../../text/tokens.js';
import type { Cause } from './cause.js';

/** "As" and "since" give a reason only before a clause, and not in "as a test" or "since June". */
export function opensGround(tokens: readonly Token[], cue: Cue): boolean {
  if (!/^(?:as|since)$/.test(tokens[cue.from]?.text ?? '')) return true;
  const opensClause = cue.from === 0 || tokens[cue.from - 1]?.text === ',' || tokens[cue.from]?.text === 'since';
  return opensClause && !tokens[cue.to]?.period && !/^(?:a|an|of|soon|well|such|needed|part)$/.test(tokens[cue.to]?.text ?? '');
}

/** "Checkout is slow, so I recommend…" and 竞品在降价，建议跟进. */
export function groundBefore(sentence: Sentence, cue: Cue, previous: Sentence | undefined): Cause | undefined {
  const { tokens } = sentence;
  const clause = widen(sentence, cue);
  const link = tokens.slice(Math.max(clause.from - 2, 0), cue.from);
  const follows =
    holds(link, 'inferences') ||
    (tokens[cue.from]?.kind === 'han' && tokens[clause.from - 1]?.text === ',') ||
    tokens[clause.from - 1]?.text === ';';
  let end = clause.from;
  while (
    end > 0 &&
    end > clause.from - 6 &&
    (tokens[end - 1]?.kind === 'mark' || is(tokens[end - 1], 'inferences')) &&
    !tokens[end - 1]?.inFigure
  )
    end--;
  if (is(tokens[0], 'inferences') && end === 0 && previous?.kind === 'prose') {
    const run = { from: 0, to: Math.min(previous.tokens.length, 80) };
    return { sentence: previous, run, words: tokensOf(previous, run), effect: [], isGround: true };
  }
  if (!follows || end === 0) return undefined;
  const run = {
    from: widen(sentence, { from: end - 1, to: end }, (token) => token.text === ';' || token.text === ':').from,
    to: end,
  };
  if (
    findCue(sentence, 'conditions', run.from, run.to) ||
    findCue(sentence, 'offers', run.from, run.to) ||
    /^(?:为|to)$/.test(tokens[run.from]?.text ?? '')
  )
    return undefined;
  return { sentence, run, words: tokensOf(sentence, run), effect: [], isGround: true };
}
