import type { Span } from '../core/verdict.js';
import type { Figure, Label, Sentence } from './reading.js';
import { remembering } from './remembering.js';
import { stem } from './terms.js';
import { foldText, type Token, tokenize, touches } from './tokens.js';
import { Trie } from './trie.js';

/** A place where a sentence names one or more of an index's names. */
export interface Mention<T> extends Span {
  readonly values: readonly T[];
  /** Its tokens in the sentence, from `from` up to, but not including, `to`. */
  readonly from: number;
  readonly to: number;
}

export interface Looseness {
  /** The tokens that count in neither names nor sentences. */
  readonly passOver: (token: Token) => boolean;
  /** The tokens that a sentence may put between a name's words. */
  readonly mayIntrude: (token: Token) => boolean;
}

const SPOKEN_MARKS = new Set('%+#$¥€£<>。;');

/** Marks are left out of a match, but for those that change what a name means. */
function isSpoken({ kind, text }: Token): boolean {
  return kind !== 'mark' || SPOKEN_MARKS.has(text);
}

const MAX_NAME_TOKENS = 200;
const NO_MENTIONS: readonly never[] = [];

/**
 * Finds names (row keys, column names, phrases) in sentences as whole words, without regard to case, width, Markdown,
 * punctuation or plurals. `net_sales` is "net sales". Where names overlap, the longest wins.
 */
export class NameIndex<T> {
  readonly #trie = new Trie<T>();
  readonly #counts: (token: Token) => boolean;
  readonly #mayIntrude: ((token: Token) => boolean) | undefined;
  #mentions: Map<Sentence, readonly Mention<T>[]> | undefined;

  /** Each entry is a name and what it stands for. */
  constructor(entries: Iterable<readonly [name: string, value: T]>, looseness?: Looseness) {
    this.#counts = looseness ? (token) => isSpoken(token) && !looseness.passOver(token) : isSpoken;
    this.#mayIntrude = looseness?.mayIntrude;
    for (const [name, value] of entries) this.#trie.add(looseness ? wordsOf(name, this.#counts) : spokenWordsOf(name), value);
  }

  /** The names that a sentence holds, in order. The index remembers the sentence: one that outlives an answer should `search`. */
  mentionsIn(sentence: Sentence): readonly Mention<T>[] {
    this.#mentions ??= new Map();
    let mentions = this.#mentions.get(sentence);
    if (!mentions) {
      mentions = this.search(sentence);
      this.#mentions.set(sentence, mentions);
    }
    return mentions;
  }

  /** As `mentionsIn`, with nothing remembered. */
  search({ tokens }: Sentence): readonly Mention<T>[] {
    let mentions: Mention<T>[] | undefined;
    for (let from = 0; from < tokens.length; from++) {
      const mention = this.#longestAt(tokens, from);
      if (!mention) continue;
      mentions ??= [];
      mentions.push(mention);
      from = mention.to - 1;
    }
    return mentions ?? NO_MENTIONS;
  }

  #longestAt(tokens: readonly Token[], from: number): Mention<T> | undefined {
    let longest: Mention<T> | undefined;
    let node: Trie<T> | undefined = this.#trie;
    for (let at = from; node && at < tokens.length; at++) {
      const token = tokens[at] as Token;
      if (!this.#counts(token)) {
        if (at === from) break;
        continue;
      }
      const next: Trie<T> | undefined = node.after(stem(token.text));
      if (!next && at > from && this.#mayIntrude?.(token)) continue;
      node = next;
      if (node?.values && isWhole(tokens, from, at + 1))
        longest = { values: node.values, from, to: at + 1, start: (tokens[from] as Token).start, end: token.end };
    }
    return longest;
  }

  /** Everything that a sentence names, counting its table's header and the lines that introduce it. */
  namedAround(sentence: Sentence): Set<T> {
    const named = new Set<T>();
    for (const near of surroundings(sentence))
      for (const { values } of this.mentionsIn(near)) for (const value of values) named.add(value);
    return named;
  }

  /**
   * What a figure belongs to: the names in the nearest of its labels that holds any, closest first.
   * `depth` is 0 for its own label. `before` is the sentence before the figure's, which a pronoun may point to.
   */
  ownersOf(figure: Figure, before?: Sentence): { readonly values: readonly T[]; readonly depth: number } | undefined {
    const around = surroundings(figure.sentence);
    if (before) around.push(before);
    const near = around.filter((sentence) => this.mentionsIn(sentence).length > 0);
    for (let depth = 0; near.length > 0 && depth < figure.labels.length; depth++) {
      const mentions: Mention<T>[] = [];
      for (const { start } of (figure.labels[depth] as Label).tokens) {
        const sentence = near.find((candidate) => candidate.start <= start && start < candidate.end);
        const mention = sentence && covering(this.mentionsIn(sentence), start);
        if (mention && !mentions.includes(mention)) mentions.push(mention);
      }
      if (mentions.length === 0) continue;
      if (mentions.length === 1) return { values: (mentions[0] as Mention<T>).values, depth };
      const distance = ({ start, end }: Span): number => Math.max(start - figure.span.end, figure.span.start - end);
      return { values: mentions.sort((a, b) => distance(a) - distance(b)).flatMap(({ values }) => values), depth };
    }
    return undefined;
  }
}

/** The one of some ordered spans that holds an offset. */
function covering<S extends Span>(spans: readonly S[], offset: number): S | undefined {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as S).end <= offset) low = middle + 1;
    else high = middle;
  }
  return (spans[low]?.start ?? Number.POSITIVE_INFINITY) <= offset ? spans[low] : undefined;
}

function surroundings(sentence: Sentence): Sentence[] {
  const near = sentence.header ? [sentence, sentence.header] : [sentence];
  for (let lead = sentence.lead; lead && near.length < 6; lead = lead.lead) near.push(lead);
  return near;
}

function wordsOf(name: string, counts: (token: Token) => boolean): string[] {
  const tokens = tokenize(foldText(name)).filter(counts);
  return tokens.slice(0, MAX_NAME_TOKENS).map(({ text }) => stem(text));
}

/** The same keys come back in result after result. */
const spokenWordsOf = remembering((name) => wordsOf(name, isSpoken));

/** `A` is not in `A12`, nor in "a rise" or `$5B`. */
function isWhole(tokens: readonly Token[], from: number, to: number): boolean {
  const [first, last] = [tokens[from] as Token, tokens[to - 1] as Token];
  const runsOn = (left: Token | undefined, right: Token | undefined): boolean =>
    touches(left, right) &&
    ((left?.kind === 'word' && right?.kind === 'number') || (left?.kind === 'number' && right?.kind === 'word'));
  if (runsOn(tokens[from - 1], first) || runsOn(last, tokens[to])) return false;
  return first !== last || first.text !== 'a' || first.capital;
}
