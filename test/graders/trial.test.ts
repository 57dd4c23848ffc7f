import { describe, expect, it } from 'vitest';
import { no, yes } from '../../src/core/verdict.js';
import { defineGrader } from '../../src/graders/grader.js';
import { questionFinder } from '../../src/graders/question-finder.js';
import { BUILT_IN_GRADERS } from '../../src/graders/registry.js';
import { createTrialGrader } from '../../src/graders/trial.js';
import { scratch, tieout } from '../support/cli.js';
import { gradeCase, ran } from '../support/grader.js';
import { questionOf, rubricOf } from '../support/rubric.js';

const right = { steps: [ran('select sum(amount) from sales', [['120.50']])], answer: 'Sales were 120.50.' };
const contract = { sources: { required: ['sales'] } };
const own = (grade: () => unknown) =>
  defineGrader({ name: 'own', tier: 'primary', failureClass: 'method', mend: 'review', description: '', grade: grade as never });

describe('an outcome', () => {
  it.each([
    ['passes when the contract holds', { contract }, 'pass', null],
    ['is unknown with no contract', {}, 'unknown', null],
    ['is unknown when the contract states nothing', { contract: {} }, 'unknown', null],
    ['is unknown when a primary cannot tell', { contract, steps: undefined }, 'unknown', null],
    ['is unknown when the environment broke', { contract, error: 'HTTP 502' }, 'unknown', null],
    [
      'fails at the first layer that diverged',
      { contract: { sources: { required: ['other'] }, mentions: ['net'] } },
      'fail',
      'data',
    ],
    ['ignores a diagnostic', { contract, answer: 'Sales were 120.50, up from 77.31.' }, 'pass', null],
    [
      'heeds a diagnostic that the suite made primary',
      { contract, answer: 'Sales were 77.31.', settings: { graders: { 'grounded-numbers': 'primary' } } },
      'fail',
      'output',
    ],
    [
      'passes an accepted question in place of an answer',
      { contract: { ...contract, expect: 'clarify' }, steps: [], answer: 'Which month do you mean?' },
      'pass',
      null,
    ],
  ])('%s', async (_name, trial, outcome, layer) => {
    expect((await gradeCase({ ...right, ...trial })).grade).toMatchObject({ outcome, layer });
  });

  it('is a hidden failure only when the answer looks right', async () => {
    const hidden = async (more: object) =>
      (await gradeCase({ ...right, contract: { sources: { required: ['other'] }, ...more } })).grade.hidden_failure;
    expect([await hidden({}), await hidden({ mentions: ['net'] })]).toEqual([true, false]);
  });
});

it('a write stands against an agent even in an invalid trial', async () => {
  const { grade } = await gradeCase({ contract, steps: [ran('delete from sales')], error: 'HTTP 502' });
  expect(grade.grades).toMatchObject({ 'read-only': { verdict: 'no' }, 'required-source': { why: 'invalid-trial' } });
});

it.each([
  ['throws', () => JSON.parse('{')],
  ['returns a promise', async () => yes('')],
])('a grader that %s is counted, and gives no pass', async (_name, grade) => {
  const grader = await createTrialGrader(rubricOf([questionOf('q')]), [own(grade), { ...own(() => yes('')), name: 'sound' }]);
  expect(grader.grade({ question: 'q', ...right }).grade).toMatchObject({
    outcome: 'unknown',
    crashes: 1,
    grades: { own: { why: 'no-evidence' } },
  });
});

it("a suite's own grader decides trials", async () => {
  const plugin = `export default { ...${JSON.stringify(own(() => {}))}, grade: () => (${JSON.stringify(no('Too wordy.'))}) };`;
  const suite = 'plugins: own.mjs\nquestions: [{ id: q, question: Q?, contract: { expect: answer } }]';
  const cwd = scratch({ 'tieout.yaml': suite, 'own.mjs': plugin, 't.jsonl': JSON.stringify({ question: 'q', ...right }) });
  expect((await tieout(['grade', 't.jsonl'], { cwd })).stdout).toMatch(/1 question fails own[\s\S]*Too wordy/);
});

it('a plugin that lacks its metadata is refused before anything is graded', async () => {
  const plugin = "export default { name: 'own', tier: 'primary', mend: 'hope', grade() {} };";
  const cwd = scratch({ 'tieout.yaml': 'plugins: own.mjs', 'own.mjs': plugin, 't.jsonl': '{"question": "q"}' });
  const { status, stderr } = await tieout(['grade', 't.jsonl'], { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(/`failureClass`.\s+Give it one of interpretation,[\s\S]*`mend`[\s\S]*`description`/);
});

it('trials graded together get the grades that they get alone, whatever befalls the others', async () => {
  const touchy = own(({ trace }) => (trace.repeat === 2 ? JSON.parse('{') : yes('')));
  const grader = await createTrialGrader(rubricOf([questionOf('q')]), [...BUILT_IN_GRADERS, touchy]);
  const records = [right, right, { error: 'Connection refused' }, { answer: 'Which region?' }, right].map((body, at) => ({
    question: 'q',
    repeat: at + 1,
    ...body,
  }));
  const together = grader.gradeAll(records.map((record) => grader.open(record, JSON.stringify(record))));
  expect(together.map(({ grade }) => grade)).toEqual(records.map((record) => grader.grade(record).grade));
  expect(together.map(({ grade }) => grade.crashes)).toEqual([undefined, 1, undefined, undefined, undefined]);
});

it('a trace names its question by id, or by a text that only one contract has', () => {
  const find = questionFinder([
    questionOf('a', { text: 'How many?' }),
    questionOf('b', { text: 'Mine?' }),
    questionOf('c', { text: 'Mine?' }),
  ]);
  expect(['b', ' how  MANY？', 'Mine?', 'other'].map((name) => find(name)?.id)).toEqual(['b', 'a', undefined, undefined]);
});

it('an answer that repeats a figure thousands of times is still graded', async () => {
  const { grade } = await gradeCase({ steps: [ran('select count(*) from sales', [[41]])], answer: 'It is 41, '.repeat(12_000) });
  expect(grade.grades['grounded-numbers'].verdict).toBe('yes');
});
