import type { Expectation } from './contract.js';
import type { JsonObject } from './json.js';
import type { Stop } from './trace.js';
import type { Verdict } from './verdict.js';

/** What gates, comparisons and overrides call the outcome, where a grader's name could stand. */
export const OUTCOME = 'outcome';

export type Outcome = 'pass' | 'fail' | 'unknown';
export type Layer = 'intent' | 'data' | 'output';
export type Stance = Expectation | 'silent';

/** What names a trial within a run. */
export interface TrialId {
  readonly question: string;
  readonly agent: string;
  readonly repeat: number;
}

export function trialKey({ question, agent, repeat }: TrialId): string {
  return JSON.stringify([agent, question, repeat]);
}

/** One line of grades.jsonl. Scores are computed from these alone, never from traces. */
export interface TrialGrade extends TrialId {
  readonly valid: boolean;
  readonly invalid_reason?: string;
  /** The agent was given a hint: the trial is graded, and left out of every score. */
  readonly assisted?: true;
  readonly outcome: Outcome;
  readonly layer: Layer | null;
  readonly hidden_failure: boolean;
  /** The evidence queries' physical tables, lower-cased and qualified as written. */
  readonly tables: readonly string[];
  /** A grader that is absent is not applicable. */
  readonly grades: Readonly<Record<string, Verdict>>;
  /** Absent when the suite lacks the question. */
  readonly contract_hash?: string;
  readonly trace_hash: string;
  readonly stance: Stance;
  readonly stop: Stop;
  /** `used`: a data query succeeded. `failed`: all of them failed. `none`: none was tried. */
  readonly data: 'used' | 'failed' | 'none' | 'unrecorded';
  readonly latency_ms?: number;
  readonly input_tokens?: number;
  readonly output_tokens?: number;
  readonly cost?: number;
  /** How many of our own parsers or graders crashed on this trial. */
  readonly crashes?: number;
  /** What consistency compares between repeats. */
  readonly fingerprint?: JsonObject;
}
