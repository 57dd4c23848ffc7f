import { expect, test } from 'vitest';
import { RetryableError } from '../../src/adapters/errors.js';
import { ANSWER, abortAfter, agentFor, json, QUERY_STEP, ROWS, SQL, service, stream, understood } from './service.js';

const END = { event: 'message_end', conversation_id: 'c-1', metadata: { usage: { prompt_tokens: 5, completion_tokens: 2 } } };
const say = (answer: string, event = 'agent_message') => ({ event, answer });
const thought = (position: number, tool = '', input?: object, observation?: object) => ({
  event: 'agent_thought',
  id: `t${position}`,
  position,
  tool,
  tool_input: input ? JSON.stringify(input) : '',
  observation: observation ? JSON.stringify(observation) : '',
});
const QUERIED = thought(1, 'run_sql', { run_sql: { query: SQL } }, { run_sql: `tool response: ${ROWS}.` });

async function dify(events: unknown[], config = {}) {
  const { url, requests } = await service(({ body }, out) =>
    body.response_mode === 'streaming' ? stream(out, events) : json(out, 400, { code: 'invalid_param' }),
  );
  return { requests, ask: await agentFor({ type: 'dify', url: `${url}/v1`, api_key: 'app-1', ...config }) };
}

test("an agent app's thoughts become steps, and talk between tools is not the answer", async () => {
  const events = [
    thought(1),
    say('我查一下。'),
    { ...QUERIED, observation: '' },
    QUERIED,
    thought(2),
    ...[...ANSWER].map((piece) => say(piece)),
    END,
  ];
  const { ask, requests } = await dify(events, { inputs: { who: '{{identity}}' } });
  const reply = understood(await ask.twice({ identity: 'ann' }));
  expect(reply).toMatchObject({ answer: ANSWER, steps: [QUERY_STEP], usage: { inputTokens: 5, outputTokens: 2 } });
  expect(requests[0]).toMatchObject({
    path: '/v1/chat-messages',
    body: { query: 'Revenue?', user: 'ann', inputs: { who: 'ann' } },
  });
  expect(requests.map(({ body }) => body.conversation_id)).toEqual([undefined, 'c-1']);
});

test('of parallel calls to one tool only the last is known, and a failed call is an error', async () => {
  const failed = thought(2, 'run_sql', { run_sql: { query: 'select x from t' } }, { run_sql: 'tool invoke error: no column x' });
  const { ask } = await dify([{ ...QUERIED, tool: 'run_sql;run_sql' }, failed, END]);
  expect(understood(await ask()).steps).toMatchObject([
    { end: 'unrecorded', round: 1 },
    { ...QUERY_STEP, round: 1 },
    { error: expect.stringContaining('no column x') },
  ]);
});

test.each([[[say('draft'), say(ANSWER, 'message')]], [[say('rude', 'message'), say(ANSWER, 'message_replace')]]])(
  'a closing message replaces the pieces, and an app that shows no tool has no steps (%#)',
  async (events) => {
    const reply = await (await dify([...events, END])).ask();
    expect([reply.answer, reply.steps]).toEqual([ANSWER, undefined]);
  },
);

const node = (node_type: string, data = {}) => ({
  event: 'node_finished',
  data: { id: node_type, node_type, title: 'Step', status: 'succeeded', ...data },
});
const log = (data: object) => ({ event: 'agent_log', data: { id: 'l1', status: 'success', data } });

test.each([
  [
    'a tool node',
    [node('llm'), node('tool', { inputs: { sql: SQL }, outputs: { text: '', json: [{ result: JSON.parse(ROWS) }] } })],
  ],
  [
    'an HTTP node',
    [node('http-request', { process_data: { request: `POST /q HTTP/1.1\r\n\r\n{"sql": "${SQL}"}` }, outputs: { body: ROWS } })],
  ],
  [
    'function calling',
    [log({}), log({ output: { tool_call_name: 'sql', tool_call_input: { query: SQL }, tool_response: ROWS } }), node('agent')],
  ],
  ['ReAct', [log({ tool_name: 'sql', tool_call_args: { query: SQL }, output: ROWS }), node('agent')]],
])("a chatflow's query is found in %s", async (_, events) => {
  const { ask } = await dify([
    ...events,
    say(ANSWER, 'message'),
    END,
    { event: 'workflow_finished', data: { status: 'succeeded' } },
  ]);
  expect(understood(await ask())).toMatchObject({ answer: ANSWER, steps: [QUERY_STEP] });
});

test('an agent node that sends no log hides its steps', async () => {
  expect(await (await dify([node('start'), node('agent'), say(ANSWER, 'message'), END])).ask()).not.toHaveProperty('steps');
});

test.each([
  [[], /stream ended before its last event/],
  [[{ event: 'error', status: 400, code: 'provider_quota_exceeded', message: 'spent' }], /provider_quota_exceeded/],
  [[{ event: 'error', status: 429, code: 'rate_limit_error', message: 'plan' }], /rate_limit_error/],
  [[{ event: 'workflow_finished', data: { status: 'failed', error: 'node broke' } }], /chatflow failed: node broke/],
])('a stream that fails is an error, with its steps (%#)', async (events, error) => {
  const { ask } = await dify([QUERIED, say('half'), ...events]);
  expect(understood(await ask())).toMatchObject({ error: expect.stringMatching(error), steps: [QUERY_STEP] });
});

test('a server error inside the stream may be retried', async () => {
  const { ask } = await dify([{ event: 'error', status: 500, code: 'internal_server_error' }]);
  await expect(ask()).rejects.toBeInstanceOf(RetryableError);
});

test('a timeout keeps the steps so far', async () => {
  const { signal, sent } = abortAfter();
  const { url } = await service((_, out) => stream(out, [QUERIED], { end: false }).then(sent));
  expect(understood(await (await agentFor({ type: 'dify', url }))({}, signal))).toMatchObject({
    stop: 'timeout',
    steps: [QUERY_STEP],
  });
});
