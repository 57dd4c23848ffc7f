import type { TiedFigure } from '../../../evidence/evidence.js';
import { type Meaning, meaningOf } from '../../../evidence/meaning.js';
import type { Datum } from '../../../evidence/ties/series.js';
import type { NamedPeriod } from '../../../text/periods.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { type Passage, scanPhrase } from '../../../text/scan.js';
import type { Step } from '../../../trace/trace.js';
import type { Trial } from '../../grader.js';
import { type Bounds, isPlainlyBounded, readBounds } from './bounds.js';
import type { Fault } from './fault.js';
import type { Measure } from './measures.js';
import type { OwnResult } from './own-result.js';

export interface ResultCell {
  readonly measure: Measure;
  readonly datum: Datum;
}

/** A figure of the answer that is a cell of the result. */
export interface Quoted extends ResultCell {
  readonly figure: Figure;
  /** Its words name a row. */
  readonly isNamed: boolean;
}

/** An answer that is being held against its own result, and what the checks have found so far. */
export class Delivered {
  readonly trial: Trial;
  readonly own: OwnResult;
  readonly reading: Reading;
  readonly figures: readonly TiedFigure[];
  readonly quoted: Quoted[] = [];
  readonly faults: Fault[] = [];
  /** The period that was last found to be its query's. Most figures of an answer are of one. */
  agreed: NamedPeriod | undefined;
  #asked: Meaning | undefined;
  #bounded: Step | undefined;
  #bounds: Bounds | undefined;
  #isPlain: boolean | undefined;

  constructor(trial: Trial, own: OwnResult, reading: Reading) {
    this.trial = trial;
    this.own = own;
    this.reading = reading;
    this.figures = trial.evidence.figures;
  }

  get question(): Passage {
    return scanPhrase(this.trial.question, this.reading.lexicon);
  }

  /** What the question speaks of: an answer that echoes it speaks of the result. */
  get asked(): Meaning {
    this.#asked ??= meaningOf(this.question.sentences.flatMap(({ tokens }) => tokens));
    return this.#asked;
  }

  note(fault: Fault | undefined): void {
    if (fault) this.faults.push(fault);
  }

  boundsOf(step: Step): Bounds | undefined {
    if (step !== this.#bounded) {
      this.#bounds = readBounds(step);
      this.#bounded = step;
      this.#isPlain = undefined;
      this.agreed = undefined;
    }
    return this.#bounds;
  }

  /** The same, where nothing else in the query moves or narrows them. */
  plainBoundsOf(step: Step): Bounds | undefined {
    const bounds = this.boundsOf(step);
    this.#isPlain ??= isPlainlyBounded(step);
    return this.#isPlain ? bounds : undefined;
  }
}
