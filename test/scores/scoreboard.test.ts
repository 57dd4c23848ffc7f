import { describe, expect, it } from 'vitest';
import { summaryStatus } from '../../src/cli/summary.js';
import type { TrialGrade } from '../../src/core/grade.js';
import type { Question } from '../../src/core/rubric.js';
import { no, partial, unknown, yes } from '../../src/core/verdict.js';
import { findingHeadline } from '../../src/scores/headline.js';
import { Scoreboard } from '../../src/scores/scoreboard.js';
import { gradeOf, questionOf, rubricOf } from '../support/rubric.js';

const check = {
  name: 'check',
  tier: 'primary',
  failureClass: 'method',
  mend: 'context',
  description: '',
  causes: { late: 'lose {subject}' },
} as const;
const ids = (count: number) => Array.from({ length: count }, (_, at) => `q${at}`);

function summarise(questions: Question[], grades: TrialGrade[], rubric = {}, state = {}, grader = {}) {
  const board = new Scoreboard(rubricOf(questions, rubric), [{ ...check, ...grader }]);
  for (const grade of grades) board.add(grade);
  return board.summary({ finished: true, ...state });
}

describe('scores', () => {
  it('give a pass rate over decided trials, and coverage over all, by tag too', () => {
    const verdicts = [yes(''), partial(''), no(''), unknown('no-evidence', ''), undefined];
    const questions = ids(5).map((id, at) => questionOf(id, { tags: { half: at < 2 ? 'first' : 'second' } }));
    const grades = verdicts.map((verdict, at) => gradeOf(`q${at}`, 1, 'unknown', { grades: verdict ? { check: verdict } : {} }));
    const { graders, by_tag, outcome } = summarise(questions, grades).agents.agent;
    expect(graders.check).toMatchObject({ yes: 1, partial: 1, no: 1, unknown: 2, pass_rate: 0.5, coverage: 0.6 });
    expect(by_tag.half.first.graders.check).toMatchObject({ pass_rate: 0.75, coverage: 1 });
    expect(outcome).toMatchObject({ pass_rate: null, coverage: 0, interval: null });
  });

  it('estimate pass^k and pass@k over questions with enough decided trials', () => {
    const grades = (id: string, ...outcomes: TrialGrade['outcome'][]) =>
      outcomes.map((outcome, at) => gradeOf(id, at + 1, outcome));
    const { pass_hat_k, pass_at_k } = summarise(
      [],
      [...grades('a', 'pass', 'pass', 'fail'), ...grades('b', 'pass', 'fail', 'unknown')],
    ).agents.agent;
    expect(pass_hat_k).toEqual([0.583333, 0.166667, 0]);
    expect(pass_at_k).toEqual([0.583333, 1, 1]);
  });

  it('leave out assisted trials, and count planned ones that are missing as undecided', () => {
    const planned = ids(4).map((question) => ({ question, agent: 'agent', repeat: 1 }));
    const grades = [gradeOf('q0', 1, 'pass'), gradeOf('q1', 1, 'fail'), gradeOf('hinted', 1, 'pass', { assisted: true })];
    const { trials, of_all, counts } = summarise(
      ids(4).map((id) => questionOf(id)),
      grades,
      {},
      { planned },
    ).agents.agent;
    expect([trials, counts.assisted, counts.not_run]).toEqual([2, 1, 2]);
    expect([of_all.pass.share, of_all.fail.share, of_all.unknown.share]).toEqual([0.25, 0.25, 0.5]);
  });

  it('group failures by cause, the highest risk first, and rank money errors', () => {
    const questions = ids(3).map((id, at) => questionOf(id, { tags: { risk: at === 2 ? 'high' : 'low' } }));
    const failing = (id: string, subject: string, money: string) =>
      gradeOf(id, 1, 'fail', { grades: { check: no('why', { cause: 'late', subject, detail: { money } }) } });
    const { findings, money_errors } = summarise(questions, [
      failing('q0', 'a day', '9'),
      failing('q1', 'a day', '120.50'),
      failing('q2', 'a row', '20'),
    ]).agents.agent;
    expect(findings.map((finding) => findingHeadline(finding))).toEqual(['1 question loses a row', '2 questions lose a day']);
    expect(money_errors.map(({ amount }) => amount)).toEqual(['120.50', '20', '9']);
  });
});

describe('a batch', () => {
  it.each([
    ['1 in 10 invalid', 10, 1, { valid: false }, true],
    ['2 in 10 invalid', 10, 2, { valid: false }, false],
    ['half refusing early', 10, 5, { stance: 'refuse', data: 'none' }, true],
    ['most refusing early', 10, 6, { stance: 'refuse', data: 'none' }, false],
    ['too few to tell', 9, 9, { stance: 'refuse', data: 'none' }, true],
    ['little real data', 10, 8, { data: 'failed' }, false],
    ['steps that were not recorded', 10, 10, { data: 'unrecorded' }, true],
  ] as const)('with %s', (_name, trials, odd, own, valid) => {
    const summary = summarise(
      [],
      ids(trials).map((id, at) => gradeOf(id, 1, 'unknown', at < odd ? own : {})),
    );
    expect([summary.agents.agent.batch_valid, summaryStatus(summary)]).toEqual([valid, valid ? 0 : 3]);
  });
});

describe('a gate', () => {
  const gate = { metric: 'outcome', where: {}, min: 0.9, minCoverage: 0.8 };
  const status = (outcomes: string, first: Partial<Question> = {}, state = {}, own = {}) => {
    const questions = ids(10).map((id, at) => questionOf(id, at === 0 ? first : {}));
    const grades = [...outcomes].map((mark, at) =>
      gradeOf(`q${at}`, 1, mark === 'y' ? 'pass' : mark === 'n' ? 'fail' : 'unknown'),
    );
    return summaryStatus(summarise(questions, grades, { gates: [{ ...gate, ...own }] }, state));
  };

  it('holds, fails or is undecided', () => {
    expect(['nyyyyyyyyy', 'nnyyyyyyyy', '???yyyyyyy'].map((outcomes) => status(outcomes))).toEqual([0, 1, 3]);
  });

  it('counts questions that were never asked as undecided', () => {
    expect([status('yyyyyyy'), status('')]).toEqual([3, 3]);
  });

  it('does not hold on many repeats of half the questions', () => {
    const grades = ids(5).flatMap((id) => [1, 2, 3, 4, 5].map((repeat) => gradeOf(id, repeat, 'pass')));
    const questions = ids(10).map((id) => questionOf(id));
    expect(summarise(questions, grades, { gates: [gate] }).gates[0]).toMatchObject({ status: 'undecided', coverage: 0.5 });
  });

  it('is undecided on an unfinished run, or when it applies to nothing', () => {
    expect([status('yyyyyyyyyy', {}, { finished: false }), status('yyyyyyyyyy', {}, {}, { where: { risk: 'hihg' } })]).toEqual([
      3, 3,
    ]);
  });

  it('lets bad lines outrank a failure', () => {
    expect(status('nnnnnnnnnn', {}, { badLines: 1 })).toBe(2);
  });

  it('marks an uncalibrated grader, and lets no uncalibrated model gate', () => {
    const judged = (calibrated: object, grader: object) =>
      summarise(
        [questionOf('q')],
        [gradeOf('q', 1, 'pass', { grades: { check: yes('') } })],
        { gates: [{ ...gate, metric: 'check' }], calibrated },
        {},
        grader,
      ).gates[0];
    expect(judged({}, {})).toMatchObject({ status: 'holds', uncalibrated: true });
    expect(judged({ check: 1 }, { usesModel: true, version: 2 })).toMatchObject({ status: 'undecided', uncalibrated: true });
    expect(judged({ check: 2 }, { usesModel: true, version: 2 })).toMatchObject({ status: 'holds', uncalibrated: false });
  });
});
