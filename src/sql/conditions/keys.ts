/**
 * A number that stands for a text, or for two keys in order. No two things ever get the same one, but a thing gets a new one
 * once many others have been met.
 */
export type Key = number;

/** In keys, of which a long text counts as several. */
const BUDGET = 50_000;

const byText = new Map<string, Key>();
const byPair = new Map<Key, Map<Key, Key>>();
let issued = 0;
let used = 0;

function issue(cost: number): Key {
  used += cost;
  if (used > BUDGET) {
    byText.clear();
    byPair.clear();
    used = cost;
  }
  return issued++;
}

export function textKey(text: string): Key {
  let key = byText.get(text);
  if (key === undefined) {
    key = issue(1 + (text.length >> 5));
    byText.set(text, key);
  }
  return key;
}

/** Undefined if one of the two has no key. It takes least room where `first` is the one that varies less. */
export function jointKey(first: Key, second: Key): Key;
export function jointKey(first: Key | undefined, second: Key | undefined): Key | undefined;
export function jointKey(first: Key | undefined, second: Key | undefined): Key | undefined {
  if (first === undefined || second === undefined) return undefined;
  return byPair.get(first)?.get(second) ?? newPair(first, second);
}

function newPair(first: Key, second: Key): Key {
  const key = issue(byPair.has(first) ? 1 : 4);
  if (!byPair.get(first)?.set(second, key)) byPair.set(first, new Map([[second, key]]));
  return key;
}
