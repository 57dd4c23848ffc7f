import fc from 'fast-check';
import { expect, test } from 'vitest';
import { credentialsOf } from '../../src/adapters/credentials.js';
import { destinationsOf } from '../../src/adapters/destinations.js';
import { ANSWER, abortAfter, agentFor, QUERY_STEP, ROWS, SQL, service, stream, understood } from './service.js';

test("it is sent the question, the session and the identity, whose headers replace the agent's", async () => {
  const { url, requests } = await service(() => ({ answer: 'hi' }));
  const headers = { Authorization: 'Bearer shared', 'X-Session': '{{session_id}}', 'X-Who': '{{identity}}' };
  const ask = await agentFor({ type: 'http', url, headers });
  await ask.twice({ identity: '华东\r\nX-Admin: 1', headers: { authorization: 'Bearer own' } });
  expect(requests[1].body).toEqual({ question: 'And West?', session_id: 's-1', identity: '华东\r\nX-Admin: 1' });
  expect(requests[1]).toMatchObject({ method: 'POST', headers: { authorization: 'Bearer own', 'x-session': 's-1' } });
  expect(Buffer.from(String(requests[1].headers['x-who']), 'latin1').toString()).toBe('华东%0D%0AX-Admin: 1');
});

test('any question stays text in a body or an address', async () => {
  const { url, requests } = await service(() => ({ answer: 'hi' }));
  const body = { input: { text: '{{question}}', prompt: ['Q: {{ question }}!'] }, user: '{{identity}}', top_k: 3 };
  const ask = await agentFor({ type: 'http', url: `${url}/ask?q={{question}}&n=1`, body });
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('", "admin": "', '{{session_id}}', '${HOME}', '$&', '\\', '&n=2#', '\n'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 4 }), async (pieces) => {
      const question = pieces.join('');
      await ask({ question });
      const { body, path } = requests[requests.length - 1];
      expect(body).toEqual({ input: { text: question, prompt: [`Q: ${question}!`] }, user: null, top_k: 3 });
      expect([...new URL(path, url).searchParams].flat()).toEqual(['q', question, 'n', '1']);
    }),
  );
});

test("a follow-up can carry the history and the service's own id", async () => {
  const { url, requests } = await service(() => ({ data: { text: 'hi', thread: 42 } }));
  const body = { thread: '{{conversation_id}}', messages: '{{messages}}' };
  await (await agentFor({ type: 'http', url, body, reply: { answer: 'data.text', conversation_id: 'data.thread' } })).twice();
  expect(requests.map(({ body }) => [body.thread, body.messages.map(({ content }) => content)])).toEqual([
    [null, ['Revenue?']],
    [42, ['Revenue?', 'hi', 'And West?']],
  ]);
});

test.each([
  [
    { answer: 'out[0].text', steps: 'calls', 'steps.sql': 'q', 'steps.output': 'got' },
    { out: [{ text: ANSWER }], calls: [{ q: SQL, got: ROWS }] },
    { answer: ANSWER, steps: [QUERY_STEP] },
  ],
  [{ sql: 'query', rows: 'data' }, { query: SQL, data: JSON.parse(ROWS) }, { steps: [QUERY_STEP] }],
  [
    { answer: 'text', sql: 'query' },
    { text: null, query: null },
    { answer: '', steps: [] },
  ],
  [{ answer: '$' }, ANSWER, { answer: ANSWER }],
  [{ answer: 'text', error: 'fault.why' }, { fault: { why: 'down' } }, { answer: '', error: 'down' }],
  [
    { answer: 'data.txt' },
    { data: { text: ANSWER } },
    { error: 'The reply has nothing at the path for "answer". Its keys are: data.' },
  ],
])('reply paths %o', async (reply, body, expected) => {
  const { url } = await service(() => body);
  const { stop, artifacts, ...trace } = understood(await (await agentFor({ type: 'http', url, reply }))());
  expect(trace).toMatchObject(expected);
  expect(Object.keys(trace).sort()).toEqual(Object.keys(expected).sort());
});

const STEP = { sql: SQL, output: ROWS };
const pieces = (wrap: (piece: string) => unknown) => [...ANSWER].map(wrap);

test.each([
  ['pieces of a trace', {}, [{ steps: [STEP] }, ...pieces((answer) => ({ answer }))]],
  ['bare text', {}, [['status', 'thinking'], { steps: STEP }, ...pieces((piece) => piece), '[DONE]']],
  ['a closing copy', { stream: { end: 'done' } }, [{ steps: [STEP] }, { answer: '西区' }, ['done', { answer: ANSWER }]]],
  [
    'kinds that share a key',
    {
      reply: { answer: 'content', steps: '$', 'steps.sql': 'content' },
      stream: { end: 'end', events: { answer: 'token', steps: 'sql' } },
    },
    [
      { type: 'thought', content: 'hm' },
      { type: 'sql', content: SQL, output: ROWS },
      ...pieces((content) => ['token', { content }]),
      { type: 'end' },
    ],
  ],
])('server-sent events with %s', async (_, config, events) => {
  const { url } = await service((_request, out) => stream(out, events));
  expect(understood(await (await agentFor({ type: 'http', url, ...config }))())).toMatchObject({
    answer: ANSWER,
    steps: [QUERY_STEP],
  });
});

test.each([
  [[{ answer: 'half' }], 'The stream ended before its last event.'],
  [[['error', 'model overloaded']], 'The stream reported an error: model overloaded'],
])('a stream that fails is an error (%#)', async (events, error) => {
  const { url } = await service((_, out) => stream(out, [{ steps: [STEP] }, ...events]));
  const reply = await (await agentFor({ type: 'http', url, stream: { end: 'done' } }))();
  expect(understood(reply)).toMatchObject({ error, steps: [QUERY_STEP] });
});

test('a stream that times out keeps its steps', async () => {
  const { signal, sent } = abortAfter();
  const { url } = await service((_, out) => stream(out, [{ steps: [STEP] }], { end: false }).then(sent));
  expect(understood(await (await agentFor({ type: 'http', url }))({}, signal))).toMatchObject({
    stop: 'timeout',
    steps: [QUERY_STEP],
  });
});

test.each([
  [{ body: { q: '{{qustion}}' } }, 'where the question goes'],
  [{ body: '{"q": "{{question}}"}' }, 'Write keys and values'],
  [{ reply: { context: 'ctx' } }, 'context'],
  [{ url: 'localhost:8000' }, 'Write the whole address'],
])('%o is refused', async (config, message) => {
  await expect(agentFor({ type: 'http', url: 'http://127.0.0.1', ...config })).rejects.toThrow(message);
});

test('credentials are found in every form that could be echoed, and left out of destinations', () => {
  const headers = {
    Authorization: `Basic ${btoa('ann:pw-2')}`,
    'X-Api-Key': 'k-3',
    Cookie: 'sid=abcdefgh1',
    'X-Hermes-Session-Key': 'ann',
  };
  const config = {
    type: 'http',
    url: 'https://bob:p%40ss@127.0.0.1/ask?key=k-1&v=2',
    headers,
    body: { accessToken: 't-4', key: 'store_id' },
  } as const;
  const expected = [
    'p%40ss',
    'p@ss',
    btoa('bob:p@ss'),
    'k-1',
    btoa('ann:pw-2'),
    'pw-2',
    'k-3',
    'sid=abcdefgh1',
    'abcdefgh1',
    't-4',
  ];
  expect(credentialsOf(config)).toEqual(expected);
  expect(destinationsOf(config)).toEqual(['https://127.0.0.1/ask']);
});
