import { OUTCOME } from '../core/grade.js';
import { compareText, counted } from '../core/words.js';
import { addToCluster, type Cluster, differenceInterval, ratio, rounded } from './intervals.js';
import type { Interval } from './summary.js';
import { decidedPoints, type Mark, type QuestionTally, type Tally } from './tally.js';

/** One agent's trials in one run. */
export interface Side {
  readonly name: string;
  readonly tally: Tally;
  readonly finished: boolean;
  readonly batchValid: boolean;
}

export interface Flip {
  readonly question: string;
  readonly a: number;
  readonly b: number;
}

/** One metric over the questions that both sides decided, each question counting once. */
export interface Difference {
  readonly questions: number;
  readonly a: number | null;
  readonly b: number | null;
  /** Decided trials over all trials of the paired questions. */
  readonly coverage: { readonly a: number; readonly b: number };
  /** B minus A. */
  readonly difference: number | null;
  readonly interval: Interval | null;
  /** The least and the most that the difference could be, however the undecided trials had gone. */
  readonly bounds: Interval | null;
  readonly verdict: 'better' | 'worse' | 'cannot-tell';
  readonly reason: string;
  readonly improved: readonly Flip[];
  readonly regressed: readonly Flip[];
}

export interface Comparison {
  readonly a: string;
  readonly b: string;
  /** Of B against A, by outcome. */
  readonly verdict: Difference['verdict'];
  readonly reason: string;
  readonly paired: number;
  readonly left_out: readonly { readonly question: string; readonly why: 'only-in-a' | 'only-in-b' | 'contract-changed' }[];
  /** The sides whose batch is invalid or unfinished. */
  readonly untrusted: readonly string[];
  readonly outcome: Difference;
  readonly graders: Readonly<Record<string, Difference>>;
}

type Pair = readonly [a: QuestionTally, b: QuestionTally];

/** Pairs the questions that both sides were asked under the same contract, and says whether B is better than A. */
export function compareSides(a: Side, b: Side): Comparison {
  const pairs: Pair[] = [];
  const leftOut: Comparison['left_out'][number][] = [];
  for (const question of [...new Set([...a.tally.questions.keys(), ...b.tally.questions.keys()])].sort(compareText)) {
    const [inA, inB] = [a.tally.questions.get(question), b.tally.questions.get(question)];
    if (inA && inB && inA.question?.hash === inB.question?.hash) pairs.push([inA, inB]);
    else leftOut.push({ question, why: !inB ? 'only-in-a' : !inA ? 'only-in-b' : 'contract-changed' });
  }
  const outcome = differenceOn(
    OUTCOME,
    pairs.filter(([{ question }]) => question?.contract),
    a,
    b,
  );
  const shared = a.tally.metrics.filter((metric) => metric !== OUTCOME && b.tally.metrics.includes(metric));
  const graders = shared.map((metric) => [metric, differenceOn(metric, pairs, a, b)] as const);
  return {
    a: a.name,
    b: b.name,
    verdict: outcome.verdict,
    reason: outcome.reason,
    paired: pairs.length,
    left_out: leftOut,
    untrusted: [a, b].filter(({ batchValid, finished }) => !batchValid || !finished).map(({ name }) => name),
    outcome,
    graders: Object.fromEntries(graders.filter(([, { bounds }]) => bounds)),
  };
}

/** A question's pass rate on one side, and how low and high its undecided trials could take it. */
function standing(marks: readonly Mark[]): {
  rate: number | null;
  low: number;
  high: number;
  decided: number;
  applicable: number;
} {
  const { count, sum } = decidedPoints(marks);
  const applicable = marks.filter((mark) => mark !== 'not-applicable').length;
  return {
    rate: ratio(sum, count),
    low: sum / applicable,
    high: (sum + applicable - count) / applicable,
    decided: count,
    applicable,
  };
}

function differenceOn(metric: string, pairs: readonly Pair[], a: Side, b: Side): Difference {
  const clusters = new Map<string, Cluster>();
  const rates: Flip[] = [];
  const ranges: Interval[] = [];
  const trials = { a: 0, b: 0, decidedA: 0, decidedB: 0 };
  for (const [inA, inB] of pairs) {
    const [before, after] = [standing(a.tally.marks(inA, metric)), standing(b.tally.marks(inB, metric))];
    trials.a += inA.trials.length;
    trials.b += inB.trials.length;
    trials.decidedA += before.decided;
    trials.decidedB += after.decided;
    if (before.applicable > 0 && after.applicable > 0) ranges.push([after.low - before.high, after.high - before.low]);
    if (before.rate === null || after.rate === null) continue;
    rates.push({ question: inA.id, a: before.rate, b: after.rate });
    addToCluster(clusters, inA.cluster, 1, after.rate - before.rate);
  }
  const interval = differenceInterval([...clusters.values()]);
  const bounds: Interval | null =
    ranges.length === 0 ? null : [mean(ranges.map(([low]) => low)) ?? 0, mean(ranges.map(([, high]) => high)) ?? 0];
  return {
    questions: rates.length,
    a: mean(rates.map((rate) => rate.a)),
    b: mean(rates.map((rate) => rate.b)),
    coverage: { a: ratio(trials.decidedA, trials.a) ?? 0, b: ratio(trials.decidedB, trials.b) ?? 0 },
    difference: mean(rates.map((rate) => rate.b - rate.a)),
    interval,
    bounds,
    ...conclude(interval, bounds, clusters.size, a.finished && b.finished),
    improved: rates.filter((rate) => rate.b > rate.a).sort((x, y) => y.b - y.a - (x.b - x.a)),
    regressed: rates.filter((rate) => rate.b < rate.a).sort((x, y) => x.b - x.a - (y.b - y.a)),
  };
}

function conclude(
  interval: Interval | null,
  bounds: Interval | null,
  clusters: number,
  finished: boolean,
): Pick<Difference, 'verdict' | 'reason'> {
  const cannotTell = (reason: string): Pick<Difference, 'verdict' | 'reason'> => ({ verdict: 'cannot-tell', reason });
  if (!interval || !bounds) return cannotTell('No question is decided on both sides under the same contract.');
  const basis = counted(clusters, 'independent question');
  if (interval[0] <= 0 && interval[1] >= 0) return cannotTell(`Over ${basis}, the difference is within what chance would give.`);
  if (!finished) return cannotTell('A run is unfinished, and its missing trials could reverse the result.');
  const better = interval[0] > 0;
  if (better ? bounds[0] <= 0 : bounds[1] >= 0) return cannotTell('Undecided or invalid trials could reverse the result.');
  return {
    verdict: better ? 'better' : 'worse',
    reason: `Over ${basis}, the whole 95% interval is ${better ? 'above' : 'below'} zero.`,
  };
}

function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : rounded(values.reduce((total, value) => total + value, 0) / values.length);
}
