import type { Json, JsonObject } from '../../core/json.js';
import { asId, asObject, asText, objectsIn } from '../values.js';
import type { Event } from './turns.js';

const CALLS =
  /^(?:(?:mcp_|server_)?tool_use|tool[-_]call|(?:invalid|server|custom)_tool_call|function(?:_call)?|(?:local_)?shell_call)$/;
const RESULTS = /^(?:\w*tool_result|tool-result|tool-error|tool_call_response|\w+_call_output)$/;
/** Tools that OpenAI runs, and reports with their results in one item. */
const HOSTED = /^(mcp|code_interpreter|web_search|file_search)_call$/;

/** The calls and results in one part of a message, or in one item of the Responses API. */
export function toolEvents(part: JsonObject): Event[] {
  const type = asText(part.type) ?? '';
  if (CALLS.test(type)) return [callOf(part)];
  if (RESULTS.test(type)) return [resultOf(part)];
  if (HOSTED.test(type)) return hostedEvents(part, type);
  if (type === 'tool-invocation') return invocationEvents(asObject(part.toolInvocation));
  if (type === 'dynamic-tool' || (type.startsWith('tool-') && part.state)) {
    return invocationEvents({ toolName: type.slice('tool-'.length), ...part });
  }
  // Gemini and Bedrock name a part by its only key.
  const call = part.functionCall ?? part.function_call ?? part.toolUse;
  const result = part.functionResponse ?? part.function_response ?? part.toolResult;
  if (call) return [callOf(asObject(call))];
  if (result) return [resultOf(asObject(result))];
  return type === '' && part.toolCallId ? invocationEvents(part) : [];
}

export function callOf(call: JsonObject): Event {
  const inner = asObject(call.function ?? call.custom ?? call);
  return {
    kind: 'call',
    id: idOf(call) ?? asId(call.id),
    tool: asText(inner.name ?? call.toolName ?? call.type) ?? 'tool',
    input: inner.arguments ?? inner.input ?? inner.args ?? inner.action ?? undefined,
  };
}

export function resultOf(result: JsonObject): Event {
  const given = result.output ?? result.result ?? result.response ?? result.content ?? result.error ?? undefined;
  // The AI SDK wraps an output with its type.
  const { type, value, reason } = asObject(given);
  const wrapped =
    typeof type === 'string' && /^(?:(?:error-)?(?:text|json)|content|execution-denied)$/.test(type) && value !== undefined;
  const failed =
    (result.is_error ?? result.isError) === true ||
    result.status === 'error' ||
    result.type === 'tool-error' ||
    /^(?:error-|execution-denied)/.test(asText(type) ?? '');
  return {
    kind: 'result',
    // A whole message's `id` is its own, not its call's.
    id: idOf(result) ?? (result.response === undefined ? undefined : asId(result.id)),
    tool: asText(result.name ?? result.toolName),
    output: wrapped ? value : (reason ?? given),
    failed,
  };
}

function idOf(part: JsonObject): string | undefined {
  return asId(part.call_id ?? part.tool_call_id ?? part.tool_use_id ?? part.toolCallId ?? part.toolUseId);
}

/** A call and its result in one object, as the AI SDK's UI messages have them. */
export function invocationEvents(part: JsonObject): Event[] {
  const [call, id] = [callOf(part), idOf(part)];
  if (part.state === 'output-error') return [call, { kind: 'result', id, output: part.errorText, failed: true }];
  if (part.state === 'output-denied') return [call, { kind: 'result', id, output: 'The user denied the call.', failed: true }];
  const output = part.preliminary ? undefined : (part.output ?? part.result);
  return output === undefined ? [call] : [call, { kind: 'result', id, output }];
}

function hostedEvents(item: JsonObject, type: string): Event[] {
  const id = asId(item.id);
  const input: Json | undefined = item.arguments ?? (item.code ? { code: item.code } : (item.action ?? item.queries));
  const logs = item.outputs
    ? objectsIn(item.outputs)
        .flatMap((output) => asText(output.logs) ?? [])
        .join('\n')
    : undefined;
  const failed = Boolean(item.error) || item.status === 'failed';
  return [
    { kind: 'call', id, tool: asText(item.name) ?? type.replace(/_call$/, ''), input },
    { kind: 'result', id, output: item.error || (item.output ?? logs ?? item.results ?? undefined), failed },
  ];
}
