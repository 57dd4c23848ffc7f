import type { Outcome } from '../core/grade.js';

/** progress.json, which a writer rewrites a few times a second, and removes when it has done. */
export interface Progress {
  readonly done: number;
  /** Unknown while recorded traces are being read. */
  readonly total?: number;
  readonly outcomes: Readonly<Record<Outcome, number>>;
  readonly invalid: number;
  /** In the currency of the agents' `price`. */
  readonly cost?: number;
  readonly remaining_ms?: number;
}
