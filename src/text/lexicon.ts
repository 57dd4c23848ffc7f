import type { Settings } from '../core/settings.js';
import { isDigit } from '../core/words.js';
import { addLists, blankMask, isTopic, type ListMask, ListSet } from './lists.js';
import { tokenize } from './tokenize.js';
import { type Cue, foldText, type Token } from './tokens.js';
import { Trie } from './trie.js';
import { builtInEntries, expand, type ListName, WORD_LISTS } from './words/index.js';

/** The word lists, ready to be found in text. An answer uses few of their words, so phrases are prepared as they are needed. */
export class Lexicon {
  readonly #trie = new Trie<ListName>();
  /** The entries that are not yet in the trie, by their opening. */
  readonly #waiting = new Map<number, { readonly list: ListName; readonly entry: string; readonly isAdded: boolean }[]>();
  /** The length of the longest number that opens an entry. Most numbers are longer. */
  #longestNumber = 0;

  constructor(added: Settings['words']) {
    for (const list of WORD_LISTS) {
      for (const entry of builtInEntries(list)) this.#hold(openingOf(entry), list, entry, false);
      for (const phrase of added[list] ?? []) {
        const entry = foldText(phrase);
        this.#hold(openingOf(tokenize(entry)[0]?.text ?? ''), list, entry, true);
      }
    }
  }

  #hold(opening: number, list: ListName, entry: string, isAdded: boolean): void {
    if (isDigit(opening) || entry.startsWith('.'))
      this.#longestNumber = Math.max(this.#longestNumber, tokenize(entry)[0]?.text.length ?? 0);
    const waiting = this.#waiting.get(opening);
    if (waiting) waiting.push({ list, entry, isAdded });
    else this.#waiting.set(opening, [{ list, entry, isAdded }]);
  }

  /** The node of the phrases that open with a word. */
  #open(word: string): Trie<ListName> | undefined {
    const node = this.#trie.after(word);
    const waiting = node ? undefined : this.#waiting.get(openingOf(word));
    if (!waiting) return node;
    this.#waiting.delete(openingOf(word));
    for (const { list, entry, isAdded } of waiting) {
      for (const phrase of isAdded ? [entry] : expand(entry)) {
        this.#trie.add(
          tokenize(phrase).map(({ text }) => text),
          list,
        );
      }
    }
    return this.#trie.after(word);
  }

  #openingOf({ kind, text, word }: Token): Trie<ListName> | undefined {
    if (kind === 'number') return text.length > this.#longestNumber ? undefined : this.#open(text);
    if (word.lexicon !== this) {
      word.lexicon = this;
      word.opening = this.#open(text);
      word.lists = (word.opening?.values ?? []).reduce((lists, list) => lists.with(list), ListSet.NONE);
    }
    return word.opening;
  }

  /**
   * Finds the lists' phrases in a sentence, notes them on its tokens, and returns their lists. Within a list, and among topics, only the
   * longest counts. An idiom hides the phrases inside it: "no doubt" holds no negation.
   */
  mark(tokens: readonly Token[]): ListMask {
    const mask = blankMask();
    for (let from = 0; from < tokens.length; from++) {
      const token = tokens[from] as Token;
      token.index = from;
      let node = this.#openingOf(token);
      let to = from + 1;
      for (; node && to < tokens.length; to++) {
        const next = node.after((tokens[to] as Token).text);
        if (!next) break;
        node = next;
      }
      if (to === from + 1 && token.phrases.length === 0 && (!node || token.kind !== 'number')) token.lists = token.word.lists;
      else for (; node && to > from; node = node.parent, to--) if (node.values) notePhrase(tokens, node.values, from, to);
      if (token.lists !== ListSet.NONE) addLists(mask, token.lists.mask);
    }
    return mask;
  }
}

/** A number for the first two letters of a Latin word, or for the first character of any other. */
function openingOf(text: string): number {
  const isLatin = (code: number): boolean => code >= 97 && code <= 122;
  const first = text.charCodeAt(0);
  return isLatin(first) && text.length > 1 && isLatin(text.charCodeAt(1)) ? -(first * 128 + text.charCodeAt(1)) : first;
}

function notePhrase(tokens: readonly Token[], lists: readonly ListName[], from: number, to: number): void {
  for (const list of lists) {
    if (isHidden(tokens[from] as Token, list, from, to)) continue;
    const cue = { list, from, to };
    for (let at = from; at < to; at++) {
      const token = tokens[at] as Token;
      token.lists = token.lists.with(list);
      if (to - from === 1) continue;
      // Tokens start with one shared empty list.
      if (token.phrases.length === 0) token.phrases = [cue];
      else (token.phrases as Cue[]).push(cue);
    }
  }
}

function isHidden({ phrases }: Token, list: ListName, from: number, to: number): boolean {
  for (let at = 0; at < phrases.length; at++) {
    const cue = phrases[at] as Cue;
    if (cue.from === from && cue.to === to) continue;
    const hides =
      cue.list === 'idioms'
        ? cue.to >= to || cue.from < from
        : cue.to >= to && (cue.list === list || (isTopic(list) && isTopic(cue.list)));
    if (hides) return true;
  }
  return false;
}

const extended = new WeakMap<object, Lexicon>();
let builtIn: Lexicon | undefined;

/** The built-in word lists, with a suite's additions. */
export function lexiconOf(words: Settings['words'] = {}): Lexicon {
  if (Object.keys(words).length === 0) {
    builtIn ??= new Lexicon({});
    return builtIn;
  }
  const lexicon = extended.get(words) ?? new Lexicon(words);
  extended.set(words, lexicon);
  return lexicon;
}
