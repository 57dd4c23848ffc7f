import type { Context } from '../../core/trace.js';
import type { Language } from '../../core/words.js';
import type { Suite } from '../../suite/suite.js';
import type { Watch } from '../events.js';
import type { Selection } from '../selection.js';

export interface GradeOptions extends Selection, Watch {
  /** Files, globs or folders of recorded traces, and runs by id or folder. With none, the latest finished run. */
  readonly traces?: string | readonly string[];
  /** A suite or its path. By default a run's own suite, or tieout.yaml; there need not be one. */
  readonly suite?: Suite | string;
  /** The new run's folder. Without it, one run alone is graded again where it is. */
  readonly out?: string;
  readonly dialect?: string;
  /** `FIELD=PATH` pairs, for JSON in no known format. */
  readonly map?: readonly string[];
  /** The agent of traces that name none. */
  readonly agent?: string;
  /** Added to each trace, under what it says itself. `suite` stands for the suite's own `context`. */
  readonly context?: Context | 'suite';
  readonly language?: Language;
  /** Threads that grade, this one among them. */
  readonly workers?: number;
}
