import type { Settings } from '../core/settings.js';
import { lexiconOf } from './lexicon.js';
import type { Reading } from './reading.js';
import type { Setting } from './results.js';
import { scanText } from './scan.js';
import { readStance } from './stance.js';

export { scanFigures, scanPeriods } from './scan.js';
export { stanceFor } from './stance.js';
export { WORD_LISTS } from './words/index.js';

/** Reads an answer's sentences, figures, periods and stance. `setting` helps to tell a result from an echo of the question. */
export function readAnswer(text: string, words?: Settings['words'], setting: Setting = {}, mostFigures?: number): Reading {
  const passage = scanText(text, lexiconOf(words), mostFigures);
  const { sentences, figures, periods, mask, lexicon } = passage;
  const { stance, holdings, result } = readStance(passage, setting);
  return { text, sentences, figures, periods, mask, lexicon, stance, holdings, result };
}
