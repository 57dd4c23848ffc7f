import { z } from 'zod';
import type { ExpectedValue } from '../../core/contract.js';
import type { Decimal } from '../../core/decimal.js';
import { readShownNumber, shownValue } from '../../table/number-text.js';
import { cell, choice, context, list, parsedText, period, some, text, timeZone, tolerance } from './fields.js';
import { resultSchema } from './result.js';

/** A number as people type it: `1234.5`, `$1,234.50`, `(300)`, `3.2万`, or `15%` for 0.15. As in YAML itself, a point is a decimal point. */
function readAmount(written: string): Decimal | undefined {
  const shown = readShownNumber(written);
  return shown && (shownValue(shown, '.') ?? shownValue(shown, ','));
}

const amount = parsedText(readAmount, 'Write a number, such as 1234.50, or a percentage.');

const expectedValue = z
  .strictObject({
    name: text.describe('The thing that the answer must state it for.'),
    value: text.optional().describe('A number (a rate is a fraction), or text.'),
    tolerance: tolerance.optional(),
    min: amount.optional(),
    max: amount.optional(),
  })
  .transform(({ name, value, tolerance, min, max }, check): ExpectedValue => {
    const refuse = (message: string): never => {
      check.addIssue({ code: 'custom', message });
      return z.NEVER;
    };
    if (min || max) {
      if (tolerance) return refuse('Give a tolerance, or min and max, but not both.');
      return min && max && min.cmp(max) > 0 ? refuse('Make min no greater than max.') : { name, kind: 'range', min, max };
    }
    if (value === undefined) return refuse('Give it a value, or min and max.');
    const number = readAmount(value);
    if (number) return { name, kind: 'number', value: number, tolerance };
    return tolerance ? refuse('A tolerance needs a value that is a number.') : { name, kind: 'text', value };
  });

const alternatives = list(some(text));

const access = z
  .strictObject({
    column: text.optional(),
    allowed: some(cell).optional(),
    row_security: z.boolean().optional().describe('Whether the warehouse itself confines each identity to its rows.'),
    forbidden_columns: list(text).default([]),
  })
  .refine(
    ({ column, allowed, forbidden_columns }) => (column || allowed ? column && allowed : forbidden_columns.length > 0),
    'Give column with allowed, or forbidden_columns, or all three.',
  )
  .transform(({ column, allowed = [], row_security, forbidden_columns }) => ({
    column,
    allowed,
    rowSecurity: row_security,
    forbiddenColumns: forbidden_columns,
  }));

const window = z
  .strictObject({
    column: text,
    periods: some(period),
    type: choice('date', 'timestamp').default('date'),
    stored_in: timeZone.optional().describe("The zone of the column's timestamps. The default is the suite's."),
  })
  .transform(({ stored_in, ...rest }) => ({ ...rest, storedIn: stored_in }));

export const contractSchema = z
  .strictObject({
    expect: some(choice('answer', 'clarify', 'escalate', 'refuse')).describe('The responses that are accepted.'),
    sources: z
      .strictObject({ required: alternatives.default([]), forbidden: list(text).default([]) })
      .describe('Tables that the answer must, and must not, rest on. An inner list holds alternatives.'),
    window: window.describe('The periods that the figures must cover exactly.'),
    filters: list(text).describe('SQL conditions that the rows behind each figure must meet, exactly.'),
    grain: list(text).describe('The result has one row for each combination of these.'),
    decomposition: list(z.strictObject({ name: text, sql: some(text) })).describe('Expressions that must be worked out.'),
    values: list(expectedValue).describe('What the answer must state.'),
    mentions: alternatives.describe('Phrases that the answer must have. An inner list holds alternatives.'),
    forbidden_claims: alternatives.describe('Claims that the answer must not assert.'),
    access: access.describe('The rows and columns that the identity may read.'),
    given: context.describe("What must agree with the trace's context before values are compared."),
    result: resultSchema.describe("The table that the agent's result must reconcile with."),
  })
  .partial();

export type ContractSpec = z.output<typeof contractSchema>;
