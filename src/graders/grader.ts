import type { Contract } from '../core/contract.js';
import type { Layer } from '../core/grade.js';
import type { Settings, Tier } from '../core/settings.js';
import type { Verdict } from '../core/verdict.js';
import type { Words } from '../core/words.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Trace } from '../trace/trace.js';

/** What a grader's metadata may say. */
export const CHOICES = {
  tier: ['primary', 'diagnostic'] satisfies Tier[],
  failureClass: ['interpretation', 'source-selection', 'execution', 'method', 'insight', 'grounding', 'repeatability'],
  mend: ['context', 'tool', 'enforcement', 'review'],
} as const;

export type FailureClass = (typeof CHOICES.failureClass)[number];

/** What usually mends a failure: better context, a better tool, a rule that is enforced, or a person's review. */
export type Mend = (typeof CHOICES.mend)[number];

export interface Trial {
  /** The question's text. */
  readonly question: string;
  readonly trace: Trace;
  readonly evidence: Evidence;
  readonly contract?: Contract;
  readonly settings: Settings;
}

export interface Grader {
  readonly name: string;
  /** Raise it when verdicts change, which voids the grader's calibration. The default is 1. */
  readonly version?: number;
  readonly tier: Tier;
  readonly failureClass: FailureClass;
  readonly mend: Mend;
  /** Where a failure of this grader lies. The default is `output`. */
  readonly layer?: Layer | ((trial: Trial, verdict: Verdict) => Layer);
  /** One sentence: what a `yes` means. */
  readonly description: Words;
  /** Markdown for the grader reference: its rules and known limits. */
  readonly rules?: string;
  /** Each completes "9 questions …", as in "lose the last day of the period". `{subject}` stands for the verdict's subject. */
  readonly causes?: Readonly<Record<string, Words>>;
  /** Whether a `yes` checks something that the contract states, which a pass needs. The default is true. */
  readonly checksContract?: (contract: Contract) => boolean;
  /** Whether it applies as a primary when the agent holds back in an accepted way. The default is false. */
  readonly appliesWhenHeldBack?: (contract: Contract) => boolean;
  /** Its `no` stands even in an invalid trial. */
  readonly standsWhenInvalid?: boolean;
  /** It judges values, so the contract's `given` must first agree with the trace's context. */
  readonly needsComparability?: boolean;
  /** A reader of the answer alone would notice its failure, so that failure is not hidden. */
  readonly visibleInAnswer?: boolean;
  /** Its verdicts come from a model, so it cannot gate until it has been calibrated. */
  readonly usesModel?: boolean;
  /** A pure function of the trial: no disk, clock, network or other grader. */
  grade(trial: Trial): Verdict;
}

/** What scores and reports need to know of a grader. */
export type GraderMetadata = Omit<Grader, 'grade'>;

/** Types a grader. List its module under `plugins` in the suite to use it. */
export function defineGrader(grader: Grader): Grader {
  return grader;
}
