import { z } from 'zod';
import type { Gate } from '../../core/rubric.js';
import { agentSchema, identitySchema } from './agents.js';
import { connectionFields } from './connections.js';
import { choice, context, list, share, some, text, texts } from './fields.js';
import { questionSchema } from './question.js';
import { referenceSchema } from './reference.js';
import { runFields } from './run.js';
import { settingsFields } from './settings.js';

const gateSchema = z
  .strictObject({
    metric: text.default('outcome').describe("`outcome`, or a grader's name."),
    where: texts.default({}).describe('Only questions with these tags.'),
    agents: some(text).optional().describe('Only these agents.'),
    min: share.describe('The least pass rate that holds.'),
    min_coverage: share.default(0.8).describe('With less coverage, the gate is undecided.'),
  })
  .transform(({ min_coverage, ...gate }): Gate => ({ ...gate, minCoverage: min_coverage }));

/** A suite but for its entries, which are read one by one so that a fault in one hides none in another. */
export const headSchema = z.strictObject({
  $schema: z.string().optional(),
  ...settingsFields,
  ...runFields,
  ...connectionFields,
  context: context.default({}).describe('What the harness knows. `run` stamps it on each trace.'),
  agents: z.record(z.string(), agentSchema).default({}),
  identities: z.record(z.string(), identitySchema).default({}),
  gates: list(gateSchema).default([]),
  approval: choice('second-person', 'single')
    .default('second-person')
    .describe('With `single`, authors may approve their own work.'),
  questions: z.unknown().optional(),
  references: z.unknown().optional(),
});

export type SuiteHead = z.output<typeof headSchema>;

/** The JSON Schema of a suite, for editors. */
export function suiteJsonSchema(): object {
  const path = z.string().describe('The path, or a glob, of files of entries.');
  const whole = headSchema.extend({
    questions: list(z.union([questionSchema, path])).optional(),
    references: list(z.union([referenceSchema, path])).optional(),
  });
  return z.toJSONSchema(whole.meta({ title: 'Tieout suite' }), {
    io: 'input',
    target: 'draft-7',
    unrepresentable: 'any',
    reused: 'ref',
  });
}
