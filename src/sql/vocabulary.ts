import { Trait, traitsOf } from './traits.js';

/** A word or a symbol, with all that is worked out from its spelling. */
export interface Entry {
  readonly spelling: string;
  /** Lower-cased. */
  readonly text: string;
  readonly traits: number;
}

const SLOTS = 1 << 14;
const LONGEST_KEPT = 64;

/** Queries are made of few words. A new one takes the place of whichever had its slot. */
const entries: (Entry | undefined)[] = Array(SLOTS).fill(undefined);

/** Folds one more character into the hash that `entryAt` takes, so that a scanner can work it out as it reads. */
export function hashed(hash: number, code: number): number {
  return (Math.imul(hash, 131) + code) | 0;
}

/** The entry for a part of some SQL. A known one costs no new string. */
export function entryAt(sql: string, start: number, end: number, hash: number): Entry {
  const slot = (hash ^ (hash >>> 14)) & (SLOTS - 1);
  const known = entries[slot];
  if (known !== undefined && known.spelling.length === end - start) {
    const { spelling } = known;
    let at = start;
    while (at < end && sql.charCodeAt(at) === spelling.charCodeAt(at - start)) at++;
    if (at === end) return known;
  }
  const entry = entryFor(sql.slice(start, end));
  if (end - start <= LONGEST_KEPT) entries[slot] = entry;
  return entry;
}

function entryFor(written: string): Entry {
  const text = ownText(written.toLowerCase());
  const spelling = written === text ? text : ownText(written);
  return { spelling, text, traits: traitsOf(text) | (spelling === text ? 0 : Trait.Capitals) };
}

/** The engine's one copy of a text, as it keeps for property names: it is compared by address, and holds on to no longer text. */
export function ownText(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0] as string;
}
