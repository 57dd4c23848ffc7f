import type { Contract } from '../core/contract.js';
import { OUTCOME, type Outcome, type TrialGrade, type TrialId } from '../core/grade.js';
import { no, partial, unknown, type Verdict, yes } from '../core/verdict.js';
import type { Grader } from '../graders/grader.js';
import { outcomeOf } from '../graders/outcome.js';

export const OVERRIDE_KINDS = ['reference-error', 'grader-error', 'rule-undecided'] as const;
export const OVERRIDE_VERDICTS = ['yes', 'partial', 'no', 'unknown'] as const;

/** A reviewer's verdict in place of a grader's, or of a trial's outcome. One line of reviews.jsonl. */
export interface Override extends TrialId {
  readonly format: 1;
  /** A grader's name, or `outcome`, for which `yes` is a pass. */
  readonly grader: string;
  readonly verdict: (typeof OVERRIDE_VERDICTS)[number];
  readonly kind: (typeof OVERRIDE_KINDS)[number];
  readonly reviewer: string;
  readonly reason: string;
  readonly evidence: string;
  readonly at: string;
  readonly trace_hash: string;
  readonly contract_hash?: string;
}

/** An override holds through a regrade, but not for another trace or contract. */
export function stillHolds(override: Override, grade: TrialGrade): boolean {
  return override.trace_hash === grade.trace_hash && override.contract_hash === grade.contract_hash;
}

const OUTCOMES: Readonly<Record<Override['verdict'], Outcome>> = { yes: 'pass', partial: 'fail', no: 'fail', unknown: 'unknown' };

/** The grade with those of a trial's overrides that still hold; of two on one grader, the later. */
export function overridden(
  grade: TrialGrade,
  overrides: readonly Override[],
  graders: readonly Pick<Grader, 'name' | 'tier' | 'checksContract'>[],
  contract: Contract | undefined,
): TrialGrade {
  const latest = new Map(
    overrides.filter((override) => stillHolds(override, grade)).map((override) => [override.grader, override]),
  );
  if (latest.size === 0) return grade;
  const stated = latest.get(OUTCOME);
  latest.delete(OUTCOME);
  const grades = { ...grade.grades, ...Object.fromEntries([...latest].map(([name, override]) => [name, verdictOf(override)])) };
  const outcome = stated ? OUTCOMES[stated.verdict] : grade.valid ? outcomeOf(grades, graders, contract) : 'unknown';
  return { ...grade, grades, outcome };
}

function verdictOf({ verdict, kind, reason }: Override): Verdict {
  return verdict === 'unknown'
    ? unknown(kind === 'reference-error' ? 'bad-reference' : 'no-evidence', reason)
    : { yes, partial, no }[verdict](reason);
}
