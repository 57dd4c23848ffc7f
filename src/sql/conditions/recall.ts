import type { Key } from './keys.js';

/** What was worked out from some conditions. */
export interface Finding {
  /** It read the trial's clock, or is too large to be worth keeping. */
  readonly fleeting: boolean;
}

/** A finding with more rows or ranges than this is fleeting. */
export const MOST_KEPT = 64;

const GENERATION = 4096;

/** Whole queries seldom recur, but their conditions on one column do. */
export class Recall<T extends Finding> {
  // Two generations give nearly least-recently-used order at the cost of one look-up.
  #young = new Map<Key, T>();
  #old = new Map<Key, T>();

  /** `key` holds all that the finding depends on but the trial's clock; it is undefined if no key can. */
  known(key: Key | undefined): T | undefined {
    if (key === undefined) return undefined;
    const finding = this.#young.get(key);
    if (finding) return finding;
    const old = this.#old.get(key);
    return old && this.keep(key, old);
  }

  keep(key: Key | undefined, finding: T): T {
    if (key === undefined || finding.fleeting) return finding;
    if (this.#young.size >= GENERATION) {
      this.#old = this.#young;
      this.#young = new Map();
    }
    this.#young.set(key, finding);
    return finding;
  }
}
