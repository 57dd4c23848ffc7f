// What the pages are given. Plain data, which a report embeds and the viewer serves.
import type { Outcome, TrialId } from '../../core/grade.js';
import type { Approval, Tags } from '../../core/rubric.js';
import type { AgentSummary, Consistency, Score, Summary } from '../../scores/summary.js';
import type { Progress } from '../../store/progress.js';

export interface AgentOverview extends Omit<AgentSummary, 'by_tag' | 'consistency' | 'changes'> {
  readonly name: string;
  readonly by_tag: Readonly<Record<string, Readonly<Record<string, Score>>>>;
  /** How many questions are in each state. */
  readonly consistency: Readonly<Partial<Record<Consistency, number>>>;
  readonly changes: readonly { readonly question: string; readonly changes: readonly string[] }[];
}

export interface TrialRow extends TrialId {
  /** The question's text. */
  readonly text: string;
  readonly tags: Tags;
  readonly outcome: Outcome;
  readonly valid: boolean;
  readonly hidden: boolean;
  readonly layer: string | null;
  readonly failed: readonly string[];
  readonly undecided: readonly string[];
  readonly reviewed: boolean;
}

export interface GridRow {
  readonly question: string;
  readonly text: string;
  readonly approval?: Approval;
  readonly trials: readonly Pick<TrialRow, 'agent' | 'repeat' | 'outcome' | 'valid' | 'hidden'>[];
}

export interface Overview extends Omit<Summary, 'agents' | 'questions'> {
  readonly id: string;
  readonly started_at: string;
  readonly stop_reason?: string;
  /** It covers only the questions with these tags. */
  readonly where?: Tags;
  readonly agents: readonly AgentOverview[];
  readonly questions: Summary['questions'] & { readonly not_tested_count: number };
  /** The questions that fail most come first. */
  readonly grid: readonly GridRow[];
  readonly grid_left_out: number;
  /** Rows, literals and answers have been left out. */
  readonly no_data?: boolean;
  readonly progress?: Progress;
}

/** A run among the others, for the trend. */
export interface RunPoint {
  readonly id: string;
  readonly started_at: string;
  readonly status: string;
  readonly agents: readonly { readonly name: string; readonly outcome: Score; readonly batch_valid: boolean }[];
}
