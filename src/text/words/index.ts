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

/** A list's entries, in every language. Choices at an entry's very start are spelled out, so that all its phrases open alike. */
export function builtInEntries(name: ListName): string[] {
  const { en, zh }: WordList = LISTS[name];
  const entries: string[] = [];
  const add = (entry: string): void => {
    if (/^[a-z]?\{/.test(entry)) for (const choice of firstChoices(entry)) add(choice);
    else if (entry !== '') entries.push(entry);
  };
  for (const entry of `${en},${zh}`.trim().split(/\s*,\s*/)) add(entry);
  return entries;
}

function firstChoices(entry: string): string[] {
  const [open, close] = [entry.indexOf('{'), entry.indexOf('}')];
  const choices = entry.slice(open + 1, close).split('|');
  return choices.map((choice) => entry.slice(0, open) + choice + entry.slice(close + 1));
}

/** Every phrase that an entry stands for. */
export function expand(entry: string): string[] {
  return entry.includes('{') ? firstChoices(entry).flatMap(expand) : [entry];
}
