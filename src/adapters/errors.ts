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

/** The start of a service's own words, on one line, for a message. */
export function excerpt(text: string): string {
  // The cut falls between words, so that an echoed credential stays whole and can be masked.
  const words = text.slice(0, 20_000).trim().split(/\s+/);
  let length = 0;
  const kept = words.filter((word) => {
    const fits = length < 500;
    length += word.length + 1;
    return fits;
  });
  return kept.join(' ') + (kept.length < words.length ? ' …' : '');
}
