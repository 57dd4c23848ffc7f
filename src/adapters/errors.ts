import type { AgentReply } from './agent.js';

/** A failed connection, a 429 or a 5xx: the only failures that are worth another attempt. */
export class RetryableError extends Error {
  override readonly name: string = 'RetryableError';
  /** How long the service asked us to wait. */
  readonly retryAfterMs: number | undefined;
  /** The failed attempt as it should be recorded: the error, and any steps before it. */
  readonly reply: AgentReply;

  constructor(message: string, retryAfterMs?: number, soFar?: AgentReply) {
    super(message);
    this.retryAfterMs = retryAfterMs;
    this.reply = { ...soFar, error: message };
  }
}
