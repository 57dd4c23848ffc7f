import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import { isoInstant, readInstant } from '../time.js';
import { asId, asObject, asText, decoded, objectsIn } from '../values.js';
import { isMessage, messageEvents } from './messages.js';
import { readCompletion, readResponse } from './openai.js';
import { splitTurns, type Turn } from './turns.js';
import { readUsage } from './usage.js';

/** What a log says of a whole conversation, and so of each turn in it. */
const SHARED = ['agent', 'repeat', 'context', 'assisted', 'session_id', 'config'];
/** Keys of a request that say nothing of what the agent did. */
const DROPPED = new Set(['messages', 'tools', 'system', 'choices', 'request', 'response', 'contents', 'input', 'output']);

/** The messages in a value: a list of them, one of them, or a request, reply or state that holds some. */
export function messagesIn(given: Json | undefined, depth = 0): readonly Json[] {
  const value = decoded(given);
  if (Array.isArray(value)) return value.some(isMessage) ? value : [];
  if (isMessage(value)) return [value ?? null];
  const fields = asObject(value);
  if (depth > 2 || Object.keys(fields).length === 0) return [];
  const inside = (...keys: string[]): readonly Json[] =>
    keys.map((key) => messagesIn(fields[key], depth + 1)).find((messages) => messages.length > 0) ?? [];
  const asked = inside('messages', 'contents', 'request', 'input', 'prompt');
  const choice = objectsIn(fields.choices ?? fields.candidates)[0];
  const replied = choice
    ? messagesIn({ role: 'assistant', ...asObject(choice.message ?? choice.content) })
    : inside('response', 'output', 'content');
  const prompt = asked.length === 0 && (depth > 0 || replied.length > 0) ? asText(fields.input) : undefined;
  // A state that comes out of a graph repeats the one that went in.
  const repeats = asked.length > 0 && replied.length > asked.length && messageEvents(replied[0] ?? null)[0]?.kind === 'question';
  return repeats ? replied : [...(prompt ? [{ role: 'user', content: prompt }] : []), ...asked, ...replied];
}

/** The traces in an object that holds a conversation, or an API's reply. Undefined if it holds neither. */
export function conversationRecords(document: JsonObject): JsonObject[] | undefined {
  const started_at = isoInstant(readInstant(document.created_at ?? document.created ?? document.timestamp));
  const asks = document.messages !== undefined || document.input !== undefined;
  if (document.object === 'response' && !asks) return [{ session_id: asId(document.id), started_at, ...readResponse(document) }];
  if (document.choices && !asks) return [{ session_id: asId(document.id), started_at, ...readCompletion(document) }];
  const messages = messagesIn(document);
  if (messages.length === 0) return undefined;
  const own = isMessage(document)
    ? { session_id: document.id }
    : document.question === undefined
      ? withoutNamesakes(document)
      : document;
  const usage = readUsage(own.usage ?? asObject(own.response).usage);
  const turns = splitTurns(messages.flatMap(messageEvents));
  // A request and its reply show no tool that a server ran between them.
  const mayHide = (document.choices ?? document.response ?? document.output) != null;
  const told = turns.map((turn) => (mayHide && turn.steps?.length === 0 ? { ...turn, steps: undefined } : turn));
  return turnRecords(told, { started_at, ...own, usage });
}

/** Another program's log may use the keys of a trace for other things, as a request does `stop`. */
function withoutNamesakes({ steps: _steps, stop, agent, context, answer, artifacts, ...rest }: JsonObject): JsonObject {
  return {
    ...rest,
    stop: stop === 'round-limit' || stop === 'timeout' ? stop : undefined,
    agent: asText(agent),
    context: isJsonObject(context) ? context : undefined,
    answer: asText(answer),
    artifacts: Array.isArray(artifacts) ? artifacts : undefined,
  };
}

/**
 * A trace for each turn. Where the log gives a question's id, the turns are that question and its follow-ups;
 * where it gives a later turn's text or a follow-up's id, only that turn is a trial.
 */
export function turnRecords(turns: readonly Turn[], own: JsonObject = {}): JsonObject[] {
  const stated = Object.fromEntries(Object.entries(own).filter(([key, value]) => value != null && !DROPPED.has(key)));
  const shared = Object.fromEntries(SHARED.flatMap((key) => (key in stated ? [[key, stated[key]]] : [])));
  const question = asId(own.question);
  const named = turns.findLastIndex((turn) => turn.question === question?.trim());
  const only = question?.endsWith(`/${turns.length}`) ? turns.length - 1 : question && named > 0 ? named : undefined;
  if (only !== undefined) return [{ ...turns[only], ...stated }];
  return turns.map((turn, at) => ({
    ...turn,
    ...(at === turns.length - 1 ? stated : shared),
    started_at: turn.started_at ?? stated.started_at,
    question: question === undefined || named === 0 ? turn.question : at === 0 ? question : `${question}/${at + 1}`,
  }));
}
