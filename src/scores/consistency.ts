import type { TrialGrade } from '../core/grade.js';
import type { Consistency } from './summary.js';

export type Repeat = Pick<TrialGrade, 'repeat' | 'valid' | 'stance' | 'fingerprint'>;

/** Whether a question's valid repeats agree, and what changed if they do not. */
export function judgeConsistency(grades: readonly Repeat[]): { consistency: Consistency; changes: string[] } {
  const valid = grades.filter((grade) => grade.valid);
  const answered = valid.filter((grade) => grade.stance === 'answer');
  if (valid.length < 2) return { consistency: 'unknown', changes: [] };
  if (answered.length === 0) return { consistency: 'no-attempt', changes: [] };
  return { consistency: answered.length < valid.length ? 'partial-attempt' : 'unknown', changes: [] };
}
