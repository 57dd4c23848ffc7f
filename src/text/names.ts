import type { Span } from '../core/verdict.js';
import type { Figure, Sentence } from './reading.js';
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

/** Marks are left out of a match, but for those that change what a name means. */
function isSpoken({ kind, text }: Token): boolean {
  return kind !== 'mark' || '%+#$¥€£<>。;'.includes(text);
}

const MAX_NAME_TOKENS = 200;

/**
 * Finds names (row keys, column names, phrases) in sentences as whole words, without regard to case, width, Markdown,
 * punctuation or plurals. `net_sales` is "net sales". Where names overlap, the longest wins.
 */
export class NameIndex<T> {
  readonly #trie = new Trie<T>();
  readonly #passOver: ((token: Token) => boolean) | undefined;
  readonly #mentions = new WeakMap<Sentence, readonly Mention<T>[]>();

  /** Each entry is a name and what it stands for. Tokens that `passOver` picks count in neither names nor sentences. */
  constructor(entries: Iterable<readonly [name: string, value: T]>, passOver?: (token: Token) => boolean) {
    this.#passOver = passOver;
    for (const [name, value] of entries) {
      const words = tokenize(foldText(name))
        .filter((token) => isSpoken(token) && !passOver?.(token))
        .slice(0, MAX_NAME_TOKENS);
      this.#trie.add(
        words.map(({ text }) => stem(text)),
        value,
      );
    }
  }

  /** The names that a sentence holds, in order. */
  mentionsIn(sentence: Sentence): readonly Mention<T>[] {
    const known = this.#mentions.get(sentence);
    if (known) return known;
    const { tokens } = sentence;
    const { places, words } = wordsOf(sentence, this.#passOver);
    const mentions: Mention<T>[] = [];
    for (let at = 0; at < words.length; at++) {
      const from = places[at] as number;
      const match = this.#trie.matchesAt(words, at).findLast(({ to }) => isWhole(tokens, from, (places[to - 1] as number) + 1));
      if (!match) continue;
      const to = (places[match.to - 1] as number) + 1;
      const mention = {
        values: match.values,
        from,
        to,
        start: (tokens[from] as Token).start,
        end: (tokens[to - 1] as Token).end,
      };
      mentions.push(mention);
      at = match.to - 1;
    }
    this.#mentions.set(sentence, mentions);
    return mentions;
  }

  /** Everything that a sentence names, counting its table's header and the lines that introduce it. */
  namedAround(sentence: Sentence): Set<T> {
    return new Set(surroundings(sentence).flatMap((near) => this.mentionsIn(near).flatMap(({ values }) => values)));
  }

  /**
   * What a figure belongs to: the names in the nearest of its labels that holds any, closest first.
   * `depth` is 0 for its own label. `before` is the sentence before the figure's, which a pronoun may point to.
   */
  ownersOf(figure: Figure, before?: Sentence): { readonly values: readonly T[]; readonly depth: number } | undefined {
    const near = [...surroundings(figure.sentence), ...(before ? [before] : [])].filter(
      (sentence) => this.mentionsIn(sentence).length > 0,
    );
    if (near.length === 0) return undefined;
    for (const [depth, { tokens }] of figure.labels.entries()) {
      const mentions = new Set<Mention<T>>();
      for (const { start } of tokens) {
        const sentence = near.find((candidate) => candidate.start <= start && start < candidate.end);
        const mention = sentence && covering(this.mentionsIn(sentence), start);
        if (mention) mentions.add(mention);
      }
      if (mentions.size === 0) continue;
      const distance = ({ start, end }: Span): number => Math.max(start - figure.span.end, figure.span.start - end);
      return { values: [...mentions].sort((a, b) => distance(a) - distance(b)).flatMap(({ values }) => values), depth };
    }
    return undefined;
  }
}

/** The one of some ordered spans that holds an offset. */
function covering<S extends Span>(spans: readonly S[], offset: number): S | undefined {
  let [low, high] = [0, spans.length];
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

interface Words {
  /** Each word's position among the sentence's tokens. */
  readonly places: readonly number[];
  readonly words: readonly string[];
}

function wordsOf({ tokens }: Sentence, passOver?: (token: Token) => boolean): Words {
  const [places, words]: [number[], string[]] = [[], []];
  for (const [at, token] of tokens.entries()) {
    if (!isSpoken(token) || passOver?.(token)) continue;
    places.push(at);
    words.push(stem(token.text));
  }
  return { places, words };
}

/** `A` is not in `A12`, nor in "a rise" or `$5B`. */
function isWhole(tokens: readonly Token[], from: number, to: number): boolean {
  const [first, last] = [tokens[from] as Token, tokens[to - 1] as Token];
  const runsOn = (left: Token | undefined, right: Token | undefined): boolean =>
    touches(left, right) &&
    ((left?.kind === 'word' && right?.kind === 'number') || (left?.kind === 'number' && right?.kind === 'word'));
  if (runsOn(tokens[from - 1], first) || runsOn(last, tokens[to])) return false;
  return first !== last || first.text !== 'a' || first.capital;
}
