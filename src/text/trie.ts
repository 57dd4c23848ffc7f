/** Phrases by their words, so that finding any of thousands costs no more than finding one. Each node stands for the words that lead to it. */
export class Trie<T> {
  /** The node of the same words but the last. */
  readonly parent: Trie<T> | undefined;
  /** What the phrase that ends here stands for, if one does. */
  values: T[] | undefined;
  #next: Map<string, Trie<T>> | undefined;
  /** The bits of the words that can come next, which turn most others away without a look-up. */
  #bits = 0;

  constructor(parent?: Trie<T>) {
    this.parent = parent;
  }

  add(words: readonly string[], value: T): void {
    if (words.length === 0) return;
    let node: Trie<T> = this;
    for (let at = 0; at < words.length; at++) {
      const word = words[at] as string;
      let child = node.after(word);
      if (!child) {
        child = new Trie(node);
        node.#next ??= new Map();
        node.#next.set(word, child);
        node.#bits |= bitOf(word);
      }
      node = child;
    }
    if (!node.values) node.values = [value];
    else if (node.values[node.values.length - 1] !== value) node.values.push(value);
  }

  after(word: string): Trie<T> | undefined {
    return (this.#bits & bitOf(word)) === 0 ? undefined : this.#next?.get(word);
  }

  get isLeaf(): boolean {
    return this.#bits === 0;
  }
}

/** One of 31 bits, by a word's length and the characters at its ends. */
export function bitOf(word: string): number {
  return word === '' ? 1 : 1 << ((word.charCodeAt(0) + word.charCodeAt(word.length - 1) * 3 + word.length * 5) % 31);
}
