import type { Figure } from '../../../text/reading.js';
import { isContent } from '../../../text/terms.js';
import { type Token, textAt } from '../../../text/tokens.js';

/** After one of these, a word says what a figure leaves out, is held against or is due to, and not what it is. */
const QUALIFIERS =
  /^(?:before|after|exclud\w+|excl|ex|includ\w+|incl|less|minus|plus|with|without|despite|ignoring|counting|deducting|pre|post|no|non|not|zero|above|below|than|thanks|due|adjusted|query|sql|[扣剔含除不未非无])$/;
const QUALIFIED_BY = /^(?:aside|apart|[前后])$/;
/** These add nothing to the name of an amount. */
const EMPTY_NOUNS = /^(?:amount|value|[金额])$/;
const ATTACHES = /^(?:in|of|worth)$/;

/** Whether the word at a place in a label is qualified, as in "net of refunds" or 税后. */
export function isQualified(tokens: readonly Token[], at: number): boolean {
  const before = tokens.slice(Math.max(0, at - 4), at);
  const isNetOf = before.some(({ text }, index) => /^(?:net|gross)$/.test(text) && textAt(before, index + 1) === 'of');
  return (
    isNetOf ||
    before.some(({ text }) => QUALIFIERS.test(text)) ||
    tokens.slice(at + 1, at + 3).some(({ text }) => QUALIFIED_BY.test(text))
  );
}

/**
 * Whether the word at a place in a figure's label says what the figure is: nothing qualifies it, and only known words stand
 * between the two. So it does in "refunds in May were $5" and "$5 in refunds", but not in "refunds cut May to $5".
 */
export function isAttached(figure: Figure, tokens: readonly Token[], at: number): boolean {
  const word = tokens[at] as Token;
  const { sentence, span } = figure;
  // A label has lost the breaks that qualify it, such as "including".
  const inSentence = sentence.tokens[word.index] === word;
  if (inSentence ? isQualified(sentence.tokens, word.index) : isQualified(tokens, at)) return false;
  if (inSentence && word.start > span.start) {
    const between = sentence.tokens.slice(figure.to, word.index);
    if (
      !between.every(
        (token) =>
          token.kind === 'han' ||
          token.lists.topics.length > 0 ||
          ATTACHES.test(token.text) ||
          (token.text === 'on' && word.text === 'average'),
      )
    )
      return false;
  }
  const isKnown = (token: Token): boolean => !isContent(token) || token.lists.topics.length > 0 || EMPTY_NOUNS.test(token.stem);
  return tokens.slice(at + 1).every((token) => (word.start < span.start && token.start > span.start) || isKnown(token));
}
