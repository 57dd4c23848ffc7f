import { type Cluster, rounded } from './intervals.js';

const MAX_K = 100;

/**
 * The unbiased estimates of "all of k trials pass" and "at least one of k passes", for k = 1, 2, …
 * `questions` gives each question's decided trials and passes; one with fewer than k is left out at that k.
 */
export function passK(questions: readonly Cluster[]): { pass_hat_k: number[]; pass_at_k: number[] } {
  const totals: { questions: number; all: number; none: number }[] = [];
  for (const { count, sum: passes } of questions) {
    let [all, none] = [1, 1];
    for (let drawn = 0; drawn < Math.min(count, MAX_K); drawn++) {
      all *= Math.max(0, passes - drawn) / (count - drawn);
      none *= Math.max(0, count - passes - drawn) / (count - drawn);
      const total = totals[drawn] ?? { questions: 0, all: 0, none: 0 };
      totals[drawn] = { questions: total.questions + 1, all: total.all + all, none: total.none + none };
    }
  }
  return {
    pass_hat_k: totals.map((total) => rounded(total.all / total.questions)),
    pass_at_k: totals.map((total) => rounded(1 - total.none / total.questions)),
  };
}
