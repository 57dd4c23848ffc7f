import type { Specimen } from './specimen.js';

/** A trial with one thing wrong, which the contract should fail. */
export interface Fault {
  readonly fault: string;
  /** Completes "It passes although …". */
  readonly what: string;
  /** How to make the contract catch it. */
  readonly fix: string;
  readonly specimen: Specimen;
}

/** A right trial in another form, which the contract should pass. */
export interface Rewrite {
  readonly rewrite: string;
  /** Completes "It does not pass when …". */
  readonly what: string;
  readonly specimen: Specimen;
}
