import { z } from 'zod';
import { cell, choice, count, decimal, positiveCount, some, text, tolerance } from './fields.js';

export const resultSchema = z
  .strictObject({
    rows: z.array(z.record(z.string(), cell)).optional(),
    file: text.optional(),
    sql: text.optional(),
    key: some(text).optional(),
    order: z
      .strictObject({
        by: text,
        direction: choice('asc', 'desc').default('asc'),
        top: positiveCount.optional(),
        ties: choice('any', 'all', 'exact').default('any'),
      })
      .optional(),
    columns: z
      .record(z.string(), z.strictObject({ scale: count.optional(), tolerance: tolerance.optional(), unit: text.optional() }))
      .optional(),
    total_rows: count.optional(),
    totals: z.record(z.string(), decimal).optional(),
  })
  .refine((result) => result.rows ?? result.file ?? result.sql, 'Give the expected table as rows, file or sql.');

export type ResultSpec = z.output<typeof resultSchema>;
