/** Numbers the repeats of traces that have no number, in the order that they are read. */
export class RepeatCounter {
  readonly #highest = new Map<string, number>();

  /** The trace's own number if it has one, and else the next for this agent and question. */
  take(agent: string, question: string, own?: number): number {
    const key = JSON.stringify([agent, question]);
    const highest = this.#highest.get(key) ?? 0;
    const repeat = own ?? highest + 1;
    if (repeat > highest) this.#highest.set(key, repeat);
    return repeat;
  }
}
