import { QueueLost } from '../adapters/queue/producer.js';
import type { Outcome, TrialGrade, TrialId } from '../core/grade.js';
import type { Rubric } from '../core/rubric.js';
import type { Grader } from '../graders/grader.js';
import { Scoreboard } from '../scores/scoreboard.js';
import { lackOfRoom } from '../store/disk.js';
import type { ByteRange } from '../store/lines.js';
import type { Progress } from '../store/progress.js';
import { summariseReviews } from '../store/reviews.js';
import type { GradeLine, RunWriter } from '../store/run-writer.js';
import { StoredRun } from '../store/stored-run.js';
import type { Listener, RunResult } from './events.js';

export const INTERRUPTED = 'It was interrupted.';

const PROGRESS_EVERY_MS = 200;
const PROGRESS_FILE_EVERY_MS = 1000;

export interface Ending {
  readonly stopReason?: string;
  readonly badLines: number;
  readonly planned?: Iterable<TrialId>;
}

/** Takes a run's grades as they come: stores them, scores them and tells of progress. Then it writes the summary and report. */
export class Recorder {
  readonly #scoreboard: Scoreboard;
  readonly #outcomes: Record<Outcome, number> = { pass: 0, fail: 0, unknown: 0 };
  #done = 0;
  #invalid = 0;
  #live: { readonly total: number; readonly doneBefore: number; readonly since: number } | undefined;
  #toldAt = 0;
  #writtenAt = 0;
  /** What the run has cost so far, retried attempts included. */
  cost = 0;

  constructor(
    readonly writer: RunWriter,
    rubric: Rubric,
    graders: readonly Grader[],
    private readonly emit: Listener = () => {},
  ) {
    this.#scoreboard = new Scoreboard(rubric, graders);
    emit({ type: 'start', id: writer.manifest.id, dir: writer.dir });
  }

  get done(): number {
    return this.#done;
  }

  /** From now on the pace of trials says how long the rest of `total` will take. */
  expect(total: number): void {
    this.#live = { total, doneBefore: this.#done, since: performance.now() };
    this.#writtenAt = Number.NEGATIVE_INFINITY;
    this.#tell();
  }

  /** Appends the traces, and then their grades. */
  addWithTraces(trials: readonly { readonly grade: TrialGrade; readonly text: string; readonly trace: string }[]): void {
    const ranges = this.writer.traces.append(trials.map(({ trace }) => trace));
    this.add(trials.map(({ grade, text }, at) => ({ grade, text, trace: ranges[at] as ByteRange })));
  }

  add(lines: readonly GradeLine[]): void {
    // Counted first: the traces are stored, so they are in the summary even if the disk takes no more.
    for (const { grade } of lines) this.#count(grade);
    this.writer.appendGrades(lines);
    for (const { grade } of lines) this.emit({ type: 'trial', grade });
    if (performance.now() - this.#toldAt >= PROGRESS_EVERY_MS || this.#done === this.#live?.total) this.#tell();
  }

  /** The scores, with nothing written. */
  result({ stopReason, badLines, planned }: Ending): RunResult {
    const summary = this.#scoreboard.summary({ finished: stopReason === undefined, badLines, planned });
    const { dir, manifest } = this.writer;
    return { id: manifest.id, dir, summary, stopReason, resumable: stopReason !== undefined && manifest.command === 'run' };
  }

  async finish(ending: Ending): Promise<RunResult> {
    const { writer } = this;
    const result = this.result(ending);
    const { summary, stopReason } = result;
    try {
      writer.writeSummary(summary);
      writer.update({
        status: stopReason === undefined ? 'finished' : 'stopped',
        stop_reason: stopReason,
        finished_at: writer.manifest.finished_at ?? new Date().toISOString(),
      });
      const reviewed = await summariseReviews(new StoredRun(writer.dir));
      const { writeReport } = await import('../report/write.js');
      return { ...result, summary: reviewed ?? summary, report: await writeReport(new StoredRun(writer.dir)) };
    } catch (error) {
      const cause = lackOfRoom(error);
      if (cause === undefined) throw error;
      return { ...result, stopReason: stopReason ?? `The summary or report could not be written: ${cause}.` };
    }
  }

  #count(grade: TrialGrade): void {
    this.#scoreboard.add(grade);
    this.#done += 1;
    this.#outcomes[grade.outcome] += 1;
    if (!grade.valid) this.#invalid += 1;
    this.cost += grade.cost ?? 0;
  }

  #tell(): void {
    const now = performance.now();
    const live = this.#live;
    const paced = live && this.#done > live.doneBefore;
    const progress: Progress = {
      done: this.#done,
      total: live?.total,
      outcomes: { ...this.#outcomes },
      invalid: this.#invalid,
      cost: this.cost || undefined,
      remaining_ms: paced
        ? Math.round(((now - live.since) / (this.#done - live.doneBefore)) * (live.total - this.#done))
        : undefined,
    };
    this.#toldAt = now;
    this.emit({ type: 'progress', progress });
    if (now - this.#writtenAt < PROGRESS_FILE_EVERY_MS) return;
    this.#writtenAt = now;
    this.writer.writeProgress(progress);
  }
}

/** Words for an error that stops a run and leaves it sound: Ctrl-C, a full disk or a lost queue. Any other is thrown on. */
export function stopReasonOf(error: unknown, signal: AbortSignal | undefined): string {
  const cause = lackOfRoom(error);
  if (cause !== undefined) return `Nothing more could be written: ${cause}.`;
  if (error instanceof QueueLost) return error.message;
  if (signal?.aborted && error === signal.reason) return INTERRUPTED;
  throw error;
}
