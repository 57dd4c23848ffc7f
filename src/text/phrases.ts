import { type Mention, NameIndex } from './names.js';
import type { Sentence } from './reading.js';
import type { Passage } from './scan.js';
import type { Token } from './tokens.js';

export interface Occurrence extends Mention<string> {
  readonly sentence: Sentence;
}

const PADDING =
  /^(?:the|a|an|our|its|their|mainly|largely|primarily|mostly|entirely|directly|solely|partly|purely|clearly|chiefly|wholly|的|了|所)$/;

function isPadding({ text, capital }: Token): boolean {
  return !capital && PADDING.test(text);
}

const indexes = new Map<string, NameIndex<string>>();
const MAX_INDEXES = 2000;

/**
 * Each place where an answer has one of the phrases, as whole words, without regard to case, width or Markdown.
 * Matched `loosely`, articles and adverbs of degree are passed over too.
 */
export function findPhrases(
  { sentences }: Pick<Passage, 'sentences'>,
  phrases: readonly string[],
  { loosely = false } = {},
): Occurrence[] {
  const key = `${loosely}\n${phrases.join('\n')}`;
  if (indexes.size >= MAX_INDEXES) indexes.clear();
  const index =
    indexes.get(key) ??
    new NameIndex(
      phrases.map((phrase) => [phrase, phrase] as const),
      loosely ? isPadding : undefined,
    );
  indexes.set(key, index);
  return sentences.flatMap((sentence) => index.mentionsIn(sentence).map((mention) => ({ ...mention, sentence })));
}
