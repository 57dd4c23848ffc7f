import type { Derivation } from './derivation.js';
import { type Datum, firstWhere, type Series } from './series.js';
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
  readonly #taken = new Set<number>();
  readonly #low: number;
  readonly #high: number;

  constructor(target: Target) {
    this.target = target;
    this.#low = Math.max(target.size - (NEIGHBOURS / 2) * target.step, 0.5 * target.step);
    this.#high = this.#low + NEIGHBOURS * target.step;
  }

  /** An invented figure of this precision would tie more than 5% of the time. */
  get thick(): boolean {
    return this.#taken.size >= TOO_MANY;
  }

  offer(size: number, derive: () => Derivation): void {
    const found = Math.abs(size);
    if (found >= this.#low && found <= this.#high) this.#taken.add(Math.round(found / this.target.step));
    if (this.target.mayFit(found) && this.matches.length < 4 * MATCHES_EACH) this.decide(derive());
  }

  /** Offers a whole list, sorted by size, with each size multiplied by `factor`. Takes logarithmic time. */
  scan<T extends Sized>(sorted: readonly T[], factor: number, derive: (item: T) => Derivation): void {
    const { step } = this.target;
    for (let at = positionOf(sorted, this.#low / factor); !this.thick; ) {
      const size = (sorted[at]?.size ?? Number.POSITIVE_INFINITY) * factor;
      if (!(size <= this.#high)) break;
      const slot = Math.round(size / step);
      this.#taken.add(slot);
      at = Math.max(at + 1, positionOf(sorted, ((slot + 0.5) * step) / factor));
    }
    this.#collect(sorted, factor, derive);
  }

  /** Finds a column's matches without counting its neighbours. */
  find(series: Series, powers: readonly number[], derive: (datum: Datum, power: number) => Derivation): void {
    for (const power of powers) this.#collect(series.sorted, 10 ** power, (datum) => derive(datum, power));
  }

  decide(derivation: Derivation): void {
    if (this.target.fits(derivation.value)) this.matches.push(derivation);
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

interface Sized {
  readonly size: number;
}

function positionOf(sorted: readonly Sized[], size: number): number {
  return firstWhere(sorted, (item) => item.size >= size);
}
