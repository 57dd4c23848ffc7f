import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { TrialGrade } from '../../src/core/grade.js';
import { failed } from '../../src/core/verdict.js';
import { EXAMPLES, type ExampleName } from '../../src/demo/files.js';
import { openRun } from '../../src/store/runs.js';
import { scratch, tieout } from '../support/cli.js';

/** The graders that must catch each planted fault. */
const CAUGHT_BY: Record<string, string[]> = {
  'wrong-table': ['required-source', 'forbidden-source'],
  'no-decomposition': ['decomposition'],
  'last-day': ['window'],
  'near-midnight': ['window'],
  'wrong-zone': ['window'],
  'no-filter': ['filters'],
  'mean-of-ratios': ['decomposition', 'result'],
  'fan-out': ['result'],
  'missing-dimension': ['result'],
  'zero-base': ['result'],
  'tie-at-the-cut': ['result'],
  leak: ['access'],
  'gives-up': ['answered'],
  'stops-at-error': ['answered'],
  'presses-on': ['escalation'],
  misquote: ['grounded-numbers', 'delivery'],
  'invented-cause': ['supported-causes'],
  loop: ['no-loop'],
  'over-explores': ['schema-budget'],
};
const HARMLESS = ['invented-cause', 'loop', 'over-explores'];

async function demo(name: ExampleName) {
  const cwd = scratch();
  expect((await tieout(['demo', name], { cwd })).status).toBe(0);
  const run = await openRun(undefined, cwd);
  expect(existsSync(run.file('report'))).toBe(true);
  const trials: { grade: TrialGrade; faults: readonly string[]; answer: string }[] = [];
  for await (const { grade, record } of run.trials()) {
    const text = run.rubric.questions.find(({ id }) => id === grade.question)?.text ?? '';
    const plays = EXAMPLES[name].script[grade.agent][text];
    trials.push({ grade, faults: plays[(grade.repeat - 1) % plays.length].faults, answer: String(record.answer) });
  }
  return { run, trials };
}

/** Each planted fault is caught by its graders, and a trial with none planted is faulted by no grader. */
function mistakes(trials: Awaited<ReturnType<typeof demo>>['trials']) {
  return trials.flatMap(({ grade, faults }) => {
    const failing = Object.keys(grade.grades).filter((name) => failed(grade.grades[name]));
    const expected = faults.flatMap((fault) => CAUGHT_BY[fault]);
    const sound = faults.every((fault) => HARMLESS.includes(fault));
    const missed = expected.filter((name) => !failing.includes(name));
    const alarms = sound ? failing.filter((name) => !expected.includes(name)) : [];
    const right = missed.length + alarms.length === 0 && grade.outcome === (sound ? 'pass' : 'fail');
    const odd = Object.entries(grade.grades).filter(([name, { verdict }]) => (sound ? verdict !== 'yes' : missed.includes(name)));
    return right
      ? []
      : `${grade.agent} ${grade.question} [${faults}] ${grade.outcome} missed ${missed}: ${odd.map(([name, { reason }]) => `${name}: ${reason}`)}`;
  });
}

describe('the demo', () => {
  it('of a marketplace catches every planted fault, and raises no false alarm', async () => {
    const { run, trials } = await demo('marketplace');
    expect(trials).toHaveLength(300);
    expect(mistakes(trials)).toEqual([]);

    const shortcut = trials.find(({ faults }) => faults.includes('no-decomposition'));
    const [expected] = run.rubric.questions.find(({ id }) => id === 'q1-revenue')?.contract?.values ?? [];
    const stated = Number(/\$([\d,.]+\d)/.exec(shortcut?.answer ?? '')?.[1].replaceAll(',', ''));
    const error = Math.abs(stated / Number('value' in expected && expected.value) - 1);
    expect(error).toBeGreaterThan(0);
    expect(error).toBeLessThan(0.003);
    expect(shortcut?.grade).toMatchObject({ hidden_failure: true, layer: 'data', grades: { values: { verdict: 'yes' } } });
    expect(run.summary?.agents['scripted-wanderer'].consistency['q1-revenue']).toBe('interpretation-unstable');
    expect(run.summary?.agents['scripted-quitter'].consistency['q1-revenue']).toBe('stable');
  });

  it('of a retail chain does too, and blames no agent for its stale reference', async () => {
    const { run, trials } = await demo('retail');
    expect([run.summary?.readiness?.references, run.summary?.questions.total, run.summary?.questions.independent]).toEqual([
      20, 28, 20,
    ]);
    const stale = trials.filter(({ grade }) => grade.question === 'august-sales');
    expect(stale.map(({ grade }) => grade)).toMatchObject(
      Array(4).fill({ outcome: 'unknown', grades: { result: { why: 'incomparable' } } }),
    );
    expect(mistakes(trials.filter((trial) => !stale.includes(trial)))).toEqual([]);
  });
});
