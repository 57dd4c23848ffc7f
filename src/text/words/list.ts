import type { Language } from '../../core/words.js';

/** Lower-case phrases in each language, separated by commas. `{a|b}` stands for either, and `{a|}` for a or nothing. */
export type WordList = Readonly<Record<Language, string>>;
