/** Keeps the items of lowest rank, in whatever order they come. */
export class FirstFew<T> {
  readonly #limit: number;
  #kept: { readonly rank: number; readonly item: T }[] = [];
  #cutoff: number | undefined;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Whether an item of this rank is worth building. */
  wants(rank: number): boolean {
    return this.#cutoff === undefined || rank <= this.#cutoff;
  }

  add(rank: number, item: T): void {
    if (this.#kept.push({ rank, item }) > 2 * this.#limit) this.trim();
  }

  get items(): T[] {
    if (this.#kept.length === 0) return [];
    this.trim();
    return this.#kept.map(({ item }) => item);
  }

  private trim(): void {
    this.#kept = this.#kept.sort((a, b) => a.rank - b.rank).slice(0, this.#limit);
    if (this.#kept.length === this.#limit) this.#cutoff = this.#kept.at(-1)?.rank ?? -1;
  }
}
