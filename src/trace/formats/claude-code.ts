import type { Json, JsonObject } from '../../core/json.js';
import { asId, asList, asNumber, asObject, asText, objectsIn } from '../values.js';
import { messageEvents } from './messages.js';
import { type Event, type Reply, splitTurns, type Turn, withoutThinking } from './turns.js';
import { readUsage, sumUsage } from './usage.js';

/** What the program itself puts in a user's message. */
const NOT_A_QUESTION = /^(?:<(?:command-|local-command-|system-reminder|task-notification|bash-)|\[Request interrupted)/;

/** A line of Claude Code's `stream-json` output, or of a session that it saved. */
export function isClaudeLine(line: JsonObject): boolean {
  return typeof line.type === 'string' && (sessionOf(line) !== undefined || line.leafUuid != null || line.snapshot != null);
}

export function sessionOf(line: JsonObject): string | undefined {
  return asText(line.session_id ?? line.sessionId);
}

/** The last turn of Claude Code's `stream-json` output. */
export function readClaudeStream(lines: readonly Json[]): Reply {
  const { steps, earlier_steps, answer, usage, stop, error } = claudeTurns(objectsIn(lines)).at(-1) ?? {};
  return { steps, earlier_steps, answer, usage, stop, error };
}

/** The turns of one session, up to its `result` line if it has one. */
export function claudeTurns(lines: readonly JsonObject[]): Turn[] {
  const session_id = lines.map(sessionOf).find(Boolean);
  const turns = splitTurns(eventsOf(lines)).map((turn): Turn => ({ ...turn, session_id }));
  const last = turns.pop() ?? {};
  const result = lines.findLast(({ type }) => type === 'result');
  if (result) return [...turns, { ...last, ...closing(result, last, lines) }];
  // A saved session has no result line, and no opening line either.
  const cut = lines.some(({ subtype }) => subtype === 'init');
  return [...turns, cut ? { ...last, error: 'The stream ended before its result line.' } : last];
}

function eventsOf(lines: readonly JsonObject[]): Event[] {
  // One reply is split over lines that share its id, and each repeats its usage.
  const lastLine = new Map(lines.map((line) => [asObject(line.message).id, line]));
  return lines.flatMap((line) => {
    if (line.type !== 'assistant' && line.type !== 'user') return [];
    const message = asObject(line.message);
    const aside = Boolean(
      line.parent_tool_use_id || line.isSidechain || line.isMeta || line.isSynthetic || line.isCompactSummary,
    );
    return messageEvents({ role: line.type, timestamp: line.timestamp, ...message }).flatMap((event): Event[] => {
      if (event.kind === 'call') return [{ ...event, reply: asId(message.id) }];
      if (event.kind === 'usage') return message.id === undefined || lastLine.get(message.id) === line ? [event] : [];
      if (event.kind === 'question' && NOT_A_QUESTION.test(event.text)) return [];
      return event.kind === 'result' || !aside ? [event] : [];
    });
  });
}

function closing(result: JsonObject, turn: Turn, lines: readonly JsonObject[]): Turn {
  const outOfRounds = result.subtype === 'error_max_turns' || result.subtype === 'error_max_budget_usd';
  const failed = result.is_error === true && !outOfRounds;
  const text = asText(result.result);
  return {
    // `--output-format json` prints the result alone.
    steps: lines.length > 1 ? turn.steps : undefined,
    answer: failed ? '' : text === undefined ? turn.answer : withoutThinking(text),
    stop: outOfRounds ? 'round-limit' : undefined,
    error: failed ? (text ?? (asList(result.errors).join('\n') || asText(result.subtype) || 'The run failed.')) : undefined,
    // `usage` leaves out subagents.
    usage: sumUsage(Object.values(asObject(result.modelUsage)).map(readUsage)) ?? readUsage(result.usage) ?? turn.usage,
    latency_ms: asNumber(result.duration_ms),
    cost: asNumber(result.total_cost_usd),
  };
}
