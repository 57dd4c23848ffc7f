import type { Settings } from '../core/settings.js';
import { saysAny } from './clauses.js';
import { byStart, findDates } from './dates.js';
import { Figureless } from './figures/figureless.js';
import { scanSentence } from './figures/scan.js';
import { labelFigures } from './labels.js';
import { readSentences } from './layout.js';
import { type Lexicon, lexiconOf } from './lexicon.js';
import { addLists, blankMask } from './lists.js';
import { withoutLoops } from './loops.js';
import type { NamedPeriod } from './periods.js';
import type { Figure, Reading, Sentence } from './reading.js';
import { findReferents, POINTERS } from './referents.js';
import { rememberingBy } from './remembering.js';
import { foldText } from './tokens.js';

/** Any text, read for its sentences, periods and figures. */
export type Passage = Pick<Reading, 'text' | 'sentences' | 'figures' | 'periods' | 'mask' | 'lexicon'>;

/** Figures past the first `most` are not read. */
export function scanText(text: string, lexicon: Lexicon, most = Number.MAX_SAFE_INTEGER): Passage {
  const folded = withoutLoops(text, foldText(text));
  const sentences = readSentences(text, folded, lexicon);
  const periods = findDates(sentences, text, folded);
  const dates = periods.length;

  const source = { text, figureless: new Figureless(text, folded), periods, declared: new Map() };
  const figures: Figure[] = [];
  const mask = blankMask();
  let previous: Sentence | undefined;
  for (const sentence of sentences) {
    const found = scanSentence(sentence, source, most - figures.length);
    if (saysAny(sentence, POINTERS)) sentence.referents = findReferents(sentence, sentences, text);
    if (found.length > 0) labelFigures(sentence, found, previous, text);
    for (let at = 0; at < found.length; at++) figures.push(found[at] as Figure);
    addLists(mask, sentence.mask);
    previous = sentence;
  }
  if (periods.length > dates) periods.sort(byStart);
  return { text, sentences, figures, periods, mask, lexicon };
}

/** As `scanText`, for short texts that come up in trial after trial: questions, and the names in contracts. */
export const scanPhrase = rememberingBy(scanText);

/** The figures that a text states. Dates, ids, ranks, list numbers, code and constants in a formula are none. */
export function scanFigures(text: string, words?: Settings['words']): readonly Figure[] {
  return scanPhrase(text, lexiconOf(words)).figures;
}

/** The dates and periods that a text names, in order. */
export function scanPeriods(text: string, words?: Settings['words']): readonly NamedPeriod[] {
  return scanPhrase(text, lexiconOf(words)).periods;
}
