import { z } from 'zod';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings.js';
import { DIALECTS } from '../../sql/dialects.js';
import { WORD_LISTS } from '../../text/words/index.js';
import { choice, count, list, positiveCount, share, text, timeZone } from './fields.js';

const { budgets, batch, limits } = DEFAULT_SETTINGS;
const dialect = choice(...(DIALECTS as [string, ...string[]]));
const words = z.strictObject(Object.fromEntries(WORD_LISTS.map((name) => [name, list(text).optional()])));

/** The suite's top-level keys that can change a grade. */
export const settingsFields = {
  dialect: dialect.default(DEFAULT_SETTINGS.dialect),
  tool_dialects: z.record(z.string(), dialect).default({}).describe("The dialect of each tool whose engine is not the suite's."),
  timezone: timeZone.default(DEFAULT_SETTINGS.timezone).describe('The zone of the business day.'),
  default_schema: text.optional().describe('Where a bare table name resolves.'),
  budgets: z
    .strictObject({ rounds: count.default(budgets.rounds), schema_lookups: count.default(budgets.schemaLookups) })
    .prefault({}),
  graders: z
    .record(z.string(), choice('primary', 'diagnostic', 'off'))
    .default({})
    .describe('Moves graders between tiers, or turns them off.'),
  plugins: list(text).default([]).describe('Modules that export graders of your own.'),
  words: words.default({}).describe('Words to add to the built-in lists.'),
  batch: z
    .strictObject({
      max_invalid: share.default(batch.maxInvalid),
      max_early_refusal: share.default(batch.maxEarlyRefusal),
      min_real_data: share.default(batch.minRealData),
    })
    .prefault({})
    .describe("The shares of trials past which an agent's batch is invalid."),
  limits: z
    .strictObject({
      trace_bytes: positiveCount.default(limits.traceBytes),
      steps: positiveCount.default(limits.steps),
      sql_bytes: positiveCount.default(limits.sqlBytes),
      sql_depth: positiveCount.default(limits.sqlDepth),
      answer_bytes: positiveCount.default(limits.answerBytes),
      workbook_bytes: positiveCount.default(limits.workbookBytes),
    })
    .prefault({})
    .describe('Sizes past which input is refused.'),
};

export type SettingsSpec = z.output<z.ZodObject<typeof settingsFields>>;

export function toSettings(spec: SettingsSpec): Settings {
  return {
    dialect: spec.dialect,
    toolDialects: spec.tool_dialects,
    timezone: spec.timezone,
    defaultSchema: spec.default_schema,
    budgets: { rounds: spec.budgets.rounds, schemaLookups: spec.budgets.schema_lookups },
    graders: spec.graders,
    plugins: spec.plugins,
    words: spec.words as Settings['words'],
    privateFiles: [],
    batch: {
      maxInvalid: spec.batch.max_invalid,
      maxEarlyRefusal: spec.batch.max_early_refusal,
      minRealData: spec.batch.min_real_data,
    },
    limits: {
      traceBytes: spec.limits.trace_bytes,
      steps: spec.limits.steps,
      sqlBytes: spec.limits.sql_bytes,
      sqlDepth: spec.limits.sql_depth,
      answerBytes: spec.limits.answer_bytes,
      workbookBytes: spec.limits.workbook_bytes,
    },
  };
}
