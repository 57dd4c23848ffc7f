import type { JsonObject } from '../../core/json.js';
import type { AgentRequest } from '../agent.js';

/** What an `http` or `command` agent is sent. */
export function nativeRequest({ question, session_id, identity }: AgentRequest): JsonObject {
  return { question, session_id, identity: identity ?? null };
}
