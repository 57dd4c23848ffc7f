import type { Layer, Outcome, TrialId } from '../core/grade.js';
import type { Gate, Readiness } from '../core/rubric.js';
import type { Tier } from '../core/settings.js';
import type { Why } from '../core/verdict.js';
import type { Words } from '../core/words.js';
import type { FailureClass, Mend } from '../graders/grader.js';

/** A 95% interval that treats a question's repeats, and a reference's paraphrases, as one cluster. */
export type Interval = readonly [low: number, high: number];

export interface Score {
  readonly yes: number;
  readonly partial: number;
  readonly no: number;
  /** Every other trial, those that the grader does not apply to among them. */
  readonly unknown: number;
  readonly unknown_why: Readonly<Partial<Record<Why, number>>>;
  /** The mean of yes 1, partial 0.5 and no 0 over decided trials. */
  readonly pass_rate: number | null;
  /** Decided trials over all trials. */
  readonly coverage: number;
  readonly interval: Interval | null;
}

export interface Scores {
  readonly trials: number;
  readonly outcomes: Readonly<Record<Outcome, number>>;
  readonly outcome: Score;
  readonly graders: Readonly<Record<string, Score>>;
}

export type Consistency = 'unknown' | 'no-attempt' | 'partial-attempt' | 'interpretation-unstable' | 'value-unstable' | 'stable';

export interface Share {
  readonly count: number;
  readonly share: number | null;
  readonly interval: Interval | null;
}

/** Trials that one grader failed for one cause. */
export interface Finding {
  readonly grader: string;
  readonly cause?: string;
  readonly subject?: string;
  /** Completes "9 questions …". */
  readonly words: Words;
  readonly trials: number;
  readonly questions: number;
  /** How many of those questions are tagged `risk: high`. */
  readonly high_risk: number;
  readonly examples: readonly (TrialId & { readonly reason: string })[];
}

export interface MoneyError extends TrialId {
  readonly grader: string;
  /** Decimal text. */
  readonly amount: string;
  readonly unit?: string;
  readonly reason: string;
}

export interface AgentSummary extends Scores {
  readonly valid_trials: number;
  readonly batch_valid: boolean;
  /** Why the batch is invalid. */
  readonly batch_problems: readonly string[];
  /** Right, wrong and undecided out of every planned trial; one that was not run is undecided. */
  readonly of_all: Readonly<Record<Outcome, Share>>;
  readonly layers: Readonly<Record<Layer, number>>;
  readonly hidden_failures: number;
  /** Passes whose answer holds a figure that ties to nothing. */
  readonly ungrounded_passes: number;
  readonly by_tag: Readonly<Record<string, Readonly<Record<string, Scores>>>>;
  /** The first is for k = 1. */
  readonly pass_hat_k: readonly number[];
  readonly pass_at_k: readonly number[];
  readonly consistency: Readonly<Record<string, Consistency>>;
  /** For each unstable question, exactly what changed between its repeats. */
  readonly changes: Readonly<Record<string, readonly string[]>>;
  /** Primary graders first, then by risk, then by count. */
  readonly findings: readonly Finding[];
  /** The largest first. */
  readonly money_errors: readonly MoneyError[];
  readonly rates: Readonly<Record<'early_refusal' | 'real_data' | 'round_limit', number | null>>;
  readonly latency_ms: { readonly median: number; readonly p95: number } | null;
  readonly tokens: { readonly input: number; readonly output: number } | null;
  readonly cost: number | null;
  readonly execution_accuracy: number | null;
  readonly cell_accuracy: number | null;
  /** Counts of trials. */
  readonly counts: Readonly<
    Record<
      | 'incomparable'
      | 'bad_reference'
      | 'no_evidence'
      | 'not_run'
      | 'disputed'
      | 'draft'
      | 'no_contract'
      | 'assisted'
      | 'crashed',
      number
    >
  >;
}

export interface GateResult {
  readonly gate: Gate;
  readonly agent: string;
  readonly status: 'holds' | 'fails' | 'undecided';
  readonly pass_rate: number | null;
  /** Among the trials that the gate applies to. */
  readonly coverage: number;
  readonly uncalibrated: boolean;
  readonly reason: string;
}

export interface GraderInfo {
  readonly name: string;
  readonly version: number;
  readonly tier: Tier;
  readonly failure_class: FailureClass;
  readonly mend: Mend;
  readonly description: Words;
}

/** The scores with reviewers' overrides. Gates and every other score are without them. */
export interface Reviewed {
  readonly overrides: number;
  /** Overrides of a trace or contract that has since changed. */
  readonly lapsed: number;
  /** `graders` has those that a reviewer overrode. */
  readonly agents: Readonly<Record<string, Scores>>;
}

/** summary.json. */
export interface Summary {
  readonly finished: boolean;
  readonly agents: Readonly<Record<string, AgentSummary>>;
  readonly graders: readonly GraderInfo[];
  /** The class and mend of findings about repeats. */
  readonly consistency: GraderInfo;
  readonly gates: readonly GateResult[];
  readonly questions: {
    readonly total: number;
    /** A reference counts once, however many wordings it has. */
    readonly independent: number;
    readonly with_contract: number;
    readonly drafts: number;
    /** Questions of the suite that no trial asked. */
    readonly not_tested: readonly string[];
    /** Questions in the traces that the suite lacks. */
    readonly not_in_suite: number;
  };
  readonly single_approval: boolean;
  readonly readiness?: Readiness;
  readonly reviewed?: Reviewed;
  /** Lines of the traces that were skipped. */
  readonly bad_lines: number;
}
