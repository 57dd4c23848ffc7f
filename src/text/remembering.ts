const MAX_TEXTS = 4000;
const MAX_LENGTH = 1000;

/** A function of short texts that come up in trial after trial, with its latest results kept. */
export function remembering<T extends object>(work: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    if (text.length > MAX_LENGTH) return work(text);
    let result = results.get(text);
    if (!result) {
      if (results.size >= MAX_TEXTS) results.clear();
      result = work(text);
      results.set(text, result);
    }
    return result;
  };
}

/** As `remembering`, with one memory for each lexicon or other long-lived owner. */
export function rememberingBy<K extends object, T extends object>(work: (text: string, owner: K) => T): (text: string, owner: K) => T {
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
