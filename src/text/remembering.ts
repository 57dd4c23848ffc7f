import { TextCache } from '../sql/text-cache.js';

const BUDGET = 200_000;
const MAX_LENGTH = 1000;

/** A function of short texts that come up in trial after trial, which keeps its results for those that do. */
export function remembering<T extends object>(work: (text: string) => T): (text: string) => T {
  const cache = new TextCache<T>(BUDGET);
  return (text) => (text.length > MAX_LENGTH ? work(text) : cache.get(text, work));
}

/** As `remembering`, with one memory for each lexicon or other long-lived owner. */
export function rememberingBy<K extends object, T extends object>(
  work: (text: string, owner: K) => T,
): (text: string, owner: K) => T {
  const memories = new WeakMap<K, (text: string) => T>();
  return (text, owner) => {
    let recall = memories.get(owner);
    if (!recall) {
      recall = remembering((each) => work(each, owner));
      memories.set(owner, recall);
    }
    return recall(text);
  };
}
