/** Remembers what was worked out from a text, for at most `budget` characters of such texts. */
export class TextCache<T extends object> {
  readonly #budget: number;
  // Two generations give nearly least-recently-used order at the cost of one look-up.
  #young = new Map<string, T>();
  #old = new Map<string, T>();
  #used = 0;

  constructor(budget: number) {
    this.#budget = budget;
  }

  get(text: string, compute: () => T): T {
    const young = this.#young.get(text);
    if (young) return young;
    const value = this.#old.get(text) ?? compute();
    this.#used += text.length;
    if (this.#used > this.#budget / 2) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#used = text.length;
    }
    this.#young.set(text, value);
    return value;
  }
}
