interface Node<T> {
  next?: Map<string, Node<T>>;
  values?: T[];
}

export interface Match<T> {
  readonly to: number;
  readonly values: readonly T[];
}

const NO_MATCHES: readonly never[] = [];

/** Phrases by their words, so that finding any of thousands costs no more than finding one. */
export class Trie<T> {
  readonly #root: Node<T> = {};

  add(words: readonly string[], value: T): void {
    if (words.length === 0) return;
    let node = this.#root;
    for (const word of words) {
      node.next ??= new Map();
      const child = node.next.get(word) ?? {};
      node.next.set(word, child);
      node = child;
    }
    node.values ??= [];
    if (node.values.at(-1) !== value) node.values.push(value);
  }

  /** The phrases that start at `from`, shortest first. */
  matchesAt(words: readonly string[], from: number): readonly Match<T>[] {
    let matches: Match<T>[] | undefined;
    let node: Node<T> | undefined = this.#root;
    for (let at = from; node && at < words.length; at++) {
      node = node.next?.get(words[at] as string);
      if (node?.values) {
        matches ??= [];
        matches.push({ to: at + 1, values: node.values });
      }
    }
    return matches ?? NO_MATCHES;
  }
}
