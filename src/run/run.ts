import { setMaxListeners } from 'node:events';
import type { Rubric } from '../core/rubric.js';
import { plannedTrials } from '../store/manifest.js';
import { RunWriter } from '../store/run-writer.js';
import { referenceProblems } from '../suite/reference-problems.js';
import { createRedactor, type Redactor } from '../trace/redact.js';
import type { Asker } from './asking/job.js';
import { Journal } from './asking/journal.js';
import { type Course, Lane } from './asking/lane.js';
import { openLocalAsker } from './asking/local-asker.js';
import { openQueueAsker } from './asking/queue-asker.js';
import { askingOf } from './asking/rules.js';
import { TraceMaker } from './asking/traces.js';
import { type Assignment, assignmentOf } from './assignment.js';
import { beginRun } from './begin-run.js';
import type { RunResult } from './events.js';
import { Intake } from './grading/intake.js';
import { createLineGrader } from './grading/line-grader.js';
import { gradeStoredTraces } from './grading/regrade.js';
import { redactionHash } from './masks.js';
import { conversationsOf } from './plan.js';
import { type Ending, INTERRUPTED, Recorder, stopReasonOf } from './recorder.js';
import { rubricOf } from './rubric.js';
import type { RunOptions } from './run-options.js';

/**
 * Asks a suite's agents, records each trace, grades it and writes the summary and report. A run that is interrupted or
 * stopped still resolves, with a `stopReason`, and can be resumed.
 */
export async function run(options: RunOptions = {}): Promise<RunResult> {
  const assignment = await assignmentOf(options);
  const { suite, plan, resumed } = assignment;
  const asker = await openAsker(assignment, options);
  try {
    const { rubric, masks } = await rubricOf(suite, resumed ? [resumed] : []);
    const redactor = createRedactor(masks);
    const asked = new Set(Object.values(plan.questions).flat());
    for (const { questions, file, line, message } of referenceProblems(suite, new Date(), rubric)) {
      if (!questions.some((id) => asked.has(id))) continue;
      options.onEvent?.({ type: 'notice', problem: { file, line, message: redactor.text(message) } });
    }
    return await conduct(assignment, rubric, asker, redactor, options);
  } finally {
    await asker.close();
  }
}

async function openAsker({ suite, plan, functions }: Assignment, { queue, onEvent }: RunOptions): Promise<Asker> {
  if (queue) return openQueueAsker(queue, onEvent);
  const asked = new Set(Object.values(plan.questions).flat());
  const identities = suite.rubric.questions.flatMap(({ id, identity }) =>
    identity !== undefined && asked.has(id) ? identity : [],
  );
  return openLocalAsker(suite, { agents: Object.keys(plan.questions), identities, functions });
}

async function conduct(
  assignment: Assignment,
  rubric: Rubric,
  asker: Asker,
  redactor: Redactor,
  options: RunOptions,
): Promise<RunResult> {
  const { suite, plan, resumed } = assignment;
  const grader = await createLineGrader({ rubric });
  options.signal?.throwIfAborted();
  const writer = resumed ? await RunWriter.reopen(resumed.dir) : await beginRun(assignment, rubric, redactor, options);
  const recorder = await Recorder.open(writer, { rubric, suite, graders: grader.graders }, options);
  try {
    const intake = new Intake(options.onEvent);
    const ending = (stopReason?: string): Ending => ({ stopReason, badLines: intake.badLines, planned: plannedTrials(plan) });
    const journal = new Journal(recorder, grader, new TraceMaker(suite, redactor, grader), intake);
    try {
      if (resumed) await Promise.all([gradeStoredTraces(recorder, intake, grader, options), journal.recall()]);
      writer.publish(rubric);
      if (resumed)
        writer.update({
          status: 'running',
          stop_reason: undefined,
          finished_at: undefined,
          language: options.language ?? writer.manifest.language,
        });
      recorder.meter.expect(plan.trials);
    } catch (error) {
      return recorder.result(ending(stopReasonOf(error, options.signal)));
    }
    const stopReason = await askAll(assignment, { runId: writer.manifest.id, asker, journal }, options).then(
      (reasons) => (recorder.meter.done >= plan.trials ? undefined : reasons.join(' ') || INTERRUPTED),
      (error: unknown) => stopReasonOf(error, options.signal),
    );
    return await recorder.finish(ending(stopReason));
  } finally {
    recorder.close();
  }
}

/** Runs every agent's lane side by side, and gives the reasons of those that stopped early. */
async function askAll(
  { suite, plan }: Assignment,
  parts: Pick<Course, 'runId' | 'asker' | 'journal'>,
  options: RunOptions,
): Promise<string[]> {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const course = {
    ...parts,
    signal,
    redaction: redactionHash(suite),
    maxInvalidInARow: suite.run.max_invalid_in_a_row,
    maxCost: options.maxCost ?? suite.run.max_cost,
  };
  const reasons = await Promise.all(
    Object.keys(plan.questions).map(async (agent) => {
      const rules = askingOf(suite, agent);
      const lane = new Lane(
        agent,
        { ...rules, concurrency: Math.min(options.concurrency ?? rules.concurrency, plan.trials) },
        course,
      );
      await lane.ask(conversationsOf(plan, agent, suite.rubric.questions), (error) => failure.abort(error));
      return lane.stopReason ?? [];
    }),
  );
  failure.signal.throwIfAborted();
  return [...new Set(reasons.flat())];
}
