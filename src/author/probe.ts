import { openSuiteWarehouse } from '../adapters/open.js';
import type { TrialId } from '../core/grade.js';
import { matchesTags, type Tags } from '../core/rubric.js';
import { createTrialGrader } from '../graders/trial.js';
import { masksOf } from '../run/masks.js';
import { checkSelection } from '../run/selection.js';
import type { StoredRun } from '../store/stored-run.js';
import type { Suite } from '../suite/suite.js';
import { createRedactor } from '../trace/redact.js';
import { Copier } from './probe/copy.js';
import { probeTrial } from './probe/probe-trial.js';
import type { Finding } from './probe/prober.js';
import { scriptOf } from './probe/statements.js';

export type ProbedTrial = TrialId & Finding;

export interface ProbeReport {
  readonly run: string;
  /** Trials that passed `result`, by what probing made of them. */
  readonly lucky: number;
  readonly holds: number;
  readonly unknown: number;
  /** Trials that did not pass `result`, and so have no luck to look for. */
  readonly skipped: number;
  readonly trials: readonly ProbedTrial[];
}

export interface ProbeOptions {
  readonly where?: Tags;
}

const NO_REFERENCE: Finding = {
  verdict: 'unknown',
  reason:
    'The contract has no `result.sql` to say what is right on other data. `tieout reference revise ID --sql FILE` adds one.',
};

/** Finds the trials of a run whose results are right only on today's data. The suite's warehouse is read, and never changed. */
export async function probe(run: StoredRun, suite: Suite, { where = {} }: ProbeOptions = {}): Promise<ProbeReport> {
  checkSelection(run.rubric.questions, { where });
  const grader = await createTrialGrader(run.rubric, []);
  const redactor = createRedactor(masksOf(suite));
  const warehouse = await openSuiteWarehouse(suite);
  const means = { dialect: warehouse.dialect, copier: new Copier(warehouse), redactor };
  const findings = new Map<string, Finding>();
  const trials: ProbedTrial[] = [];
  let skipped = 0;
  try {
    for await (const { record, grade } of run.trials()) {
      const { trial, question } = grader.grade(record);
      if (!matchesTags(question?.tags ?? {}, where)) continue;
      if (grade.assisted || grade.grades.result?.verdict !== 'yes') {
        skipped += 1;
        continue;
      }
      const sql = trial.contract?.result?.sql;
      // Repeats and paraphrases often run the very same SQL.
      const scripts = trial.evidence.queries.map(({ step }) => scriptOf(step, trial.trace));
      const key = JSON.stringify([question?.reference ?? grade.question, trial.trace.startedAt?.slice(0, 13), scripts]);
      const finding = findings.get(key) ?? (sql === undefined ? NO_REFERENCE : await probeTrial(trial, sql, means));
      findings.set(key, finding);
      trials.push({
        question: grade.question,
        agent: grade.agent,
        repeat: grade.repeat,
        ...finding,
        reason: redactor.text(finding.reason),
      });
    }
  } finally {
    await warehouse.close();
  }
  const count = (verdict: Finding['verdict']): number => trials.filter((trial) => trial.verdict === verdict).length;
  return { run: run.id, lucky: count('lucky'), holds: count('holds'), unknown: count('unknown'), skipped, trials };
}
