/**
 * A number that stands for a text, or for two keys in order. No two things ever get the same one, but a thing gets a new one
 * once many others have been met.
 */
export type Key = number;

const SLOT_BITS = 15;
const SLOTS = 1 << SLOT_BITS;
/** In keys, of which a long text counts as several. It leaves a quarter of the slots free. */
const BUDGET = 0.75 * SLOTS;

const byText = new Map<string, Key>();
/** A hash table of two keys and their pair's, side by side: a look-up touches one line of memory, where Maps touch six. */
const pairs = new Float64Array(3 * SLOTS);
let issued = 0;
let used = 0;

/** Never 0, which marks a free slot. */
function issue(cost: number): Key {
  used += cost;
  if (used > BUDGET) {
    byText.clear();
    pairs.fill(0);
    used = cost;
  }
  return ++issued;
}

export function textKey(text: string): Key {
  let key = byText.get(text);
  if (key === undefined) {
    key = issue(1 + (text.length >> 5));
    byText.set(text, key);
  }
  return key;
}

/** Undefined if one of the two has no key. */
export function jointKey(first: Key, second: Key): Key;
export function jointKey(first: Key | undefined, second: Key | undefined): Key | undefined;
export function jointKey(first: Key | undefined, second: Key | undefined): Key | undefined {
  if (first === undefined || second === undefined) return undefined;
  const known = pairs[placeOf(first, second) + 2] as Key;
  if (known !== 0) return known;
  const key = issue(1);
  pairs.set([first, second, key], placeOf(first, second));
  return key;
}

/** Where a pair is, or would be put. */
function placeOf(first: Key, second: Key): number {
  let slot = Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1) >>> (32 - SLOT_BITS);
  while (pairs[3 * slot] !== 0 && (pairs[3 * slot] !== first || pairs[3 * slot + 1] !== second)) slot = (slot + 1) % SLOTS;
  return 3 * slot;
}
