import { jsonLines } from './support.js';

// One made-up conversation, written as each format's documentation describes it.

export const QUESTION = 'What were sales in September?';
export const SQL = 'select sum(amount) as sales from orders';
export const INPUT = { query: SQL };
export const OUTPUT = '[{"sales": 12345678901234567.89}]';
export const ANSWER = 'Sales were large.';

const json = JSON.stringify;
const asked = { role: 'user', content: QUESTION };
const answered = { role: 'assistant', content: ANSWER };
const openAiCall = { id: 'c1', type: 'function', function: { name: 'run_sql', arguments: json(INPUT) } };
const openAi = [
  { role: 'system', content: 'Be exact.' },
  asked,
  { role: 'assistant', content: null, tool_calls: [openAiCall] },
  { role: 'tool', tool_call_id: 'c1', content: OUTPUT },
  answered,
];
const items = [
  { type: 'reasoning', summary: [] },
  { type: 'function_call', id: 'fc', call_id: 'c1', name: 'run_sql', arguments: json(INPUT) },
  { type: 'function_call_output', call_id: 'c1', output: [{ type: 'input_text', text: OUTPUT }] },
  { type: 'message', role: 'assistant', phase: 'commentary', content: [{ type: 'output_text', text: 'Nearly there.' }] },
  { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] },
];
const anthropic = [
  {
    role: 'assistant',
    id: 'm1',
    content: [
      { type: 'thinking', thinking: 'Hm.' },
      { type: 'tool_use', id: 'c1', name: 'run_sql', input: INPUT },
    ],
  },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: [{ type: 'text', text: OUTPUT }] }] },
  { role: 'assistant', id: 'm2', content: [{ type: 'text', text: ANSWER }] },
];
const langChain = [
  { type: 'human', content: QUESTION },
  {
    type: 'ai',
    content: '',
    tool_calls: [{ id: 'c1', name: 'run_sql', args: INPUT }],
    additional_kwargs: { tool_calls: [openAiCall] },
  },
  { type: 'tool', id: 'own', tool_call_id: 'c1', name: 'run_sql', content: OUTPUT, status: 'success' },
  { type: 'ai', content: ANSWER },
];
const CLASSES = { human: 'HumanMessage', ai: 'AIMessageChunk', tool: 'ToolMessage' };
const sdkCall = { toolCallId: 'c1', toolName: 'run_sql', input: INPUT };
const genAi = [
  { role: 'user', parts: [{ type: 'text', content: QUESTION }] },
  { role: 'assistant', parts: [{ type: 'tool_call', id: 'c1', name: 'run_sql', arguments: INPUT }] },
  { role: 'tool', parts: [{ type: 'tool_call_response', id: 'c1', response: OUTPUT }] },
  { role: 'assistant', parts: [{ type: 'text', content: ANSWER }] },
];
const gemini = [
  { role: 'user', parts: [{ text: QUESTION }] },
  { role: 'model', parts: [{ functionCall: { name: 'run_sql', args: INPUT } }] },
  { role: 'user', parts: [{ functionResponse: { name: 'run_sql', response: { result: OUTPUT } } }] },
  { role: 'model', parts: [{ text: 'Hm.', thought: true }, { text: ANSWER }] },
];

const START = 1792054800;
export const span = (spanId, parentSpanId, second, attributes, fields = {}) => ({
  traceId: 't1',
  spanId,
  parentSpanId,
  name: spanId,
  startTimeUnixNano: `${START + second}000000000`,
  endTimeUnixNano: `${START + second + 1}000000000`,
  attributes: Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'number' ? { intValue: String(value) } : { stringValue: value },
  })),
  ...fields,
});
export const otlp = (spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });

const chat = (id, second, from, messages = genAi) =>
  span(id, 'root', second, {
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': json(messages.slice(0, from)),
    'gen_ai.output.messages': json([messages[from]]),
  });
const toolSpan = span('tool', 'root', 2, {
  'gen_ai.operation.name': 'execute_tool',
  'gen_ai.tool.name': 'run_sql',
  'gen_ai.tool.call.id': 'c1',
  'gen_ai.tool.call.arguments': json(INPUT),
  'gen_ai.tool.call.result': OUTPUT,
});
const llm = (side, at, fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [`llm.${side}_messages.${at}.message.${key}`, value]));
const llmCall = {
  role: 'assistant',
  'tool_calls.0.tool_call.id': 'c1',
  'tool_calls.0.tool_call.function.name': 'run_sql',
  'tool_calls.0.tool_call.function.arguments': json(INPUT),
};
const observations = [
  ['g2', 'GENERATION', 'chat', 3, openAi.slice(0, 4), answered],
  ['tool', 'SPAN', 'run_sql', 2, `{'query': '${SQL}'}`, OUTPUT],
  ['g1', 'GENERATION', 'chat', 1, openAi.slice(0, 2), openAi[2]],
].map(([id, type, name, second, input, output]) => ({
  id,
  traceId: 't1',
  type,
  name,
  startTime: `2026-10-15T09:00:0${second}Z`,
  input: json(input),
  output: json(output),
}));
const csvRow = (cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',');

export const LOGS = {
  'OpenAI messages': { messages: openAi },
  'a bare list of messages': openAi,
  'a message on each line': jsonLines(openAi),
  'a request and its completion': { request: { messages: openAi.slice(0, -1) }, response: { choices: [{ message: answered }] } },
  'legacy functions': [
    asked,
    { role: 'assistant', function_call: openAiCall.function },
    { role: 'function', name: 'run_sql', content: OUTPUT },
    answered,
  ],
  'Responses items': [asked, ...items],
  'a Responses request and reply': { input: QUESTION, output: items },
  'a response, with no question': { object: 'response', id: 'r1', status: 'completed', output: items },
  'an MCP call, with no question': {
    object: 'response',
    output: [{ type: 'mcp_call', id: 'm', name: 'run_sql', arguments: json(INPUT), output: OUTPUT, error: null }, items[4]],
  },
  'Responses events, with no question': [
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response: { status: 'completed', output: [] } },
  ]
    .map((event) => `event: ${event.type}\ndata: ${json(event)}\n\n`)
    .join(''),
  Anthropic: { system: 'Be exact.', messages: [asked, ...anthropic] },
  'Claude Code, with no question': jsonLines([
    { type: 'system', subtype: 'init', session_id: 's' },
    ...anthropic.map((message) => ({ type: message.role, message, session_id: 's' })),
    { type: 'result', subtype: 'success', result: ANSWER, session_id: 's' },
  ]),
  'a saved Claude Code session': jsonLines([
    { type: 'summary', leafUuid: 'u' },
    ...[asked, ...anthropic].map((message) => ({ type: message.role, message, sessionId: 's' })),
  ]),
  'a LangGraph state': { messages: langChain },
  'stored LangChain messages': langChain.map((data) => ({ type: data.type, data })),
  'serialised LangChain messages': langChain.map(({ type, ...kwargs }) => ({
    lc: 1,
    type: 'constructor',
    id: ['langchain_core', CLASSES[type]],
    kwargs,
  })),
  'AI SDK model messages': [
    asked,
    { role: 'assistant', content: [{ type: 'tool-call', ...sdkCall }] },
    { role: 'tool', content: [{ type: 'tool-result', toolCallId: 'c1', output: { type: 'text', value: OUTPUT } }] },
    answered,
  ],
  'AI SDK UI messages': [
    { role: 'user', parts: [{ type: 'text', text: QUESTION }] },
    {
      role: 'assistant',
      parts: [
        { type: 'step-start' },
        { type: 'tool-run_sql', toolCallId: 'c1', state: 'output-available', input: INPUT, output: OUTPUT },
        { type: 'step-start' },
        { type: 'text', text: ANSWER },
      ],
    },
  ],
  'AI SDK 4': [
    asked,
    { ...answered, toolInvocations: [{ toolCallId: 'c1', toolName: 'run_sql', state: 'result', args: INPUT, result: OUTPUT }] },
  ],
  Gemini: { contents: gemini },
  'GenAI spans': otlp([chat('b', 3, 3), toolSpan, chat('a', 1, 1)]),
  'GenAI spans of the model alone': otlp([chat('b', 3, 3), chat('a', 1, 1)]),
  'GenAI spans that hold only the last call to the model': otlp([chat('b', 3, 3)]),
  'GenAI spans with no ids': otlp([chat('b', 3, 3, gemini), chat('a', 1, 1, gemini)]),
  'OpenInference spans': otlp([
    span('root', '', 0, { 'openinference.span.kind': 'CHAIN' }),
    span('a', 'root', 1, { 'openinference.span.kind': 'LLM', ...llm('input', 0, asked), ...llm('output', 0, llmCall) }),
    span('tool', 'root', 2, {
      'openinference.span.kind': 'TOOL',
      'tool.name': 'run_sql',
      'input.value': json(INPUT),
      'output.value': OUTPUT,
    }),
    span('b', 'root', 3, {
      'openinference.span.kind': 'LLM',
      ...llm('input', 0, asked),
      ...llm('input', 1, llmCall),
      ...llm('output', 0, answered),
    }),
  ]),
  'AI SDK spans': otlp([
    span('root', '', 0, {
      'ai.operationId': 'ai.generateText',
      'ai.prompt': json({ prompt: QUESTION }),
      'ai.response.text': ANSWER,
    }),
    span('a', 'root', 1, {
      'ai.operationId': 'ai.generateText.doGenerate',
      'ai.prompt.messages': json([asked]),
      'ai.response.toolCalls': json([sdkCall]),
    }),
    span('tool', 'root', 2, {
      'ai.operationId': 'ai.toolCall',
      'ai.toolCall.name': 'run_sql',
      'ai.toolCall.id': 'c1',
      'ai.toolCall.result': json(OUTPUT),
    }),
  ]),
  'a Langfuse trace': { id: 't1', input: null, output: null, observations },
  "a page of Langfuse's observations": { data: observations, meta: {} },
  "Langfuse's CSV export": [
    ['id', 'trace_id', 'type', 'name', 'start_time', 'input', 'output'],
    ...observations.map(Object.values),
  ]
    .map(csvRow)
    .join('\r\n'),
};
