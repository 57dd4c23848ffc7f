import { CLAIM_WORDS } from './claims.js';
import { FIGURE_WORDS } from './figures.js';
import { GRAMMAR_WORDS } from './grammar.js';
import type { WordList } from './list.js';
import { QUESTION_WORDS } from './questions.js';
import { STANCE_WORDS } from './stance.js';
import { TOPIC_WORDS } from './topics.js';

const LISTS = { ...GRAMMAR_WORDS, ...FIGURE_WORDS, ...STANCE_WORDS, ...CLAIM_WORDS, ...QUESTION_WORDS, ...TOPIC_WORDS };

export type ListName = keyof typeof LISTS;

/** The names of the word lists that a suite can add to, under `words`. */
export const WORD_LISTS = Object.keys(LISTS) as readonly ListName[];

/** Every phrase of a list, in every language. */
export function builtInPhrases(name: ListName): string[] {
  const { en, zh }: WordList = LISTS[name];
  return `${en},${zh}`.split(',').flatMap((entry) => expand(entry.trim()));
}

function expand(entry: string): string[] {
  const open = entry.indexOf('{');
  if (open < 0) return entry === '' ? [] : [entry];
  const close = entry.indexOf('}', open);
  const rests = close === entry.length - 1 ? [''] : expand(entry.slice(close + 1));
  const choices = entry.slice(open + 1, close).split('|');
  return choices.flatMap((choice) => rests.map((rest) => entry.slice(0, open) + choice + rest));
}
