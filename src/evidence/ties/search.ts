import { type Derivation, ofCell } from './derivation.js';
import { tenTo } from './digits.js';
import type { Datum, Series } from './series.js';
import { positionOf, type Sized } from './sizes.js';
import { SLACK, type Target } from './target.js';

/** Of the hundred figures of one precision around the stated one, five that would tie make a chance of 5%. */
const NEIGHBOURS = 100;
const TOO_MANY = 5;
/** Equal numbers are many in a long column, and a few of them are enough to choose from. */
const MATCHES_EACH = 8;
const NONE: readonly never[] = [];

type Derive<T> = (item: T, power: number) => Derivation;

/**
 * Looks for a figure among candidates, and counts how many of its neighbours would have been found as well.
 * Candidates are offered from the likeliest on, so the count is the chance of a tie at least as good as the one found.
 */
export class Search {
  readonly target: Target;
  matches: readonly Derivation[] = NONE;
  /** There are more matches than were kept. */
  capped = false;
  #taken: readonly number[] = NONE;
  readonly #low: number;
  readonly #high: number;

  constructor(target: Target) {
    this.target = target;
    this.#low = Math.max(target.size - (NEIGHBOURS / 2) * target.step, 0.5 * target.step);
    this.#high = this.#low + NEIGHBOURS * target.step;
  }

  get found(): boolean {
    return this.matches.length > 0;
  }

  get first(): Derivation | undefined {
    return this.found ? this.matches[0] : undefined;
  }

  /** An invented figure of this precision would tie more than 5% of the time. */
  get thick(): boolean {
    return this.#taken.length >= TOO_MANY;
  }

  /** Counts a candidate, and says whether it is worth working out exactly, for `decide`. */
  admits(size: number): boolean {
    const found = Math.abs(size);
    if (found >= this.#low && found <= this.#high) this.#take(Math.round(found / this.target.step));
    return this.target.mayFit(found) && this.matches.length < 4 * MATCHES_EACH;
  }

  /** Whether candidates of these sizes could be the figure or its neighbours. Most could not. */
  reaches(least: number, most: number): boolean {
    return least <= this.#high && most >= Math.min(this.#low, this.target.low);
  }

  /** The numbers of a column that, times `factor`, may be the figure or its neighbours. */
  among(series: Series, factor: number): readonly Datum[] {
    return series.around(Math.min(this.#low, this.target.low) / factor, (this.#high * (1 + SLACK)) / factor);
  }

  /** Offers a whole list, sorted by size, with each size multiplied by `factor`. Takes logarithmic time. */
  scan<T extends Sized>(sorted: readonly T[], factor: number, power: number, derive: Derive<T>): void {
    const { step } = this.target;
    for (let at = positionOf(sorted, this.#low / factor); at < sorted.length && !this.thick; ) {
      const size = (sorted[at] as T).size * factor;
      if (!(size <= this.#high)) break;
      const slot = Math.round(size / step);
      this.#take(slot);
      at = Math.max(at + 1, positionOf(sorted, ((slot + 0.5) * step) / factor));
    }
    this.#collect(sorted, factor, power, derive);
  }

  /** Finds a column's matches without counting its neighbours. */
  find(series: Series, powers: readonly number[]): void {
    for (const power of powers) {
      const factor = tenTo(power);
      const near = series.around(this.target.low / factor, this.target.high / factor);
      if (near.length > 0) this.#collect(near, factor, power, ofCell);
    }
  }

  /** The same for one cell. */
  check(datum: Datum, powers: readonly number[]): void {
    for (const power of powers) if (this.target.shows(datum, power)) this.#keep(ofCell(datum, power));
  }

  decide(derivation: Derivation): void {
    const { estimate } = derivation;
    if ((estimate !== undefined && this.target.surelyFits(estimate)) || this.target.fits(derivation.value))
      this.#keep(derivation);
  }

  #keep(derivation: Derivation): void {
    this.matches = this.found ? [...this.matches, derivation] : [derivation];
  }

  #take(slot: number): void {
    if (this.#taken.length === 0) this.#taken = [slot];
    else if (!this.thick && !this.#taken.includes(slot)) this.#taken = [...this.#taken, slot];
  }

  #collect<T extends Sized>(sorted: readonly T[], factor: number, power: number, derive: Derive<T>): void {
    const first = positionOf(sorted, this.target.low / factor);
    for (let at = first; at < sorted.length; at++) {
      const item = sorted[at] as T;
      if (item.size * factor > this.target.high) return;
      if (at - first === MATCHES_EACH) {
        this.capped = true;
        return;
      }
      this.decide(derive(item, power));
    }
  }
}
