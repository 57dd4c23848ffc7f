import { z } from 'zod';
import { InputError, type Problem } from '../core/errors.js';
import { hashValue } from '../core/hash.js';
import { JUDGE_NAMES } from '../graders/judge.js';
import { expandEnvironment } from './environment.js';
import { appendToLedger, readLedger } from './ledger.js';
import type { ModelConfig } from './schema/connections.js';

const calibrationSchema = z.looseObject({
  format: z.literal(1),
  grader: z.string(),
  version: z.number(),
  /** For the model judge, which model and settings were measured. */
  judge: z.string().optional(),
  run: z.string(),
  at: z.string(),
  reviewers: z.array(z.string()),
  n: z.number(),
  kappa: z.number().nullable(),
});

/** One line of the calibrations file. */
export type Calibration = z.output<typeof calibrationSchema>;

/** A grader that agrees with reviewers less than this is not calibrated. */
const LEAST_KAPPA = 0.6;
/** Calibration lets a model gate and fail trials, so a few lucky ones are not enough. */
const LEAST_JUDGED = 20;

/** Why a measurement does not make its grader calibrated, if it does not. */
export function shortfallOf({ grader, n, kappa }: Pick<Calibration, 'grader' | 'n' | 'kappa'>): string | undefined {
  if (kappa === null) return 'every label was the same';
  if (JUDGE_NAMES.includes(grader) && n < LEAST_JUDGED) return `a judge needs ${LEAST_JUDGED} reviewed trials`;
  return kappa < LEAST_KAPPA ? `it needs a kappa of ${LEAST_KAPPA}` : undefined;
}

/** Names a judge by its model and settings. Undefined when those need a variable that is unset. */
export function judgeId({ model, params }: ModelConfig): string | undefined {
  try {
    return hashValue(expandEnvironment({ model, params })).slice(0, 12);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** For each grader whose latest measurement stands, the version that was measured. Another judge's measurements do not count. */
export async function readCalibrated(
  suitePath: string,
  judge: ModelConfig | undefined,
  problems: Problem[],
): Promise<Record<string, number>> {
  const id = judge && judgeId(judge);
  const all = await readLedger(suitePath, 'calibrations', calibrationSchema, problems);
  const relevant = all.filter((line) => !JUDGE_NAMES.includes(line.grader) || (id !== undefined && line.judge === id));
  const latest = [...new Map(relevant.map((line) => [line.grader, line])).values()];
  return Object.fromEntries(latest.filter((line) => !shortfallOf(line)).map(({ grader, version }) => [grader, version]));
}

/** Gives the file's path. */
export function recordCalibrations(suitePath: string, calibrations: readonly Calibration[]): Promise<string> {
  return appendToLedger(suitePath, 'calibrations', calibrations);
}
