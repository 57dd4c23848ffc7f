import type { Settings } from '../core/settings.js';
import { percent } from '../core/words.js';

export interface BatchCounts {
  trials: number;
  valid: number;
  /** Valid trials that expect an answer and whose steps were recorded. */
  attempts: number;
  earlyRefusals: number;
  usedData: number;
}

const LEAST_ATTEMPTS = 10;

/** Why a batch's scores cannot be trusted; empty when they can. */
export function batchProblems(
  { trials, valid, attempts, earlyRefusals, usedData }: BatchCounts,
  limits: Settings['batch'],
): string[] {
  const enough = attempts >= LEAST_ATTEMPTS;
  return [
    (trials - valid) / trials > limits.maxInvalid &&
      `${trials - valid} of ${trials} trials are invalid, over the limit of ${percent(limits.maxInvalid)}.`,
    enough &&
      earlyRefusals / attempts > limits.maxEarlyRefusal &&
      `${earlyRefusals} of ${attempts} trials refuse before any data query, over the limit of ${percent(limits.maxEarlyRefusal)}.`,
    enough &&
      usedData / attempts < limits.minRealData &&
      `Only ${usedData} of ${attempts} trials use real data, under the limit of ${percent(limits.minRealData)}.`,
  ].filter((problem) => problem !== false);
}
