// The building blocks of the suite's schema. A number in a suite may be a double or a Decimal, so use these, not z.number().
import { z } from 'zod';
import { Decimal } from '../../core/decimal.js';
import type { Json } from '../../core/json.js';
import { parsePeriod } from '../../core/period.js';
import { type Cell, toCell } from '../../core/table.js';
import { parseTolerance } from '../../core/tolerance.js';
import { foldText } from '../../core/words.js';

const isScalar = (value: unknown): boolean => typeof value === 'number' || typeof value === 'boolean' || value instanceof Decimal;

/** Text, which may have been written with no quotes: `id: 7`. */
export const text = z
  .preprocess((value) => (isScalar(value) ? String(value) : value), z.string().trim().min(1))
  .meta({ type: ['string', 'number', 'boolean'] });

/** A setting that is a number, within the bounds of `schema`. */
export function numeric(schema: z.ZodNumber = z.number()): z.ZodType<number> {
  return z.preprocess(
    (value) => (value instanceof Decimal ? value : typeof value === 'string' ? quoted(value) : undefined)?.approx ?? value,
    schema,
  );
}

function quoted(written: string): Decimal | undefined {
  return written.endsWith('%') ? Decimal.parse(written.slice(0, -1))?.shift(-2) : Decimal.parse(written);
}

export const count = numeric(z.int().min(0));
export const positiveCount = numeric(z.int().min(1));
export const share = numeric(z.number().min(0).max(1, 'Write a fraction from 0 to 1, such as 0.95.'));

/** Text that `read` understands; `fix` says how to write it. */
export function parsedText<T>(read: (written: string) => T | undefined, fix: string): z.ZodType<T> {
  return text.transform((written, context) => {
    const value = read(written);
    if (value === undefined) context.addIssue({ code: 'custom', message: fix });
    return value as T;
  });
}

export const decimal = parsedText((written) => Decimal.parse(written), 'Write a plain number, such as 1234.50.');
export const tolerance = parsedText(parseTolerance, 'Write an amount (0.01), a relative one (0.5%) or points (0.5pp).');
export const period = parsedText(parsePeriod, 'Write 2026, 2026-Q1, 2026-09, 2026-09-30 or 2026-01-15..2026-02-14.');
export const timeZone = parsedText(knownZone, 'Write an IANA time zone, such as America/Los_Angeles, Asia/Shanghai or UTC.');

function knownZone(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }) && timeZone;
  } catch {
    return undefined;
  }
}

export const json = z.unknown() as z.ZodType<Json>;
export const cell: z.ZodType<Cell> = json.transform(toCell);
export const context = z.record(z.string(), json);
export const texts = z.record(z.string(), text);

/** A list, whose brackets may be left out around a single item. */
export function list<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.union([z.array(item), item.transform((one) => [one])]);
}

/** Like `list`, with at least one item. */
export function some<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return list(item).refine((items) => items.length > 0, 'List at least one, or leave the key out.');
}

/** One of some words, in any letter case. */
export function choice<const T extends string>(...choices: [T, ...T[]]): z.ZodType<T> {
  return z.preprocess((value) => (typeof value === 'string' ? foldText(value) : value), z.enum(choices));
}

/** Who wrote an entry and from what, and what only the business can settle. */
export const authorship = {
  author: text.optional().describe('Who wrote it. Someone else must approve it.'),
  origin: text.optional().describe('What it was drafted from.'),
  open_questions: list(text).optional().describe('What the business has yet to settle.'),
  notes: text.optional(),
  split: choice('tune', 'accept').optional().describe('Whether it is for tuning the agent or for accepting it.'),
  group: text.optional().describe('Entries of one group count as one independent question, and share a split.'),
};
