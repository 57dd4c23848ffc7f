import { randomUUID } from 'node:crypto';
import { agentOf } from '../../adapters/adapter.js';
import type { Agent, AgentFunction, AgentReply, AgentRequest, Turn } from '../../adapters/agent.js';
import { functionAdapter } from '../../adapters/agents/module.js';
import { RetryableError } from '../../adapters/errors.js';
import { type OpenAgents, openAgents, openSuiteWarehouse, type Wanted } from '../../adapters/open.js';
import { messageOf } from '../../core/errors.js';
import type { Limits } from '../../core/limits.js';
import type { Suite } from '../../suite/suite.js';
import { inlineAttachments } from '../../trace/attachments.js';
import { type AskedTurn, type Asker, type Attempt, failedTurn, type Job } from './job.js';
import { localPacer, type Pacer, waitOut } from './pace.js';
import { openResets, type Reset } from './reset.js';

export interface Cast extends Required<Wanted> {
  /** These stand in for the suite's agents of the same names, or beside them. */
  readonly functions?: Readonly<Record<string, AgentFunction>>;
}

/** Asks agents from this process. Throws an InputError, before any is asked, if one of them could never be. */
export async function openLocalAsker(suite: Suite, cast: Cast, pacer: Pacer = localPacer()): Promise<Asker> {
  const resets = openResets(suite, cast.agents);
  const { agents, identities, close } = await openCast(suite, cast);

  async function attempt(job: Job, signal: AbortSignal): Promise<Attempt> {
    const sessionId = randomUUID();
    const turns: AskedTurn[] = [];
    const earlier: Turn[] = [];
    const agent = agents.get(job.agent);
    const headers = job.identity === undefined ? undefined : identities.get(job.identity);
    if (!agent || (job.identity !== undefined && !headers)) {
      return { sessionId, turns: [failedTurn(`The worker's suite has no identity "${job.identity}".`)] };
    }

    const reset = resets.get(job.agent);
    const unready = reset && (await runReset(reset, job, sessionId, signal));
    if (unready) return { sessionId, turns: signal.aborted ? [] : [failedTurn(unready.error)], retry: unready.retry };

    for (const question of job.questions) {
      if (job.intervalMs > 0) await waitOut(() => pacer(job.agent, job.intervalMs), signal);
      if (signal.aborted) break;
      const request = { question, session_id: sessionId, identity: job.identity, headers, earlier: earlier[0] && [...earlier] };
      const { turn, retry } = await askOnce(agent, request, job.timeoutMs, signal);
      const { reply } = turn;
      // An agent cannot tell Ctrl-C from its time running out, and the trial must not be blamed for it.
      if (signal.aborted && reply.stop === 'timeout') break;
      turns.push({ ...turn, reply: await withAttachments(reply, suite.rubric.settings.limits) });
      if (retry || endsConversation(reply)) return { sessionId, turns, retry };
      earlier.push({ question, reply });
    }
    return { sessionId, turns };
  }
  return { attempt, close };
}

export function endsConversation({ error, stop }: AgentReply): boolean {
  return Boolean(error) || stop === 'timeout';
}

/** Sheets that a reply carries become tables. No file is read by a path that an agent chose. */
async function withAttachments(reply: AgentReply, limits: Limits): Promise<AgentReply> {
  if (!Array.isArray(reply.artifacts)) return reply;
  const { artifacts } = await inlineAttachments({ question: '', artifacts: reply.artifacts }, { limits });
  return { ...reply, artifacts };
}

async function openCast(suite: Suite, { functions = {}, ...wanted }: Cast): Promise<OpenAgents> {
  const open = await openAgents(suite, { ...wanted, agents: wanted.agents.filter((name) => !Object.hasOwn(functions, name)) });
  const own = Object.entries(functions);
  const warehouse = own.length > 0 && suite.connections.warehouse ? await openSuiteWarehouse(suite) : undefined;
  const { limits } = suite.rubric.settings;
  const made = own.map(([name, agent]) => [name, agentOf(functionAdapter(agent, {}, warehouse), limits)] as const);
  const close = async (): Promise<void> => {
    await Promise.all([open.close(), warehouse?.close()]);
  };
  return { agents: new Map([...open.agents, ...made]), identities: open.identities, close };
}

async function askOnce(
  agent: Agent,
  request: AgentRequest,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Pick<Attempt, 'retry'> & { turn: AskedTurn }> {
  const startedAt = new Date().toISOString();
  const start = performance.now();
  const turn = (reply: AgentReply): AskedTurn => ({ startedAt, latencyMs: Math.round(performance.now() - start), reply });
  try {
    return { turn: turn(await within(timeoutMs, signal, (limited) => agent.ask(request, limited))) };
  } catch (error) {
    if (!(error instanceof RetryableError)) throw error;
    return { turn: turn(error.reply), retry: { afterMs: error.retryAfterMs } };
  }
}

async function runReset(
  reset: Reset,
  { agent, identity, timeoutMs }: Job,
  sessionId: string,
  signal: AbortSignal,
): Promise<(Pick<Attempt, 'retry'> & { error: string }) | undefined> {
  try {
    await within(timeoutMs, signal, (limited) => reset({ agent, session_id: sessionId, identity }, limited));
    return undefined;
  } catch (error) {
    const retry = error instanceof RetryableError ? { afterMs: error.retryAfterMs } : undefined;
    return { error: `The reset hook failed, so the agent was not asked: ${messageOf(error)}`, retry };
  }
}

async function within<T>(timeoutMs: number, outer: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new Error('Its time ran out.'));
  const timer = setTimeout(abort, timeoutMs);
  outer.addEventListener('abort', abort);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    outer.removeEventListener('abort', abort);
  }
}
