import { InputError, type Problem } from '../../core/errors.js';
import type { Context } from '../../core/trace.js';
import { counted } from '../../core/words.js';
import { questionFinder } from '../../graders/question-finder.js';
import { plannedTrials } from '../../store/manifest.js';
import { StoredRun } from '../../store/stored-run.js';
import { parseFieldMap } from '../../trace/formats/mapped.js';
import { createRedactor } from '../../trace/redact.js';
import { RepeatCounter } from '../../trace/repeats.js';
import type { RunEvent, RunResult } from '../events.js';
import { type RunDetails, rubricHash, shownSettings, startRun } from '../new-run.js';
import { Recorder, stopReasonOf } from '../recorder.js';
import { selector } from '../selection.js';
import type { Basis } from './basis.js';
import { Intake } from './intake.js';
import { createLineGrader } from './line-grader.js';
import { badLinesOf, gapIn, lossIn, mergedPlan } from './lineage.js';
import type { GradeOptions } from './options.js';
import { gradeInOrder } from './pool.js';
import { type Batch, bytesOf, fileBatches, runBatches, type Source } from './sources.js';

const MOST_PROBLEMS_THROWN = 20;

/** Copies the sources' traces into a new run as it grades them. With nothing to grade, it leaves no folder behind. */
export async function gradeIntoNewRun(
  sources: readonly Source[],
  basis: Basis,
  context: Context | undefined,
  options: GradeOptions,
): Promise<RunResult> {
  const { suite, rubric, masks } = basis;
  const { where, shard, signal, onEvent } = options;
  const runs = sources.filter((source) => source instanceof StoredRun);
  const details = detailsOf(sources, runs, basis, options);
  const grader = await createLineGrader({ rubric, masks, context, where, shard });
  const redactor = createRedactor(masks ?? {});

  let recorder: Recorder | undefined;
  const early: Problem[] = [];
  const intake = new Intake((event: RunEvent) => {
    if (event.type !== 'bad-line') return;
    // A parser's message may quote the line.
    const problem = { ...event.problem, message: redactor.text(event.problem.message) };
    if (recorder) onEvent?.({ ...event, problem });
    else early.push(problem);
  });
  const badLines = (): number => details.bad_lines + intake.badLines;
  const start = async (): Promise<Recorder> => {
    const scoring = { rubric, suite, graders: grader.graders, sources: runs };
    const started = await Recorder.open(await startRun(options.out, suite, details), scoring, options);
    recorder = started;
    for (const problem of early) onEvent?.({ type: 'bad-line', problem });
    for (const { dir } of runs.filter(({ manifest }) => manifest.bad_lines > 0)) {
      onEvent?.({
        type: 'notice',
        problem: { file: dir, message: 'this run lacks the bad lines of the files that it came from.' },
      });
    }
    started.writer.publish(rubric);
    for (const run of runs) await started.writer.inherit(run, run.manifest.hashes.redaction === basis.redaction);
    return started;
  };

  try {
    let stopReason = runs.length === 1 && runs[0]?.manifest.status === 'finished' ? undefined : gapIn(runs);
    try {
      const workload = { threads: options.workers, bytes: bytesOf(sources) };
      for await (const [batch, results] of gradeInOrder(batchesOf(sources, basis, options), grader, workload)) {
        const admitted = intake.admit(batch, results);
        if (admitted.length > 0) await (recorder ?? (await start())).addWithTraces(admitted);
        signal?.throwIfAborted();
      }
      stopReason ??= lossIn(runs, intake.linesRead);
      // More shards than questions is no fault: the merge needs every one of them.
      if (!recorder && !(shard && intake.unselected > 0)) throw nothingToGrade(early, intake.unselected);
      (recorder ?? (await start())).writer.update({ bad_lines: badLines() });
    } catch (error) {
      if (!recorder) throw error;
      stopReason = stopReasonOf(error, signal);
    }
    return await (recorder as Recorder).finish({ stopReason, badLines: badLines(), planned: plannedTrials(details.plan) });
  } finally {
    recorder?.close();
  }
}

async function* batchesOf(
  sources: readonly Source[],
  { rubric, redaction }: Basis,
  options: GradeOptions,
): AsyncGenerator<Batch> {
  const map = options.map?.length ? parseFieldMap(options.map) : undefined;
  const reading = { map, limits: rubric.settings.limits, agent: options.agent, repeats: new RepeatCounter() };
  const runs = sources.filter((source) => source instanceof StoredRun);
  // A log that is added to a run numbers its repeats on from the run's.
  for (const run of runs.length < sources.length ? runs : []) {
    for (const { agent, question, repeat } of await run.index()) reading.repeats.take(agent, question, repeat);
  }
  for (const source of sources) {
    if (source instanceof StoredRun) yield* runBatches(source, source.manifest.hashes.redaction === redaction);
    else yield* fileBatches(source, reading);
  }
}

function detailsOf(sources: readonly Source[], runs: readonly StoredRun[], basis: Basis, options: GradeOptions): RunDetails {
  const { rubric, redaction } = basis;
  const findQuestion = questionFinder(rubric.questions);
  const selected = selector(rubric.questions, options);
  const files = sources.filter((source) => typeof source === 'string');
  const [only] = sources.length === 1 ? runs : [];
  return {
    command: 'grade',
    plan: mergedPlan(runs, (id) => selected(findQuestion(id), id)),
    where: options.where ?? only?.manifest.where,
    shard: options.shard ?? only?.manifest.shard,
    sources: files.length > 0 ? files : undefined,
    links: runs.map(({ id }) => ({ id, relation: only ? 'regrade' : 'merge' })),
    language: options.language ?? runs[0]?.manifest.language,
    settings: { ...shownSettings(rubric), map: options.map },
    hashes: { rubric: rubricHash(rubric), redaction },
    bad_lines: badLinesOf(runs),
  };
}

function nothingToGrade(problems: readonly Problem[], unselected: number): InputError {
  const more = problems.length - MOST_PROBLEMS_THROWN;
  return new InputError([
    ...problems.slice(0, MOST_PROBLEMS_THROWN),
    ...(more > 0 ? [{ message: `… and ${counted(more, 'more bad line')}.` }] : []),
    {
      message:
        unselected > 0 ? `None of the ${counted(unselected, 'trace')} has the tags of --where.` : 'There is no trace to grade.',
    },
  ]);
}
