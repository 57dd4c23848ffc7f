import type { TrialGrade } from '../../src/core/grade.js';
import type { Question, Rubric } from '../../src/core/rubric.js';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';

export function questionOf(id: string, own: Partial<Question> = {}): Question {
  return { id, text: id, tags: {}, contract: {}, hash: id, approval: 'approved', cluster: id, ...own };
}

export function rubricOf(questions: Question[], own: Partial<Rubric> = {}, settings = {}): Rubric {
  return { settings: { ...DEFAULT_SETTINGS, ...settings }, questions, gates: [], singleApproval: false, calibrated: {}, ...own };
}

export function gradeOf(
  question: string,
  repeat: number,
  outcome: TrialGrade['outcome'],
  own: Partial<TrialGrade> = {},
): TrialGrade {
  const plain = { valid: true, layer: null, hidden_failure: false, tables: [], grades: {}, trace_hash: '' };
  return {
    question,
    agent: 'agent',
    repeat,
    outcome,
    contract_hash: question,
    stance: 'answer',
    stop: 'done',
    data: 'used',
    ...plain,
    ...own,
  };
}
