import type { JsonObject } from '../../core/json.js';
import { asId, asText } from '../values.js';
import { claudeTurns, isClaudeLine, sessionOf } from './claude-code.js';
import { conversationRecords, turnRecords } from './conversation.js';
import { isMessage, messageEvents } from './messages.js';
import { endsResponse, joinChatChunks, joinResponseEvents } from './openai.js';
import { splitTurns } from './turns.js';

/** A format in which one reply or conversation is spread over many objects. */
export interface Sequence {
  has(part: JsonObject): boolean;
  /** Parts with different keys are of different conversations, and may be interleaved. */
  keyOf(part: JsonObject): string | undefined;
  /** The part begins another conversation under the same key. */
  starts?(part: JsonObject, before: JsonObject): boolean;
  ends?(part: JsonObject): boolean;
  read(parts: readonly JsonObject[]): JsonObject[];
}

const RESPONSE_EVENTS: Sequence = {
  has: (part) => /^response\./.test(asText(part.type) ?? '') || (part.type === 'error' && part.sequence_number !== undefined),
  keyOf: () => undefined,
  starts: ({ type }) => type === 'response.created',
  ends: endsResponse,
  read: (parts) => conversationRecords(joinResponseEvents(parts)) ?? [],
};

const CHAT_CHUNKS: Sequence = {
  has: ({ object }) => object === 'chat.completion.chunk',
  keyOf: ({ id }) => asId(id),
  read: (parts) => conversationRecords(joinChatChunks(parts)) ?? [],
};

const MESSAGES: Sequence = {
  has: (part) => isMessage(part) && part.question === undefined,
  keyOf: (part) => asId(part.session_id ?? part.conversation_id ?? part.thread_id),
  starts: (part, before) =>
    (part.role === 'system' && before.role !== 'system') || Boolean(part.stop_reason && before.stop_reason === 'end_turn'),
  read: (parts) => turnRecords(splitTurns(parts.flatMap(messageEvents)), { session_id: MESSAGES.keyOf(parts[0] ?? {}) }),
};

const CLAUDE_CODE: Sequence = {
  has: (part) => isClaudeLine(part) && (part.type === 'system' || !isMessage(part)),
  keyOf: sessionOf,
  ends: ({ type }) => type === 'result',
  read: (parts) => (parts.some(({ type }) => type === 'assistant' || type === 'result') ? claudeTurns(parts) : []),
};

export const SEQUENCES: readonly Sequence[] = [RESPONSE_EVENTS, CHAT_CHUNKS, CLAUDE_CODE, MESSAGES];
