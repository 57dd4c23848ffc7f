import type { NamedPeriod } from '../../text/periods.js';
import type { Sentence } from '../../text/reading.js';
import { type Meaning, meaningOf } from '../meaning.js';
import type { RowKeys, RowLabel } from '../row-keys.js';
import { periodsAmong } from '../row-periods.js';
import type { Output } from './output.js';

/** What a sentence says, worked out once for all its figures. */
export class Said {
  readonly sentence: Sentence;
  #meaning: ReadonlySet<string> | undefined;
  #periods: readonly NamedPeriod[] | undefined;
  /** By the output's position. */
  readonly #labels: (ReadonlySet<RowLabel> | undefined)[] = [];

  constructor(sentence: Sentence) {
    this.sentence = sentence;
  }

  speaksOf(meaning: Meaning): boolean {
    // A sentence can be long, and have many figures.
    this.#meaning ??= new Set(meaningOf(this.sentence.tokens));
    for (const word of meaning) if (this.#meaning.has(word)) return true;
    return false;
  }

  get periods(): readonly NamedPeriod[] {
    this.#periods ??= periodsAmong(this.sentence.tokens).slice(0, 12);
    return this.#periods;
  }

  labelsIn({ position }: Output, keys: RowKeys): ReadonlySet<RowLabel> {
    this.#labels[position] ??= labelsAround(keys, this.sentence);
    return this.#labels[position];
  }
}

/** In prose, a figure that happens to equal some row's id does not name that row. */
function labelsAround({ names }: RowKeys, sentence: Sentence): ReadonlySet<RowLabel> {
  const labels = names.namedAround(sentence);
  if (labels.size === 0) return labels;
  const firstFigure = sentence.tokens.findIndex(({ inFigure }) => inFigure);
  for (const { from, to, values } of names.mentionsIn(sentence)) {
    const isFigure = to - from === 1 && sentence.tokens[from]?.inFigure && !(sentence.kind === 'row' && from === firstFigure);
    if (isFigure) for (const label of values) labels.delete(label);
  }
  return labels;
}
