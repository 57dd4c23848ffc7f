import type { TrialGrade } from '../../core/grade.js';
import { applies } from '../../core/verdict.js';

/** A line for each check that a trial did not pass. */
export function problemsOf({ valid, invalid_reason, grades }: TrialGrade): string[] {
  const lines = Object.entries(grades).flatMap(([name, verdict]) => {
    if (!applies(verdict) || verdict.verdict === 'yes' || (!valid && verdict.verdict === 'unknown')) return [];
    return `${name} (${verdict.verdict === 'unknown' ? verdict.why : verdict.verdict}): ${verdict.reason}`.trim();
  });
  return valid ? lines : [`invalid trial: ${invalid_reason ?? ''}`.trim(), ...lines];
}
