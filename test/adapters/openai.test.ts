import { describe, expect, test } from 'vitest';
import { createModel } from '../../src/adapters/model.js';
import { ANSWER, abortAfter, agentFor, json, QUERY_STEP, ROWS, SQL, service, stream, understood } from './service.js';

const completion = (message: object, finish_reason = 'stop') => ({
  choices: [{ message: { role: 'assistant', ...message }, finish_reason }],
  usage: { prompt_tokens: 10, completion_tokens: 4 },
});
const CALL = { type: 'function_call', call_id: 'c1', name: 'run_sql', arguments: JSON.stringify({ query: SQL }) };
const OUTPUT = { type: 'function_call_output', call_id: 'c1', output: [{ type: 'input_text', text: ROWS }] };
const message = (text: string, phase?: string) => ({
  type: 'message',
  role: 'assistant',
  phase,
  content: [{ type: 'output_text', text }],
});
const response = (...output: object[]) => ({
  id: 'resp_1',
  status: 'completed',
  output,
  usage: { input_tokens: 9, output_tokens: 2 },
});
const done = (item: object) => ['response.output_item.done', { type: 'response.output_item.done', item }];

describe('Chat Completions', () => {
  test('hides its tools, and is sent the history with a follow-up', async () => {
    const { url, requests } = await service(() => completion({ content: `<think>hm</think>${ANSWER}` }));
    const ask = await agentFor({ type: 'openai', url, model: 'm', api_key: 'k', params: { user: '{{identity}}' } });
    const reply = understood(await ask.twice({ identity: 'ann' }));
    expect(reply).toEqual({ answer: ANSWER, stop: 'done', artifacts: [], usage: { inputTokens: 10, outputTokens: 4 } });
    expect(requests[1]).toMatchObject({ path: '/v1/chat/completions', headers: { authorization: 'Bearer k' } });
    expect(requests[1].body).toEqual({
      model: 'm',
      user: 'ann',
      messages: [
        { role: 'user', content: 'Revenue?' },
        { role: 'assistant', content: ANSWER },
        { role: 'user', content: 'And West?' },
      ],
    });
  });

  const pieces = [...ANSWER].map((content) => ({ choices: [{ index: 0, delta: { content } }] }));
  test.each([
    [
      [...pieces, { choices: [{ delta: {}, finish_reason: 'stop' }] }, { choices: [], usage: { prompt_tokens: 3 } }, '[DONE]'],
      { answer: ANSWER, usage: { inputTokens: 3 } },
    ],
    [pieces, { error: expect.stringMatching(/stream ended/) }],
    [[{ error: { message: 'overloaded' } }, '[DONE]'], { error: 'overloaded' }],
  ])('streams (%#)', async (events, expected) => {
    const { url, requests } = await service((_, out) => stream(out, events));
    const ask = await agentFor({ type: 'openai', url: `${url}/openai/v1?api-version=1`, model: 'm', stream: true });
    expect(understood(await ask())).toMatchObject(expected);
    expect(requests[0]).toMatchObject({ path: '/openai/v1/chat/completions?api-version=1', body: { stream: true } });
  });

  test('a call that the client should run is no query', async () => {
    const tool_calls = [{ id: 'c', function: { name: 'run_sql', arguments: JSON.stringify({ sql: SQL }) } }];
    const { url } = await service(() => completion({ tool_calls }, 'tool_calls'));
    expect(await (await agentFor({ type: 'openai', url, model: 'm' }))()).toEqual({ error: expect.stringMatching(/type llm/) });
  });
});

describe('Responses', () => {
  test('gives the steps that the server ran, and chains a follow-up', async () => {
    const mcp = { type: 'mcp_call', name: 'run_sql', arguments: CALL.arguments, output: ROWS, error: null };
    const { url, requests } = await service(() => response(mcp, message(ANSWER)));
    const ask = await agentFor({ type: 'openai', url: `${url}/v1/responses`, model: 'm' });
    expect(understood(await ask.twice())).toMatchObject({ answer: ANSWER, steps: [QUERY_STEP] });
    expect(requests.map(({ path, body }) => [path, body])).toEqual([
      ['/v1/responses', { model: 'm', input: 'Revenue?' }],
      ['/v1/responses', { model: 'm', input: 'And West?', previous_response_id: 'resp_1' }],
    ]);
  });

  test('with nothing stored, a follow-up carries the history; with no call, steps are not recorded', async () => {
    const { url, requests } = await service(() => response(message(ANSWER)));
    const ask = await agentFor({ type: 'openai', api: 'responses', url, model: 'm', params: { store: false } });
    expect(await ask.twice()).not.toHaveProperty('steps');
    expect(requests[1].body.input).toHaveLength(3);
  });
});

describe('Hermes', () => {
  test('reads whole items from the stream, not the trimmed closing copy', async () => {
    const trimmed = response(
      { ...CALL, arguments: '{"query": "[900 chars — truncated for response.completed]"}' },
      message(ANSWER),
    );
    const items = [message('Let me look.', 'commentary'), CALL, OUTPUT, message(ANSWER)];
    const events = [...items.map(done), ['response.completed', { type: 'response.completed', response: trimmed }]];
    const { url, requests } = await service((_, out) => stream(out, events, { end: false }));
    const ask = await agentFor({ type: 'hermes', url: `${url}/p/{{identity}}/v1`, api_key: 'shared' });
    const headers = { Authorization: 'Bearer own', 'X-Hermes-Session-Key': 'ann' };
    expect(understood(await ask.twice({ identity: 'a/b', headers }))).toMatchObject({ answer: ANSWER, steps: [QUERY_STEP] });
    expect(requests[0].body).toEqual({ model: 'hermes-agent', input: 'Revenue?', stream: true });
    expect(requests[1]).toMatchObject({
      path: '/p/a%2Fb/v1/responses',
      headers: { authorization: 'Bearer own', 'x-hermes-session-key': 'ann-s-1' },
      body: { previous_response_id: 'resp_1' },
    });
  });

  test('keeps the steps before a timeout or a failure', async () => {
    const { signal, sent } = abortAfter();
    const slow = await service((_, out) => stream(out, [done(CALL), done(OUTPUT)], { end: false }).then(sent));
    const cut = await (await agentFor({ type: 'hermes', url: slow.url }))({}, signal);
    expect(understood(cut)).toMatchObject({ stop: 'timeout', steps: [QUERY_STEP] });

    const failed = { type: 'response.failed', response: { status: 'failed', error: { message: 'no provider' } } };
    const { url } = await service((_, out) => stream(out, [done(CALL), done(OUTPUT), failed]));
    expect(understood(await (await agentFor({ type: 'hermes', url }))())).toMatchObject({
      error: 'no provider',
      steps: [QUERY_STEP],
    });
  });

  test('no tool is an empty list of steps, and no response is an error', async () => {
    const { url } = await service(() => response(message('(No response generated)')));
    expect(await (await agentFor({ type: 'hermes', url }))()).toMatchObject({
      steps: [],
      error: 'Hermes generated no response.',
    });
  });
});

test('a model is asked again after a 429, and its JSON is found inside a fence', async () => {
  const { url, requests } = await service((_, out) =>
    requests.length === 1 ? json(out, 429, {}, { 'retry-after': '0' }) : completion({ content: '```json\n{"a": 1}\n```' }),
  );
  const answer = await createModel({ url: `${url}/v1/`, model: 'm' }).complete({ messages: [], json: true });
  expect(answer.json).toEqual({ a: 1 });
  expect(requests[1]).toMatchObject({ path: '/v1/chat/completions', body: { response_format: { type: 'json_object' } } });
});
