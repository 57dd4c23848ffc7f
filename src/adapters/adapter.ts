import { messageOf } from '../core/errors.js';
import { isJsonObject, type Json } from '../core/json.js';
import { type Agent, type AgentReply, type AgentRequest, REPLY_KEYS } from './agent.js';
import { excerpt, RetryableError } from './errors.js';

export interface Attempt {
  readonly signal: AbortSignal;
  /** The size limit of a reply. */
  readonly maxBytes: number;
  /** An adapter that sees steps as they happen sets this, so that they outlive a timeout or a failure. */
  soFar?: () => AgentReply;
}

/** What is particular to one kind of agent: it gives a trace object, or throws. */
export type Adapter = (request: AgentRequest, attempt: Attempt) => Promise<Json>;

/** Adds what all kinds share: a prompt end on abort, and the filter on replies. */
export function agentOf(adapter: Adapter, { maxBytes }: Pick<Attempt, 'maxBytes'>): Agent {
  return {
    async ask(request: AgentRequest, signal: AbortSignal): Promise<AgentReply> {
      const attempt: Attempt = { signal, maxBytes };
      try {
        signal.throwIfAborted();
        return knowable(await untilAborted(adapter(request, attempt), signal));
      } catch (error) {
        const soFar = attempt.soFar?.();
        if (signal.aborted) return { ...soFar, stop: 'timeout' };
        if (error instanceof RetryableError) throw new RetryableError(error.message, error.retryAfterMs, soFar);
        return { ...soFar, error: messageOf(error) };
      }
    },
  };
}

function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', reject);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', reject));
  });
}

function knowable(reply: Json): AgentReply {
  if (!isJsonObject(reply)) throw new Error('The reply is not a JSON object.');
  const known: Record<string, Json> = {};
  for (const key of REPLY_KEYS) {
    const value = reply[key];
    if (value !== undefined) known[key] = value;
  }
  if (['answer', 'steps', 'messages'].some((key) => key in known) || known.error || known.stop) return known;
  const keys = excerpt(Object.keys(reply).join(', ')) || 'none';
  throw new Error(`The reply has no "answer", "steps" or "messages". Its keys are: ${keys}.`);
}
