import type { Outcome, TrialGrade } from '../core/grade.js';
import type { Progress } from '../store/progress.js';

const EVERY_MS = 250;

/** Counts grades, and tells of them a few times a second: never for each one, and never leaving the latest untold. */
export class ProgressMeter {
  done = 0;
  /** What the run has cost so far, retried attempts included. */
  cost = 0;
  readonly #outcomes: Record<Outcome, number> = { pass: 0, fail: 0, unknown: 0 };
  #invalid = 0;
  #live: { readonly total: number; readonly doneBefore: number; readonly since: number } | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly tell: (progress: Progress) => void) {}

  /** From now on the pace of trials says how long the rest of `total` will take. */
  expect(total: number): void {
    this.#live = { total, doneBefore: this.done, since: performance.now() };
    this.#tellNow();
  }

  count({ outcome, valid, cost = 0 }: TrialGrade): void {
    this.done += 1;
    this.#outcomes[outcome] += 1;
    if (!valid) this.#invalid += 1;
    this.cost += cost;
    this.#timer ??= setTimeout(() => this.#tellNow(), EVERY_MS);
  }

  /** Tells whatever is still untold. */
  settle(): void {
    if (this.#timer) this.#tellNow();
  }

  #tellNow(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { done } = this;
    const { total, doneBefore = done, since = 0 } = this.#live ?? {};
    const msEach = (performance.now() - since) / (done - doneBefore);
    this.tell({
      done,
      total,
      outcomes: { ...this.#outcomes },
      invalid: this.#invalid,
      cost: this.cost || undefined,
      remaining_ms: total !== undefined && done > doneBefore ? Math.round(msEach * (total - done)) : undefined,
    });
  }
}
