import { z } from 'zod';
import { contractSchema } from './contract.js';
import { authorship, list, text, texts } from './fields.js';

const turn = {
  question: text.describe('What the agent is asked.'),
  tags: texts.default({}).describe('Scores are given by each tag. `risk: high` puts its failures first.'),
  contract: contractSchema.nullish().describe("With a reference, its fields replace the reference's."),
  reference: text.optional().describe('The id of the reference whose contract it shares.'),
};

export const questionSchema = z.strictObject({
  id: text,
  ...turn,
  identity: text.optional().describe('The identity that asks it.'),
  follow_ups: list(z.strictObject(turn)).default([]).describe('Asked in the same session, and graded as ID/2, ID/3 and so on.'),
  ...authorship,
});

export type QuestionSpec = z.output<typeof questionSchema>;
