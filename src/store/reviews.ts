import { InputError, messageOf, type Problem } from '../core/errors.js';
import { OUTCOME, type TrialGrade, type TrialId, trialKey } from '../core/grade.js';
import { tryParseJson } from '../core/json.js';
import { suggest } from '../core/suggest.js';
import { OVERRIDE_KINDS, OVERRIDE_VERDICTS, type Override, overridden, stillHolds } from '../scores/overrides.js';
import type { Reviewed, Summary } from '../scores/summary.js';
import { Tally } from '../scores/tally.js';
import { gradersOf } from './graders.js';
import { LineLog } from './line-log.js';
import { readLines } from './lines.js';
import { lockFolder } from './lock.js';
import { replaceFile } from './replace.js';
import { checkShape } from './shapes.js';
import { StoredRun } from './stored-run.js';

export type OverrideRequest = Omit<Override, 'format' | 'at' | 'trace_hash' | 'contract_hash'>;

/** A run's overrides by trial, each trial's in the order in which they were made. */
export class Reviews {
  readonly #byTrial = new Map<string, Override[]>();

  private constructor(
    private readonly run: StoredRun,
    readonly all: readonly Override[],
  ) {
    for (const override of all) this.#byTrial.set(trialKey(override), [...this.of(override), override]);
  }

  static async read(run: StoredRun): Promise<Reviews> {
    const file = run.file('reviews');
    const all: Override[] = [];
    for await (const batch of readLines(file)) {
      for (const { line, text } of batch) {
        try {
          all.push(checkShape('reviews', tryParseJson(text)));
        } catch (error) {
          const message = `this is not a review that this version can read: ${messageOf(error)}.`;
          throw new InputError({ file, line, message, fix: 'Mend the line, or upgrade Tieout.' });
        }
      }
    }
    return new Reviews(run, all);
  }

  of(trial: TrialId): readonly Override[] {
    return (this.#byTrial.size > 0 && this.#byTrial.get(trialKey(trial))) || [];
  }

  apply(grade: TrialGrade): TrialGrade {
    const overrides = this.of(grade);
    if (overrides.length === 0) return grade;
    const graders = gradersOf(this.run);
    return overridden(grade, overrides, graders, this.run.rubric.questions.find(({ id }) => id === grade.question)?.contract);
  }

  /** The run's scores with these overrides. */
  async scores(chosen: (trial: TrialId) => boolean = () => true): Promise<Reviewed> {
    const all = this.all.filter(chosen);
    const questions = new Map(this.run.rubric.questions.map((question) => [question.id, question]));
    const graders = [...new Set(all.map(({ grader }) => grader))].filter((name) => name !== OUTCOME);
    const tallies = new Map(all.map(({ agent }) => [agent, new Tally(graders)]));
    let holding = 0;
    for await (const grade of this.run.grades()) {
      if (!chosen(grade)) continue;
      holding += this.of(grade).filter((override) => stillHolds(override, grade)).length;
      if (!grade.assisted) tallies.get(grade.agent)?.add(this.apply(grade), questions.get(grade.question));
    }
    const agents = Object.fromEntries([...tallies].map(([agent, tally]) => [agent, tally.scores()]));
    return { overrides: holding, lapsed: all.length - holding, agents };
  }
}

/** Brings the reviewed scores in summary.json up to date. The caller is the run's writer. */
export async function summariseReviews(run: StoredRun): Promise<Summary | undefined> {
  const reviews = await Reviews.read(run);
  if (!run.summary || reviews.all.length === 0) return run.summary;
  const summary: Summary = { ...run.summary, reviewed: await reviews.scores() };
  replaceFile(run.file('summary'), `${JSON.stringify(summary, null, 2)}\n`);
  return summary;
}

/** Appends an override. `then` runs while the folder is still locked, and is given the run with its new scores. */
export async function appendOverride(
  dir: string,
  request: OverrideRequest,
  then: (run: StoredRun) => Promise<unknown>,
): Promise<Override> {
  const unlock = await lockFolder(dir);
  try {
    const run = new StoredRun(dir);
    const override = await checked(run, request);
    const log = new LineLog(run.file('reviews'));
    try {
      log.append([JSON.stringify(override)]);
      log.flush();
    } finally {
      log.close();
    }
    await summariseReviews(run);
    await then(new StoredRun(dir));
    return override;
  } finally {
    unlock();
  }
}

async function checked(run: StoredRun, request: OverrideRequest): Promise<Override> {
  const { question, agent, repeat, grader, verdict, kind, reviewer, reason, evidence } = request;
  if (!run.summary) throw new InputError({ message: `The run ${run.id} is unfinished.`, fix: 'Resume it before you review it.' });
  const trial = await run.trial(request);
  const among = (word: string, choices: readonly string[], what: string): Problem[] =>
    choices.includes(word)
      ? []
      : [{ message: `"${word}" is not one of the ${what}.`, fix: suggest(String(word), choices, what) }];
  const problems = [
    ...(trial
      ? []
      : [
          { message: `The run has no repeat ${repeat} of "${question}" by ${agent}.`, fix: 'Find the trial with `tieout view`.' },
        ]),
    ...among(grader, [OUTCOME, ...run.summary.graders.map(({ name }) => name)], 'graders'),
    ...among(verdict, OVERRIDE_VERDICTS, 'verdicts'),
    ...among(kind, OVERRIDE_KINDS, 'kinds'),
    ...Object.entries({ reviewer, reason, evidence })
      .filter(([, text]) => typeof text !== 'string' || text.trim() === '')
      .map(([name]) => ({
        message: `The override has no ${name}.`,
        fix: 'An override needs a reviewer, a reason, evidence and a kind.',
      })),
  ];
  if (!trial || problems.length > 0) throw new InputError(problems);
  const { trace_hash, contract_hash } = trial.grade;
  const at = new Date().toISOString();
  return { format: 1, question, agent, repeat, grader, verdict, kind, reviewer, reason, evidence, at, trace_hash, contract_hash };
}
