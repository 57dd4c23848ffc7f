/** The parts of one conversation or trace, from the line of the first. */
export interface Group<Part> {
  readonly key: string;
  readonly line: number;
  readonly parts: Part[];
  size: number;
}

/** Characters of a log that are held while their groups may still grow. */
const MAX_HELD = 48_000_000;

/** Gathers parts that are scattered through a log. Past a bound, the group that has waited longest is taken to be whole. */
export class OpenGroups<Part> {
  readonly #open = new Map<string, Group<Part>>();
  readonly #dropped = new Set<string>();
  #held = 0;

  constructor(private readonly maxHeld = MAX_HELD) {}

  get isEmpty(): boolean {
    return this.#open.size === 0;
  }

  last(key: string): Part | undefined {
    return this.#open.get(key)?.parts.at(-1);
  }

  /** The group was let go for want of room, so a part that comes now is too late. */
  wasDropped(key: string): boolean {
    return this.#dropped.has(key);
  }

  /** Returns the groups that this pushes out. */
  add(key: string, part: Part, line: number, size: number): Group<Part>[] {
    const group = this.#open.get(key) ?? { key, line, parts: [], size: 0 };
    this.#open.delete(key);
    this.#open.set(key, group);
    group.parts.push(part);
    group.size += size;
    this.#held += size;
    if (this.#held <= this.maxHeld) return [];
    const pushed: Group<Part>[] = [];
    for (const oldest of this.#open.keys()) {
      if (this.#held <= this.maxHeld * 0.9 || oldest === key) break;
      this.#dropped.add(oldest);
      pushed.push(...this.close(oldest));
    }
    return pushed;
  }

  close(key: string): Group<Part>[] {
    const group = this.#open.get(key);
    this.#open.delete(key);
    this.#held -= group?.size ?? 0;
    return group ? [group] : [];
  }

  closeAll(): Group<Part>[] {
    return [...this.#open.keys()].flatMap((key) => this.close(key)).sort((a, b) => a.line - b.line);
  }
}
