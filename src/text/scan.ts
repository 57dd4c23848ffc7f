import type { Settings } from '../core/settings.js';
import { findDates } from './dates.js';
import { maskNonFigures } from './figures/non-figures.js';
import { scanSentence } from './figures/scan.js';
import { labelFigures } from './labels.js';
import { readSentences } from './layout.js';
import { type Lexicon, lexiconOf } from './lexicon.js';
import type { NamedPeriod } from './periods.js';
import type { Figure, Reading, Sentence } from './reading.js';
import { rememberingBy } from './remembering.js';
import { foldText } from './tokens.js';

/** Any text, read for its sentences, periods and figures. */
export type Passage = Pick<Reading, 'text' | 'sentences' | 'figures' | 'periods' | 'lexicon'>;

export function scanText(text: string, lexicon: Lexicon): Passage {
  const folded = foldText(text);
  const sentences = readSentences(text, folded, lexicon);
  const periods = findDates(text, folded);

  let next = 0;
  for (const { tokens } of sentences) {
    for (const token of tokens) {
      while (next < periods.length && (periods[next] as NamedPeriod).span.end <= token.start) next++;
      if (next < periods.length && (periods[next] as NamedPeriod).span.start <= token.start) token.period = periods[next];
    }
  }

  const source = { text, mask: maskNonFigures(text, folded), periods, declared: new Map() };
  const figures: Figure[] = [];
  let previous: Sentence | undefined;
  for (const sentence of sentences) {
    for (const figure of labelFigures(scanSentence(sentence, source), previous, text)) figures.push(figure);
    previous = sentence;
  }
  return { text, sentences, figures, periods: periods.sort((a, b) => a.span.start - b.span.start), lexicon };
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
