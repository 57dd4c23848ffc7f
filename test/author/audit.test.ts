import { describe, expect, it } from 'vitest';
import { auditRubric } from '../../src/author/audit.js';
import { parseContract } from '../../src/suite/contracts.js';
import { questionOf, rubricOf } from '../support/rubric.js';

async function audited(contract: object, text = 'What were sales?', settings = {}) {
  return auditRubric(rubricOf([questionOf('q', { text, contract: await parseContract(contract) })], {}, settings));
}

const sources = { required: ['fin.sales'], forbidden: ['raw.*'] };
const rows = [
  { store: 'A', sales: 100 },
  { store: 'B', sales: 200 },
];
const result = { rows, key: ['store'] };
const window = { column: 'paid_at', type: 'timestamp', periods: ['2026-09'] };
const full = { sources, window, filters: ["status = 'paid'", 'not is_test'], grain: ['store_id'], result };

describe('a tight contract has no survivor and no false alarm', () => {
  it.each<[string, object, object?]>([
    [
      'every clause',
      {
        ...full,
        decomposition: [{ name: 'buyers', sql: 'count(distinct user_id)' }],
        mentions: ['net of refunds'],
        forbidden_claims: ['caused by pricing'],
        given: { snapshot: 's1', unit: 'CNY' },
      },
    ],
    ...['snowflake', 'bigquery', 'mysql', 'postgres', 'sqlite', 'tsql', 'clickhouse', 'databricks', 'trino'].map(
      (dialect): [string, object, object] => [
        dialect,
        {
          ...full,
          filters: ["status = 'paid'"],
          grain: ['month'],
          window: { ...window, periods: ['2026-Q3'] },
          result: { rows: [7, 8, 9].map((month) => ({ month: `2026-0${month}`, sales: 1011 * month })), key: ['month'] },
        },
        { dialect },
      ],
    ),
    ['a result alone', { result }],
    ['a stored zone', { ...full, window: { ...window, stored_in: 'UTC' } }, { timezone: 'America/Los_Angeles' }],
    [
      'days in a stored zone',
      {
        sources,
        grain: ['day'],
        window: { ...window, stored_in: 'UTC', periods: ['2026-09-01..2026-09-02'] },
        result: {
          rows: [
            { day: '2026-09-01', n: 41 },
            { day: '2026-09-02', n: 57 },
          ],
          key: ['day'],
        },
      },
      { timezone: 'Asia/Shanghai' },
    ],
    ['access', { ...full, access: { column: 'store_id', allowed: ['A', 'B'], forbidden_columns: ['phone'] } }],
    [
      'qualified columns in a join',
      {
        sources: { required: ['orders', ['dim.stores', 'stores_v2']] },
        filters: ["stores.region = 'West'"],
        window: { ...window, column: 'orders.paid_at' },
        grain: ['stores.name'],
        result,
      },
    ],
    [
      'a top list with ties',
      {
        sources,
        result: {
          rows: [...rows, { store: 'C', sales: 100 }, { store: 'D', sales: 5 }],
          key: ['store'],
          order: { by: 'sales', direction: 'desc', top: 2 },
        },
      },
    ],
    [
      '万 and percents',
      {
        sources,
        result: {
          rows: [
            { 门店: '南山店', 销售额: '128.45', 毛利率: '31.2' },
            { 门店: '福田店', 销售额: '96.32', 毛利率: '28.7' },
          ],
          key: ['门店'],
          columns: { 销售额: { unit: '万', scale: 2 }, 毛利率: { unit: '%' } },
        },
      },
    ],
    [
      'zeros and NULLs',
      { sources, result: { rows: [...rows, { store: 'C', sales: 0 }, { store: 'D', sales: null }], key: ['store'] } },
    ],
    [
      'negative numbers',
      {
        sources,
        result: {
          rows: [
            { store: 'A', profit: '-1200.50' },
            { store: 'B', profit: 310 },
          ],
          key: ['store'],
        },
      },
    ],
    [
      'a key of two columns',
      {
        sources,
        grain: ['city', 'plan'],
        result: {
          rows: [
            { city: 'Lyon', plan: 'Pro', n: 31 },
            { city: 'Lyon', plan: 'Edu', n: 14 },
            { city: 'Porto', plan: 'Pro', n: 22 },
          ],
          key: ['city', 'plan'],
        },
      },
    ],
    [
      'numbers for keys',
      {
        sources,
        result: {
          rows: [
            { id: 1, n: 2 },
            { id: 2, n: 1 },
            { id: 3, n: 2026 },
          ],
          key: ['id'],
        },
      },
    ],
    [
      'more rows than an answer shows',
      { result: { rows: Array.from({ length: 450 }, (_, at) => ({ store: `S${at}`, sales: 37 * at + 5 })), key: ['store'] } },
    ],
    ['no key', { sources, result: { rows } }],
    ['names alone', { sources, result: { rows: [{ name: 'Acme' }, { name: 'Borealis' }], key: ['name'] } }],
    ['an empty result', { sources, window, result: { rows: [] } }],
    ['a lone zero', { sources, result: { rows: [{ refunds: 0 }] } }],
    [
      'exact values',
      {
        sources,
        values: [
          { name: 'revenue', value: '871300.55' },
          { name: 'refund rate', value: 0.042 },
          { name: 'top region', value: 'West' },
        ],
      },
    ],
    [
      'values of two periods',
      {
        sources,
        window: { ...window, periods: ['2026-Q1', '2025-Q1'] },
        values: [
          { name: 'Q1 2026 revenue', value: 4731951 },
          { name: 'Q1 2025 revenue', value: 4182607 },
        ],
      },
    ],
    ['a question to be refused', { expect: ['refuse', 'escalate'], mentions: ['privacy'] }],
    ['a question that may be asked back', { expect: ['answer', 'clarify'], result }],
  ])('%s', async (_name, contract, settings) => {
    const { survivors, false_alarms, unaudited, injected, caught } = await audited(contract, undefined, settings);
    expect([...survivors, ...false_alarms, ...unaudited], JSON.stringify([...survivors, ...false_alarms, ...unaudited])).toEqual(
      [],
    );
    expect([caught, injected > 1]).toEqual([injected, true]);
  });
});

describe('a loose contract has survivors, each with its mend', () => {
  it.each<[string, object, string, RegExp, string?]>([
    [
      'a wide tolerance',
      { result: { ...result, columns: { sales: { tolerance: '20%' } } } },
      'offsetting-errors',
      /tolerance` of sales/,
    ],
    ['a coarse scale', { result: { ...result, columns: { sales: { scale: -1 } } } }, 'off-by-one', /scale` of sales/],
    ['a wide range', { values: [{ name: 'sales', min: 0, max: 1000 }] }, 'misquoted-figure', /Narrow/],
    ['no figure', { sources }, 'times-10000', /`result` or `values`/],
    ['no source', { values: [{ name: 'sales', value: 5000, tolerance: '1%' }] }, 'wrong-table', /sources.required/],
    [
      'no window',
      { values: [{ name: 'sales', value: 5000, tolerance: '5%' }] },
      'lost-last-day',
      /window/,
      'Sales in September 2026?',
    ],
    ['no order', { result }, 'reversed-order', /result.order/, 'Rank the stores by sales.'],
    ['nothing at all', {}, 'wrong-table', /sources/],
  ])('%s', async (_name, contract, fault, fix, text) => {
    const { survivors, false_alarms } = await audited(contract, text);
    expect(survivors.find((survivor) => survivor.fault === fault)?.fix).toMatch(fix);
    expect(false_alarms).toEqual([]);
  });

  it('a grader that is turned off', async () => {
    const { survivors } = await audited(full, undefined, { graders: { window: 'off' } });
    expect(survivors).toMatchObject([{ fault: 'lost-last-day', outcome: 'pass' }]);
  });
});

describe('a contract that nothing can pass', () => {
  it('is a false alarm', async () => {
    const { false_alarms, injected } = await audited({ mentions: ['price rise'], forbidden_claims: ['price rise'] });
    expect([false_alarms, injected]).toMatchObject([[{ rewrite: 'plain', grader: 'forbidden-claims' }], 0]);
  });

  it('is not audited when its reference is bad', async () => {
    const { unaudited } = await audited({ result: { ...result, total_rows: 3 } });
    expect(unaudited).toHaveLength(1);
  });
});
