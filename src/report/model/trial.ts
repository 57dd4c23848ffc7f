import type { Outcome, TrialGrade } from '../../core/grade.js';
import type { Approval, Tags } from '../../core/rubric.js';
import type { Span } from '../../core/verdict.js';
import type { Override } from '../../scores/overrides.js';
import type { Step } from '../../trace/trace.js';

export interface TableView {
  readonly columns: readonly string[];
  /** The first rows, and any that a figure cites. `at` is a row's place in the whole table, from 0. */
  readonly rows: readonly { readonly at: number; readonly cells: readonly (string | null)[] }[];
  readonly total: number;
  readonly truncated: boolean;
}

export interface StepView extends Pick<Step, 'index' | 'round' | 'tool' | 'kind' | 'sql' | 'dialect' | 'earlier'> {
  readonly ended: Step['end']['kind'];
  /** The answer rests on it. */
  readonly evidence: boolean;
  readonly input?: string;
  /** Its output or error. */
  readonly text?: string;
  readonly table?: TableView;
}

export interface CellPlace {
  /** The step's place in the trial's `steps`. */
  readonly step: number;
  readonly row: number;
  readonly column: number;
}

export interface FigureView {
  readonly span: Span;
  readonly status: 'tied' | 'untied' | 'undecided' | 'exempt';
  readonly formula?: string;
  readonly cells: readonly CellPlace[];
}

export interface DiffRow {
  readonly kind: 'missing' | 'extra' | 'duplicate' | 'wrong';
  readonly key: string;
  readonly column?: string;
  readonly expected?: string;
  readonly actual?: string;
  readonly difference?: string;
}

/** One repeat, for reading beside the others. */
export interface RepeatView {
  readonly repeat: number;
  readonly outcome: Outcome;
  readonly valid: boolean;
  readonly tables: readonly string[];
  readonly answer?: string;
  readonly query?: Pick<Step, 'sql' | 'dialect'>;
}

export interface TrialView {
  readonly grade: Omit<TrialGrade, 'fingerprint'>;
  readonly text: string;
  readonly tags: Tags;
  readonly approval?: Approval;
  readonly answer?: string;
  readonly figures: readonly FigureView[];
  /** Undefined when they were not recorded. */
  readonly steps?: readonly StepView[];
  readonly artifacts: readonly { readonly name: string; readonly table?: TableView }[];
  /** What the contract asks, by the name of the grader that checks it. */
  readonly asks: Readonly<Record<string, string>>;
  readonly expected?: TableView;
  readonly diff: readonly DiffRow[];
  readonly repeats: readonly RepeatView[];
  readonly changes: readonly string[];
  readonly overrides: readonly (Override & { readonly lapsed: boolean })[];
  /** The outcome with the overrides. */
  readonly reviewed_outcome: Outcome;
  /** Long texts, or steps, were cut short. */
  readonly clipped: boolean;
}
