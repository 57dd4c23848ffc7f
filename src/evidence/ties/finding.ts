import type { Lexicon } from '../../text/lexicon.js';
import type { Figure } from '../../text/reading.js';
import type { TiedFigure } from '../evidence.js';
import type { Derivation } from './derivation.js';
import { Naming } from './naming.js';
import type { Restated } from './restated.js';
import type { Said } from './said.js';
import type { Series } from './series.js';
import { Target } from './target.js';

const NONE: readonly Derivation[] = [];

/** What is known of a figure before the evidence queries are chosen. It is untied until it is found. */
export class Finding {
  readonly figure: Figure;
  readonly target: Target;
  readonly restated: Restated;
  status: TiedFigure['status'] = 'untied';
  /** Equally good ways to reach it, the best named first. */
  derivations = NONE;
  /** Its tie may well be a coincidence, so it points to a query only where no other figure does. */
  weak = true;
  /** The cell that it seems to misquote. */
  missed: Derivation | undefined;
  readonly #lexicon: Lexicon;
  readonly #said: Said;
  #naming: Naming | undefined;

  /** Figures of one sentence share what is `said` in it. */
  constructor(figure: Figure, restated: Restated, said: Said, lexicon: Lexicon) {
    this.figure = figure;
    this.target = new Target(figure);
    this.restated = restated;
    this.#said = said;
    this.#lexicon = lexicon;
  }

  /** Most figures are found by their digits alone, and never need this. */
  get naming(): Naming {
    this.#naming ??= new Naming(this.figure, this.#said, this.#lexicon);
    return this.#naming;
  }

  /** The column of the cell that it is likeliest to quote. */
  get series(): Series | undefined {
    const derivation = this.derivations.length > 0 ? this.derivations[0] : undefined;
    return derivation?.op === 'cell' ? derivation.parts[0]?.series : undefined;
  }

  settle(status: TiedFigure['status'], derivations = NONE, weak = true): void {
    this.status = status;
    this.derivations = derivations;
    this.weak = weak;
    this.missed = undefined;
  }

  misquote(cell: Derivation): void {
    this.settle('untied');
    this.missed = cell;
  }
}
