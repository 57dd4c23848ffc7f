import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decide, draftIds } from '../../src/author/approve.js';
import { grade, loadSuite } from '../../src/index.js';
import { jsonLines, project, questions, reply, trace } from '../run/harness.js';

/** Ten approved questions of high risk, of which q1 fails, and ten of low risk that pass. */
async function failing(tags = {}) {
  const [first, ...rest] = questions(20).map((question) => ({ ...question, author: 'ann', tags: { ...question.tags, ...tags } }));
  const log = rest.map((_, at) => trace(at + 2, reply(at + 2)));
  const { dir, suite, rewrite } = project(
    { identities: { admin: {} }, gates: [{ where: { risk: 'high' }, min: 0.905 }], questions: [first, ...rest] },
    { 'log.jsonl': jsonLines([trace(1, reply(1, 'raw.payments')), ...log]) },
  );
  const approveAll = async (by: string) => {
    const loaded = await loadSuite(suite);
    await decide(loaded, { action: 'approve', ids: draftIds(loaded), by });
  };
  const gate = async () => (await grade({ suite, traces: join(dir, 'log.jsonl') })).summary.gates[0];
  await approveAll('bo');
  expect(await gate()).toMatchObject({ status: 'fails' });
  return { first, rest, rewrite, approveAll, gate };
}

const [LOW, HIGH] = [{ tags: { risk: 'low' } }, { tags: { risk: 'high' } }];
const LOOSE = { contract: { sources: { required: ['raw.payments'] } } };

test.each([
  ['its contract is edited', LOOSE, 'edited'],
  ['its contract is taken away', { contract: undefined }, 'removed'],
  ['it is retagged', LOW, 'retagged'],
  ['it is renamed', { id: 'first' }, 'removed'],
  ['it is reworded', { question: 'And store 1?' }, 'edited'],
  ['it is reworded and retagged', { question: 'And store 1?', ...LOW }, 'edited'],
  ['it is deleted', undefined, 'removed'],
])('a gate that a question fails does not hold when %s, until a second person agrees', async (_, edit, change) => {
  const { first, rest, rewrite, approveAll, gate } = await failing();
  rewrite({ questions: edit ? [{ ...first, ...edit }, ...rest] : rest });
  expect(await gate()).toMatchObject({ status: 'undecided', reason: expect.stringContaining(`q1 (${change})`) });
  await expect(approveAll('ann')).rejects.toThrow("q1 is ann's own work");
  await approveAll('bo');
  expect((await gate()).status).not.toBe('undecided');
});

test('nor when a passing question is tagged into it', async () => {
  const { first, rest, rewrite, gate } = await failing();
  rewrite({ questions: [first, { ...rest[0], ...HIGH }, ...rest.slice(1)] });
  expect(await gate()).toMatchObject({ status: 'undecided', reason: /q2 \(retagged\)/ });
});

test('another identity needs approval, while other tags, and changes outside the gate, do not', async () => {
  const { first, rest, rewrite, approveAll, gate } = await failing();
  rewrite({ questions: [{ ...first, ...LOOSE }, ...rest] });
  await approveAll('bo');
  rewrite({ questions: [{ ...first, ...LOOSE, tags: { risk: 'high', team: 'retail' } }, ...rest.slice(1)] });
  expect(await gate()).toMatchObject({ status: 'holds' });
  rewrite({ questions: [{ ...first, ...LOOSE, identity: 'admin' }, ...rest] });
  expect(await gate()).toMatchObject({ status: 'undecided', reason: /q1 \(edited\)/ });
});

test('a gate that spells a tag in another case finds no question retagged, and still guards them', async () => {
  const { rest, rewrite, gate } = await failing({ team: 'retail' });
  const gates = [{ where: { team: 'Retail' }, min: 0.5 }];
  rewrite({ gates });
  expect(await gate()).toMatchObject({ status: 'holds' });
  rewrite({ gates, questions: rest });
  expect(await gate()).toMatchObject({ status: 'undecided', reason: /q1 \(removed\)/ });
});

test('going back to a contract that was approved before the present one needs approval again', async () => {
  const { first, rest, rewrite, approveAll, gate } = await failing();
  for (const question of [{ ...first, ...LOOSE }, first]) {
    rewrite({ questions: [question, ...rest] });
    await approveAll('bo');
  }
  rewrite({ questions: [{ ...first, ...LOOSE }, ...rest] });
  expect(await gate()).toMatchObject({ status: 'undecided', reason: /q1 \(edited\)/ });
  await approveAll('bo');
  expect(await gate()).toMatchObject({ status: 'holds' });
});
