import { type Looseness, type Mention, NameIndex } from './names.js';
import type { Sentence } from './reading.js';
import { remembering } from './remembering.js';
import type { Passage } from './scan.js';
import { is, type Token } from './tokens.js';

export interface Occurrence extends Mention<string> {
  readonly sentence: Sentence;
}

const PADDING =
  /^(?:the|a|an|our|its|their|mainly|largely|primarily|mostly|entirely|directly|solely|partly|purely|clearly|chiefly|wholly|的|了|所)$/;

function isPadding({ text, capital }: Token): boolean {
  return !capital && PADDING.test(text);
}

function mayIntrude(token: Token): boolean {
  return token.period !== undefined || is(token, 'emphasis');
}

function indexer(looseness?: Looseness): (key: string) => NameIndex<string> {
  return remembering(
    (key) =>
      new NameIndex(
        key.split('\0').map((phrase) => [phrase, phrase] as const),
        looseness,
      ),
  );
}

const [exactIndexOf, looseIndexOf] = [indexer(), indexer({ passOver: isPadding, mayIntrude })];

/**
 * Each place where an answer has one of the phrases, as whole words, without regard to case, width or Markdown.
 * Matched `loosely`, articles, adverbs of degree and dates inside it are passed over too.
 */
export function findPhrases(
  { sentences }: Pick<Passage, 'sentences'>,
  phrases: readonly string[],
  { loosely = false } = {},
): Occurrence[] {
  const index = (loosely ? looseIndexOf : exactIndexOf)(phrases.length === 1 ? (phrases[0] as string) : phrases.join('\0'));
  const found: Occurrence[] = [];
  for (const sentence of sentences) {
    const mentions = index.search(sentence);
    if (mentions.length > 0)
      for (const { values, from, to, start, end } of mentions) found.push({ values, from, to, start, end, sentence });
  }
  return found;
}
