import { type Derivation, ofCell } from './derivation.js';
import { tenTo } from './digits.js';
import { type Datum, positionOf, type Series, type Sized } from './series.js';
import type { Target } from './target.js';

/** Of the hundred figures of one precision around the stated one, five that would tie make a chance of 5%. */
const NEIGHBOURS = 100;
const TOO_MANY = 5;
/** Equal numbers are many in a long column, and a few of them are enough to choose from. */
const MATCHES_EACH = 8;

/**
 * Looks for a figure among candidates, and counts how many of its neighbours would have been found as well.
 * Candidates are offered from the likeliest on, so the count is the chance of a tie at least as good as the one found.
 */
export class Search {
  readonly target: Target;
  readonly matches: Derivation[] = [];
  /** There are more matches than were kept. */
  capped = false;
  readonly #taken: number[] = [];
  readonly #low: number;
  readonly #high: number;

  constructor(target: Target) {
    this.target = target;
    this.#low = Math.max(target.size - (NEIGHBOURS / 2) * target.step, 0.5 * target.step);
    this.#high = this.#low + NEIGHBOURS * target.step;
  }

  /** An invented figure of this precision would tie more than 5% of the time. */
  get thick(): boolean {
    return this.#taken.length >= TOO_MANY;
  }

  offer(size: number, derive: () => Derivation): void {
    if (this.admits(size)) this.decide(derive());
  }

  /** Counts a candidate, and says whether it is worth working out exactly, for `decide`. */
  admits(size: number): boolean {
    const found = Math.abs(size);
    if (found >= this.#low && found <= this.#high) this.#take(Math.round(found / this.target.step));
    return this.target.mayFit(found) && this.matches.length < 4 * MATCHES_EACH;
  }

  /** Whether a list that is sorted by size reaches the figure or its neighbours. Most do not. */
  overlaps(sorted: readonly Sized[], factor: number): boolean {
    if (sorted.length === 0) return false;
    const least = (sorted[0] as Sized).size * factor;
    const most = (sorted[sorted.length - 1] as Sized).size * factor;
    return least <= this.#high && most >= Math.min(this.#low, this.target.low);
  }

  /** Offers a whole list, sorted by size, with each size multiplied by `factor`. Takes logarithmic time. */
  scan<T extends Sized>(sorted: readonly T[], factor: number, derive: (item: T) => Derivation): void {
    const { step } = this.target;
    for (let at = positionOf(sorted, this.#low / factor); at < sorted.length && !this.thick; ) {
      const size = (sorted[at] as T).size * factor;
      if (!(size <= this.#high)) break;
      const slot = Math.round(size / step);
      this.#take(slot);
      at = Math.max(at + 1, positionOf(sorted, ((slot + 0.5) * step) / factor));
    }
    this.#collect(sorted, factor, derive);
  }

  /** Finds a column's matches without counting its neighbours. */
  find({ sorted }: Series, powers: readonly number[]): void {
    for (const power of powers) {
      const factor = tenTo(power);
      if (this.overlaps(sorted, factor)) this.#collect(sorted, factor, (datum) => ofCell(datum, power));
    }
  }

  /** The same for one cell. */
  check(datum: Datum, powers: readonly number[]): void {
    for (const power of powers) if (this.target.mayFit(datum.size * tenTo(power))) this.decide(ofCell(datum, power));
  }

  decide(derivation: Derivation): void {
    const { estimate } = derivation;
    if ((estimate !== undefined && this.target.surelyFits(estimate)) || this.target.fits(derivation.value))
      this.matches.push(derivation);
  }

  #take(slot: number): void {
    if (!this.thick && !this.#taken.includes(slot)) this.#taken.push(slot);
  }

  #collect<T extends Sized>(sorted: readonly T[], factor: number, derive: (item: T) => Derivation): void {
    const first = positionOf(sorted, this.target.low / factor);
    for (let at = first; at < sorted.length; at++) {
      const item = sorted[at] as T;
      if (item.size * factor > this.target.high) return;
      if (at - first === MATCHES_EACH) {
        this.capped = true;
        return;
      }
      this.decide(derive(item));
    }
  }
}
