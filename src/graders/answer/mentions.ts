import { accepts } from '../../core/contract.js';
import { no, overItems, type Span, unknown, yes } from '../../core/verdict.js';
import { findPhrases } from '../../text/phrases.js';
import type { Reading } from '../../text/reading.js';
import { foldText } from '../../text/tokens.js';
import { defineGrader } from '../grader.js';
import { cite, NO_TEXT } from './quote.js';

export const mentions = defineGrader({
  name: 'mentions',
  tier: 'primary',
  failureClass: 'insight',
  mend: 'context',
  visibleInAnswer: true,
  appliesWhenHeldBack: (contract) => !accepts(contract, 'answer'),
  description: { en: 'The answer has every phrase that the contract asks for.', zh: '回答包含约定要求的每个说法。' },
  rules: `Phrases match as whole words, without regard to case, width, Markdown, punctuation or plurals: \`year over year\` matches
"**Year-over-year**", and \`net\` does not match "network". Synonyms do not match: list them as alternatives. A phrase counts even where it is denied.`,
  causes: { missing: { en: 'do not mention “{subject}”', zh: '没有提到“{subject}”' } },

  grade({ contract, evidence: { reading } }) {
    if (!contract?.mentions?.length) return unknown('not-applicable', 'The contract asks for no phrase.');
    if (!reading) return NO_TEXT;
    return overItems(
      contract.mentions.map((phrases) => {
        const wanted = phrases.map((phrase) => `“${phrase}”`).join(' or ');
        const span = findPhrases(reading, phrases)[0] ?? findAsWritten(reading, phrases);
        return span
          ? yes(`The answer says ${wanted}.`, { span: cite(span) })
          : no(`The answer does not say ${wanted}.`, { cause: 'missing', subject: phrases[0] });
      }),
    );
  },
});

/** A phrase that is all marks, or that runs over two sentences, has no words to match within one. */
function findAsWritten({ text }: Reading, phrases: readonly string[]): Span | undefined {
  for (const phrase of phrases.filter((words) => !/[\p{L}\d]/u.test(words) || /[.!?。！？]\s*\S/.test(words))) {
    const start = foldText(text).indexOf(foldText(phrase));
    if (start >= 0) return { start, end: start + phrase.length };
  }
  return undefined;
}
