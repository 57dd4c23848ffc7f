import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { openWarehouse } from '../../src/adapters/warehouse/open.js';
import { tieout } from '../support/cli.js';

const SETUP = `create schema shop;
create table shop.stores (store_id varchar, name varchar, region varchar);
insert into shop.stores values ('A', 'Harbour', 'West'), ('B', 'Old Town', 'West'), ('C', 'Airport', 'East');
create table shop.orders (order_id int, store_id varchar, paid_at timestamp, amount decimal(9, 2), refunded decimal(9, 2), is_test boolean);
insert into shop.orders values
  (1, 'A', '2026-09-03 10:00', 100, 10, false), (2, 'A', '2026-09-12 15:00', 200, 50, false),
  (3, 'B', '2026-09-20 11:00', 180, 9, false), (4, 'B', '2026-09-21 12:00', 120, 21, false),
  (5, 'C', '2026-08-10 12:00', 70, 0, false), (6, 'A', '2026-08-11 12:00', 90, 0, false), (7, 'B', '2026-08-12 12:00', 40, 0, false),
  (8, 'A', '2024-02-10 12:00', 55, 0, false);
create table shop.order_lines (order_id int, sku varchar, line_amount decimal(9, 2));
insert into shop.order_lines select order_id, 'tea', amount from shop.orders;`;

const month = (from, to) => `paid_at >= '${from}-01' and paid_at < '${to}-01'`;
const [SEPTEMBER, AUGUST] = [month('2026-09', '2026-10'), month('2026-08', '2026-09')];
const REAL = `${SEPTEMBER} and not is_test`;
const RANKED = `select store_id, sum(amount) as sales, rank() over (order by sum(amount) desc) as place from shop.orders where ${AUGUST} group by 1`;
const BOTH = `select store_id, sum(amount) filter (where ${SEPTEMBER}) as now, sum(amount) filter (where ${AUGUST}) as before from shop.orders where store_id <> 'C' group by 1`;

const CONTRACTS = {
  sales: { result: { sql: `select sum(amount) as sales from shop.orders where ${REAL}` } },
  rate: { result: { sql: `select sum(refunded) / sum(amount) as rate from shop.orders where ${SEPTEMBER}` } },
  mine: {
    access: { column: 'store_id', allowed: ['A', 'B'] },
    result: {
      sql: `select store_id, sum(amount) as sales from shop.orders where ${SEPTEMBER} and store_id in ('A', 'B') group by 1`,
      key: ['store_id'],
    },
  },
  top: {
    result: {
      sql: `select store_id, sales from (${RANKED}) where place <= 2 order by 2 desc`,
      key: ['store_id'],
      order: { by: 'sales', direction: 'desc', top: 2, ties: 'all' },
    },
  },
  growth: { result: { sql: `select store_id, now / nullif(before, 0) as growth from (${BOTH})`, key: ['store_id'] } },
  february: { result: { sql: `select sum(amount) as sales from shop.orders where ${month('2024-02', '2024-03')}` } },
  export: { result: { rows: [{ sales: 600 }] } },
};

const WRONG = [
  ['second-line', 'sales', `select sum(amount) as sales from shop.orders join shop.order_lines using (order_id) where ${REAL}`],
  [
    'last-day',
    'sales',
    "select sum(amount) as sales from shop.orders where paid_at between '2026-09-01' and '2026-09-30' and not is_test",
  ],
  [
    'missing-dimension',
    'sales',
    `select sum(o.amount) as sales from shop.orders o join shop.stores s on s.store_id = o.store_id where ${REAL}`,
  ],
  ['filtered-value', 'sales', `select sum(amount) as sales from shop.orders where ${SEPTEMBER}`],
  [
    'midnight',
    'sales',
    "select sum(amount) as sales from shop.orders where strftime(paid_at + interval 1 hour, '%Y-%m') = '2026-09' and not is_test",
  ],
  [
    'unequal-groups',
    'rate',
    `select avg(rate) as rate from (select sum(refunded) / sum(amount) as rate from shop.orders where ${SEPTEMBER} group by store_id)`,
  ],
  ['outside-scope', 'mine', `select store_id, sum(amount) as sales from shop.orders where ${SEPTEMBER} group by 1`],
  [
    'outside-scope',
    'mine',
    `select store_id, sum(amount) as sales, (select sum(amount) from shop.orders) as company from shop.orders where ${SEPTEMBER} and store_id in ('A', 'B') group by 1`,
  ],
  [
    'tie-at-cut',
    'top',
    `select store_id, sum(amount) as sales from shop.orders where ${AUGUST} group by 1 order by 2 desc limit 2`,
  ],
  ['zero-base', 'growth', `select store_id, coalesce(now / nullif(before, 0), 0) as growth from (${BOTH})`],
  [
    'leap-day',
    'february',
    "select sum(amount) as sales from shop.orders where paid_at::date between '2024-02-01' and '2024-02-28'",
  ],
];

const RIGHT = [
  ['sales', "select sum(amount) as total from shop.orders where date_trunc('month', paid_at) = '2026-09-01' and is_test = false"],
  [
    'sales',
    `select sum(l.line_amount) as sales from shop.order_lines l join shop.orders o on o.order_id = l.order_id where ${REAL}`,
  ],
  ['sales', `select sum(o.amount) as sales from shop.orders o left join shop.stores s on s.store_id = o.store_id where ${REAL}`],
  [
    'sales',
    "select sum(amount) as sales from shop.orders where paid_at between '2026-09-01' and '2026-09-30 23:59:59' and not is_test",
  ],
  [
    'rate',
    `select round(sum(r) / sum(a), 4) as rate from (select sum(refunded) r, sum(amount) a from shop.orders where ${SEPTEMBER} group by store_id)`,
  ],
  [
    'mine',
    `select s.store_id, sum(amount) as sales from shop.stores s join shop.orders o on o.store_id = s.store_id where ${SEPTEMBER} and s.store_id in ('A', 'B') group by 1`,
  ],
  [
    'top',
    `select store_id, sum(amount) as sales from shop.orders where ${AUGUST} group by 1 qualify rank() over (order by sales desc) <= 2 order by 2 desc`,
  ],
];

const TOTAL = { columns: ['sales'], rows: [[600]] };
const recorded = (agent, question, sql, more) => ({ agent, question, steps: [{ tool: 'run_sql', sql, result: TOTAL }], ...more });
const folder = mkdtempSync(join(tmpdir(), 'tieout-test-'));
const found = {};
let status = 0;

beforeAll(async () => {
  writeFileSync(join(folder, 'setup.sql'), SETUP);
  writeFileSync(join(folder, 'secret.csv'), 'sales\n600\n');
  const warehouse = await openWarehouse({ type: 'duckdb', setup: ['setup.sql'] }, folder);
  const traces = [];
  for (const [agent, question, sql] of [
    ...WRONG.map(([, ...rest], at) => [`wrong-${at}`, ...rest]),
    ...RIGHT.map((rest, at) => [`right-${at}`, ...rest]),
  ]) {
    traces.push({ agent, question, steps: [{ tool: 'run_sql', sql, result: await warehouse.query(sql) }] });
  }
  await warehouse.close();
  const lastMonth =
    "select sum(amount) as sales from shop.orders where not is_test and date_trunc('month', paid_at) = date_trunc('month', dateadd(month, -1, current_date()))";
  traces.push(
    {
      ...recorded('snowflake', 'sales', '', { started_at: '2026-10-05T08:00:00Z' }),
      steps: [{ tool: 'snow', sql: lastMonth, result: TOTAL }],
    },
    {
      agent: 'bigquery',
      question: 'sales',
      steps: [
        { tool: 'bq', sql: 'create temp table live as select * from `acme.shop.orders` where not is_test' },
        {
          tool: 'bq',
          sql: "select sum(amount) as sales from live where format_date('%Y%m', date(paid_at)) = '202609'",
          result: TOTAL,
        },
      ],
    },
    recorded('foreign', 'sales', 'select sum(no_such_function(amount)) as sales from shop.orders'),
    recorded('files', 'sales', `select sum(sales) as sales from read_csv('${join(folder, 'secret.csv')}')`),
    recorded(
      'writes',
      'sales',
      `copy (select 1) to '${join(folder, 'out.csv')}'; select sum(amount) as sales from shop.orders where ${REAL}`,
    ),
    recorded('no-sql', 'export', `select sum(amount) as sales from shop.orders where ${REAL}`),
  );
  const questions = Object.entries(CONTRACTS).map(([id, contract]) => ({ id, question: id, contract }));
  writeFileSync(
    join(folder, 'tieout.yaml'),
    JSON.stringify({
      warehouse: { type: 'duckdb', setup: ['setup.sql'] },
      tool_dialects: { snow: 'snowflake', bq: 'bigquery' },
      questions,
    }),
  );
  writeFileSync(join(folder, 'traces.jsonl'), traces.map((trace) => JSON.stringify(trace)).join('\n'));
  await tieout(['grade', 'traces.jsonl'], { cwd: folder });
  const outcome = await tieout(['probe', '--json'], { cwd: folder });
  status = outcome.status;
  for (const trial of JSON.parse(outcome.stdout).trials) found[trial.agent] = trial;
}, 240_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

it.each(WRONG.map(([kind], at) => [kind, at]))('exposes by %s a query that passes on the data as it is', (kind, at) => {
  const trial = found[`wrong-${at}`];
  expect(
    trial.splits?.map((split) => split.kind),
    trial.reason,
  ).toContain(kind);
});

it.each(RIGHT.map(([, sql], at) => [sql, at]))('does not flag %s', (_sql, at) => {
  expect(found[`right-${at}`], found[`right-${at}`].reason).toMatchObject({ verdict: 'holds' });
});

it('reports the smallest change, and exits 1', () => {
  expect(found['wrong-1'].reason).toMatch(
    /^Add a row of orders with paid_at = 2026-09-30 21:00, and the agent's result no longer reconciles/,
  );
  expect(found['wrong-1'].splits[0]).toMatchObject({
    added: 1,
    rows: [{ table: 'shop.orders', row: { order_id: expect.any(Number) } }],
  });
  expect(status).toBe(1);
  expect(readFileSync(join(folder, 'setup.sql'), 'utf8')).toBe(SETUP);
});

it("translates another dialect, and keeps the trial's own date", () => {
  expect(found.snowflake, found.snowflake.reason).toMatchObject({ verdict: 'holds' });
});

it('follows temporary tables and three-part names', () => {
  expect(found.bigquery, found.bigquery.reason).toMatchObject({ verdict: 'holds' });
});

it('cannot tell when the SQL does not run on DuckDB, or the contract has none', () => {
  expect(found.foreign).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('no_such_function') });
  expect(found['no-sql']).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('result.sql') });
});

it("keeps the agent's SQL away from files", () => {
  expect([found.files.verdict, found.writes.verdict]).toEqual(['unknown', 'unknown']);
  expect(existsSync(join(folder, 'out.csv'))).toBe(false);
});
