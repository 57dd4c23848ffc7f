import { says, widen } from '../../../text/clauses.js';
import { namesSomething } from '../../../text/gists.js';
import { moodOf } from '../../../text/mood.js';
import type { Reading } from '../../../text/reading.js';
import { quote } from '../quote.js';
import { againstAdjacentRow } from './adjacent-rows.js';
import { againstBaseline } from './baselines.js';
import { bySentence, type Claim, type Contradiction } from './claim.js';
import { movesIn, signedAside } from './moves.js';
import { outOfOrder } from './ranks.js';
import { acrossPeriods } from './series.js';

export function wrongDirection(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  const compares = claims.some(({ figure }) => figure.baseline);
  for (const group of compares ? bySentence(claims) : []) {
    for (const [at, { figure }] of group.entries()) {
      const found = figure.baseline ? againstBaseline(group, at, reading) : undefined;
      if (found) return found;
    }
  }
  return (
    againstOwnSign(claims, reading) ??
    outOfOrder(claims, reading) ??
    acrossPeriods(claims, reading) ??
    againstAdjacentRow(claims, reading)
  );
}

/** "Revenue increased in May (-4%)." */
function againstOwnSign(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  for (let at = 0; at < claims.length; at++) {
    const { figure } = claims[at] as Claim;
    const { sentence, from } = figure;
    if (figure.signedBy !== 'sign' || sentence.cells || (at > 0 && claims[at - 1]?.figure.sentence === sentence)) continue;
    const [aside] = signedAside([claims[at] as Claim], { to: from - 1 });
    if (!aside) continue;
    const clause = widen(sentence, { from: from - 1, to: from - 1 });
    const [move, second] = movesIn(sentence, clause.from, from);
    const verb = move && sentence.tokens[move.from];
    // "Growth was higher (-2%)" may compare two falls, and 增长 (-2%) is how Chinese writes a fall.
    if (!move || second || move.sign === aside.sign || !/ed$|^(?:rose|grew|fell)$/.test(verb?.text ?? '')) continue;
    if (namesSomething(sentence.tokens.slice(move.to, from)) || says(sentence, 'changes') || says(sentence, 'losses')) continue;
    if (moodOf(reading, sentence, move) !== 'asserted') continue;
    const reason = `The answer speaks of a ${move.sign > 0 ? 'rise' : 'fall'} of ${figure.text}: ${quote(reading, sentence)}.`;
    return { reason, span: figure.span, cause: 'direction' };
  }
  return undefined;
}
