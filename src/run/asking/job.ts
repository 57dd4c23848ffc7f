import type { AgentReply } from '../../adapters/agent.js';

/** One attempt at one conversation. It is all that crosses a queue, and has no room for a contract or a secret. */
export interface Job {
  /** The same for the same attempt of the same run, so that a resumed run finds a result that is waiting. */
  readonly id: string;
  readonly agent: string;
  readonly identity?: string;
  /** The question's text, and then each follow-up's. */
  readonly questions: readonly string[];
  readonly timeoutMs: number;
  readonly intervalMs: number;
  /** The hash of the run's `redact` settings. */
  readonly redaction?: string;
}

export interface AskedTurn {
  readonly startedAt: string;
  readonly latencyMs: number;
  readonly reply: AgentReply;
}

export interface Attempt {
  readonly sessionId: string;
  /** Fewer than the questions when one of them failed. */
  readonly turns: readonly AskedTurn[];
  /** Set when the last turn failed in a way that is worth another attempt. */
  readonly retry?: { readonly afterMs?: number };
}

/** Where jobs are done: in this process, or by workers. */
export interface Asker {
  /** Once the signal is aborted it gives, at once, the turns that were finished. */
  attempt(job: Job, signal: AbortSignal): Promise<Attempt>;
  close(): Promise<void>;
}

export function failedTurn(error: string): AskedTurn {
  return { startedAt: new Date().toISOString(), latencyMs: 0, reply: { error } };
}
