import { TextCache } from '../text-cache.js';

/** What was worked out from some conditions. */
export interface Finding {
  /** It read the trial's clock, or is too large to be worth keeping. */
  readonly fleeting: boolean;
}

/** A finding with more rows or ranges than this is fleeting. */
export const MOST_KEPT = 64;

/** Whole queries seldom recur, but their conditions on one column do. */
export class Recall<T extends Finding> {
  readonly #entries = new TextCache<{ finding?: T }>(600_000);

  /** `key` holds all that the finding depends on but the trial's clock; it is undefined if no text can. */
  get(key: string | undefined, find: () => T): T {
    if (key === undefined) return find();
    const entry = this.#entries.get(key, emptyEntry);
    const finding = entry.finding ?? find();
    if (!finding.fleeting) entry.finding = finding;
    return finding;
  }
}

function emptyEntry(): object {
  return {};
}

/** The key of several things together; undefined if one of them has none. */
export function jointKey(keys: readonly (string | undefined)[]): string | undefined {
  return keys.includes(undefined) ? undefined : keys.join('\n');
}
