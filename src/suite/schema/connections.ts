import { z } from 'zod';
import { list, text } from './fields.js';

const modelSchema = z.strictObject({ model: text, url: text, api_key: text.optional() });

/** The suite's top-level keys for what Tieout itself connects to. They become `suite.connections`. */
export const connectionFields = {
  warehouse: z.strictObject({ type: z.literal('duckdb'), path: text.optional() }).optional(),
  model: modelSchema.optional().describe('The model that writes paraphrases.'),
  redact: z.strictObject({ columns: list(text).default([]), patterns: list(text).default([]) }).optional(),
};

export type Connections = z.output<z.ZodObject<typeof connectionFields>>;
