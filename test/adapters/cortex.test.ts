import { expect, test } from 'vitest';
import { ANSWER, agentFor, QUERY_STEP, SQL, service, stream, understood } from './service.js';

const result_set = {
  resultSetMetaData: {
    numRows: 1,
    format: 'jsonv2',
    rowType: [
      { name: 'region', type: 'text' },
      { name: 'revenue', type: 'fixed', scale: 2 },
    ],
  },
  data: [['西区', '120.50']],
};
const use = (tool_use_id: string, type: string, input: object) => ({
  type: 'tool_use',
  tool_use: { tool_use_id, type, name: type, input },
});
const result = (tool_use_id: string, json: object, status = 'success') => ({
  type: 'tool_result',
  tool_result: { tool_use_id, status, content: [{ type: 'json', json }] },
});
const text = (words: string) => ({ type: 'text', text: words });
const RAN = [
  use('2', 'system_execute_sql', { sql: 'select * from __revenue' }),
  result('2', { sql: SQL, query_id: 'q1', result_set }),
] as const;
const CONTENT = [
  { type: 'thinking', thinking: { text: 'hm' } },
  text('Let me look.'),
  use('1', 'system_execute_sql', { sql: 'select x from t' }),
  result('1', { error: 'invalid identifier X' }, 'error'),
  ...RAN,
  text(ANSWER),
  { type: 'table', table: { title: 'By region', result_set } },
  use('3', 'data_to_chart', {}),
  result('3', { charts: [] }),
  {
    type: 'chart',
    chart: { chart_spec: JSON.stringify({ mark: 'bar', data: { values: [{ region: '西区', revenue: 120.5 }] } }) },
  },
];
const tokens = { input_tokens: { total: 100 }, output_tokens: { total: 7 } };
const RESPONSE = { role: 'assistant', content: CONTENT, metadata: { usage: { tokens_consumed: [tokens, tokens] } } };

test.each([true, false])('an agent gives the SQL that ran, its tables and its charts (streamed: %s)', async (streamed) => {
  const { url, requests } = await service(({ body }, out) =>
    body.stream
      ? stream(out, [
          ['response.status', {}],
          ['response.new_kind', {}],
          ['response', RESPONSE],
        ])
      : RESPONSE,
  );
  const ask = await agentFor({ type: 'cortex', url, agent: 'DB.S.SALES', api_key: 't', params: { stream: streamed } });
  expect(understood(await ask.twice())).toMatchObject({
    answer: ANSWER,
    steps: [{ sql: 'select x from t', error: 'invalid identifier X' }, { ...QUERY_STEP, round: 2 }, { kind: 'other' }],
    artifacts: [{ name: 'By region', table: { rows: QUERY_STEP.rows } }, { table: { rows: [['西区', '120.5']] } }],
    usage: { inputTokens: 200, outputTokens: 14 },
  });
  expect(requests[1].path).toBe('/api/v2/databases/DB/schemas/S/agents/SALES:run');
  expect(requests[1].body.messages).toEqual([
    { role: 'user', content: [text('Revenue?')] },
    { role: 'assistant', content: CONTENT },
    { role: 'user', content: [text('And West?')] },
  ]);
});

test('the older tool has its SQL only in the result, and a cut result is truncated', async () => {
  const cut = { ...result_set, resultSetMetaData: { ...result_set.resultSetMetaData, numRows: 900 } };
  const content = [
    use('1', 'cortex_analyst_text_to_sql', { query: 'revenue by region' }),
    result('1', { sql: SQL, result_set: cut }),
  ];
  const { url } = await service(() => ({ content }));
  const ask = await agentFor({ type: 'cortex', url: `${url}/api/v2/cortex/agent:run` });
  expect(understood(await ask())).toMatchObject({ answer: '', steps: [{ ...QUERY_STEP, truncated: true }] });
});

test.each([
  [[['error', { code: '399504', message: 'Error during execution' }]], /399504/],
  [[], /stream ended/],
])('a failed stream keeps the steps of its interim events (%#)', async (ending, error) => {
  const events = [['response.tool_use', RAN[0].tool_use], ['response.tool_result', RAN[1].tool_result], ...ending];
  const { url } = await service((_, out) => stream(out, events));
  const reply = await (await agentFor({ type: 'cortex', url, agent: 'a.b.c' }))();
  expect(understood(reply)).toMatchObject({ error: expect.stringMatching(error), steps: [QUERY_STEP] });
});

test('Analyst gives a data-only trace with no result, or a clarification', async () => {
  const unclear = [text('Which revenue do you mean?'), { type: 'suggestions', suggestions: ['Net?', 'Gross?'] }];
  const { url, requests } = await service(({ body }) => ({
    message: {
      role: 'analyst',
      content: body.messages.length === 1 ? unclear : [text('We read it so'), { type: 'sql', statement: SQL }],
    },
  }));
  const ask = await agentFor({ type: 'cortex', url, semantic_view: 'DB.S.V' });
  expect(understood(await ask())).toMatchObject({ steps: [], answer: 'Which revenue do you mean?\n- Net?\n- Gross?' });
  expect(understood(await ask.twice())).toEqual({
    steps: [{ kind: 'query', sql: SQL, round: 1, end: 'unrecorded' }],
    stop: 'done',
    artifacts: [],
  });
  expect(requests[2]).toMatchObject({ path: '/api/v2/cortex/analyst/message', body: { semantic_view: 'DB.S.V' } });
  expect(requests[2].body.messages[1]).toEqual({ role: 'analyst', content: unclear });
});

test('the suite must say what to ask', async () => {
  await expect(agentFor({ type: 'cortex', url: 'http://127.0.0.1' })).rejects.toThrow('Give one of');
});
