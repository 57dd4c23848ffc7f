import { setImmediate as nextTurn } from 'node:timers/promises';
import { type TrialGrade, trialKey } from '../../core/grade.js';
import { isJsonObject, tryParseJson } from '../../core/json.js';
import type { TrialGrader } from '../../graders/trial.js';
import { runFile } from '../../store/layout.js';
import { type ByteRange, readLines } from '../../store/lines.js';
import type { Intake } from '../grading/intake.js';
import type { Conversation } from '../plan.js';
import type { Recorder } from '../recorder.js';
import type { Attempt } from './job.js';
import type { TraceLine, TraceMaker } from './traces.js';

/** Puts a live run's attempts on disk, and has those that count graded. */
export class Journal {
  /** By a conversation's first trial, the attempts that did not count. */
  readonly #attempts = new Map<string, number>();
  /** Traces that are on disk and not yet graded. */
  readonly #waiting: (TraceLine & { readonly range: ByteRange })[] = [];
  #grading: Promise<TrialGrade[]> | undefined;

  constructor(
    private readonly recorder: Recorder,
    private readonly grader: TrialGrader,
    private readonly maker: TraceMaker,
    /** The trials that an earlier process recorded. */
    private readonly stored: Pick<Intake, 'has'>,
  ) {}

  get cost(): number {
    return this.recorder.meter.cost;
  }

  /** Takes up the count and cost of the attempts that an earlier process set aside. */
  async recall(): Promise<void> {
    for await (const lines of readLines(runFile(this.recorder.writer.dir, 'attempts'))) {
      for (const record of lines.map(({ text }) => tryParseJson(text)).filter(isJsonObject)) {
        const key = trialKey({ question: String(record.question), agent: String(record.agent), repeat: Number(record.repeat) });
        this.#attempts.set(key, Number(record.attempt) || 0);
        this.recorder.meter.cost += Number(record.cost) || 0;
      }
    }
  }

  lacks({ agent, repeat, turns }: Conversation): boolean {
    return turns.some(({ id }) => !this.stored.has({ question: id, agent, repeat }));
  }

  attemptNumber(conversation: Conversation): number {
    return (this.#attempts.get(keyOf(conversation)) ?? 0) + 1;
  }

  /** Keeps an attempt that does not count. */
  setAside(conversation: Conversation, attempt: Attempt): void {
    const number = this.attemptNumber(conversation);
    this.#keep(this.maker.linesOf(conversation, attempt, number, false));
    this.#attempts.set(keyOf(conversation), number);
  }

  /** A conversation's traces go to disk in one write, before any is graded. */
  async record(conversation: Conversation, attempt: Attempt): Promise<TrialGrade[]> {
    const { agent, repeat } = conversation;
    const lines = this.maker.linesOf(conversation, attempt, this.attemptNumber(conversation), true);
    // After a torn write, the first turns are asked again only to lead up to the lost one.
    const fresh = lines.filter(({ question }) => !this.stored.has({ question, agent, repeat }));
    const ranges = this.recorder.writer.traces.append(fresh.map(({ text }) => text));
    this.#keep(lines.filter((line) => !fresh.includes(line)));

    const first = this.#waiting.length;
    this.#waiting.push(...fresh.map((line, at) => ({ ...line, range: ranges[at] as ByteRange })));
    this.#grading ??= this.#gradeWaiting();
    return (await this.#grading).slice(first, first + fresh.length);
  }

  /** Conversations that end in the same turn of the event loop are graded together. */
  async #gradeWaiting(): Promise<TrialGrade[]> {
    await nextTurn();
    const lines = this.#waiting.splice(0);
    this.#grading = undefined;
    const grades = this.grader.gradeAll(lines.map(({ trial }) => trial)).map(({ grade }) => grade);
    await this.recorder.add(
      lines.map(({ text: trace, range }, at) => ({
        grade: grades[at] as TrialGrade,
        text: JSON.stringify(grades[at]),
        trace,
        range,
      })),
    );
    return grades;
  }

  #keep(lines: readonly TraceLine[]): void {
    this.recorder.writer.appendAttempts(lines.map(({ text }) => text));
    for (const { cost = 0 } of lines) this.recorder.meter.cost += cost;
  }
}

function keyOf({ agent, repeat, turns }: Conversation): string {
  return trialKey({ question: turns[0]?.id ?? '', agent, repeat });
}
