import { isPeriod, joined, type Meaning, meaningOfName } from '../../../evidence/meaning.js';
import { traitsOf } from '../../../evidence/ties/column-traits.js';
import { saysPercent, scalesOf } from '../../../evidence/ties/scales.js';
import type { Series } from '../../../evidence/ties/series.js';
import type { Lexicon } from '../../../text/lexicon.js';
import type { ResultPairing } from '../../result/pairing.js';

export type ColumnPair = ResultPairing['columns'][number];

/** A column of numbers in the agent's result. */
export class Measure {
  readonly series: Series;
  readonly name: string;
  /** What its own name speaks of, and the expected column's where it has one. */
  readonly meaning: Meaning;
  /** It stands for a column of the expected table. */
  readonly paired: boolean;
  /** Its name, or the expected column's, says that it holds rises and falls. */
  readonly isNamedChange: boolean;
  readonly #expectedUnit: string | undefined;

  constructor(series: Series, pair: ColumnPair | undefined, lexicon: Lexicon) {
    const meaning = meaningOfName(series.name, lexicon);
    const isRenamed = pair !== undefined && pair.name !== series.name;
    this.series = series;
    this.name = series.name || pair?.name || `column ${series.column + 1}`;
    this.meaning = isRenamed ? joined(meaning, meaningOfName(pair.name, lexicon)) : meaning;
    this.paired = pair !== undefined;
    this.isNamedChange = series.traits.isChange || (isRenamed && traitsOf(pair.name).isChange);
    this.#expectedUnit = pair?.rule?.unit;
  }

  speaksOf(feature: string): boolean {
    return this.meaning.includes(feature);
  }

  get isOfPeriod(): boolean {
    return this.meaning.some(isPeriod);
  }

  /** It holds rises and falls, or gains and losses, so its sign says something. */
  get isChange(): boolean {
    return this.isNamedChange || (this.series.hasNegatives && this.series.hasPositives);
  }

  /** More of it is plainly better. */
  get isGain(): boolean {
    return this.speaksOf('topic.revenue') || this.speaksOf('topic.profit') || this.speaksOf('topic.orders');
  }

  get isRate(): boolean {
    const scales = this.scales(true);
    return this.speaksOf('topic.rate') || (scales.length === 1 && scales[0] === -2) || this.series.most < 1;
  }

  /** The powers of ten at which an answer may show it. A rate is a fraction, unless its name, SQL or size says otherwise. */
  scales(asRate: boolean): readonly number[] {
    const { series } = this;
    const possible = scalesOf(series, asRate);
    if (!asRate || possible.length < 2) return possible;
    const isSmall = series.most <= 1;
    if (this.#expectedUnit === '%' || !saysPercent(series)) return isSmall ? [0] : possible;
    return isSmall && !/\b100\b/.test(series.output.step.sql ?? '') ? possible : [-2];
  }
}
