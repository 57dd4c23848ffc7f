import type { Settings } from '../core/settings.js';
import { type Cue, foldText, type Token, tokenize } from './tokens.js';
import { Trie } from './trie.js';
import { builtInPhrases, type ListName, WORD_LISTS } from './words/index.js';

/** The word lists, ready to be found in text. */
export class Lexicon {
  readonly #trie = new Trie<ListName>();

  constructor(added: Settings['words']) {
    for (const list of WORD_LISTS) {
      for (const phrase of [...builtInPhrases(list), ...(added[list] ?? []).map(foldText)]) {
        this.#trie.add(
          tokenize(phrase).map(({ text }) => text),
          list,
        );
      }
    }
  }

  /**
   * Finds the lists' phrases and notes them on their tokens. Within a list, and among topics, only the longest counts.
   * An idiom hides the phrases inside it: "no doubt" holds no negation.
   */
  mark(tokens: readonly Token[]): Cue[] {
    const cues: Cue[] = [];
    const words = tokens.map(({ text }) => text);
    for (let from = 0; from < tokens.length; from++) {
      const matches = this.#trie.matchesAt(words, from);
      for (let at = matches.length - 1; at >= 0; at--) {
        const { to, values } = matches[at] as (typeof matches)[number];
        for (const list of values) {
          if (isHidden(tokens[from] as Token, list, from, to)) continue;
          const cue = { list, from, to };
          cues.push(cue);
          for (const token of tokens.slice(from, to)) token.cues = [...token.cues, cue];
        }
      }
    }
    return cues;
  }
}

export function isTopic(list: ListName): boolean {
  return list.startsWith('topic.');
}

function isHidden(token: Token, list: ListName, from: number, to: number): boolean {
  for (const cue of token.cues) {
    if (cue.from === from && cue.to === to) continue;
    if (
      cue.list === 'idioms'
        ? cue.to >= to || cue.from < from
        : cue.to >= to && (cue.list === list || (isTopic(list) && isTopic(cue.list)))
    ) {
      return true;
    }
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
