import type { Layer, Outcome, TrialGrade, TrialId } from '../core/grade.js';
import { applies, failed } from '../core/verdict.js';
import type { ByteRange } from './lines.js';

/** One line of index.jsonl: enough of a trial to list and filter it, and where to find the rest. */
export interface IndexEntry extends TrialId {
  readonly valid: boolean;
  readonly outcome: Outcome;
  readonly layer: Layer | null;
  readonly hidden_failure: boolean;
  readonly assisted?: true;
  /** Graders that gave `no` or `partial`. */
  readonly failed: readonly string[];
  /** Graders that apply and could not tell. */
  readonly undecided: readonly string[];
  readonly trace: ByteRange;
  readonly grade: ByteRange;
}

export function indexEntry(graded: TrialGrade, trace: ByteRange, grade: ByteRange): IndexEntry {
  const { question, agent, repeat, valid, outcome, layer, hidden_failure, assisted, grades } = graded;
  // Most verdicts are `yes`, and are in neither list.
  const names: string[] = [];
  for (const name in grades) if (grades[name]?.verdict !== 'yes') names.push(name);
  return {
    question,
    agent,
    repeat,
    valid,
    outcome,
    layer,
    hidden_failure,
    assisted,
    failed: names.filter((name) => failed(grades[name])),
    undecided: names.filter((name) => applies(grades[name]) && grades[name].verdict === 'unknown'),
    trace,
    grade,
  };
}
