import { describe, expect, it } from 'vitest';
import type { TraceRecord } from '../../src/core/trace.js';
import type { Grader } from '../../src/graders/grader.js';
import { createTrialGrader } from '../../src/graders/trial.js';
import { parseContract } from '../../src/suite/contracts.js';
import { questionOf, rubricOf } from './rubric.js';

/** A question, its contract as a suite spells it, settings, and the keys of a trace. */
export interface Case {
  question?: string;
  contract?: object;
  settings?: object;
  [traceKey: string]: unknown;
}

interface Expected {
  name: string;
  verdict: 'yes' | 'partial' | 'no' | 'unknown';
  why?: string;
  reason?: RegExp;
  cause?: string;
}

/** A query step that succeeded. With no rows, its result was not recorded. */
export function ran(sql: string, rows?: unknown[][], columns?: string[]) {
  return { tool: 'run_sql', sql, ...(rows && { result: { columns, rows } }) };
}

/** Grades one trace through the real pipeline, by every built-in grader or by the given ones. */
export async function gradeCase({ question = 'What was the result?', contract, settings, ...trace }: Case, graders?: Grader[]) {
  const questions = [questionOf('q', { text: question, contract: contract && (await parseContract(contract)) })];
  const grader = await createTrialGrader(rubricOf(questions, {}, settings), graders);
  const graded = grader.grade({ question: 'q', agent: 'agent', repeat: 1, ...trace } as TraceRecord);
  expect(graded.grade.crashes, JSON.stringify(graded.grade.grades)).toBeUndefined();
  return graded;
}

export function testGrader(grader: Grader, defaults: Case, cases: (Case & Expected)[]) {
  describe(grader.name, () => {
    it.each(cases)('$name', async ({ name: _name, verdict, why, reason, cause, ...own }) => {
      const { grade } = await gradeCase({ ...defaults, ...own }, [grader]);
      const got = grade.grades[grader.name] ?? { verdict: 'unknown', why: 'not-applicable', reason: '' };
      expect(got, got.reason).toMatchObject({ verdict, ...(why && { why }), ...(cause && { cause }) });
      if (reason) expect(got.reason).toMatch(reason);
    });
  });
}
