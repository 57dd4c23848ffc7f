import { z } from 'zod';
import { parsePeriod } from '../../core/period.js';
import { contractSchema } from './contract.js';
import { authorship, list, parsedText, positiveCount, text, texts } from './fields.js';

const provenanceSchema = z
  .strictObject({
    report: text.describe("The report's name."),
    report_version: text,
    link: text,
    collected_by: text,
    collected_at: text,
    evidence: list(text).describe('Screenshots and other files that show how the report was set.'),
    grain: list(text).describe('What a row of the report is.'),
    filters: list(text).describe("The report's default filters, in its own words."),
    exclusions: list(text).describe('What the report leaves out.'),
    identity: text.describe('Whose view of the report it is.'),
    masking: text.describe('What was masked in the export.'),
    data_updated_at: text.describe("When the report's data was last loaded."),
  })
  .partial();

export const referenceSchema = z.strictObject({
  id: text,
  version: positiveCount.default(1).describe('The highest version of an id is in force.'),
  reason: text.optional().describe('Why this version replaced the one before.'),
  tags: texts.default({}),
  valid_until: parsedText((written) => parsePeriod(written) && written, 'Write a day, such as 2026-12-31.')
    .optional()
    .describe('The last day on which it can be relied on.'),
  provenance: provenanceSchema.optional(),
  contract: contractSchema,
  ...authorship,
});

export type ReferenceSpec = z.output<typeof referenceSchema>;
