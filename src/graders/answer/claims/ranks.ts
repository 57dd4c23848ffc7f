import { findCue, says } from '../../../text/clauses.js';
import type { Reading } from '../../../text/reading.js';
import { speaksOfChange } from '../../../text/subjects.js';
import { quote } from '../quote.js';
import { type Claim, type Contradiction, compareFigures, sameUnit } from './claim.js';
import { prefersLess } from './moves.js';

/** "West was highest with $300, followed by East with $400." */
export function outOfOrder(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  if (!says(reading, 'successors')) return undefined;
  for (let at = 1; at < claims.length; at++) {
    const { figure: first, metric } = claims[at - 1] as Claim;
    const { figure: second, metric: other } = claims[at] as Claim;
    const { sentence } = first;
    const opens = at === 1 || claims[at - 2]?.figure.sentence !== sentence;
    if (!opens || second.sentence !== sentence || !findCue(sentence, 'successors', first.to, second.from)) continue;
    const crowns = findCue(sentence, 'topic.highest', 0, second.from) ?? findCue(sentence, 'winners', 0, second.from);
    const bySomethingElse =
      speaksOfChange(sentence.tokens) ||
      prefersLess(sentence) ||
      says(sentence, 'topic.lowest') ||
      (first.unit !== 'percent' && says(sentence, 'topic.rate')) ||
      sentence.tokens.slice(0, first.from).some(({ text }) => text === 'by' || text === '按');
    if (!crowns || bySomethingElse || metric !== other || !sameUnit(first, second) || compareFigures(first, second) >= 0)
      continue;
    return {
      reason: `The answer ranks ${first.text} above ${second.text}: ${quote(reading, sentence)}.`,
      span: second.span,
      cause: 'direction',
    };
  }
  return undefined;
}
