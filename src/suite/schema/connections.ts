import { z } from 'zod';
import { context, list, positiveCount, text, texts } from './fields.js';
import { readingFields } from './result.js';
import { askingFields } from './run.js';

/** An HTTP address. One that starts with `${NAME}` is checked once that is expanded. */
const httpUrl = text.refine(
  (url) => /^(?:https?:\/\/\S|\$\{)/i.test(url),
  'Write the whole address, such as http://localhost:8000/ask.',
);

export const endpointFields = {
  url: httpUrl,
  api_key: text.optional().describe('Sent as a Bearer token. Write it as ${NAME}.'),
  headers: texts.optional(),
};

export const params = context.optional().describe("More fields for the request's body, such as temperature.");

export const modelFields = {
  ...endpointFields,
  url: httpUrl.describe('The base of an OpenAI-compatible API, such as http://localhost:11434/v1.'),
  model: text,
  params,
};

const modelSchema = z.strictObject(modelFields);

const queryLimits = {
  timeout: askingFields.timeout.describe('The seconds that a query may take. The default is 60.'),
  max_rows: positiveCount.optional().describe('The most rows that a query returns. The default is 100,000.'),
};

const server = {
  url: text.describe('Such as postgres://reader:${PASSWORD}@localhost:5432/shop, or mysql://….'),
  password: text.optional().describe('In place of one in the URL, where some characters need escaping.'),
  ...queryLimits,
};

const tableSource = z.union([text, z.strictObject({ file: text, ...readingFields })]);

const warehouseSchema = z.discriminatedUnion('type', [
  z
    .strictObject({
      type: z.literal('duckdb'),
      path: text.optional().describe('A database file, which is opened read-only.'),
      tables: z
        .record(z.string(), tableSource)
        .optional()
        .describe("For each table's name, a CSV, XLSX, JSON or Parquet file, or a glob."),
      setup: list(text).optional().describe('SQL files that are run once, after `tables` are loaded.'),
      ...queryLimits,
    })
    .refine(({ path, tables, setup }) => !(path && (tables ?? setup)), {
      path: ['path'],
      message: 'A database file is read-only, so it cannot take `tables` or `setup`. To combine them, ATTACH it in `setup`.',
    }),
  z.strictObject({ type: z.literal('postgres'), ...server }),
  z.strictObject({ type: z.literal('mysql'), ...server }),
]);

const pattern = text.superRefine((source, issues) => {
  try {
    new RegExp(source);
  } catch {
    issues.addIssue({ code: 'custom', message: 'Write a JavaScript regular expression, in single quotes.' });
  }
});

/** The suite's top-level keys for what Tieout itself connects to. They become `suite.connections`. */
export const connectionFields = {
  warehouse: warehouseSchema.optional().describe("Where references' SQL and the built-in agent's queries run."),
  model: modelSchema.optional().describe('The model that writes paraphrases.'),
  judge: modelSchema.optional().describe('A model that judges each trial on four dimensions. It is sent the traces.'),
  redact: z
    .strictObject({
      columns: list(text).default([]),
      patterns: list(pattern).default([]),
      key: text
        .optional()
        .describe('What tokens are made with, as ${NAME}. The default is the file tieout.key, beside the suite.'),
    })
    .optional(),
};

export type Connections = z.output<z.ZodObject<typeof connectionFields>>;
export type ModelConfig = z.output<typeof modelSchema>;
export type TableSource = z.output<typeof tableSource>;
export type WarehouseConfig = z.output<typeof warehouseSchema>;
export type WarehouseOf<Type> = Extract<WarehouseConfig, { type: Type }>;
