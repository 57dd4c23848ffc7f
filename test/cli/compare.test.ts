import { expect, it } from 'vitest';
import { smallRun } from '../support/small-run.js';

const ids = Array.from({ length: 12 }, (_, at) => `q${at}`);
const suite = JSON.stringify({
  questions: ids.map((id) => ({ id, question: id, contract: { sources: { required: ['good'] } } })),
});
const traces = (agent: string, table: string) =>
  ids.map((question) => ({ question, agent, steps: [{ tool: 'run_sql', sql: `select a from ${table}` }] }));

it('compare tells two agents apart, and fails on worse', async () => {
  const broken = ids.map((question) => ({ question, agent: 'broken', error: 'connection refused' }));
  const { cli } = await smallRun(suite, [...traces('model:old', 'good'), ...traces('new', 'bad'), ...broken]);
  const compared = await cli('compare', 'run:model:old', 'run:new', '--fail-on', 'worse', '--json');
  expect(compared.status).toBe(1);
  expect(JSON.parse(compared.stdout)).toMatchObject({
    verdict: 'worse',
    paired: 12,
    graders: { 'required-source': { difference: -1 } },
  });
  expect(await cli('compare', 'run:new', 'run:model:old', '--fail-on', 'worse')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/B is better than A/),
  });
  expect(await cli('compare', 'run:new', 'run:broken', '--fail-on', 'worse')).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/Cannot tell/),
  });
  expect(await cli('compare', 'run', 'run')).toMatchObject({ status: 2, stderr: expect.stringMatching(/exactly one agent/) });
});
