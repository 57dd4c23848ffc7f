import type { Figure } from '../../text/reading.js';
import type { TiedFigure } from '../evidence.js';
import type { Derivation } from './derivation.js';
import type { Naming } from './naming.js';
import type { Restated } from './restated.js';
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
  /** Most figures are found by their digits alone, and never have one. */
  naming: Naming | undefined;

  constructor(figure: Figure, restated: Restated) {
    this.figure = figure;
    this.target = new Target(figure);
    this.restated = restated;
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
