import { runProcess } from '../../adapters/process.js';
import { send } from '../../adapters/transport.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { expandEnvironment } from '../../suite/environment.js';
import type { Suite } from '../../suite/suite.js';
import { askingOf } from './rules.js';

interface Session {
  readonly agent: string;
  readonly session_id: string;
  readonly identity?: string;
}

/** Throws if the hook fails. */
export type Reset = (session: Session, signal: AbortSignal) => Promise<unknown>;

/** The reset hook of each of these agents that has one. It is told the session that is about to begin. */
export function openResets(suite: Suite, agents: readonly string[]): Map<string, Reset> {
  const resets = new Map<string, Reset>();
  for (const agent of agents) {
    const { reset } = askingOf(suite, agent);
    if (!reset) continue;
    const place = suite.placeOf(suite.agents[agent]?.reset ? ['agents', agent, 'reset'] : ['reset']);
    const { command, url = '', headers } = expandEnvironment(reset, place);
    resets.set(agent, (session, signal) => {
      const bounds = { signal, limits: DEFAULT_LIMITS };
      if (!command) return send({ url, headers, body: session }, bounds);
      return runProcess({ command, cwd: suite.dir, env: process.env, stdin: JSON.stringify(session) }, bounds);
    });
  }
  return resets;
}
