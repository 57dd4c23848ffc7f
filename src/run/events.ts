import type { Problem } from '../core/errors.js';
import type { TrialGrade } from '../core/grade.js';
import type { Summary } from '../scores/summary.js';
import type { Progress } from '../store/progress.js';

export type RunEvent =
  /** Takes the suite's credentials and `redact` patterns out of a text, such as an error that a module agent left unhandled. */
  | { readonly type: 'masks'; readonly mask: (text: string) => string }
  | { readonly type: 'start'; readonly id: string; readonly dir: string }
  /** Something to know that changes no exit status, such as a reference that cannot be compared. */
  | { readonly type: 'notice'; readonly problem: Problem }
  /** A line of the traces was skipped. */
  | { readonly type: 'bad-line'; readonly problem: Problem }
  | { readonly type: 'trial'; readonly grade: TrialGrade }
  | { readonly type: 'progress'; readonly progress: Progress };

export type Listener = (event: RunEvent) => void;

/** How a caller follows a run, and stops it. */
export interface Watch {
  /** Aborting it ends the run in good order, as unfinished. */
  readonly signal?: AbortSignal;
  readonly onEvent?: Listener;
}

export interface RunResult {
  readonly id: string;
  /** The run's folder. */
  readonly dir: string;
  readonly summary: Summary;
  /** Why the run is unfinished. */
  readonly stopReason?: string;
  /** Whether `resume` would ask for the trials that it lacks. */
  readonly resumable: boolean;
  /** The path of report.html, unless there was no room for it. */
  readonly report?: string;
}
