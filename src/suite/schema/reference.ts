import { z } from 'zod';
import { contractSchema } from './contract.js';
import { authorship, list, positiveCount, text, texts } from './fields.js';

export const referenceSchema = z.strictObject({
  id: text,
  version: positiveCount.default(1).describe('The highest version of an id is in force.'),
  tags: texts.default({}),
  valid_until: text.optional(),
  provenance: z
    .strictObject({
      report: text.optional(),
      collected_by: text.optional(),
      collected_at: text.optional(),
      evidence: list(text).default([]),
    })
    .optional(),
  contract: contractSchema,
  ...authorship,
});

export type ReferenceSpec = z.output<typeof referenceSchema>;
