import type { TrialGrade } from '../../core/grade.js';
import { applies } from '../../core/verdict.js';

/** Users' text without the characters that XML forbids, or that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Cs}|[\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, (character) =>
    character === '\r' ? '' : '\ufffd',
  );
}

/** A line for each check that a trial did not pass. */
export function problemsOf({ valid, invalid_reason, grades }: TrialGrade): string[] {
  const lines = Object.entries(grades).flatMap(([name, verdict]) => {
    if (!applies(verdict) || verdict.verdict === 'yes' || (!valid && verdict.verdict === 'unknown')) return [];
    return `${name} (${verdict.verdict === 'unknown' ? verdict.why : verdict.verdict}): ${verdict.reason}`.trim();
  });
  return valid ? lines : [`invalid trial: ${invalid_reason ?? ''}`.trim(), ...lines];
}
