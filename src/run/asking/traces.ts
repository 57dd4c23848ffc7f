import type { AgentReply } from '../../adapters/agent.js';
import { InputError, messageOf } from '../../core/errors.js';
import { type Json, type JsonObject, stringifyJson } from '../../core/json.js';
import type { Question } from '../../core/rubric.js';
import type { Context, TraceRecord } from '../../core/trace.js';
import type { OpenTrial, TrialGrader } from '../../graders/trial.js';
import type { Suite } from '../../suite/suite.js';
import { readMessages } from '../../trace/formats/messages.js';
import { readUsage, type UsageRecord } from '../../trace/formats/usage.js';
import { withMessagesRead } from '../../trace/read.js';
import { parseRecord } from '../../trace/record.js';
import type { Redactor } from '../../trace/redact.js';
import { asAmount } from '../../trace/values.js';
import type { Conversation } from '../plan.js';
import { type AskedTurn, type Attempt, failedTurn } from './job.js';

export interface TraceLine {
  readonly question: string;
  readonly text: string;
  readonly cost?: number;
  readonly trial: OpenTrial;
}

const REJECTED_CHARACTERS = 4000;

/** Turns an agent's replies into traces: stamped, masked, priced, and sure to be readable. */
export class TraceMaker {
  constructor(
    private readonly suite: Suite,
    private readonly redactor: Redactor,
    private readonly grader: Pick<TrialGrader, 'open'>,
  ) {}

  /** One for each turn that was asked. With `whole`, a turn that an earlier one cut off gets one too. */
  linesOf({ agent, repeat, turns }: Conversation, attempt: Attempt, number: number, whole: boolean): TraceLine[] {
    const earlier: Json[] = [];
    return turns.slice(0, whole ? undefined : attempt.turns.length).map((question, at) => {
      const asked = attempt.turns[at];
      const { startedAt, latencyMs, reply }: AskedTurn = asked ?? failedTurn('It was not asked, because an earlier turn failed.');
      const head = {
        question: question.id,
        agent,
        repeat,
        session_id: attempt.sessionId,
        attempt: number,
        identity: question.identity,
        started_at: startedAt,
        latency_ms: asked && latencyMs,
      };
      const context = this.#contextOf(agent, question);
      try {
        const line = this.#line(head, { ...reply, earlier_steps: asked && earlier[0] ? [...earlier] : undefined, context });
        if (at + 1 < turns.length) earlier.push(...stepsOf(reply));
        return line;
      } catch (error) {
        const cause = error instanceof InputError ? error.problems[0]?.message : messageOf(error);
        return this.#line(head, { error: `The reply cannot be used: ${cause}`, rejected_reply: this.#startOf(reply), context });
      }
    });
  }

  #line(head: TraceRecord & { agent: string }, body: JsonObject): TraceLine {
    const { settings } = this.suite.rubric;
    // What names the trial is ours, and stays as it is even where it happens to look like a secret.
    const masked = this.redactor.active ? { ...this.redactor.record({ ...head, ...body }), ...head } : { ...head, ...body };
    const read = withMessagesRead(masked);
    const cost = this.#costOf(head.agent, readUsage(read.usage)) ?? asAmount(read.cost);
    const text = stringifyJson({ ...masked, cost });
    // Read back from the line, as a regrade will read it.
    return { question: head.question, text, cost, trial: this.grader.open(parseRecord(text, settings.limits), text) };
  }

  #contextOf(agent: string, { identity }: Question): Context {
    const { context, agents, identities } = this.suite;
    return { ...context, ...agents[agent]?.context, ...(identity === undefined ? {} : identities[identity]?.context) };
  }

  #costOf(agent: string, usage: UsageRecord | undefined): number | undefined {
    const price = this.suite.agents[agent]?.price;
    if (price?.input === 0 && price.output === 0) return 0;
    if (!price || !usage) return undefined;
    return Number(((usage.input_tokens * price.input + usage.output_tokens * price.output) / 1e6).toPrecision(12));
  }

  /** Masked before it is cut, so that no half of a secret is left. Rows of an unknown shape cannot be masked by column. */
  #startOf(reply: AgentReply): string | undefined {
    if (this.suite.connections.redact?.columns.length) return undefined;
    try {
      return this.redactor
        .text(JSON.stringify(reply))
        .slice(0, Math.min(REJECTED_CHARACTERS, this.suite.rubric.settings.limits.traceBytes / 8));
    } catch {
      return undefined;
    }
  }
}

export function stepsOf({ steps, messages }: AgentReply): readonly Json[] {
  const recorded = steps ?? (Array.isArray(messages) ? readMessages(messages).steps : undefined);
  return Array.isArray(recorded) ? recorded : [];
}
