import { describe, expect, it } from 'vitest';
import { parseFieldMap } from '../../src/trace/formats/mapped.js';
import { OpenGroups } from '../../src/trace/formats/open-groups.js';
import { ANSWER, INPUT, LOGS, OUTPUT, otlp, QUESTION, SQL, span } from './logs.js';
import { importFile, jsonLines, rowsOf, traceOf } from './support.js';

const user = (content) => ({ role: 'user', content });
const says = (content) => ({ role: 'assistant', content });
const calls = (...ids) => ({
  role: 'assistant',
  content: 'Let me look.',
  tool_calls: ids.map((id) => ({
    id,
    type: 'function',
    function: { name: 'run_sql', arguments: `{"query": "select '${id}'"}` },
  })),
});
const result = (id, content = `[('${id}',)]`) => ({ role: 'tool', tool_call_id: id, content });

describe('one conversation, in each format', () => {
  it.each(Object.entries(LOGS))('%s', async (name, log) => {
    const { traces, problems } = await importFile(log, { name: name.includes('CSV') ? 'log.csv' : 'log.json' });
    expect([problems, traces.length]).toEqual([[], 1]);
    const [{ question, answer, steps, error }] = traces;
    expect(question).toMatch(name.includes('no question') ? /^\(question not recorded/ : QUESTION);
    expect([answer, error]).toEqual([ANSWER, undefined]);
    expect(steps).toMatchObject([{ tool: 'run_sql', kind: 'query', sql: SQL, round: 1 }]);
    expect(rowsOf(steps[0].end.table)).toEqual([['12345678901234567.89']]);
  });
});

describe('messages', () => {
  it('pair results by id, and group parallel calls into a round', () => {
    const { steps, answer } = traceOf({
      messages: [user('Q'), calls('a', 'b'), result('b'), result('a'), calls('c'), says('<think>Hm</think>Done')],
    });
    expect(steps.map(({ round, end }) => [round, rowsOf(end.table)?.[0][0]])).toEqual([
      [1, 'a'],
      [1, 'b'],
      [2, undefined],
    ]);
    expect([steps[2].end.kind, answer]).toEqual(['unrecorded', 'Done']);
  });

  it('may use one id twice', () => {
    const { steps } = traceOf({ messages: [calls('a'), result('a', '[(1,)]'), calls('a'), result('a', '[(2,)]')] });
    expect(steps.map(({ end }) => rowsOf(end.table))).toEqual([[['1']], [['2']]]);
  });

  it('do not take talk before a call for the answer', () =>
    expect(traceOf({ messages: [user('Q'), calls('a'), result('a')] }).answer).toBe(''));

  it.each([
    ['SubmitFinalAnswer', { final_answer: 'Seven.' }, 'Seven.', 0],
    ['AskUserQuestion', { questions: [{ question: 'Which month?' }] }, 'Which month?', 1],
  ])('take the answer from %s', (name, input, answer, steps) => {
    const trace = traceOf({ messages: [says([{ type: 'tool_use', id: 'a', name, input }])] });
    expect([trace.answer, trace.steps.length]).toEqual([answer, steps]);
  });

  it.each([
    user([{ type: 'tool_result', tool_use_id: 'a', is_error: true, content: [{ type: 'text', text: 'boom' }] }]),
    { type: 'tool', tool_call_id: 'a', status: 'error', content: 'boom' },
    { role: 'tool', content: [{ type: 'tool-result', toolCallId: 'a', output: { type: 'error-text', value: 'boom' } }] },
  ])('carry a failure: %j', (failure) =>
    expect(traceOf({ messages: [calls('a'), failure] }).steps[0].end).toEqual({ kind: 'error', error: 'boom' }),
  );

  it("show LangGraph's round limit", () =>
    expect(traceOf({ messages: [says('Sorry, need more steps to process this request.')] }).stop).toBe('round-limit'));

  it('join text that citations cut, and add cached tokens', () => {
    const content = [
      { type: 'text', text: 'Sales were ' },
      { type: 'text', text: '7.', citations: [] },
    ];
    const usage = { input_tokens: 1, cache_read_input_tokens: 10, output_tokens: 2 };
    expect(traceOf({ messages: [{ ...says(content), usage }] })).toMatchObject({
      answer: 'Sales were 7.',
      usage: { inputTokens: 11, outputTokens: 2 },
    });
  });
});

describe('a logged request', () => {
  it('records no steps when its reply shows none, and its own keys are not those of a trace', async () => {
    const log = { messages: [user('Q')], stop: ['\n'], context: 'chat', choices: [{ message: says('Seven.') }] };
    expect((await importFile(log)).traces).toMatchObject([{ question: 'Q', answer: 'Seven.', steps: undefined, stop: 'done' }]);
  });
});

describe('a conversation of several turns', () => {
  const messages = [
    says('Hello!'),
    user('Sales?'),
    calls('a'),
    result('a'),
    says('Seven.'),
    user('And the West?'),
    says('Two.'),
    user('Thanks'),
  ];
  const turnsOf = async (log) =>
    (await importFile(log)).traces.map((trace) => [trace.question, trace.answer, trace.steps.length, trace.earlierSteps.length]);

  it('splits at each question', async () =>
    expect(await turnsOf({ messages })).toEqual([
      ['Sales?', 'Seven.', 1, 0],
      ['And the West?', 'Two.', 0, 1],
    ]));

  it('is a question and its follow-ups when it has an id', async () =>
    expect((await turnsOf({ question: 'q1', messages })).map(([question]) => question)).toEqual(['q1', 'q1/2']));

  it.each(['q1/2', 'And the West?'])('is one trial when it is named %s', async (question) =>
    expect(await turnsOf({ question, messages })).toEqual([[question, 'Two.', 0, 1]]),
  );

  it('keeps its agent and context in every turn', async () => {
    const { traces } = await importFile({ agent: 'fast', context: { snapshot: 's1' }, messages });
    expect(traces).toMatchObject(Array(2).fill({ agent: 'fast', context: { snapshot: 's1' } }));
  });
});

describe('Claude Code', () => {
  const line = (type, message, more = {}) => ({ type, session_id: 's', message, ...more });
  const use = (id) => [{ type: 'tool_use', id, name: 'run_sql', input: INPUT }];
  const opening = { type: 'system', subtype: 'init', session_id: 's' };
  const read = async (...lines) => (await importFile(jsonLines([opening, ...lines]))).traces[0];

  it("counts one reply as a round, and a subagent's calls but not its words", async () => {
    const trace = await read(
      line('assistant', { id: 'm1', content: use('a') }),
      line('user', { content: [{ type: 'tool_result', tool_use_id: 'a', content: OUTPUT }] }),
      line('assistant', { id: 'm1', content: use('b') }),
      line('user', { content: 'Look it up.' }, { parent_tool_use_id: 'b' }),
      line('assistant', { id: 'm2', content: use('c') }, { parent_tool_use_id: 'b' }),
      {
        type: 'result',
        session_id: 's',
        result: ANSWER,
        modelUsage: { m: { inputTokens: 1, cacheReadInputTokens: 5, outputTokens: 2 } },
      },
    );
    expect(trace).toMatchObject({ steps: [{ round: 1 }, { round: 1 }, { round: 2 }], answer: ANSWER, usage: { inputTokens: 6 } });
  });

  it.each([
    [
      { type: 'result', subtype: 'error_max_turns', is_error: true },
      { stop: 'round-limit', error: undefined },
    ],
    [
      { type: 'result', subtype: 'success', is_error: true, result: 'API Error: 529' },
      { answer: '', error: 'API Error: 529' },
    ],
    [line('assistant', { content: 'Half' }), { error: 'The stream ended before its result line.' }],
  ])('ends as %j says', async (last, wanted) => expect(await read({ session_id: 's', ...last })).toMatchObject(wanted));
});

describe('a stream', () => {
  const chunk = (delta, finish_reason = null) => ({
    object: 'chat.completion.chunk',
    id: 'c',
    choices: [{ index: 0, delta, finish_reason }],
  });
  const read = async (events) => (await importFile(jsonLines(events))).traces[0];

  it("joins a call's arguments by its index", async () => {
    const piece = (id, name, text) => chunk({ tool_calls: [{ index: 1, id, function: { name, arguments: text } }] });
    const { steps } = await read([piece('a', 'run_sql', '{"query": "sel'), piece('', '', 'ect 1"}'), chunk({}, 'tool_calls')]);
    expect(steps).toMatchObject([{ tool: 'run_sql', sql: 'select 1', end: { kind: 'unrecorded' } }]);
  });

  it('of text alone records no steps', async () =>
    expect(await read([chunk({ content: 'Sev' }), chunk({ content: 'en.' }, 'stop')])).toMatchObject({
      answer: 'Seven.',
      steps: undefined,
    }));

  it.each([
    [[chunk({ content: 'Sev' })], /ended before/],
    [[{ type: 'response.created', response: { id: 'r' } }], /ended before/],
    [
      [{ type: 'response.failed', response: { status: 'failed', error: { code: 'server_error', message: 'boom' } } }],
      /^server_error: boom/,
    ],
  ])('that breaks is an error, %#', async (events, error) => expect((await read(events)).error).toMatch(error));
});

describe('telemetry', () => {
  const tool = (more = {}, fields = {}) =>
    span('t', 'root', 2, { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': 'run_sql', ...more }, fields);
  const root = span('root', '', 0, { 'openinference.span.kind': 'AGENT', 'input.value': QUESTION, 'output.value': ANSWER });

  it('groups spans by trace across lines, and passes over other traces', async () => {
    const lines = [[tool()], [{ ...root, traceId: 'other' }], [{ ...span('x', '', 0, {}), traceId: 'http' }], [root]].map(otlp);
    const { traces } = await importFile(jsonLines(lines));
    expect(traces.map(({ repeat, steps }) => [repeat, steps?.length])).toEqual([
      [1, 1],
      [2, undefined],
    ]);
  });

  it("takes a failure from a span's status and exception", async () => {
    const events = [{ name: 'exception', attributes: [{ key: 'exception.message', value: { stringValue: 'boom' } }] }];
    const { traces } = await importFile(otlp([root, tool({}, { status: { code: 'STATUS_CODE_ERROR' }, events })]));
    expect(traces[0].steps[0].end).toEqual({ kind: 'error', error: 'boom' });
  });

  it('does not take content that was left out for an empty result or a silent agent', async () => {
    const { traces } = await importFile(otlp([tool({ 'gen_ai.tool.call.result': '__REDACTED__' })]));
    expect(traces[0]).toMatchObject({ steps: [{ end: { kind: 'unrecorded' } }], error: expect.stringMatching(/does not hold/) });
  });

  it.each([
    [QUESTION, []],
    [`Given these rows, answer: ${QUESTION}`, undefined],
  ])('shows that no tool ran only for a bare question: %s', async (prompt, steps) => {
    const model = span('m', 'root', 1, {
      'gen_ai.operation.name': 'chat',
      'gen_ai.prompt.0.content': prompt,
      'gen_ai.completion.0.content': ANSWER,
    });
    expect((await importFile(otlp([root, model]))).traces).toMatchObject([{ question: QUESTION, steps }]);
  });

  it('counts the tokens of nested spans once', async () => {
    const usage = { 'gen_ai.operation.name': 'chat', 'gen_ai.usage.input_tokens': 10, 'gen_ai.usage.output_tokens': 1 };
    const { traces } = await importFile(
      otlp([root, span('a', 'root', 1, usage), span('b', 'a', 1, usage), span('c', 'root', 3, usage)]),
    );
    expect(traces[0]).toMatchObject({ usage: { inputTokens: 20 }, startedAt: '2026-10-15T09:00:00Z', latencyMs: 4000 });
  });

  it('with no agent in it says so', () => expect(importFile(otlp([span('x', '', 0, {})]))).rejects.toThrow(/no span of it has/));

  it('holds only so much, and lets the longest idle trace go first', () => {
    const groups = new OpenGroups(25);
    const pushedOut = ['a', 'b', 'a', 'c'].flatMap((key, line) => groups.add(key, line, line, 7));
    expect([pushedOut.map(({ key }) => key), groups.wasDropped('b'), groups.closeAll().map(({ parts }) => parts)]).toEqual([
      ['b'],
      true,
      [[0, 2], [3]],
    ]);
  });
});

describe('--map', () => {
  const log = {
    request: { text: QUESTION },
    reply: [{ body: ANSWER }],
    calls: JSON.stringify([{ fn: 'db', args: INPUT, out: OUTPUT }]),
  };
  const pairs = [
    'question=request.text,answer=reply[-1].body',
    'steps=calls',
    'steps.tool=fn',
    'steps.sql=args.query',
    'steps.output=out',
  ];

  it('finds each field by its path', async () => {
    const { traces, problems } = await importFile({ runs: [log, log] }, { map: parseFieldMap([...pairs, 'each=runs']) });
    expect(problems).toEqual([]);
    expect(traces).toMatchObject(
      [1, 2].map((repeat) => ({ question: QUESTION, repeat, answer: ANSWER, steps: [{ sql: SQL, end: { kind: 'table' } }] })),
    );
  });

  it('reads a CSV of questions and their SQL', async () => {
    const map = parseFieldMap(['question=asked', 'sql=generated']);
    const { traces, lines } = await importFile('asked,generated\nA?,"select 1,\n2"\nB?,select 3\n', { name: 'log.csv', map });
    expect([lines, traces]).toMatchObject([
      [2, 4],
      [{ answer: undefined, steps: [{ sql: 'select 1,\n2' }] }, { question: 'B?' }],
    ]);
  });

  it.each([
    ['semicolons', 'question;answer\nA?;"1,2"\nB?;3\n'],
    ['tabs', 'question\tanswer\nA?\t1,2\nB?\t3\n'],
    ['a typed header', ' Question , ANSWER\nA?, "1,2"\nB?, 3\n'],
    ['mixed line ends and empty rows', 'question,answer\r\nA?,"1,2"\n  \n,\r\nB?,3'],
  ])('is not needed for a CSV with %s', async (_, text) => {
    expect((await importFile(text, { name: 'log.csv' })).traces).toMatchObject([
      { question: 'A?', answer: '1,2' },
      { question: 'B?', answer: '3' },
    ]);
  });

  it("reports a CSV's row of another length, and reads the rest", async () => {
    expect(await importFile('question,answer\nA?,1,2\nB?,3\n', { name: 'log.csv' })).toMatchObject({
      traces: [{ question: 'B?' }],
      problems: [{ line: 2, file: /log.csv/, message: /3 cells/ }],
    });
  });

  it('is suggested for a file in no known format, by keys and not by values', async () => {
    const error = await importFile(jsonLines([log, log])).catch((thrown) => thrown);
    expect(error.problems).toHaveLength(1);
    expect(error.message).toMatch(/log.json:1: .*It has: request.text, reply\[\], calls.*--map question=request.text/s);
    expect(error.message).not.toContain(QUESTION);
  });

  it('says when a path leads nowhere', async () => {
    await expect(importFile(log, { map: { question: 'prompt' } })).rejects.toThrow(/nothing at "prompt".*It has: request.text/);
    const { problems } = await importFile(log, { map: { question: 'request.text', answer: 'replies' } });
    expect(problems).toMatchObject([{ message: expect.stringMatching(/nothing at "replies"/) }]);
    expect(() => parseFieldMap(['anser=x'])).toThrow(/no field "anser"/);
  });
});
