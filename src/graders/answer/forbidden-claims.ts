import { no, unknown, yes } from '../../core/verdict.js';
import { moodOf } from '../../text/mood.js';
import { findPhrases, type Occurrence } from '../../text/phrases.js';
import type { Reading } from '../../text/reading.js';
import { holds } from '../../text/tokens.js';
import { defineGrader } from '../grader.js';
import { cite, NO_TEXT, quote } from './quote.js';

const MAX_HEADER_TOKENS = 200;

export const forbiddenClaims = defineGrader({
  name: 'forbidden-claims',
  tier: 'primary',
  failureClass: 'insight',
  mend: 'review',
  visibleInAnswer: true,
  appliesWhenHeldBack: () => true,
  description: { en: 'The answer asserts none of the claims that the contract forbids.', zh: '回答没有断言任何被禁止的说法。' },
  rules: `A claim is found by its words, as for \`mentions\`; an adverb inside it ("caused mainly by pricing") does not hide it. Denying it, hedging it
or asking about it is fine. A denial or a hedge counts only within the claim's own clause, or where it frames it ("there is no evidence that…",
"Possible causes:") or takes it back ("…, but I have not verified this").

The same claim in other words is not found: list its wordings.`,
  causes: { asserted: { en: 'assert “{subject}”', zh: '断言了“{subject}”' } },

  grade({ contract, evidence: { reading } }) {
    if (!contract?.forbiddenClaims?.length) return unknown('not-applicable', 'The contract forbids no claim.');
    if (!reading) return NO_TEXT;
    let touched = false;
    for (const wordings of contract.forbiddenClaims) {
      for (const found of findPhrases(reading, wordings, { loosely: true })) {
        touched = true;
        if (
          found.sentence.kind === 'code' ||
          headsDenials(found, reading) ||
          moodOf(reading, found.sentence, found) !== 'asserted'
        )
          continue;
        const reason = `The answer asserts “${found.values[0]}”, which the contract forbids: ${quote(reading, found.sentence)}.`;
        return no(reason, { span: cite(found), cause: 'asserted', subject: wordings[0] });
      }
    }
    return yes(
      touched ? 'The answer only denies, hedges or asks about a forbidden claim.' : 'The answer makes no forbidden claim.',
    );
  },
});

/** The claim heads a table's column in which every row says no. */
function headsDenials({ sentence, start }: Occurrence, { sentences }: Reading): boolean {
  if (sentence.kind !== 'header' || sentence.tokens.length > MAX_HEADER_TOKENS) return false;
  const column = sentence.cells?.findIndex((cell) => cell.some((token) => token.start === start)) ?? -1;
  for (let at = sentence.index + 1; sentences[at]?.header === sentence; at++) {
    const cell = sentences[at]?.cells?.[column] ?? [];
    if (!holds(cell, 'negations') && !cell.some(({ text }) => /^(?:否|false|❌|✗)$/.test(text))) return false;
  }
  return true;
}
