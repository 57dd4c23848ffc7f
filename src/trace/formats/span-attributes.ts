import type { Json, JsonObject } from '../../core/json.js';
import { asId, asList, asObject, asText } from '../values.js';
import type { Span, SpanContent } from './spans.js';
import { readUsage } from './usage.js';

// Where OpenTelemetry's GenAI conventions, OpenInference, OpenLLMetry, Google's ADK and the AI SDK keep each thing, best first.
const KEYS = {
  kind: [
    'gen_ai.operation.name',
    'openinference.span.kind',
    'traceloop.span.kind',
    'llm.request.type',
    'ai.operationId',
    'langfuse.observation.type',
  ],
  tool: ['gen_ai.tool.name', 'tool.name', 'ai.toolCall.name', 'traceloop.entity.name'],
  callId: ['gen_ai.tool.call.id', 'ai.toolCall.id', 'tool.id', 'tool_call.id'],
  arguments: [
    'gen_ai.tool.call.arguments',
    'gcp.vertex.agent.tool_call_args',
    'ai.toolCall.args',
    'ai.toolCall.input',
    'tool_arguments',
  ],
  result: [
    'gen_ai.tool.call.result',
    'gcp.vertex.agent.tool_response',
    'ai.toolCall.result',
    'ai.toolCall.output',
    'tool_response',
  ],
  input: ['input.value', 'traceloop.entity.input', 'langfuse.observation.input'],
  output: ['output.value', 'traceloop.entity.output', 'langfuse.observation.output'],
  prompt: ['gen_ai.input.messages', 'ai.prompt.messages', 'ai.prompt', 'gcp.vertex.agent.llm_request', 'gen_ai.prompt'],
  completion: ['gen_ai.output.messages', 'gcp.vertex.agent.llm_response', 'gen_ai.completion'],
  inputTokens: [
    'gen_ai.usage.input_tokens',
    'gen_ai.usage.prompt_tokens',
    'llm.token_count.prompt',
    'ai.usage.promptTokens',
    'ai.usage.inputTokens',
  ],
  outputTokens: [
    'gen_ai.usage.output_tokens',
    'gen_ai.usage.completion_tokens',
    'llm.token_count.completion',
    'ai.usage.completionTokens',
    'ai.usage.outputTokens',
  ],
  session: ['gen_ai.conversation.id', 'session.id', 'langfuse.session.id', 'gcp.vertex.agent.session_id'],
};
const KINDS: readonly (readonly [Span['kind'], RegExp])[] = [
  ['tool', /^(?:execute_tool|tool|ai\.toolCall)$/i],
  ['model', /^(?:chat|llm|generation|generate_content|(?:text_)?completion|ai\.\w+\.do(?:Generate|Stream))$/i],
  ['agent', /^(?:invoke_agent|invoke_workflow|agent|chain|workflow|ai\.(?:generate|stream)Text)$/i],
];
const NUMBERED = /^(?:gen_ai\.(prompt|completion)|llm\.(input|output)_messages)\.(\d+)\.(?:message\.)?(.+)$/;

/** What a span's attributes say that it is, and what went in and came out. */
export function spanContent(name: string, attributes: JsonObject): SpanContent {
  const first = (keys: readonly string[]): Json | undefined =>
    keys.map((key) => recorded(attributes[key])).find((value) => value !== undefined);
  const stated = KEYS.kind.map((key) => asText(attributes[key]) ?? '');
  const numbered = numberedMessages(attributes);
  const isModel = numbered.input !== undefined || asText(attributes['gcp.vertex.agent.llm_request']) !== undefined;
  const kind = KINDS.find(([, pattern]) => stated.some((text) => pattern.test(text)))?.[0] ?? (isModel ? 'model' : 'other');
  const common = { kind, session: asId(first(KEYS.session)) };
  if (kind === 'tool') {
    const [input, output] = [first([...KEYS.arguments, ...KEYS.input]), first([...KEYS.result, ...KEYS.output])];
    return {
      ...common,
      name: asText(first(KEYS.tool)) ?? name.replace(/^execute_tool /, ''),
      callId: asId(first(KEYS.callId)),
      input,
      output,
    };
  }
  const [text, calls] = [recorded(attributes['ai.response.text']), recorded(attributes['ai.response.toolCalls'])];
  return {
    ...common,
    name,
    input: numbered.input ?? first([...KEYS.prompt, ...KEYS.input]),
    output: numbered.output ?? first([...KEYS.completion, ...KEYS.output]) ?? calls ?? text,
    usage: readUsage({ input_tokens: first(KEYS.inputTokens), output_tokens: first(KEYS.outputTokens) }),
  };
}

export function recorded(value: Json | undefined): Json | undefined {
  return value === null || value === '__REDACTED__' ? undefined : value;
}

/** Messages that were flattened into attributes such as `gen_ai.prompt.2.tool_calls.0.name`. */
function numberedMessages(attributes: JsonObject): { input?: Json[]; output?: Json[] } {
  const sides = { input: new Map<number, Record<string, Json>>(), output: new Map<number, Record<string, Json>>() };
  for (const [key, value] of Object.entries(attributes)) {
    const [, old, side = old, index, field] = NUMBERED.exec(key) ?? [];
    const content = recorded(value);
    if (field === undefined || content === undefined) continue;
    const messages = side === 'prompt' || side === 'input' ? sides.input : sides.output;
    const message = messages.get(Number(index)) ?? Object.create(null);
    messages.set(Number(index), message);
    message[field] = content;
  }
  const listed = (messages: Map<number, JsonObject>, role: string): Json[] | undefined => {
    const all = [...messages].sort(([a], [b]) => a - b).map(([, fields]) => messageOf(fields, role));
    return all.some(({ content, tool_calls }) => content || asList(tool_calls).length > 0) ? all : undefined;
  };
  return { input: listed(sides.input, 'user'), output: listed(sides.output, 'assistant') };
}

function messageOf(fields: JsonObject, role: string): JsonObject {
  const calls = new Map<number, JsonObject>();
  const texts: Json[] = [];
  for (const [key, value = null] of Object.entries(fields)) {
    const [, index, field] = /^tool_calls\.(\d+)\.(?:tool_call\.)?(?:function\.)?(id|name|arguments)$/.exec(key) ?? [];
    if (field) calls.set(Number(index), { ...asObject(calls.get(Number(index))), [field]: value });
    else if (/^contents\.\d+\.message_content\.text$/.test(key)) texts.push(value);
  }
  const tool_calls = [...calls].sort(([a], [b]) => a - b).map(([, call]) => call);
  const content = fields.content ?? (texts.length > 0 ? texts : undefined);
  return { role: fields.role ?? role, content, tool_calls, tool_call_id: fields.tool_call_id, name: fields.name };
}
