import type { Figure } from '../../../text/reading.js';
import { isContent } from '../../../text/terms.js';
import { is, type Token, textAt } from '../../../text/tokens.js';
import { opensQualifier } from '../../../text/wording.js';

/** Besides the qualifiers, these make a word say what a figure lacks, is held against or is due to, and not what it is. */
const SETS_ASIDE =
  /^(?:plus|with|despite|ignoring|deducting|pre|post|no|non|not|zero|above|below|than|thanks|due|query|sql|[不未非无])$/;
const QUALIFIED_BY = /^(?:aside|apart|[前后])$/;
/** These add nothing to the name of an amount. */
const EMPTY_NOUNS = /^(?:amount|value|[金额])$/;
const ATTACHES = /^(?:in|of|worth)$/;

/** Whether the word at a place in a label is qualified, as in "net of refunds" or 税后. */
export function isQualified(tokens: readonly Token[], at: number): boolean {
  const before = tokens.slice(Math.max(0, at - 4), at);
  // "Excluding tax, refunds were $5" and "with refunds of $5" do give refunds.
  const hasOwnFigure = /^(?:of|w(?:as|ere)|came|totall?ed)$/.test(textAt(tokens, at + 1));
  const opensClause =
    hasOwnFigure && (before.at(-1)?.text === ',' || (before.at(-1)?.text === 'with' && tokens[at + 2]?.inFigure));
  const isLeftOut =
    !opensClause && before.some((token, place) => opensQualifier(token, place, before) || SETS_ASIDE.test(token.text));
  return isLeftOut || tokens.slice(at + 1, at + 3).some(({ text }) => QUALIFIED_BY.test(text));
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
  if (inSentence && word.start > span.start && !sentence.tokens.slice(figure.to, word.index).every(attaches)) return false;
  const isKnown = (token: Token): boolean =>
    !isContent(token) || is(token, 'setting-aside') || token.lists.topics.length > 0 || EMPTY_NOUNS.test(token.stem);
  return tokens.slice(at + 1).every((token) => (word.start < span.start && token.start > span.start) || isKnown(token));
}

function attaches({ kind, lists, text }: Token): boolean {
  return kind === 'han' || lists.topics.length > 0 || ATTACHES.test(text);
}
