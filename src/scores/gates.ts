import { OUTCOME } from '../core/grade.js';
import { type Edit, type Gate, matchesTags, type Question, type Rubric } from '../core/rubric.js';
import { abridged, counted, percent } from '../core/words.js';
import type { GraderMetadata } from '../graders/grader.js';
import { ratio } from './intervals.js';
import type { GateResult } from './summary.js';
import { decidedPoints, type Tally } from './tally.js';

/** What a gate is held against: one agent's trials. */
export interface GatedBatch {
  readonly agent: string;
  readonly tally: Tally;
  /** How many trials of each question were planned and are missing. */
  readonly notRun: ReadonlyMap<string, number>;
  /** Why the batch can pass no gate, if it cannot. */
  readonly untrusted?: string;
}

interface Measure {
  applicable: number;
  decided: number;
  points: number;
  unapproved: number;
  missing: number;
}

export function judgeGate(gate: Gate, batch: GatedBatch, rubric: Rubric, grader: GraderMetadata | undefined): GateResult {
  const inScope = rubric.questions.filter(({ tags }) => matchesTags(tags, gate.where));
  const { applicable, decided, points, unapproved, missing } = measure(gate, batch, inScope);
  const rate = ratio(points, decided);
  const coverage = ratio(decided, applicable) ?? 0;
  const uncalibrated = gate.metric !== OUTCOME && rubric.calibrated[gate.metric] !== (grader?.version ?? 1);
  const result = (status: GateResult['status'], reason: string): GateResult => ({
    gate,
    agent: batch.agent,
    status,
    pass_rate: rate,
    coverage,
    uncalibrated,
    reason,
  });

  if (uncalibrated && grader?.usesModel)
    return result('undecided', 'A model judge cannot gate until `tieout calibrate` has measured it.');
  if (applicable === 0) return result('undecided', 'It applies to no trial.');
  if (rate === null || coverage < gate.minCoverage) {
    const causes = [
      unapproved > 0 &&
        ` Contracts that are not approved leave ${counted(unapproved, 'trial')} undecided: see \`tieout approve\`.`,
      missing > 0 && ` Not run: ${counted(missing, 'trial')}.`,
    ];
    return result(
      'undecided',
      `Coverage is ${percent(coverage)}, and it needs ${percent(gate.minCoverage)}.${causes.filter(Boolean).join('')}`,
    );
  }
  const measured = `The pass rate is ${percent(rate)} at ${percent(coverage)} coverage, and it needs ${percent(gate.min)}.`;
  if (rate < gate.min) return result('fails', measured);
  if (batch.untrusted) return result('undecided', batch.untrusted);
  // Coverage alone would let one question in ten be edited out of a gate that it was failing.
  const edits = (rubric.edits ?? []).filter((edit) => bearsOn(gate, edit)).map(({ id, change }) => `${id} (${change})`);
  if (edits.length > 0) return result('undecided', `Changed since approval: ${abridged(edits)}. See \`tieout approve\`.`);
  return result('holds', measured);
}

/** New tags matter only if they take a question out of the gate, or bring in one that could make up for a failure. */
function bearsOn({ where }: Gate, { change, was, now }: Edit): boolean {
  const before = !was || matchesTags(was, where);
  const after = now !== undefined && matchesTags(now, where);
  return change === 'retagged' ? before !== after : before || after;
}

function measure({ metric, where }: Gate, { tally, notRun }: GatedBatch, inScope: readonly Question[]): Measure {
  const total: Measure = { applicable: 0, decided: 0, points: 0, unapproved: 0, missing: 0 };
  const repeats = usualRepeats(tally);
  for (const { id } of inScope) total.missing += notRun.get(id) ?? (tally.questions.has(id) ? 0 : repeats);
  total.applicable = total.missing;
  for (const asked of tally.questions.values()) {
    const { question } = asked;
    if (!matchesTags(question?.tags ?? {}, where)) continue;
    const marks = tally.marks(asked, metric).filter((mark) => mark !== 'not-applicable');
    total.applicable += marks.length;
    if (question?.contract && question.approval !== 'approved') {
      total.unapproved += marks.length;
      continue;
    }
    const { count, sum } = decidedPoints(marks);
    total.decided += count;
    total.points += sum;
  }
  return total;
}

/** A question that was never asked weighs as much as one that was, or repeats of half a suite would pass for all of it. */
function usualRepeats({ questions }: Tally): number {
  const counts = [...questions.values()].flatMap(({ question, trials }) => (question ? trials.length : []));
  return counts.sort((a, b) => a - b)[counts.length >> 1] ?? 1;
}
