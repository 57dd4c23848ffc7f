import type { Asking, ResetHook } from '../../suite/schema/run.js';
import type { Suite } from '../../suite/suite.js';

/** How one agent is asked, with every default filled in. */
export interface AskingRules {
  readonly concurrency: number;
  readonly timeoutMs: number;
  readonly retries: number;
  /** The least time between two requests. */
  readonly intervalMs: number;
  readonly preamble?: string;
  readonly reset?: ResetHook;
}

/** The agent's own settings win over the suite's. */
export function askingOf({ run, agents }: Suite, agent: string): AskingRules {
  const own: Asking = agents[agent] ?? {};
  const reset = own.reset ?? run.reset;
  const perMinute = own.rate_limit ?? run.rate_limit;
  return {
    // A reset would wipe the state of any trial that is under way beside it.
    concurrency: own.concurrency ?? run.concurrency ?? (reset ? 1 : 4),
    timeoutMs: 1000 * (own.timeout ?? run.timeout ?? 300),
    retries: own.retries ?? run.retries ?? 4,
    intervalMs: perMinute ? 60_000 / perMinute : 0,
    preamble: own.preamble ?? run.preamble,
    reset,
  };
}
