import { VERSION } from '../../core/package.js';
import type { ByteRange } from '../../store/lines.js';
import { plannedTrials } from '../../store/manifest.js';
import { RunWriter } from '../../store/run-writer.js';
import { StoredRun } from '../../store/stored-run.js';
import type { RunResult } from '../events.js';
import { rubricHash, shownSettings, suiteFrom } from '../new-run.js';
import { Recorder, stopReasonOf } from '../recorder.js';
import type { Basis } from './basis.js';
import { Intake } from './intake.js';
import { createLineGrader, type LineGrader } from './line-grader.js';
import { gapIn, lossIn } from './lineage.js';
import type { GradeOptions } from './options.js';
import { gradeInOrder } from './pool.js';
import { bytesOf, runBatches } from './sources.js';

type Regrading = Pick<GradeOptions, 'workers' | 'signal' | 'onEvent'>;

/** Replaces a run's grades, summary and report. If it is cut short, the old ones stay. */
export async function regradeInPlace({ dir }: StoredRun, { suite, rubric }: Basis, options: GradeOptions): Promise<RunResult> {
  const grader = await createLineGrader({ rubric });
  const writer = await RunWriter.reopen(dir);
  const recorder = await Recorder.open(writer, { rubric, suite, graders: grader.graders }, options);
  try {
    const { manifest } = writer;
    const intake = new Intake(options.onEvent);
    const badLines = (): number => manifest.bad_lines + intake.badLines;
    const planned = plannedTrials(manifest.plan);
    let loss: string | undefined;
    try {
      await gradeStoredTraces(recorder, intake, grader, options);
      loss = lossIn([new StoredRun(dir)], intake.linesRead);
      writer.publish(rubric);
      writer.update({
        tieout: VERSION,
        regraded_at: new Date().toISOString(),
        suite: suite ? suiteFrom(dir, suite) : manifest.suite,
        language: options.language ?? manifest.language,
        settings: { ...manifest.settings, ...shownSettings(rubric) },
        hashes: { ...manifest.hashes, rubric: rubricHash(rubric) },
      });
    } catch (error) {
      const stopReason = `${stopReasonOf(error, options.signal)} The run keeps its earlier grades.`;
      return recorder.result({ stopReason, badLines: badLines(), planned });
    }
    // A shard alone is as finished as it ever was; only a merge needs them all.
    const gap = manifest.status === 'finished' ? loss : gapIn([new StoredRun(dir)]);
    return await recorder.finish({ stopReason: gap, badLines: badLines(), planned });
  } finally {
    recorder.close();
  }
}

/** Grades the traces that the recorder's run already holds. Throws when the signal is aborted. */
export async function gradeStoredTraces(
  recorder: Recorder,
  intake: Intake,
  grader: LineGrader,
  { workers, signal, onEvent }: Regrading,
): Promise<void> {
  const { dir, traces } = recorder.writer;
  if (traces.setAside !== undefined) {
    onEvent?.({ type: 'notice', problem: { file: traces.path, message: `a torn last line was moved to ${traces.setAside}.` } });
  }
  const run = new StoredRun(dir);
  for await (const [batch, results] of gradeInOrder(runBatches(run, true), grader, { threads: workers, bytes: bytesOf([run]) })) {
    await recorder.add(intake.admit(batch, results).map((trial) => ({ ...trial, range: trial.range as ByteRange })));
    signal?.throwIfAborted();
  }
}
