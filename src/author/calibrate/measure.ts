import { InputError } from '../../core/errors.js';
import type { TrialGrade } from '../../core/grade.js';
import { applies, failed, type Verdict } from '../../core/verdict.js';
import { DIMENSION_OF, DIMENSIONS, type Dimension, JUDGE_NAMES } from '../../graders/judge.js';
import { type Agreement, measureAgreement } from '../../scores/agreement.js';
import type { StoredRun } from '../../store/stored-run.js';
import { type Calibration, recordCalibrations, shortfallOf } from '../../suite/calibrations.js';
import { consensus, type Label, type Review, readReviews } from './reviews.js';
import { itemOf } from './sample.js';

export interface GraderAgreement extends Agreement {
  readonly version: number;
  readonly dimension?: Dimension;
  /** Why this measurement does not make the grader calibrated. */
  readonly shortfall?: string;
}

export interface RunCalibration {
  readonly run: string;
  readonly items: number;
  readonly reviewers: readonly string[];
  /** Labels on which the reviewers were evenly split, which count for no grader. */
  readonly split: number;
  /** A pass against `yes` on every dimension that was reviewed. */
  readonly outcome: Agreement;
  /** Each dimension's graders taken together, without the model judge. */
  readonly dimensions: Readonly<Record<string, Agreement>>;
  /** The graders that decided a reviewed trial. */
  readonly raters: Readonly<Record<string, GraderAgreement>>;
  readonly between_reviewers: readonly (Agreement & { readonly a: string; readonly b: string; readonly dimension: Dimension })[];
  /** The file to which it was appended. */
  readonly recorded?: string;
}

interface Reviewed {
  readonly grade: TrialGrade;
  readonly cluster: string;
  readonly reviews: Review[];
}

const OUTCOME_LABELS = { pass: 'yes', fail: 'no', unknown: undefined } as const;

type Labeller = (trial: Reviewed) => Label | undefined;

/** Measures a run's graders against filled-in sheets. With `suitePath`, it records the result beside that suite. */
export async function calibrateRun(run: StoredRun, sheets: readonly string[], suitePath?: string): Promise<RunCalibration> {
  const graders = run.summary?.graders;
  if (!graders) throw new InputError({ message: `The run ${run.id} is not finished.`, fix: 'Resume or regrade it first.' });
  const trials = await reviewedTrials(
    run,
    sheets,
    graders.map(({ name }) => name),
  );
  const reviewers = [...new Set(trials.flatMap(({ reviews }) => reviews.map(({ reviewer }) => reviewer)))].sort();
  const measure = (truthOf: Labeller, ratingOf: Labeller): Agreement =>
    measureAgreement(
      trials.flatMap((trial) => {
        const [truth, rated] = [truthOf(trial), ratingOf(trial)];
        return truth && rated ? { truth, rated, cluster: trial.cluster } : [];
      }),
    );

  const raters = graders.flatMap(({ name, version, failure_class }) => {
    const dimension = DIMENSION_OF[failure_class];
    // A column of the grader's own name is more exact than its dimension.
    const truthOf: Labeller = ({ reviews }) => consensus(reviews.map(({ labels }) => labels[name] ?? labels[dimension ?? name]));
    const agreement = measure(truthOf, ({ grade }) => labelOf([grade.grades[name]]));
    const shortfall = shortfallOf({ grader: name, ...agreement });
    return agreement.n === 0 ? [] : [[name, { version, dimension, ...agreement, shortfall }] as const];
  });
  const dimensions = DIMENSIONS.map((dimension) => {
    const own = graders.filter(
      ({ name, failure_class }) => DIMENSION_OF[failure_class] === dimension && !JUDGE_NAMES.includes(name),
    );
    return [dimension, measure(agreedOn(dimension), ({ grade }) => labelOf(own.map(({ name }) => grade.grades[name])))];
  });
  const between = reviewers.flatMap((a, at) =>
    reviewers
      .slice(at + 1)
      .flatMap((b) =>
        DIMENSIONS.map((dimension) => ({ a, b, dimension, ...measure(saidBy(a, dimension), saidBy(b, dimension)) })),
      ),
  );
  const at = new Date().toISOString();
  const lines = raters.map(([grader, { shortfall: _, ...measured }]): Calibration => {
    const judge = trials.map(({ grade }) => grade.grades[grader]?.detail?.judge).find((id) => typeof id === 'string');
    return { format: 1, grader, judge, run: run.id, at, reviewers, ...measured };
  });
  return {
    run: run.id,
    items: trials.length,
    reviewers,
    split: trials.flatMap((trial) => DIMENSIONS.filter((dimension) => isSplit(trial, dimension))).length,
    outcome: measure(overall, ({ grade }) => OUTCOME_LABELS[grade.outcome]),
    dimensions: Object.fromEntries(dimensions),
    raters: Object.fromEntries(raters),
    between_reviewers: between.filter(({ n }) => n > 0),
    recorded: suitePath && lines.length > 0 ? await recordCalibrations(suitePath, lines) : undefined,
  };
}

async function reviewedTrials(run: StoredRun, sheets: readonly string[], graders: readonly string[]): Promise<Reviewed[]> {
  const clusters = new Map(run.rubric.questions.map(({ id, cluster }) => [id, cluster]));
  const reviews = await readReviews(sheets, [...DIMENSIONS, ...graders]);
  const byItem = new Map<string, Review[]>();
  for (const review of reviews) byItem.set(review.item, [...(byItem.get(review.item) ?? []), review]);
  const trials: Reviewed[] = [];
  for await (const grade of run.grades()) {
    const own = byItem.get(itemOf(grade));
    if (own) trials.push({ grade, cluster: clusters.get(grade.question) ?? grade.question, reviews: own });
    byItem.delete(itemOf(grade));
  }
  const fix = 'Name the run that the sheet was drawn from.';
  const strays = [...byItem.values()]
    .flat()
    .map(({ item, place }) => ({ ...place, message: `the run ${run.id} has no item "${item}".`, fix }));
  if (strays.length > 0) throw new InputError(strays.slice(0, 5));
  return trials;
}

function labelOf(verdicts: readonly (Verdict | undefined)[]): Label | undefined {
  const applicable = verdicts.filter(applies);
  if (applicable.some(failed)) return 'no';
  return applicable.length > 0 && applicable.every(({ verdict }) => verdict === 'yes') ? 'yes' : undefined;
}

function agreedOn(dimension: Dimension): Labeller {
  return ({ reviews }) => consensus(reviews.map(({ labels }) => labels[dimension]));
}

function saidBy(name: string, dimension: Dimension): Labeller {
  return ({ reviews }) => reviews.find(({ reviewer }) => reviewer === name)?.labels[dimension];
}

function isSplit(trial: Reviewed, dimension: Dimension): boolean {
  return !agreedOn(dimension)(trial) && trial.reviews.some(({ labels }) => labels[dimension]);
}

function overall(trial: Reviewed): Label | undefined {
  const labels = DIMENSIONS.map((dimension) => agreedOn(dimension)(trial));
  if (labels.includes('no')) return 'no';
  return labels.includes('yes') && !DIMENSIONS.some((dimension) => isSplit(trial, dimension)) ? 'yes' : undefined;
}
