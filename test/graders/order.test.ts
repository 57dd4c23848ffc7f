import fc from 'fast-check';
import { expect, it, vi } from 'vitest';

/** Conditions that differ in just what a memory of findings might overlook: a name, a case, a type, a zone or the clock. */
const CONDITIONS = [
  "sold_at >= '2026-09-01' and sold_at < '2026-10-01'",
  "SOLD_AT >= '2026-09-01 07:00' and SOLD_AT < '2026-10-01 07:00'",
  "sold_at >= '2026-09-01' and sold_at < '2026-10-01' and sold_at >= ordered_at",
  "sold_at >= '2026-09-01' and sold_at < '2026-10-01' and sold_at >= start_at",
  "sent_at >= '2026-09-01' and sent_at < '2026-10-01'",
  "sold_at >= current_date - interval '30' day and sold_at < current_date",
  "status = 'paid'",
  "status = 'PAID'",
  "status = 'paid' or status = 'open' and region = 'W'",
  "region = 'paid'",
  'store_id in (1, 2)',
  "store_id in ('1', '2')",
  'store_id = 3',
];
const MEASURES = [
  'sum(amount)',
  'SUM(Amount)',
  'sum(distinct amount)',
  'count(status)',
  "sum(amount) filter (where status = 'paid')",
];
const TABLES = ['sales', 'sales s join buyers b on b.id = s.buyer_id', 'buyers b left join sales s on b.id = s.buyer_id'];
const LOOKUPS = ['sales', 'buyers'].map((table) => ({
  tool: 'run_sql',
  sql: `describe ${table}`,
  result: { columns: ['column_name'], rows: [['id'], ['status'], ['store_id']] },
}));
const CONTRACTS = [
  ['timestamp', "status = 'paid'", [1, 2], 'sum(amount)'],
  ['date', "status in ('paid', 'open')", ['1', '2'], 'sum(distinct amount)'],
  ['timestamp', "sales.status = 'PAID'", [3], 'count(*)', 'UTC'],
].map(([type, filter, allowed, sql, stored_in]) => ({
  window: { column: 'sold_at', type, periods: ['2026-09'], stored_in },
  filters: [filter],
  access: { column: 'store_id', allowed },
  decomposition: [{ name: 'sales', sql }],
}));

const cases = fc.record({
  contract: fc.constantFrom(...CONTRACTS),
  settings: fc.record({
    dialect: fc.constantFrom('duckdb', 'mysql', 'snowflake'),
    timezone: fc.constantFrom('UTC', 'America/Los_Angeles'),
  }),
  started_at: fc.constantFrom('2026-10-01T12:00:00Z', '2026-09-20T12:00:00Z', undefined),
  steps: fc
    .tuple(
      fc.subarray(LOOKUPS),
      fc.constantFrom(...MEASURES),
      fc.constantFrom(...TABLES),
      fc.shuffledSubarray(CONDITIONS, { minLength: 1, maxLength: 2 }),
    )
    .map(([lookups, measure, table, conditions]) => [
      ...lookups,
      { tool: 'run_sql', sql: `select ${measure} from ${table} where (${conditions.join(') and (')})` },
    ]),
});

/** With modules that have met no trial before. */
async function gradeAfresh(trials) {
  vi.resetModules();
  const { gradeCase } = await import('../support/grader.js');
  const grades = [];
  for (const trial of trials) grades.push((await gradeCase(trial)).grade);
  return grades;
}

it('gives a trial the same grade whatever was graded before it', { timeout: 60_000 }, async () => {
  const trials = fc.sample(cases, 300);
  const forwards = await gradeAfresh(trials);
  const backwards = (await gradeAfresh(trials.toReversed())).toReversed();
  for (const [at, trial] of trials.entries()) expect(backwards[at], JSON.stringify(trial)).toEqual(forwards[at]);
  for (const name of ['window', 'filters', 'access', 'decomposition'])
    expect(forwards.map(({ grades }) => grades[name]?.verdict)).toEqual(expect.arrayContaining(['yes', 'no']));
});
