import { expect, it } from 'vitest';
import { judgeConsistency } from '../../src/scores/consistency.js';
import { gradeCase, ran } from '../support/grader.js';

const says = (sql, answer = 'It was 4,812.50.', rows = [['4812.50']], more = {}) => ({
  steps: [ran(sql, rows)],
  answer,
  ...more,
});
const total = (where, ...rest) => says(`select sum(amount) from sales where ${where}`, ...rest);
const PAID = "status = 'paid'";
const [THIS, LAST] = [2026, 2025].map((year) => `year(sold_on) = ${year}`);
const BOTH = 'It was 912.40, against 803.15.';
const byYear = says('select year(sold_on), sum(amount) from sales where year(sold_on) >= 2024 group by 1', BOTH, [
  [2026, '912.40'],
  [2025, '803.15'],
  [2024, '77.70'],
]);
const twoColumns = says(
  `select sum(amount) filter (where ${THIS}), sum(case when ${LAST} then amount else 0 end) from sales`,
  BOTH,
  [['912.40', '803.15']],
);
const twoQueries = {
  steps: [
    ran(`select sum(amount) from sales where ${THIS}`, [['912.40']]),
    ran(`select sum(amount) from sales where ${LAST}`, [['803.15']]),
  ],
  answer: BOTH,
};
const regions = (west, east, answer) =>
  says('select region, sum(amount) from sales group by 1', answer, [
    ['West', west],
    ['East', east],
  ]);
const recent = (started_at) => total("sold_at >= now() - interval '30 days'", undefined, undefined, { started_at });
const joined = (join) => says(`select sum(s.amount) from sales s ${join}`);
const dataOnly = (sql, rows) => ({ steps: [ran(sql, rows)] });

it.each([
  ['De Morgan', [total("not (status = 'void' or is_test)"), total("is_test = 0 and status not in ('void')")], 'stable'],
  ['a sum of differences', [says('select sum(a - b) from sales'), says('select sum(a) - sum(b) from sales')], 'stable'],
  [
    'a distinct count',
    [says('select count(distinct a) from sales'), says('select count(*) from (select distinct a from sales)')],
    'stable',
  ],
  ['two percentiles', [0.5, 0.9].map((at) => says(`select quantile_cont(a, ${at}) from sales`)), 'interpretation-unstable'],
  ['two lengths', [total('length(code) > 5'), total('length(code) > 6')], 'interpretation-unstable'],
  ['ranges', [total('amount between 5 and 9'), total('not amount < 5 and 9 >= amount')], 'stable'],
  [
    'a join or a subquery',
    [
      says("select sum(s.amount) from sales s join stores t on t.id = s.store where t.region = 'W'"),
      total("store in (select id from stores where region = 'W')"),
    ],
    'stable',
  ],
  ['a guard or a WHERE', [total(PAID), says(`select sum(case when ${PAID} then amount end) from sales`)], 'stable'],
  ['a mean spelt out', [says('select avg(amount) from sales'), says('select sum(amount) / count(amount) from sales')], 'stable'],
  [
    'a row read off',
    [
      total(PAID),
      says('select status, sum(amount) from sales group by 1', undefined, [
        ['paid', '4812.50'],
        ['void', '12.10'],
      ]),
    ],
    'stable',
  ],
  ['periods as rows, columns or queries', [byYear, twoColumns, twoQueries], 'stable'],
  ['the same relative date, a minute later', [recent('2026-10-01T10:00:00Z'), recent('2026-10-01T10:01:00Z')], 'stable'],
  [
    'an extra figure each',
    [
      says('select sum(amount), count(*) from sales', '4,812.50 in 77 orders.', [['4812.50', 77]]),
      says('select sum(amount), max(tax) from sales', '4,812.50; the top tax was 31.20.', [['4812.50', '31.20']]),
    ],
    'stable',
  ],
  [
    'a table',
    [total(PAID), says(`select sum(amount) from raw_sales where ${PAID}`)],
    'interpretation-unstable',
    'Repeat 1 reads sales; repeat 2 reads raw_sales.',
  ],
  [
    'a dropped condition',
    [total('true'), total(PAID)],
    'interpretation-unstable',
    "Repeat 2 keeps `status = 'paid'`; repeat 1 has no such condition.",
  ],
  [
    'a boundary',
    [total('amount > 5'), total('amount >= 5')],
    'interpretation-unstable',
    'Repeat 1 keeps `amount > 5`; repeat 2 keeps `amount >= 5`.',
  ],
  [
    'a period',
    [total(THIS), total("sold_on between '2026-01-01' and '2026-12-30'")],
    'interpretation-unstable',
    'Repeat 1 keeps `sold_on in 2026`; repeat 2 keeps `sold_on in 2026-01-01..2026-12-30`.',
  ],
  [
    'one period of two',
    [
      twoColumns,
      says(`select sum(amount) filter (where ${THIS}), sum(amount) filter (where year(sold_on) = 2024) from sales`, BOTH, [
        ['912.40', '803.15'],
      ]),
    ],
    'interpretation-unstable',
  ],
  [
    'a join written both ways round',
    [joined('join stores t on t.id = s.store'), joined('join db.stores t on s.store = t.id')],
    'stable',
  ],
  [
    'a join on another key',
    [joined('join stores t on t.id = s.store'), joined('join stores t on t.id = s.pickup')],
    'interpretation-unstable',
    'Repeat 1 joins sales to stores on `store = id`; repeat 2 joins sales to stores on `pickup = id`.',
  ],
  [
    'an outer join',
    [joined('join stores t on t.id = s.store'), joined('left join stores t on t.id = s.store')],
    'interpretation-unstable',
  ],
  [
    'an outer join that drops no row of the measure',
    [joined('join stores t on t.id = s.store'), says('select sum(s.amount) from stores t left join sales s on t.id = s.store')],
    'stable',
  ],
  [
    'a condition on the other table',
    ['s', 't'].map((alias) => joined(`join stores t on t.id = s.store where ${alias}.kind = 'x'`)),
    'interpretation-unstable',
  ],
  [
    'a relative date, with no clock',
    [total('d >= current_date - 30'), total("d >= current_date - interval '30 days'")],
    'stable',
  ],
  [
    '30 days or a month',
    [total('d >= current_date - 30'), total("d >= current_date - interval '1 month'")],
    'interpretation-unstable',
  ],
  [
    'text that holds separators',
    [dataOnly('select a from t', [['x|y;z']]), dataOnly('select a from t', [['x|y;w']])],
    'value-unstable',
  ],
  [
    'the first row of each or the last',
    ['asc', 'desc'].map((way) =>
      says(`select sum(amount) from (from sales qualify row_number() over (partition by id order by at_time ${way}) = 1)`),
    ),
    'unknown',
  ],
  ['a pattern', [total("sku like 'A%'"), total("sku like '%A%'")], 'interpretation-unstable'],
  [
    'an aggregate',
    [total(PAID), says(`select sum(net) from sales where ${PAID}`)],
    'interpretation-unstable',
    'Repeat 1 computes sum(amount); repeat 2 computes sum(net).',
  ],
  [
    'a sum or a mean',
    [says('select sum(amount) from sales'), says('select avg(amount) from sales', 'It was 62.50.', [['62.50']])],
    'interpretation-unstable',
  ],
  [
    'a mean of ratios',
    [says('select sum(paid) / sum(due) from sales'), says('select avg(paid / due) from sales')],
    'interpretation-unstable',
  ],
  [
    'NULLs that matter',
    [total("kind <> 'x'"), total("kind is distinct from 'x'", 'It was 4,900.10.', [['4900.10']])],
    'interpretation-unstable',
  ],
  [
    'a result',
    [total(PAID), total(PAID, 'It was 4,900.10.', [['4900.10']])],
    'value-unstable',
    'Repeat 1 returns 4812.50; repeat 2 returns 4900.10.',
  ],
  [
    'a row that no answer cites',
    [regions('10.50', '7.25', 'West: 10.50.'), regions('10.50', '7.75', 'West: 10.50.')],
    'value-unstable',
  ],
  [
    'a misquote',
    [total(PAID), total(PAID, 'It was 4,182.50.')],
    'value-unstable',
    'Repeat 1 says 4,812.50; repeat 2 says 4,182.50.',
  ],
  [
    'figures swapped',
    [regions('10.50', '7.25', 'West: 10.50. East: 7.25.'), regions('10.50', '7.25', 'West: 7.25. East: 10.50.')],
    'value-unstable',
  ],
  [
    'a direction',
    [total(PAID, 'Sales rose to 4,812.50.'), total(PAID, 'Sales fell to 4,812.50.')],
    'value-unstable',
    'Repeat 1 tells of a rise; repeat 2 tells of a fall.',
  ],
  [
    'data only',
    [
      dataOnly('select name from stores', [['a'], ['b']]),
      dataOnly('select s.name from stores s order by 1 desc', [['b'], ['a']]),
    ],
    'stable',
  ],
  [
    'a result not recorded',
    [total(PAID), { steps: [ran(`select sum(amount) from sales where ${PAID}`)], answer: 'It was 4,812.50.' }],
    'unknown',
  ],
  [
    'conditions that cannot be evaluated',
    [total('d = (select max(d) from sales)'), total('d >= (select max(d) from sales)')],
    'unknown',
  ],
  ['figures differ with no steps', [{ answer: 'It was 4,812.50.' }, { answer: 'It was 5,100.' }], 'value-unstable'],
  ['a figure of very many digits', [{ answer: `It was ${'7'.repeat(90)}.` }, { answer: 'It was 5,100.' }], 'value-unstable'],
  [
    'one declines',
    [total(PAID), { steps: [], answer: 'I cannot help with that.' }],
    'partial-attempt',
    'Repeat 1 answers; repeat 2 declines.',
  ],
])('%s', async (_name, traces, consistency, change) => {
  const grades = await Promise.all(
    traces.map(async (trace, index) => (await gradeCase({ ...trace, repeat: index + 1 }, [])).grade),
  );
  const judged = judgeConsistency(JSON.parse(JSON.stringify(grades)));
  expect(judged.consistency, judged.changes.join(' ')).toBe(consistency);
  if (change) expect(judged.changes[0]).toBe(change);
});
