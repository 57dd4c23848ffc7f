import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import { readMessages } from '../../trace/formats/messages.js';
import { asList } from '../../trace/values.js';
import type { AgentReply, AgentRequest } from '../agent.js';
import { textOf } from '../quote.js';

const PLACEHOLDER = /\{\{\s*(question|session_id|identity|conversation_id|messages)\s*\}\}/g;

/** What an `http` or `command` agent is sent, unless the suite says otherwise. */
export function nativeRequest({ question, session_id, identity }: AgentRequest): JsonObject {
  return { question, session_id, identity: identity ?? null };
}

/** The service's own name for the conversation that a follow-up continues. */
export function conversationOf({ earlier }: AgentRequest): Json | undefined {
  return earlier?.findLast(({ reply }) => reply.conversation_id)?.reply.conversation_id;
}

export function answerIn({ answer, messages }: AgentReply): string {
  return textOf(answer ?? readMessages(asList(messages)).answer);
}

/** The conversation as chat messages, the question last. */
export function chatOf({ question, earlier = [] }: AgentRequest): JsonObject[] {
  const history = earlier.flatMap(({ question, reply }) => [
    { role: 'user', content: question },
    { role: 'assistant', content: answerIn(reply) },
  ]);
  return [...history, { role: 'user', content: question }];
}

/**
 * Fills the placeholders in a body's texts. It works on values, not on JSON text, and in one pass, so a question can add no field
 * and no placeholder. A text that is only a placeholder becomes its value, which may be a list or null.
 */
export function fillTemplate(template: Json | undefined, request: AgentRequest): Json | undefined {
  if (Array.isArray(template)) return template.map((item) => fillTemplate(item, request) ?? null);
  if (isJsonObject(template)) {
    return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fillTemplate(item, request)]));
  }
  if (typeof template !== 'string') return template;
  const [first] = template.matchAll(PLACEHOLDER);
  if (first?.[0] === template) return valueFor(first[1] ?? '', request);
  return template.replace(PLACEHOLDER, (_, name: string) => textOf(valueFor(name, request)));
}

function valueFor(name: string, request: AgentRequest): Json {
  if (name === 'messages') return chatOf(request);
  if (name === 'conversation_id') return conversationOf(request) ?? null;
  return request[name as 'question' | 'session_id' | 'identity'] ?? null;
}
