import { z } from 'zod';
import type { ColumnRule, ReconcileRules } from '../../core/expected-result.js';
import type { ReadOptions } from '../../table/read/options.js';
import { TOLERANCE_FIX, toleranceIn } from '../../table/units.js';
import { cell, choice, count, decimal, list, numeric, positiveCount, some, text, texts } from './fields.js';

const columnRule = z
  .strictObject({
    scale: numeric(z.int().min(-20).max(40)).optional().describe('Round both sides to so many decimal places.'),
    tolerance: text.refine((written) => toleranceIn(written, undefined), TOLERANCE_FIX).optional(),
    unit: text.optional().describe("The expected column's multiplier: 万, 亿, K, M or %."),
  })
  .transform(({ tolerance, ...rule }): ColumnRule => ({ ...rule, tolerance: toleranceIn(tolerance ?? '', rule.unit) }));

/** What it takes for two tables to reconcile. */
const rulesFields = {
  key: some(text).optional().describe('Rows pair by these columns. With none, they pair as a multiset.'),
  order: z
    .strictObject({
      by: text,
      direction: choice('asc', 'desc').default('asc'),
      top: positiveCount.optional(),
      ties: choice('any', 'all', 'exact').default('any').describe('Which of the rows tied at the cut are wanted.'),
    })
    .optional(),
  columns: z.record(z.string(), columnRule).optional(),
  total_rows: count.optional().describe('The row count that the report shows.'),
  totals: z.record(z.string(), decimal).optional().describe('The control totals that the report shows.'),
};

/** How to read an export. */
export const readingFields = {
  sheet: text.optional().describe("A sheet's name, or its number from 1."),
  range: text.optional().describe('Where the table is: B3:F20, B3:F or 3:20.'),
  encoding: text.optional(),
  delimiter: z.string().min(1).optional(),
  header: z.boolean().optional().describe('Whether the first row names the columns.'),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark.'),
  dates: choice('dmy', 'mdy').optional().describe('Whether the day or the month comes first.'),
  nulls: list(text).optional().describe('Texts that stand for NULL.'),
  zeros: list(text).optional().describe('Texts that stand for 0.'),
  total_row: z.boolean().optional().describe('False keeps a row labelled Total as an ordinary row.'),
  rename: texts.optional().describe('New names for columns. Every other key uses the new names.'),
  labels: z.record(z.string(), texts).optional().describe('For a column, the id that each label stands for.'),
  unpivot: z
    .strictObject({ keep: list(text), name: text, value: text })
    .optional()
    .describe('Turns each other column of a cross-table into rows, with its heading under `name` and its cell under `value`.'),
};

export const resultSchema = z
  .strictObject({
    rows: z.array(z.record(z.string(), cell)).optional(),
    file: text.optional().describe('A CSV, TSV, XLSX, JSON, JSON Lines or Parquet export.'),
    sha256: text
      .optional()
      .describe("The export's hash when it was collected. A file that has changed since is a bad reference."),
    sql: text.optional().describe("Runs on the suite's warehouse. Beside `file` or `rows`, it must agree with them."),
    ...rulesFields,
    ...readingFields,
  })
  .refine((result) => result.rows ?? result.file ?? result.sql, 'Give the expected table as rows, file or sql.')
  .refine((result) => !(result.rows && result.file), 'Give rows or file, not both.');

export type ResultSpec = z.output<typeof resultSchema>;

export function rulesOf({ key, order, columns, total_rows: totalRows, totals }: ResultSpec): ReconcileRules {
  return { key, order, columns, totalRows, totals };
}

export function readOptionsOf(spec: ResultSpec): ReadOptions {
  const { sheet, range, encoding, delimiter, header, decimal, dates, nulls, zeros, rename, labels, unpivot } = spec;
  return {
    sheet,
    range,
    encoding,
    delimiter,
    header,
    decimal,
    dates,
    nulls,
    zeros,
    totalRow: spec.total_row,
    rename,
    labels,
    unpivot,
  };
}
