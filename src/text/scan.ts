import type { Settings } from '../core/settings.js';
import { findDates } from './dates.js';
import { maskNonFigures } from './figures/non-figures.js';
import { scanSentence } from './figures/scan.js';
import { labelFigures } from './labels.js';
import { readSentences } from './layout.js';
import { type Lexicon, lexiconOf } from './lexicon.js';
import type { NamedPeriod } from './periods.js';
import type { Figure, Reading } from './reading.js';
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
      if ((periods[next]?.span.start ?? text.length) <= token.start) token.period = periods[next];
    }
  }

  const source = { text, mask: maskNonFigures(text, folded), periods };
  const figures = sentences.flatMap((sentence) =>
    labelFigures(scanSentence(sentence, source), sentences[sentence.index - 1], text),
  );
  return { text, sentences, figures, periods: periods.sort((a, b) => a.span.start - b.span.start), lexicon };
}

const MAX_REMEMBERED = 2000;
const remembered = new WeakMap<Lexicon, Map<string, Passage>>();

/** As `scanText`, for short texts that come up in trial after trial: questions, and the names in contracts. */
export function scanPhrase(text: string, lexicon: Lexicon): Passage {
  if (text.length > 1000) return scanText(text, lexicon);
  const passages = remembered.get(lexicon) ?? new Map<string, Passage>();
  remembered.set(lexicon, passages);
  if (passages.size >= MAX_REMEMBERED) passages.clear();
  const passage = passages.get(text) ?? scanText(text, lexicon);
  passages.set(text, passage);
  return passage;
}

/** The figures that a text states. Dates, ids, ranks, list numbers, code and constants in a formula are none. */
export function scanFigures(text: string, words?: Settings['words']): readonly Figure[] {
  return scanPhrase(text, lexiconOf(words)).figures;
}

/** The dates and periods that a text names, in order. */
export function scanPeriods(text: string, words?: Settings['words']): readonly NamedPeriod[] {
  return scanPhrase(text, lexiconOf(words)).periods;
}
