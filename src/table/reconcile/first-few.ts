/** Keeps the items of lowest rank, in whatever order they come, and builds only those that it may keep. */
export class FirstFew<T> {
  readonly #limit: number;
  #kept: { readonly rank: number; readonly item: T }[] = [];
  #cutoff = Number.POSITIVE_INFINITY;

  constructor(limit: number) {
    this.#limit = limit;
  }

  offer(rank: number, build: () => T): void {
    if (rank > this.#cutoff) return;
    this.#kept.push({ rank, item: build() });
    if (this.#kept.length > 2 * this.#limit) this.trim();
  }

  get items(): T[] {
    this.trim();
    return this.#kept.map(({ item }) => item);
  }

  private trim(): void {
    this.#kept = this.#kept.sort((a, b) => a.rank - b.rank).slice(0, this.#limit);
    if (this.#kept.length === this.#limit) this.#cutoff = this.#kept.at(-1)?.rank ?? -1;
  }
}
