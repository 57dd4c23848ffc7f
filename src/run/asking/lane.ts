import { type TrialGrade, trialKey } from '../../core/grade.js';
import { hashBytes } from '../../core/hash.js';
import { counted } from '../../core/words.js';
import type { Conversation } from '../plan.js';
import type { Asker, Job } from './job.js';
import type { Journal } from './journal.js';
import { endsConversation } from './local-asker.js';
import { waitOut } from './pace.js';
import type { AskingRules } from './rules.js';

const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 8000;
/** A service that asks for a longer wait is down, as far as a run is concerned. */
const LONGEST_WAIT_MS = 600_000;

export interface Course {
  readonly runId: string;
  readonly asker: Asker;
  readonly journal: Journal;
  readonly maxInvalidInARow: number;
  readonly maxCost?: number;
  readonly redaction?: string;
  readonly signal: AbortSignal;
}

/** One agent's share of a run: so many conversations at a time, each tried again until it counts. */
export class Lane {
  /** Why it stopped asking before its end. */
  stopReason: string | undefined;
  #invalidInARow = 0;
  #costIsKnown = false;
  /** `Retry-After` speaks for the whole service, so it holds every conversation back. */
  #heldUntil = 0;

  constructor(
    private readonly agent: string,
    private readonly rules: AskingRules,
    private readonly course: Course,
  ) {}

  /** Never rejects before all that it started has ended: `fail` hears of an error, and should abort the course's signal. */
  async ask(conversations: Iterator<Conversation>, fail: (error: unknown) => void): Promise<void> {
    const work = async (): Promise<void> => {
      for (let next = conversations.next(); !next.done && this.#mayAsk(); next = conversations.next()) {
        if (!this.course.journal.lacks(next.value)) continue;
        await this.#converse(next.value);
      }
    };
    await Promise.all(Array.from({ length: this.rules.concurrency }, () => work().catch(fail)));
  }

  #mayAsk(): boolean {
    const { journal, maxCost, signal } = this.course;
    if (maxCost !== undefined && journal.cost >= maxCost) {
      this.stopReason ??= `It has cost ${Number(journal.cost.toPrecision(6))}, and max_cost is ${maxCost}.`;
    }
    return this.stopReason === undefined && !signal.aborted;
  }

  async #converse(conversation: Conversation): Promise<void> {
    const { asker, journal, signal } = this.course;
    let notBefore = 0;
    for (let failures = 0; ; failures += 1) {
      await waitOut(() => Math.max(notBefore, this.#heldUntil) - performance.now(), signal);
      if (!this.#mayAsk()) return;
      const attempt = await asker.attempt(this.#jobOf(conversation), signal);
      const { turns, retry } = attempt;
      const last = turns.at(-1);
      const ended = last !== undefined && (turns.length === conversation.turns.length || endsConversation(last.reply));
      if (!ended) return journal.setAside(conversation, attempt);

      const afterMs = retry?.afterMs ?? 0;
      if (afterMs <= LONGEST_WAIT_MS) this.#heldUntil = Math.max(this.#heldUntil, performance.now() + afterMs);
      if (!retry || failures >= this.rules.retries || afterMs > LONGEST_WAIT_MS) {
        const grades = await journal.record(conversation, attempt);
        // Follow-ups that were never asked say nothing more about the agent.
        for (const grade of grades.slice(0, Math.max(1, turns.length))) this.#watch(grade);
        return;
      }
      journal.setAside(conversation, attempt);
      const backoffMs = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** failures) * (1 + Math.random() / 4);
      notBefore = performance.now() + (retry.afterMs ? 0 : backoffMs);
    }
  }

  #jobOf(conversation: Conversation): Job {
    const { agent, repeat, turns } = conversation;
    const { preamble, timeoutMs, intervalMs } = this.rules;
    const opener = trialKey({ agent, repeat, question: turns[0]?.id ?? '' });
    return {
      id: `${this.course.runId}-${hashBytes(opener).slice(0, 20)}-${this.course.journal.attemptNumber(conversation)}`,
      agent,
      identity: turns[0]?.identity,
      questions: turns.map(({ text }, at) => (at === 0 && preamble ? `${preamble}\n\n${text}` : text)),
      timeoutMs,
      intervalMs,
      redaction: this.course.redaction,
    };
  }

  #watch({ valid, invalid_reason, cost, stop }: TrialGrade): void {
    const { maxInvalidInARow, maxCost } = this.course;
    this.#invalidInARow = valid ? 0 : this.#invalidInARow + 1;
    if (this.#invalidInARow >= maxInvalidInARow) {
      this.stopReason ??= `${this.agent} was stopped after ${counted(maxInvalidInARow, 'invalid trial')} in a row. The last: ${invalid_reason}`;
    }
    this.#costIsKnown ||= cost !== undefined;
    if (maxCost !== undefined && valid && stop === 'done' && !this.#costIsKnown) {
      this.stopReason ??= `max_cost cannot be kept, since the cost of ${this.agent} is unknown: it needs a \`price\` and replies with \`usage\`, or replies with \`cost\`.`;
    }
  }
}
