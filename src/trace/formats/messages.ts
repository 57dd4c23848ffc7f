import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import { isoInstant, readInstant } from '../time.js';
import { asList, asObject, asText, objectsIn } from '../values.js';
import { callOf, invocationEvents, resultOf, toolEvents } from './parts.js';
import { type Event, lastReply, type Reply } from './turns.js';
import { readUsage } from './usage.js';

type Role = 'user' | 'assistant' | 'tool' | 'system';

const ROLES = new Map<string, Role>([
  ['user', 'user'],
  ['human', 'user'],
  ['assistant', 'assistant'],
  ['ai', 'assistant'],
  ['model', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
  ['system', 'system'],
  ['developer', 'system'],
]);
const TEXT_PARTS = /^(?:text|input_text|output_text|refusal|)$/;

/** The last turn of a list of messages: OpenAI's, Anthropic's, Responses items, LangChain's, the AI SDK's or Gemini's. */
export function readMessages(messages: readonly Json[]): Reply {
  return lastReply(messages.flatMap(messageEvents));
}

/** Whether a value is one message of a conversation, in any of those formats. */
export function isMessage(value: Json | undefined): boolean {
  if (!isJsonObject(value)) return false;
  const { role, message } = opened(value);
  if (role === undefined) return value.type === 'reasoning' || (value.type !== undefined && toolEvents(value).length > 0);
  return ['content', 'parts', 'tool_calls', 'function_call'].some((key) => key in message);
}

export function messageEvents(value: Json): Event[] {
  const { role, message } = opened(asObject(value));
  switch (role) {
    case undefined:
      return toolEvents(message);
    case 'system':
      return [];
    case 'user':
      return userEvents(message);
    case 'assistant':
      return assistantEvents(message);
    case 'tool': {
      const results = partsOf(message).flatMap(toolEvents);
      if (results.some(({ kind }) => kind === 'result')) return results;
      // Langfuse lists the tools on offer as if they were results.
      return asObject(message.content).type === 'function' ? [] : [resultOf(message)];
    }
  }
}

/** Takes a message out of LangChain's envelopes. */
function opened(value: JsonObject): { role?: Role; message: JsonObject } {
  const message = asObject(value.kwargs ?? (value.role === undefined && isJsonObject(value.data) ? value.data : value));
  const name = asText(message.role ?? (value.kwargs ? asList(value.id).at(-1) : value.type)) ?? '';
  return { role: ROLES.get(name.replace(/Message(?:Chunk)?$/, '').toLowerCase()), message };
}

function partsOf({ parts, content }: JsonObject): JsonObject[] {
  const given = parts ?? content ?? null;
  return objectsIn((Array.isArray(given) ? given : [given]).map((part) => (typeof part === 'string' ? { text: part } : part)));
}

function textOf(part: JsonObject): string | undefined {
  if (part.thought === true || !TEXT_PARTS.test(asText(part.type) ?? '')) return undefined;
  return asText(asObject(part.text).value ?? part.text ?? part.content ?? part.refusal);
}

function userEvents(message: JsonObject): Event[] {
  const parts = partsOf(message);
  const results = parts.flatMap(toolEvents);
  // Results come back in a user's message, which is then no new question.
  if (results.length > 0) return results;
  const text = parts.flatMap((part) => textOf(part) ?? []).join('\n');
  const at = isoInstant(readInstant(message.timestamp ?? message.created_at ?? message.createdAt));
  return text.trim() ? [{ kind: 'question', text: text.trim(), at }] : [];
}

function assistantEvents(message: JsonObject): Event[] {
  const events: Event[] = [];
  const parts = partsOf(message);
  // Citations cut a sentence into parts.
  const glued = parts.some((part) => part.citations);
  let reply: object | undefined = message.parts || message.toolInvocations ? {} : undefined;
  const add = (event: Event): number => events.push(event.kind === 'call' && reply ? { ...event, reply } : event);

  if (!message.parts) objectsIn(message.toolInvocations).flatMap(invocationEvents).forEach(add);
  for (const part of parts) {
    const [text, last] = [textOf(part), events.at(-1)];
    if (part.type === 'step-start') reply = {};
    else if (text === undefined) toolEvents(part).forEach(add);
    else if (glued && last?.kind === 'text') events[events.length - 1] = { kind: 'text', text: last.text + text };
    else if (message.phase !== 'commentary') add({ kind: 'text', text });
  }
  if (asText(message.refusal)) add({ kind: 'text', text: String(message.refusal) });

  // LangChain lists one call in up to three places.
  const seen = new Set(events.map((event) => (event.kind === 'call' ? event.id : undefined)));
  for (const call of listedCalls(message)) if (call.kind === 'call' && (!call.id || !seen.has(call.id))) add(call);

  const usage = readUsage(message.usage_metadata ?? message.usage ?? asObject(message.metadata).usage);
  return usage ? [...events, { kind: 'usage', usage }] : events;
}

function listedCalls(message: JsonObject): Event[] {
  const raw = asObject(message.additional_kwargs);
  const parsed = [...objectsIn(message.tool_calls ?? message.toolCalls), ...objectsIn(message.invalid_tool_calls)];
  const calls = parsed.length > 0 ? parsed : objectsIn(raw.tool_calls ?? [message.function_call ?? raw.function_call ?? null]);
  return calls.map(callOf);
}
