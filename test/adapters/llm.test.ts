import { expect, onTestFinished, test } from 'vitest';
import { openWarehouse } from '../../src/adapters/warehouse/open.js';
import { scratch } from '../support/cli.js';
import { ANSWER, agentFor, json, QUERY_STEP, SQL, service, understood } from './service.js';

const calls = (...made: [string, unknown][]) => ({
  content: null,
  tool_calls: made.map(([name, input], at) => ({
    id: `c${at}`,
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  })),
});

/** An llm agent whose model says each of `script` in turn, and then fails. */
async function llm(script: object[], config = {}) {
  const suiteDir = scratch({
    'revenue.csv': 'region,amount\n西区,100.25\n西区,20.25\n',
    'metrics.md': '收入 is net.',
    'tieout.yaml': '',
  });
  const warehouse = await openWarehouse({ type: 'duckdb', tables: { 'finance.revenue': 'revenue.csv' } }, suiteDir);
  onTestFinished(() => warehouse.close());
  const { url, requests } = await service((_, out) => {
    const message = script[requests.length - 1];
    if (!message) return json(out, 503, {});
    return { choices: [{ message: { role: 'assistant', ...message } }], usage: { prompt_tokens: 10, completion_tokens: 1 } };
  });
  const setting = { suiteDir, warehouse, privateFiles: ['tieout.yaml'] };
  return { requests, ask: await agentFor({ type: 'llm', url, model: 'm', ...config }, setting) };
}

test('looks up the schema, queries and answers', async () => {
  const script = [
    calls(['list_tables', ''], ['describe_table', { table: 'Revenue' }]),
    calls(['run_sql', { sql: SQL }]),
    { content: ANSWER },
  ];
  const { ask, requests } = await llm(script, { context_files: 'metrics.md', instructions: 'Be brief.' });
  expect(understood(await ask({ identity: 'ann', headers: { 'X-Token': 'hers' } }))).toMatchObject({
    steps: [
      { kind: 'lookup', round: 1 },
      { kind: 'lookup', round: 1 },
      { ...QUERY_STEP, round: 2 },
    ],
    answer: ANSWER,
    usage: { inputTokens: 30, outputTokens: 3 },
  });
  const [system, ...rest] = requests[2].body.messages;
  expect(system.content).toMatch(/duckdb[\s\S]*The user is ann[\s\S]*Be brief\.[\s\S]*收入 is net\./);
  expect(rest.filter(({ role }) => role === 'tool').map(({ content }) => content)).toEqual([
    'finance.revenue',
    'region VARCHAR\namount DECIMAL(38,2)',
    '{"columns":["region","revenue"],"rows":[["西区",120.50]],"truncated":false}',
  ]);
  expect(requests[0].headers).not.toHaveProperty('x-token');
});

test('bad calls are told to the model and recorded, and long results are marked as cut', async () => {
  const bad = calls(
    ['run_sql', '{"sql": '],
    ['shell', {}],
    ['run_sql', { sql: 'drop table finance.revenue' }],
    ['run_sql', { sql: 'from range(9)' }],
    ['run_sql', { sql: "select repeat('x', 30000) from range(2)" }],
  );
  const { ask } = await llm([bad, { content: 'Sorry.' }], { max_rows: 3 });
  expect(understood(await ask()).steps).toMatchObject([
    { error: expect.stringContaining('JSON object with "sql"') },
    { error: expect.stringContaining('Unknown tool') },
    { sql: 'drop table finance.revenue', error: expect.stringContaining('read-only') },
    { rows: [['0'], ['1'], ['2']], truncated: true },
    { rows: [[expect.any(String)]], truncated: true },
  ]);
});

test('stops at its round limit', async () => {
  const { ask } = await llm(Array(9).fill(calls(['list_tables', {}])), { rounds: 2 });
  expect(understood(await ask())).toMatchObject({ stop: 'round-limit', answer: '', steps: [{ round: 1 }, { round: 2 }] });
});

test('a follow-up sees the earlier calls, and a failed attempt keeps its steps and tokens', async () => {
  const query = calls(['run_sql', { sql: SQL }]);
  const { ask, requests } = await llm([query, { content: ANSWER }, query]);
  const { reply } = await ask.twice().catch((error) => error);
  expect(requests[2].body.messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'assistant', 'user']);
  expect(understood(reply)).toMatchObject({
    error: expect.stringContaining('503'),
    steps: [QUERY_STEP],
    usage: { inputTokens: 10 },
  });
});

test('the suite itself cannot be a context file', async () => {
  await expect(llm([], { context_files: './tieout.yaml' })).rejects.toThrow('would show what is expected');
});
