import type { Json } from '../core/json.js';
import type { Warehouse } from './warehouse/warehouse.js';

export type Headers = Readonly<Record<string, string>>;

/** All that an agent is ever told. It has no room for an expectation. */
export interface AgentRequest {
  /** The question's text. */
  readonly question: string;
  /** Fresh and random for each attempt. A follow-up keeps its conversation's. */
  readonly session_id: string;
  /** The name of the identity that asks. */
  readonly identity?: string;
  /** The identity's headers, which replace the agent's own of the same name. */
  readonly headers?: Headers;
  /** The conversation so far, when the question is a follow-up. */
  readonly earlier?: readonly Turn[];
}

export interface Turn {
  readonly question: string;
  /** As the agent gave it. */
  readonly reply: AgentReply;
}

/** The keys of a trace that an agent can know. The harness writes the others. */
export const REPLY_KEYS = [
  'steps',
  'messages',
  'answer',
  'artifacts',
  'stop',
  'error',
  'usage',
  'cost',
  'conversation_id',
] as const;

/** Part of a trace. `conversation_id` is the service's own name for the session, which a follow-up sends back. */
export type AgentReply = { readonly [Key in (typeof REPLY_KEYS)[number]]?: Json };

export interface Agent {
  /**
   * Makes one attempt. A failure is a reply with `error`, and an aborted attempt is one with `stop: 'timeout'`; both keep the
   * steps that were seen. Only a failure that is worth another attempt is thrown, as a RetryableError.
   */
  ask(request: AgentRequest, signal: AbortSignal): Promise<AgentReply>;
}

/** What a `module` agent is given beside the request. */
export interface AgentTools {
  /** Aborted when the trial's time is up. */
  readonly signal: AbortSignal;
  /** The agent's `options` in the suite. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The suite's warehouse, if it has one. */
  readonly warehouse?: Pick<Warehouse, 'dialect' | 'query' | 'tables' | 'columns'>;
}

/** A trace object, or just the answer. */
export type ModuleReply = string | { readonly [Key in keyof AgentReply]?: unknown };

export type AgentFunction = (request: AgentRequest, tools: AgentTools) => ModuleReply | Promise<ModuleReply>;

/** Types a `module` agent. Make the result the module's default export. */
export function defineAgent(agent: AgentFunction): AgentFunction {
  return agent;
}
