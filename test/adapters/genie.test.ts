import { expect, test } from 'vitest';
import { RetryableError } from '../../src/adapters/errors.js';
import { ANSWER, agentFor, json, QUERY_STEP, SQL, service, understood } from './service.js';

const SPACE = '/api/2.0/genie/spaces/sp';
const QUERY = { attachment_id: 'a1', query: { query: SQL, description: 'Revenue by region' } };
const words = (content: string, purpose?: string) => ({ text: { content, purpose } });
const manifest = {
  schema: {
    columns: [
      { name: 'region', type_name: 'STRING' },
      { name: 'revenue', type_name: 'DECIMAL' },
    ],
  },
  total_row_count: 1,
};
const statement = (result: object, more = {}) => ({ status: { state: 'SUCCEEDED' }, manifest: { ...manifest, ...more }, result });

/** A space that is busy at first, as the real one is: one 429, one unfinished message and one running statement. */
async function genie(message: object, statement_response: object = statement({ data_array: QUERY_STEP.rows })) {
  let [polls, fetches] = [0, 0];
  const { url, requests } = await service(({ method, path }, out) => {
    if (method === 'POST')
      return path.endsWith('/start-conversation') ? { conversation_id: 'c1', message_id: 'm1' } : { id: 'm2' };
    if (path.endsWith('/chunks/1')) return { data_array: [['东区', null]] };
    if (path.endsWith('/a1/query-result'))
      return { statement_response: fetches++ === 0 ? { status: { state: 'RUNNING' } } : statement_response };
    if (polls++ === 0) return json(out, 429, {}, { 'retry-after': '0' });
    return polls === 2 ? { status: 'ASKING_AI' } : { content: 'the question', status: 'COMPLETED', ...message };
  });
  return { requests, ask: await agentFor({ type: 'genie', url, space: 'sp', api_key: 'shared', poll: '1ms' }) };
}

test('polls the message and its result, and continues the conversation', async () => {
  const { ask, requests } = await genie({ attachments: [QUERY, words(ANSWER, 'TEXT_ATTACHMENT_PURPOSE_ANSWER')] });
  const reply = understood(await ask.twice({ headers: { Authorization: 'Bearer own' } }));
  expect(reply).toMatchObject({ answer: ANSWER, steps: [QUERY_STEP], artifacts: [{ table: { rows: QUERY_STEP.rows } }] });
  expect(requests.filter(({ method }) => method === 'POST').map(({ path, body }) => [path, body])).toEqual([
    [`${SPACE}/start-conversation`, { content: 'Revenue?' }],
    [`${SPACE}/conversations/c1/messages`, { content: 'And West?' }],
  ]);
  expect(requests.at(-1)?.path).toBe(`${SPACE}/conversations/c1/messages/m2/attachments/a1/query-result`);
  expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer own']));
});

test.each([
  [
    statement(
      { data_array: QUERY_STEP.rows, next_chunk_internal_link: '/api/2.0/sql/statements/s/result/chunks/1' },
      { total_row_count: 2 },
    ),
    { rows: [...QUERY_STEP.rows, ['东区', null]], truncated: false },
  ],
  [statement({ data_array: QUERY_STEP.rows }, { truncated: true }), { truncated: true }],
  [statement({}, { total_row_count: 0 }), { rows: [], truncated: false }],
  [{ status: { state: 'FAILED', error: { message: 'DIVIDE_BY_ZERO' } } }, { error: 'DIVIDE_BY_ZERO' }],
  [{ status: { state: 'CLOSED' } }, { end: 'unrecorded' }],
])('with no words of answer the trace is data-only (%#)', async (response, step) => {
  const reply = understood(
    await (await genie({ attachments: [QUERY, words('By month too?', 'FOLLOW_UP_QUESTION')] }, response)).ask(),
  );
  expect(reply.steps).toMatchObject([step]);
  expect(reply).not.toHaveProperty('answer');
});

test('a link to another host is not followed', async () => {
  const other = await service(() => ({}));
  const { ask } = await genie({ attachments: [QUERY] }, statement({ next_chunk_internal_link: `${other.url}/chunks/1` }));
  expect((await ask()).error).toMatch(/which the suite does not name/);
  expect(other.requests).toEqual([]);
});

test('parameters are written into the SQL as values', async () => {
  const parameters = [
    { keyword: 'day', value: '2026-09-01', sql_type: 'DATE' },
    { keyword: 'name', value: "O'Hare", sql_type: 'STRING' },
    { keyword: 'n', value: '5', sql_type: 'INT' },
  ];
  const query = "select ':n', a::n from t where d >= :day and s = :name and x > :n";
  const { ask } = await genie({ attachments: [{ ...QUERY, query: { query, parameters } }] });
  expect(understood(await ask()).steps[0].sql).toBe(
    "select ':n', a::n from t where d >= DATE '2026-09-01' and s = 'O\\'Hare' and x > 5",
  );
});

test('a question back is the answer', async () => {
  const { ask } = await genie({ attachments: [words('Which year?', 'FOLLOW_UP_QUESTION')] });
  expect(understood(await ask())).toMatchObject({ steps: [], answer: 'Which year?' });
});

test("bad SQL is Genie's behaviour; a broken warehouse and a rate limit are not", async () => {
  const failing = async (type: string) =>
    (await genie({ status: 'FAILED', attachments: [QUERY], error: { type, error: 'oh' } })).ask();
  const badSql = understood(await failing('SQL_EXECUTION_EXCEPTION'));
  expect([badSql.error, badSql.steps]).toMatchObject([undefined, [{ sql: SQL, error: 'oh' }]]);
  expect((await failing('WAREHOUSE_NOT_FOUND_EXCEPTION')).error).toBe('Genie: WAREHOUSE_NOT_FOUND_EXCEPTION oh');
  await expect(failing('RATE_LIMIT_EXCEEDED_GENERIC_EXCEPTION')).rejects.toBeInstanceOf(RetryableError);
});
