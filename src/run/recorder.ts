import { QueueLost } from '../adapters/queue/producer.js';
import type { TrialGrade, TrialId } from '../core/grade.js';
import type { Rubric } from '../core/rubric.js';
import type { GraderMetadata } from '../graders/grader.js';
import { Scoreboard } from '../scores/scoreboard.js';
import { lackOfRoom } from '../store/disk.js';
import type { ByteRange } from '../store/lines.js';
import { summariseReviews } from '../store/reviews.js';
import type { RunWriter } from '../store/run-writer.js';
import { StoredRun } from '../store/stored-run.js';
import type { Suite } from '../suite/suite.js';
import type { Listener, RunResult, Watch } from './events.js';
import { type Judge, openJudge } from './judge/judge.js';
import { ProgressMeter } from './progress-meter.js';

export const INTERRUPTED = 'It was interrupted.';

export interface Ending {
  readonly stopReason?: string;
  readonly badLines: number;
  readonly planned?: Iterable<TrialId>;
}

export interface Graded {
  readonly grade: TrialGrade;
  /** `grade` as JSON. */
  readonly text: string;
  /** Its line of traces.jsonl, and where that lies. */
  readonly trace: string;
  readonly range: ByteRange;
}

export interface Scoring {
  readonly rubric: Rubric;
  readonly graders: readonly GraderMetadata[];
  readonly suite?: Suite;
  /** The runs whose trials this one takes over. */
  readonly sources?: readonly StoredRun[];
}

/** Takes a run's grades as they come: stores them, scores them and tells of progress. Then it writes the summary and report. */
export class Recorder {
  readonly meter: ProgressMeter;

  private constructor(
    readonly writer: RunWriter,
    private readonly scoreboard: Scoreboard,
    private readonly judge: Judge | undefined,
    private readonly emit: Listener,
  ) {
    this.meter = new ProgressMeter((progress) => {
      writer.writeProgress(progress);
      emit({ type: 'progress', progress });
    });
    emit({ type: 'start', id: writer.manifest.id, dir: writer.dir });
  }

  /** It takes the writer over, and closes it. */
  static async open(
    writer: RunWriter,
    { rubric, graders, suite, sources = [] }: Scoring,
    { onEvent: emit = () => {}, signal }: Watch,
  ): Promise<Recorder> {
    try {
      const judge = await openJudge(
        writer.dir,
        rubric,
        suite,
        sources.map(({ dir }) => dir),
        signal,
      );
      return new Recorder(writer, new Scoreboard(rubric, [...graders, ...(judge?.graders ?? [])]), judge, emit);
    } catch (error) {
      writer.close();
      throw error;
    }
  }

  /** Appends the traces, and then their grades. */
  addWithTraces(trials: readonly Omit<Graded, 'range'>[]): Promise<void> {
    const ranges = this.writer.traces.append(trials.map(({ trace }) => trace));
    return this.add(trials.map((trial, at) => ({ ...trial, range: ranges[at] as ByteRange })));
  }

  async add(trials: readonly Graded[]): Promise<void> {
    const { judge } = this;
    const lines = judge ? await Promise.all(trials.map((trial) => judged(trial, judge))) : trials;
    // Counted first: the traces are stored, so they are in the summary even if the disk takes no more.
    for (const { grade } of lines) {
      this.scoreboard.add(grade);
      this.meter.count(grade);
    }
    this.writer.appendGrades(lines);
    for (const { grade } of lines) this.emit({ type: 'trial', grade });
  }

  /** The scores, with nothing written. */
  result({ stopReason, badLines, planned }: Ending): RunResult {
    const summary = this.scoreboard.summary({ finished: stopReason === undefined, badLines, planned });
    const { dir, manifest } = this.writer;
    return { id: manifest.id, dir, summary, stopReason, resumable: stopReason !== undefined && manifest.command === 'run' };
  }

  async finish(ending: Ending): Promise<RunResult> {
    const { writer } = this;
    this.meter.settle();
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

  close(): void {
    this.meter.settle();
    this.writer.close();
  }
}

async function judged(trial: Graded, judge: Judge): Promise<Graded> {
  const grade = await judge.amend(trial.grade, trial.trace);
  return { ...trial, grade, text: JSON.stringify(grade) };
}

/** Words for an error that stops a run and leaves it sound: Ctrl-C, a full disk or a lost queue. Any other is thrown on. */
export function stopReasonOf(error: unknown, signal: AbortSignal | undefined): string {
  const cause = lackOfRoom(error);
  if (cause !== undefined) return `Nothing more could be written: ${cause}.`;
  if (error instanceof QueueLost) return error.message;
  if (signal?.aborted && error === signal.reason) return INTERRUPTED;
  throw error;
}
