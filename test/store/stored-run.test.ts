import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../src/run/grade.js';
import { listRuns, openRun } from '../../src/store/runs.js';
import { jsonLines, manifestOf, project, questions, trace } from '../run/harness.js';

async function graded() {
  const made = project({ questions: questions(4) }, { 'log.jsonl': jsonLines([trace(1, { note: '门店' }), trace(4), trace(2)]) });
  const again = () => grade({ suite: made.suite, traces: join(made.dir, 'log.jsonl') });
  return { ...made, again, first: await again() };
}

test('one trial is found by its offset, and the index says how each went', async () => {
  const { first } = await graded();
  const run = await openRun(first.dir);
  expect((await run.index()).map(({ question, outcome, failed }) => [question, outcome, failed])).toEqual([
    ['q1', 'pass', []],
    ['q4', 'fail', ['required-source']],
    ['q2', 'pass', []],
  ]);
  expect(await run.trial({ question: 'q4', agent: 'a', repeat: 1 })).toMatchObject({
    record: trace(4),
    grade: { layer: 'data' },
  });
  expect(await run.trial({ question: 'q4', agent: 'a', repeat: 2 })).toBeUndefined();
  expect(run.summary).toEqual(JSON.parse(JSON.stringify(first.summary)));
  expect([run.live, run.progress]).toEqual([false, undefined]);
});

test('a run is named by id or folder, and by default is the latest that finished', async () => {
  const { dir, first, again } = await graded();
  const second = await again();
  expect((await listRuns(dir)).map(({ id }) => id)).toEqual([second.id, first.id]);
  expect((await openRun(first.id, dir)).dir).toBe(first.dir);
  expect((await openRun(undefined, dir)).id).toBe(second.id);
  writeFileSync(join(second.dir, 'run.json'), JSON.stringify({ ...manifestOf(second.dir), status: 'running' }));
  expect((await openRun(undefined, dir)).id).toBe(first.id);
  await expect(openRun('nope', dir)).rejects.toThrow(first.id);
});

test("a later version's run is refused, and not misread", async () => {
  const { first } = await graded();
  writeFileSync(join(first.dir, 'run.json'), JSON.stringify({ ...manifestOf(first.dir), format: 99 }));
  await expect(openRun(first.dir)).rejects.toThrow(/format 99.*\n.*Upgrade/);
});

test("grades that no longer match the index are never shown as another trial's, and a regrade mends them", async () => {
  const { first } = await graded();
  const path = join(first.dir, 'grades.jsonl');
  writeFileSync(path, readFileSync(path, 'utf8').replace('"question":"q1"', '"question":"q3"'));
  const id = { question: 'q1', agent: 'a', repeat: 1 };
  await expect((await openRun(first.dir)).trial(id)).rejects.toThrow('tieout grade');
  await grade({ traces: first.dir });
  expect((await (await openRun(first.dir)).trial(id))?.grade.outcome).toBe('pass');
});

test('an earlier run does not pass for the latest, when that is damaged', async () => {
  const { dir } = await graded();
  const later = join(dir, '.tieout/runs/29990101-000000-0000');
  mkdirSync(later);
  writeFileSync(join(later, 'run.json'), '{}');
  await expect(openRun(undefined, dir)).rejects.toThrow(`${later}/run.json: the run cannot be read`);
});
