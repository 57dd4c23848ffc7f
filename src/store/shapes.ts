// What each of a run's files must hold to be read. Keys that a later version adds are let through.
import { z } from 'zod';
import { OVERRIDE_KINDS, OVERRIDE_VERDICTS } from '../scores/overrides.js';

const text = z.string();
const count = z.int().nonnegative();
const flag = z.boolean();
const rate = z.number().nullable();
const texts = z.array(text);
const object = z.object({});
const words = z.union([text, z.object({ en: text })]);
const by = <T extends z.ZodType>(item: T): z.ZodRecord<z.ZodString, T> => z.record(text, item);

const trial = z.object({ question: text, agent: text, repeat: count });
const judged = trial.extend({ valid: flag, outcome: z.enum(['pass', 'fail', 'unknown']) });
const range = z.tuple([count, z.int32().nonnegative()]);
const gate = z.object({ metric: text, where: by(text), agents: texts.optional(), min: z.number(), minCoverage: z.number() });

const interval = z.tuple([z.number(), z.number()]).nullable();
const score = z.object({
  yes: count,
  partial: count,
  no: count,
  unknown_why: object,
  pass_rate: rate,
  coverage: z.number(),
  interval,
});
const scores = z.object({ trials: count, outcomes: by(count), outcome: score, graders: by(score) });
const share = z.object({ count, share: rate, interval });
const grader = z.object({ name: text, description: words.optional() });
const agent = scores.extend({
  batch_valid: flag,
  batch_problems: texts,
  of_all: z.object({ pass: share, fail: share, unknown: share }),
  layers: by(count),
  by_tag: by(by(scores)),
  pass_hat_k: z.array(z.number()),
  pass_at_k: z.array(z.number()),
  consistency: by(text),
  changes: by(texts),
  findings: z.array(z.object({ grader: text, words, examples: z.array(trial.extend({ reason: text })) })),
  money_errors: z.array(trial.extend({ amount: text, reason: text })),
  rates: by(rate),
  counts: by(count),
});

export const SHAPES = {
  manifest: z.object({
    id: text,
    command: z.enum(['run', 'grade']),
    status: z.enum(['running', 'finished', 'stopped']),
    started_at: text,
    suite: text.optional(),
    plan: z.object({ questions: by(texts), repeats: count, seed: z.number(), trials: count }).optional(),
    where: by(text).optional(),
    shard: z.object({ index: count, count }).optional(),
    links: z.array(z.object({ id: text, relation: text, controls: by(texts).optional() })),
    language: z.enum(['en', 'zh']).optional(),
    settings: object,
    hashes: z.object({ rubric: text }),
    bad_lines: count,
  }),
  rubric: z.object({
    settings: z.object({
      dialect: text,
      toolDialects: by(text),
      timezone: text,
      budgets: object,
      graders: by(text),
      plugins: texts,
      words: by(texts),
      privateFiles: texts,
      batch: object,
      limits: z.object({ traceBytes: count, steps: count, sqlBytes: count, sqlDepth: count, answerBytes: count }),
    }),
    questions: z.array(
      z.object({ id: text, text, tags: by(text), contract: object.optional(), hash: text, approval: text, cluster: text }),
    ),
    gates: z.array(gate),
    edits: z.array(z.object({ id: text, change: text })).optional(),
    calibrated: by(z.number()),
    readiness: z.object({ paraphrases: object }).optional(),
  }),
  summary: z.object({
    finished: flag,
    agents: by(agent),
    graders: z.array(grader),
    consistency: grader,
    gates: z.array(z.object({ gate, agent: text, status: z.enum(['holds', 'fails', 'undecided']), reason: text })),
    questions: z.object({ total: count, not_tested: texts }),
    readiness: z.object({ paraphrases: object }).optional(),
    reviewed: z.object({ agents: by(scores) }).optional(),
    bad_lines: count,
  }),
  traces: z.object({ question: z.union([text, z.number()]) }),
  grades: judged.extend({
    tables: texts,
    grades: by(z.object({ verdict: z.enum(OVERRIDE_VERDICTS), reason: text })),
    trace_hash: text,
  }),
  index: judged.extend({ failed: texts, undecided: texts, trace: range, grade: range }),
  reviews: trial.extend({
    format: z.literal(1),
    grader: text,
    verdict: z.enum(OVERRIDE_VERDICTS),
    kind: z.enum(OVERRIDE_KINDS),
    reviewer: text,
    reason: text,
    evidence: text,
    at: text,
    trace_hash: text,
  }),
};

/** The value as it is. Throws an Error that names the first part of it that is amiss. */
export function checkShape<T>(file: keyof typeof SHAPES, value: unknown): T {
  const path = SHAPES[file].safeParse(value).error?.issues[0]?.path;
  if (!path) return value as T;
  throw new Error(path.length === 0 ? 'it is not a JSON object' : `"${path.join('.')}" is missing, or is not what Tieout wrote`);
}
