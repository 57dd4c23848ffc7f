import { ownText } from '../sql/vocabulary.js';
import { ListSet } from './lists.js';
import type { Trie } from './trie.js';
import type { ListName } from './words/index.js';

/** A word, a Chinese character or a mark, with what is true of it wherever it stands. That is worked out once, by whoever first needs it. */
export interface Word {
  readonly text: string;
  readonly stem: string;
  /** The lexicon that last looked it up, the phrases there that open with it, and the lists that hold it alone. */
  lexicon: object | undefined;
  opening: Trie<ListName> | undefined;
  lists: ListSet;
  /** A bit for each form of date that it can be the heart of. */
  dateForms: number | undefined;
  opensNumeral: boolean | undefined;
}

const SLOTS = 1 << 14;
const PROBES = 4;
const MAX_LENGTH = 32;
const known = Array.from<Word | undefined>({ length: SLOTS });

export function newWord(text: string): Word {
  const singular = stem(text);
  return {
    text,
    stem: singular === text ? text : ownText(singular),
    lexicon: undefined,
    opening: undefined,
    lists: ListSet.NONE,
    dateForms: undefined,
    opensNumeral: undefined,
  };
}

/** Folds one more character into the hash that `wordAt` takes, so that a scanner can work it out as it reads. */
export function hashed(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}

/** The word at a place in a text. One that was met before is found by its characters, with no string cut out. */
export function wordAt(text: string, start: number, end: number, hash: number): Word {
  if (end - start > MAX_LENGTH) return newWord(text.slice(start, end));
  let slot = hash >>> 18;
  for (let probe = 1; ; probe++) {
    const word = known[slot];
    if (word && isSpelled(word.text, text, start, end)) return word;
    if (!word || probe === PROBES) break;
    slot = (slot + 1) % SLOTS;
  }
  const word = newWord(ownText(text.slice(start, end)));
  known[slot] = word;
  return word;
}

export function wordOf(text: string): Word {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = hashed(hash, text.charCodeAt(at));
  return wordAt(text, 0, text.length, hash);
}

function isSpelled(word: string, text: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let at = start; at < end; at++) if (word.charCodeAt(at - start) !== text.charCodeAt(at)) return false;
  return true;
}

/** One form for a noun's singular and plural. */
export function stem(word: string): string {
  if (word.length < 4 || word[word.length - 1] !== 's' || /(?:ss|us|is)$/.test(word)) return word;
  return word.endsWith('ies') ? `${word.slice(0, -3)}y` : word.slice(0, /(?:x|ch|sh|ss)es$/.test(word) ? -2 : -1);
}
