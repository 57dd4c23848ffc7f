import type { Span } from '../core/verdict.js';
import { appended, NOTHING } from './few.js';
import type { Figure, Label, Sentence } from './reading.js';
import { remembering } from './remembering.js';
import { tokenize } from './tokenize.js';
import { foldText, type Token, tokenAt, touches } from './tokens.js';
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
function counts(token: Token, looseness: Looseness | undefined): boolean {
  return (token.kind !== 'mark' || SPOKEN_MARKS.has(token.text)) && !looseness?.passOver(token);
}

const MAX_NAME_TOKENS = 200;
const MAX_SURROUNDINGS = 6;

/**
 * Finds names (row keys, column names, phrases) in sentences as whole words, without regard to case, width, Markdown,
 * punctuation or plurals. `net_sales` is "net sales". Where names overlap, the longest wins.
 */
export class NameIndex<T> {
  readonly #trie = new Trie<T>();
  readonly #looseness: Looseness | undefined;
  #mentions: Map<Sentence, readonly Mention<T>[]> | undefined;

  /** Each entry is a name and what it stands for. */
  constructor(entries?: Iterable<readonly [name: string, value: T]>, looseness?: Looseness) {
    this.#looseness = looseness;
    if (entries) for (const entry of entries) this.add(entry[0], entry[1]);
  }

  /** Adds a name, before any is looked for. */
  add(name: string, value: T): void {
    this.#trie.add(this.#looseness ? wordsOf(name, this.#looseness) : spokenWordsOf(name), value);
  }

  /** The names that a sentence holds, in order. The index remembers the sentence: one that outlives an answer should `search`. */
  mentionsIn(sentence: Sentence): readonly Mention<T>[] {
    if (this.#trie.isLeaf) return NOTHING;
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
      if (!this.#trie.after((tokens[from] as Token).stem)) continue;
      const mention = this.#longestAt(tokens, from);
      if (!mention) continue;
      mentions = appended(mentions, mention);
      from = mention.to - 1;
    }
    return mentions ?? NOTHING;
  }

  #longestAt(tokens: readonly Token[], from: number): Mention<T> | undefined {
    let longest: Mention<T> | undefined;
    let node: Trie<T> | undefined = this.#trie;
    for (let at = from; node && at < tokens.length; at++) {
      const token = tokens[at] as Token;
      if (!counts(token, this.#looseness)) {
        if (at === from) break;
        continue;
      }
      const next: Trie<T> | undefined = node.after(token.stem);
      if (!next && at > from && this.#looseness?.mayIntrude(token)) continue;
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
    for (let depth = 0; depth < figure.labels.length; depth++) {
      const mentions = this.#mentionsAt((figure.labels[depth] as Label).tokens, figure.sentence, before);
      if (!mentions) continue;
      if (mentions.length === 1) return { values: (mentions[0] as Mention<T>).values, depth };
      const distance = ({ start, end }: Span): number => Math.max(start - figure.span.end, figure.span.start - end);
      return { values: mentions.sort((a, b) => distance(a) - distance(b)).flatMap(({ values }) => values), depth };
    }
    return undefined;
  }

  /** The mentions that cover any of a label's tokens, which come from a sentence or from those around it. */
  #mentionsAt(tokens: readonly Token[], own: Sentence, before: Sentence | undefined): Mention<T>[] | undefined {
    let found: Mention<T>[] | undefined;
    let sentence: Sentence | undefined;
    let mentions: readonly Mention<T>[] = NOTHING;
    for (let at = 0; at < tokens.length; at++) {
      const { start } = tokens[at] as Token;
      if (!holdsOffset(sentence, start)) {
        sentence = holdsOffset(before, start) ? before : sourceOf(start, own);
        mentions = sentence ? this.mentionsIn(sentence) : NOTHING;
      }
      const mention = mentions.length > 0 ? covering(mentions, start) : undefined;
      if (mention && !found?.includes(mention)) found = appended(found, mention);
    }
    return found;
  }
}

function holdsOffset(sentence: Sentence | undefined, offset: number): boolean {
  return sentence !== undefined && sentence.start <= offset && offset < sentence.end;
}

/** Of a sentence and those around it, the one that holds an offset. */
function sourceOf(offset: number, own: Sentence): Sentence | undefined {
  if (holdsOffset(own.header, offset)) return own.header;
  for (let near: Sentence | undefined = own; near; near = near.lead) {
    if (holdsOffset(near, offset)) return near;
    for (const { source } of near.referents) if (holdsOffset(source, offset)) return source;
  }
  return undefined;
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
  return low < spans.length && (spans[low] as S).start <= offset ? spans[low] : undefined;
}

function surroundings(sentence: Sentence): Sentence[] {
  const near = sentence.header ? [sentence, sentence.header] : [sentence];
  for (let lead = sentence.lead; lead && near.length < MAX_SURROUNDINGS; lead = lead.lead) near.push(lead);
  for (const { source } of sentence.referents) near.push(source);
  return near;
}

function wordsOf(name: string, looseness?: Looseness): string[] {
  const tokens = tokenize(foldText(name)).filter((token) => counts(token, looseness));
  return tokens.slice(0, MAX_NAME_TOKENS).map(({ stem }) => stem);
}

/** The same keys come back in result after result. */
const spokenWordsOf = remembering((name) => wordsOf(name));

/** `A` is not in `A12`, nor in "a rise" or `$5B`. */
function isWhole(tokens: readonly Token[], from: number, to: number): boolean {
  const first = tokens[from] as Token;
  const last = tokens[to - 1] as Token;
  if (runsOn(tokenAt(tokens, from - 1), first) || runsOn(last, tokenAt(tokens, to))) return false;
  return first !== last || first.text !== 'a' || first.capital;
}

function runsOn(left: Token | undefined, right: Token | undefined): boolean {
  return (
    touches(left, right) &&
    ((left?.kind === 'word' && right?.kind === 'number') || (left?.kind === 'number' && right?.kind === 'word'))
  );
}
