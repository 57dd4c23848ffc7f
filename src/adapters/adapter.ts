import { InputError, messageOf } from '../core/errors.js';
import { isJsonObject, type Json } from '../core/json.js';
import type { Limits } from '../core/limits.js';
import { untilAborted } from './abort.js';
import { type Agent, type AgentReply, type AgentRequest, REPLY_KEYS, type Turn } from './agent.js';
import { RetryableError } from './errors.js';
import { quote } from './quote.js';
import type { Warehouse } from './warehouse/warehouse.js';

/** What an agent's set-up needs to know of its suite. None of it is sent. */
export interface AgentSetting {
  readonly suiteDir: string;
  readonly warehouse?: Warehouse;
  readonly limits?: Limits;
  readonly timezone?: string;
  /** Environment variables that a command must not inherit. */
  readonly withheld?: readonly string[];
  /** The files that hold expectations, relative to the suite. */
  readonly privateFiles?: readonly string[];
}

export interface Attempt {
  readonly signal: AbortSignal;
  readonly limits: Limits;
  /** An adapter that sees steps as they happen sets this, so that they outlive a timeout or a failure. */
  soFar?: () => AgentReply;
  /** The turn in the service's own words, for one that keeps no session and is sent its history: see `verbatimOf`. */
  verbatim?: Json;
}

/** What is particular to one kind of agent: it gives a trace object, or throws. */
export type Adapter = (request: AgentRequest, attempt: Attempt) => Promise<Json>;

// A symbol, so that it reaches the next turn and never a trace.
const VERBATIM = Symbol('verbatim');

export function verbatimOf({ reply }: Turn): Json | undefined {
  return (reply as { [VERBATIM]?: Json })[VERBATIM];
}

/** Adds what all kinds share: a prompt end on abort, and the filter on replies. */
export function agentOf(adapter: Adapter, limits: Limits): Agent {
  return {
    async ask(request: AgentRequest, signal: AbortSignal): Promise<AgentReply> {
      const attempt: Attempt = { signal, limits };
      try {
        signal.throwIfAborted();
        const reply = knowable(await untilAborted(adapter(request, attempt), signal));
        return attempt.verbatim === undefined ? reply : Object.assign(reply, { [VERBATIM]: attempt.verbatim });
      } catch (error) {
        // What came before a limit was passed may be too much to keep as well.
        if (error instanceof InputError) return { error: error.message.replace('\n  ', ' ') };
        const soFar = attempt.soFar?.();
        // With no `answer` at all, the last query would be graded as a data-only agent's answer.
        if (signal.aborted) return { ...soFar, answer: '', stop: 'timeout' };
        if (error instanceof RetryableError) throw new RetryableError(error.message, error.retryAfterMs, soFar);
        return { ...soFar, error: messageOf(error) };
      }
    },
  };
}

function knowable(reply: Json): AgentReply {
  if (!isJsonObject(reply)) throw new Error('The reply is not a JSON object.');
  const known: Record<string, Json> = {};
  for (const key of REPLY_KEYS) {
    const value = reply[key];
    if (value !== undefined) known[key] = value;
  }
  if (['answer', 'steps', 'messages'].some((key) => key in known) || known.error || known.stop) return known;
  const keys = quote(Object.keys(reply).join(', ')) || 'none';
  throw new Error(
    `The reply has no "answer", "steps" or "messages". Its keys are: ${keys}. For an http agent, say where they are with \`reply\`.`,
  );
}
