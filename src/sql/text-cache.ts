import { hashText } from '../core/text-hash.js';
import { ownText } from './vocabulary.js';

const NEWCOMERS = 12;
const SIGHTINGS = 4096;

/**
 * Remembers what was worked out from a text, for at most `budget` characters of texts that have come back.
 * Most long texts never do, so a text that is met for the first time is held only while it is among the latest few.
 */
export class TextCache<T extends object> {
  readonly #budget: number;
  // Two generations give nearly least-recently-used order at the cost of one look-up.
  #young = new Map<string, T>();
  #old = new Map<string, T>();
  #used = 0;
  // A ring, since a Map that is forever replaced keeps its dead entries alive until a full collection.
  readonly #newTexts: string[] = [];
  readonly #newValues: T[] = [];
  #next = 0;
  /** Hashes of the texts that were met before. A collision only admits a text early or late. */
  readonly #sighted = new Int32Array(SIGHTINGS);

  constructor(budget: number) {
    this.#budget = budget;
  }

  get(text: string, compute: (text: string) => T): T {
    const known = this.#young.get(text) ?? this.#newcomer(text);
    if (known) return known;
    const old = this.#old.get(text);
    const value = old ?? compute(text);
    if (old || this.#sight(text)) this.#keep(text, value);
    else {
      this.#newTexts[this.#next] = text;
      this.#newValues[this.#next] = value;
      this.#next = (this.#next + 1) % NEWCOMERS;
    }
    return value;
  }

  #newcomer(text: string): T | undefined {
    const at = this.#newTexts.indexOf(text);
    return at < 0 ? undefined : this.#newValues[at];
  }

  /** Notes a text, and tells whether it had been noted already. */
  #sight(text: string): boolean {
    const hash = hashText(text);
    const slot = (hash >>> 8) % SIGHTINGS;
    const seen = this.#sighted[slot] === hash;
    this.#sighted[slot] = hash;
    return seen;
  }

  #keep(text: string, value: T): void {
    this.#used += text.length;
    if (this.#used > this.#budget / 2) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#used = text.length;
    }
    this.#young.set(ownText(text), value);
  }
}
