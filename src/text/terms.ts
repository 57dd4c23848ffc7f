import { isUnitWord } from './figures/units.js';
import { isTopic } from './lexicon.js';
import type { Token } from './tokens.js';
import type { ListName } from './words/index.js';

const EMPTY_LISTS: ReadonlySet<ListName> = new Set<ListName>([
  'fillers',
  'remarks',
  'joiners',
  'contrasts',
  'connectives',
  'comparisons',
  'origins',
  'about',
  'over',
  'under',
  'rises',
  'falls',
  'totals',
]);

/** Whether a token helps to say what is measured, unlike a filler, a period, a unit or a word of direction. */
export function isContent(token: Token): boolean {
  if (token.kind === 'mark' || token.period || token.inFigure) return false;
  token.telling ??= isTelling(token);
  return token.telling;
}

function isTelling(token: Token): boolean {
  let empty = false;
  for (const { list } of token.cues) {
    if (isTopic(list)) return true;
    empty ||= EMPTY_LISTS.has(list) || (list === 'measures' && token.kind === 'han');
  }
  // A capital letter names a store or a plan, though "a" is also an article and "b" a billion.
  if (token.kind === 'word' && token.text.length === 1) return token.capital && token.text !== 'i';
  return !empty && !isUnitWord(token);
}

/** One form for a noun's singular and plural. */
export function stem(word: string): string {
  if (word.length < 4 || word[word.length - 1] !== 's' || /(?:ss|us|is)$/.test(word)) return word;
  return word.endsWith('ies') ? `${word.slice(0, -3)}y` : word.slice(0, /(?:x|ch|sh|ss)es$/.test(word) ? -2 : -1);
}

/** The words that tell one label from another: stems, ids, and pairs of neighbouring Chinese characters. */
export function termsOf(tokens: readonly Token[], counts: (token: Token) => boolean = isContent): Set<string> {
  const terms = new Set<string>();
  const isHanTerm = (token: Token | undefined): token is Token => token?.kind === 'han' && counts(token);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (!counts(token)) continue;
    if (token.kind !== 'han') {
      terms.add(stem(token.text));
      continue;
    }
    const next = tokens[at + 1];
    if (isHanTerm(next) && next.start - token.end < 5) terms.add(token.text + next.text);
    else if (!isHanTerm(tokens[at - 1])) terms.add(token.text);
  }
  return terms;
}

/** What the words speak of, in whichever language: `topic.revenue` for "sales" and for 销售额. */
export function topicsOf(tokens: readonly Token[]): Set<ListName> {
  const topics = new Set<ListName>();
  for (const { cues, period } of tokens) if (!period) for (const { list } of cues) if (isTopic(list)) topics.add(list);
  return topics;
}
