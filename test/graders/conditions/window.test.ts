import { window } from '../../../src/graders/conditions/window.js';
import { ran, testGrader } from '../../support/grader.js';

const periods = (...list) => ({ window: { column: 'sold_on', periods: list } });
const stamped = (more = {}) => ({ window: { column: 'sold_at', type: 'timestamp', periods: ['2026-09'], ...more } });
const total = (where, from = 'sales') => [
  ran(`select sum(amount) as total from ${from} where ${where}`, [['4812.50']], ['total']),
];
const one = (sql) => [ran(sql, [['4812.50']], ['total'])];
const SEPTEMBER = "sold_on between '2026-09-01' and '2026-09-30'";
const open = { verdict: 'unknown', why: 'no-evidence' };

testGrader(window, { contract: periods('2026-09'), answer: 'Sales were $4,812.50.' }, [
  { name: 'a plain range', steps: total(SEPTEMBER), verdict: 'yes' },
  { name: 'Chinese', steps: total(SEPTEMBER), answer: '销售额为4812.50元。', verdict: 'yes' },
  {
    name: 'a lost last day',
    contract: stamped(),
    steps: total("sold_at between '2026-09-01' and '2026-09-30'"),
    verdict: 'no',
    cause: 'last-day',
    reason: /a row with sold_at = 2026-09-30 12:00 is dropped.*sold_at < '2026-10-01'/,
  },
  {
    name: 'the next midnight',
    contract: stamped(),
    steps: total("sold_at between '2026-09-01' and '2026-10-01'"),
    verdict: 'no',
    cause: 'extra-day',
  },
  {
    name: 'a lost first day',
    steps: total("sold_on > '2026-09-01' and sold_on < '2026-10-01'"),
    verdict: 'no',
    cause: 'first-day',
  },
  { name: 'no year', steps: total('month(sold_on) = 9'), verdict: 'no', cause: 'no-year', reason: /2025-09-30 is counted/ },
  { name: 'no bound', steps: total("region = 'West'"), verdict: 'no', cause: 'no-window' },
  { name: 'no end', steps: total("sold_on >= '2026-09-01'"), verdict: 'no', cause: 'too-wide' },
  {
    name: 'no end, while the month runs',
    started_at: '2026-09-17T10:00:00Z',
    steps: total("sold_on >= date_trunc('month', current_date)"),
    verdict: 'yes',
  },
  {
    name: 'another column',
    steps: total("shipped_on between '2026-09-01' and '2026-09-30'"),
    verdict: 'no',
    cause: 'other-column',
    reason: /bounds shipped_on, not sold_on/,
  },
  { name: 'another year', steps: total("sold_on between '2025-09-01' and '2025-09-30'"), verdict: 'no', cause: 'other-period' },
  { name: 'a hole', steps: total(`${SEPTEMBER} and isodow(sold_on) < 6`), verdict: 'no', cause: 'too-narrow' },
  {
    name: 'bare bounds on UTC',
    settings: { timezone: 'Asia/Shanghai' },
    contract: stamped({ stored_in: 'UTC' }),
    steps: total("sold_at >= '2026-09-01' and sold_at < '2026-10-01'"),
    verdict: 'no',
    cause: 'time-zone',
    reason: /sold_at >= '2026-08-31 16:00'/,
  },
  {
    name: 'converted from UTC',
    settings: { timezone: 'America/New_York', dialect: 'postgres' },
    contract: stamped({ stored_in: 'UTC' }),
    steps: total("date_trunc('month', sold_at at time zone 'UTC' at time zone 'America/New_York') = '2026-09-01'"),
    verdict: 'yes',
  },
  {
    name: 'a fixed offset across daylight saving',
    settings: { timezone: 'America/New_York' },
    contract: stamped({ stored_in: 'UTC', periods: ['2026-11'] }),
    steps: total("strftime(sold_at - interval 4 hour, '%Y-%m') = '2026-11'"),
    verdict: 'no',
  },
  {
    name: 'a column of months',
    contract: { window: { column: 'month', periods: ['2026-Q3'] } },
    steps: total("month in ('2026-07-01', '2026-08-01', '2026-09-01')"),
    verdict: 'yes',
  },
  { name: 'a parameter', steps: total('sold_on >= $1 and sold_on < $2'), ...open, reason: /a parameter/ },
  { name: 'a parameter cannot bring back a lost day', steps: total("sold_on >= $1 and sold_on < '2026-09-30'"), verdict: 'no' },
  { name: 'an unknown function', steps: total("fiscal_month(sold_on) = 'FY26-09'"), ...open, reason: /fiscal_month/ },
  { name: 'unreadable SQL', steps: one('select sum(amount) from (( where'), ...open },
  {
    name: 'a calendar table',
    steps: total('c.year = 2026 and c.month = 9', 'sales s join dim_date c on c.day = s.sold_on'),
    ...open,
    reason: /calendar/,
  },
  {
    name: 'a calendar table by key',
    steps: total("c.fiscal_period = '2026-P9'", 'sales s join calendar c on c.date_key = s.date_key'),
    ...open,
  },
  {
    name: 'a table of periods',
    steps: total("p.code = 'P9'", 'sales s join campaigns p on s.sold_on between p.starts and p.ends'),
    ...open,
  },
  {
    name: 'bounds carried over a join',
    steps: total("c.day between '2026-09-01' and '2026-09-30'", 'sales s join dim_date c on c.day = s.sold_on'),
    verdict: 'yes',
  },
  {
    name: 'a dimension that is valid for a time',
    steps: total(SEPTEMBER, 'sales s join reps r on r.id = s.rep_id and s.sold_on between r.valid_from and r.valid_to'),
    verdict: 'yes',
  },
  {
    name: 'a date spine',
    steps: one(
      "with days as (select unnest(generate_series(date '2026-09-01', date '2026-09-30', interval 1 day)) as day) select sum(s.amount) as total from days left join sales s on s.sold_on = days.day",
    ),
    verdict: 'yes',
  },
  {
    name: 'a short date spine',
    settings: { dialect: 'postgres' },
    steps: one(
      "select sum(s.amount) as total from generate_series('2026-09-01'::date, '2026-09-29'::date, '1 day') d(day) left join sales s on s.sold_on = d.day::date",
    ),
    verdict: 'no',
  },
  {
    name: 'constants by subquery',
    steps: one(
      "with p as (select date '2026-09-01' as s) select sum(amount) as total from sales where sold_on >= (select s from p) and sold_on < (select s + interval 1 month from p)",
    ),
    verdict: 'yes',
  },
  { name: 'a semi-join', steps: total(`sale_id in (select id from sales where ${SEPTEMBER})`, 'lines'), verdict: 'yes' },
  {
    name: 'EXISTS',
    steps: total(`exists (select 1 from sales s where s.id = l.sale_id and ${SEPTEMBER})`, 'lines l'),
    verdict: 'yes',
  },
  {
    name: 'all sales of the month’s buyers',
    steps: total(`buyer in (select buyer from sales where ${SEPTEMBER})`),
    verdict: 'no',
  },
  {
    name: 'an anti-join is no window',
    steps: total(`sale_id not in (select id from sales where ${SEPTEMBER})`, 'lines'),
    verdict: 'no',
  },
  {
    name: 'deduplicated rows',
    steps: one(
      `with r as (select *, row_number() over (partition by id order by sold_on desc) as rn from sales where ${SEPTEMBER}) select sum(amount) as total from r where rn = 1`,
    ),
    verdict: 'yes',
  },
  {
    name: 'an unused CTE',
    steps: one(`with s as (select * from sales where ${SEPTEMBER}) select sum(amount) as total from sales`),
    verdict: 'no',
  },
  {
    name: 'one branch of a union unbounded',
    steps: one(`select sum(amount) as total from (select amount from web where ${SEPTEMBER} union all select amount from shop)`),
    verdict: 'no',
  },
  {
    name: 'one branch of a union a day short',
    steps: one(
      `select sum(amount) as total from (select amount from web where ${SEPTEMBER} union all select amount from shop where sold_on between '2026-09-01' and '2026-09-29')`,
    ),
    verdict: 'no',
  },
  {
    name: 'bounds outside a union',
    steps: total(SEPTEMBER, '(select amount, sold_on from web union all select amount, sold_on from shop)'),
    verdict: 'yes',
  },
  { name: 'a multiplied guard', steps: one(`select sum(amount * (${SEPTEMBER})::int) as total from sales`), verdict: 'yes' },
  {
    name: 'a guard that guards nothing',
    steps: one(`select count(case when ${SEPTEMBER} then 1 else 0 end) as total from sales`),
    verdict: 'no',
  },
  {
    name: 'a mean over all orders',
    steps: one(`select sum(amount) filter (where ${SEPTEMBER}) / count(*) as total from sales`),
    verdict: 'no',
  },
  {
    name: 'a share of the year',
    steps: one(`select sum(amount) filter (where ${SEPTEMBER}) / sum(amount) as total from sales where year(sold_on) = 2026`),
    verdict: 'yes',
  },
  {
    name: 'all refunds ever, taken off',
    steps: one(`select (select sum(amount) from sales where ${SEPTEMBER}) - (select sum(refund) from sales) as total`),
    verdict: 'no',
  },
  {
    name: 'one arm of an OR a day short',
    steps: total(`(region = 'W' and ${SEPTEMBER}) or (region = 'E' and sold_on between '2026-09-01' and '2026-09-29')`),
    verdict: 'no',
    cause: 'last-day',
  },
  {
    name: 'the latest month, unnamed',
    steps: one(
      "select sum(amount) as total from sales group by date_trunc('month', sold_on) order by date_trunc('month', sold_on) desc limit 1",
    ),
    ...open,
    reason: /LIMIT/,
  },
  {
    name: 'names ranked by a guarded sum',
    answer: 'West sold the most.',
    steps: [ran(`select region from sales group by 1 order by sum(amount) filter (where ${SEPTEMBER}) desc limit 1`, [['West']])],
    verdict: 'yes',
  },
  {
    name: 'first orders only',
    steps: one(
      `with f as (select buyer, min(sold_on) as first_on from sales group by 1) select sum(s.amount) as total from sales s join f using (buyer) where s.${SEPTEMBER} and s.sold_on = f.first_on`,
    ),
    verdict: 'yes',
  },
  {
    name: 'a hundred CTEs that each use the last twice',
    steps: one(
      `with c0 as (select amount v from sales where ${SEPTEMBER}), ${Array.from({ length: 100 }, (_, at) => `c${at + 1} as (select a.v + b.v as v from c${at} a, c${at} b)`).join(', ')} select sum(v) as total from c100`,
    ),
    ...open,
  },
  {
    name: 'a temporary table',
    steps: [ran(`create temp table s as select * from sales where ${SEPTEMBER}`), ...one('select sum(amount) as total from s')],
    verdict: 'yes',
  },
  {
    name: 'the best day',
    answer: 'The best day of September 2026 was the 12th, with $4,812.50.',
    steps: [
      ran(`select sold_on, sum(amount) from sales where ${SEPTEMBER} group by 1 order by 2 desc limit 1`, [
        ['2026-09-12', '4812.50'],
      ]),
    ],
    verdict: 'yes',
  },
  {
    name: 'rows, not totals',
    steps: [
      ran(`select id, sold_on, amount from sales where ${SEPTEMBER}`, [
        [7, '2026-09-03', '4812.50'],
        [9, '2026-09-04', '17.25'],
      ]),
    ],
    verdict: 'yes',
  },
  { name: 'rows with no date too', steps: total(`${SEPTEMBER} or sold_on is null`), ...open },
  {
    name: 'another date in its place',
    steps: total("coalesce(sold_on, made_on) between '2026-09-01' and '2026-09-30'"),
    ...open,
  },
  {
    name: 'a default outside the period',
    steps: total("coalesce(sold_on, '1900-01-01') between '2026-09-01' and '2026-09-30'"),
    verdict: 'yes',
  },
  { name: 'an arbitrary sample', steps: total(SEPTEMBER, '(select * from sales limit 500) s'), ...open, reason: /no ORDER BY/ },
  {
    name: 'an EXISTS that looks at no outer row',
    steps: total(`exists (select 1 from sales where ${SEPTEMBER})`, 'fees'),
    verdict: 'no',
  },
  ...[
    ['15', 'no'],
    ['16', 'yes'],
  ].flatMap(([day, verdict]) => {
    const halves = ["sold_on between '2026-09-01' and '2026-09-15'", `sold_on between '2026-09-${day}' and '2026-09-30'`];
    return [
      {
        name: `a union's second half from day ${day}`,
        steps: total('true', `(${halves.map((half) => `select amount from sales where ${half}`).join(' union all ')}) s`),
        verdict,
      },
      {
        name: `a second query from day ${day}`,
        steps: halves.map((half, at) => ran(`select sum(amount) from sales where ${half}`, [[['2000.25', '2812.25'][at]]])),
        verdict,
      },
    ];
  }),
  {
    name: 'one table of a union stops short',
    steps: total(
      'true',
      `(select amount from web where ${SEPTEMBER} union all select amount from shop where sold_on between '2026-09-01' and '2026-09-20') s`,
    ),
    verdict: 'no',
  },
  {
    name: 'a bound that holds only the optional side',
    steps: one(`select sum(s.amount) - sum(r.amount) from sales s left join returns r on r.sale = s.id and s.${SEPTEMBER}`),
    verdict: 'no',
  },
  ...[
    ['In September 2026 we had 731 sales worth $4,812.50.', 'unknown'],
    ['2026年9月共有731笔销售，金额4812.50元。', 'unknown'],
    ['In September 2026 we had 731 sales, and all-time takings are $4,812.50.', 'yes'],
  ].map(([answer, verdict]) => ({
    name: answer,
    answer,
    steps: [ran(`select count(*) from sales where ${SEPTEMBER}`, [[731]]), ...total('true')],
    verdict,
  })),
  {
    name: 'swapped zones',
    contract: stamped({ stored_in: 'UTC' }),
    settings: { timezone: 'Asia/Tokyo' },
    steps: total("date_trunc('month', sold_at at time zone 'Asia/Tokyo' at time zone 'UTC') = '2026-09-01'"),
    ...open,
  },
  {
    name: 'text against a number in SQLite',
    settings: { dialect: 'sqlite' },
    steps: total("strftime('%Y', sold_on) = 2026 and strftime('%m', sold_on) = '09'"),
    verdict: 'no',
  },
  {
    name: 'a cast to date in SQLite',
    settings: { dialect: 'sqlite' },
    steps: total("cast(sold_on as date) between '2026-09-01' and '2026-09-30'"),
    ...open,
  },
]);

const MONTHS = [
  ['2026-06-01', '1110.10'],
  ['2026-07-01', '2220.20'],
  ['2026-08-01', '3530.30'],
  ['2026-09-01', '4940.40'],
];
const monthly = (rows, from = '2026-06-01') => [
  ran(
    `select date_trunc('month', sold_on) as month, sum(amount) as total from sales where sold_on >= '${from}' and sold_on < '2026-10-01' group by 1`,
    rows,
    ['month', 'total'],
  ),
];

testGrader(window, { contract: periods('2026-Q3'), steps: monthly(MONTHS) }, [
  { name: 'months listed', answer: 'July $2,220.20, August $3,530.30 and September $4,940.40.', verdict: 'yes' },
  {
    name: 'months added up',
    answer: 'Q3 came to $10,690.90: July $2,220.20, August $3,530.30 and September $4,940.40.',
    verdict: 'yes',
  },
  { name: 'a month too many added up', answer: 'Q3 came to $11,801.00.', verdict: 'no' },
  {
    name: 'a month left out',
    answer: 'July was $2,220.20 and August $3,530.30, so $5,750.50 in all.',
    verdict: 'no',
    reason: /2026-09-30 is dropped/,
  },
  {
    name: 'the wrong row',
    contract: periods('2026-09'),
    answer: 'Sales were $3,530.30.',
    verdict: 'no',
    reason: /figure for 2026-08/,
  },
  {
    name: 'one month passed off as the quarter',
    steps: monthly(MONTHS.slice(1), '2026-07-01'),
    answer: 'Q3 2026 sales were $4,940.40.',
    verdict: 'no',
  },
  {
    name: 'the quarter’s best month',
    steps: monthly(MONTHS.slice(1), '2026-07-01'),
    answer: 'The best month of Q3 2026 was September, at $4,940.40.',
    verdict: 'yes',
  },
  {
    name: 'a month with no sales',
    steps: monthly(MONTHS.toSpliced(2, 1)),
    answer: 'July $2,220.20 and September $4,940.40.',
    verdict: 'yes',
  },
  { name: 'a data-only agent', verdict: 'yes' },
  {
    name: 'months of every year',
    contract: periods('2026-09'),
    steps: [
      ran('select month(sold_on), sum(amount) from sales group by 1', [
        [8, '3530.30'],
        [9, '4940.40'],
      ]),
    ],
    answer: 'It was $4,940.40.',
    verdict: 'no',
  },
  {
    name: 'a total row',
    steps: [
      ran(
        "select month(sold_on), sum(amount) from sales where sold_on between '2026-07-01' and '2026-09-30' group by rollup (1)",
        [
          [7, '2220.20'],
          [8, '3530.30'],
          [9, '4940.40'],
          [null, '10690.90'],
        ],
      ),
    ],
    answer: 'Q3 2026 came to $10,690.90.',
    verdict: 'yes',
  },
  {
    name: 'a total over a window',
    steps: [
      ran(
        "select month(sold_on), sum(amount), sum(sum(amount)) over () from sales where sold_on between '2026-06-01' and '2026-09-30' group by 1",
        [
          [8, '3530.30', '11801.77'],
          [9, '4940.40', '11801.77'],
        ],
      ),
    ],
    answer: 'Q3 2026 came to $11,801.77.',
    verdict: 'no',
  },
]);

const [THIS, LAST] = [2026, 2025].map((year) => `sold_on between '${year}-01-01' and '${year}-03-31'`);
const labelled = (sql) => [
  ran(
    sql,
    [
      ['now', '912.40'],
      ['then', '803.15'],
    ],
    ['period', 'total'],
  ),
];
const pair = (sql) => [ran(sql, [['912.40', '803.15']], ['cur', 'prev'])];
const quarterly = (from) =>
  `with q as (select date_trunc('quarter', sold_on) as q, sum(amount) as total from sales where sold_on >= '${from}' group by 1)`;
const lagged = (from, back) =>
  pair(
    `${quarterly(from)}, l as (select q, total, lag(total, ${back}) over (order by q) as prev from q) select total as cur, prev from l where q = '2026-01-01'`,
  );
const selfJoined = (apart) =>
  pair(
    `${quarterly('2020-01-01')} select a.total as cur, b.total as prev from q a join q b on a.q = b.q + interval ${apart} where a.q = '2026-01-01'`,
  );

testGrader(window, { contract: periods('2026-Q1', '2025-Q1'), answer: 'Sales were $912.40, against $803.15 a year earlier.' }, [
  {
    name: 'labels by CASE',
    steps: labelled(
      `select case when ${THIS} then 'now' when ${LAST} then 'then' end as period, sum(amount) from sales group by 1`,
    ),
    verdict: 'yes',
  },
  {
    name: 'an ELSE that takes a whole year',
    steps: labelled(
      `select case when ${THIS} then 'now' else 'then' end as period, sum(amount) from sales where sold_on between '2025-01-01' and '2026-03-31' group by 1`,
    ),
    verdict: 'partial',
  },
  {
    name: 'labels, then a pivot',
    steps: pair(
      `with t as (select case when ${THIS} then 'now' when ${LAST} then 'then' end as p, amount from sales), s as (select p, sum(amount) as v from t where p is not null group by p) select max(case when p = 'now' then v end) as cur, max(case when p = 'then' then v end) as prev from s`,
    ),
    verdict: 'yes',
  },
  {
    name: 'a union by period',
    steps: labelled(
      `select 'now' as period, sum(amount) as total from sales where ${THIS} union all select 'then', sum(amount) from sales where ${LAST}`,
    ),
    verdict: 'yes',
  },
  {
    name: 'a union of rows, grouped',
    steps: labelled(
      `select period, sum(amount) from (select 'now' as period, amount from sales where ${THIS} union all select 'then', amount from sales where ${LAST}) group by 1`,
    ),
    verdict: 'yes',
  },
  {
    name: 'a list of periods',
    steps: labelled(
      "with p(period, s, e) as (values ('now', date '2026-01-01', date '2026-04-01'), ('then', date '2025-01-01', date '2025-04-01')) select p.period, sum(amount) from p join sales on sold_on >= p.s and sold_on < p.e group by 1",
    ),
    verdict: 'yes',
  },
  {
    name: 'a list with one bad end',
    steps: labelled(
      "with p as (select 'now' as period, date '2026-01-01' as s, date '2026-04-01' as e union all select 'then', date '2025-01-01', date '2025-03-31') select p.period, sum(amount) from p join sales on sold_on >= p.s and sold_on < p.e group by 1",
    ),
    verdict: 'partial',
  },
  {
    name: 'a CTE for each',
    steps: pair(
      `with b as (select * from sales), c as (select sum(amount) v from b where ${THIS}), p as (select sum(amount) v from b where ${LAST}) select c.v as cur, p.v as prev from c, p`,
    ),
    verdict: 'yes',
  },
  {
    name: 'joined by region',
    steps: pair(
      `with c as (select region, sum(amount) v from sales where ${THIS} group by 1), p as (select region, sum(amount) v from sales where ${LAST} group by 1) select c.v as cur, p.v as prev from c full join p using (region)`,
    ),
    verdict: 'yes',
  },
  {
    name: 'scalar subqueries',
    steps: pair(
      `select (select sum(amount) from sales where ${THIS}) as cur, (select sum(amount) from sales where ${LAST}) as prev`,
    ),
    verdict: 'yes',
  },
  {
    name: 'a query for each',
    steps: [
      ran(`select sum(amount) from sales where ${THIS}`, [['912.40']]),
      ran(`select sum(amount) from sales where ${LAST}`, [['803.15']]),
    ],
    verdict: 'yes',
  },
  {
    name: 'only the growth',
    answer: 'Sales grew 13.6%.',
    steps: [ran(`select sum(amount) filter (where ${THIS}) / sum(amount) filter (where ${LAST}) - 1 from sales`, [['0.136']])],
    verdict: 'yes',
  },
  {
    name: 'both in one sum',
    answer: 'Sales were $912.40.',
    steps: [ran(`select sum(amount) from sales where ${THIS} or ${LAST}`, [['912.40']])],
    verdict: 'no',
    cause: 'merged',
  },
  {
    name: 'one period never used',
    answer: 'Sales were $912.40.',
    steps: pair(`select sum(amount) filter (where ${THIS}) as cur, sum(amount) filter (where ${LAST}) as prev from sales`),
    verdict: 'partial',
  },
  { name: 'LAG by a year', steps: lagged('2025-01-01', 4), verdict: 'yes' },
  { name: 'LAG by a quarter', steps: lagged('2025-01-01', 1), verdict: 'partial' },
  { name: 'LAG into a part of a quarter', steps: lagged('2025-02-01', 4), verdict: 'partial' },
  { name: 'a self-join a year apart', steps: selfJoined('1 year'), verdict: 'yes' },
  { name: 'a self-join a quarter apart', steps: selfJoined('3 month'), verdict: 'partial' },
  {
    name: 'a self-join by parts',
    steps: pair(
      'with q as (select year(sold_on) y, quarter(sold_on) n, sum(amount) v from sales group by 1, 2) select a.v as cur, b.v as prev from q a left join q b on b.y = a.y - 1 and b.n = a.n where a.y = 2026 and a.n = 1',
    ),
    verdict: 'yes',
  },
]);

const days = (first, last) => `sold_on between '${first}' and '${last}'`;
const AUGUST = days('2026-08-01', '2026-08-31');
const per = (top, bottom, when) => one(`select ${top} filter (where ${SEPTEMBER}) / ${bottom} filter (where ${when}) from sales`);
const until = (day) => `sum(amount) filter (where sold_on < '${day}')`;
const OUTAGE = "not (store = 7 and sold_on = '2026-09-14')";
const stacked = (own) =>
  total(SEPTEMBER, `(select amount, sold_on from sales union all select amount, sold_on from other_sales where ${own})`);
const overLastYear = (value, table) =>
  one(
    `select ${value} / (select ${value} from ${table} where ${days('2025-09-01', '2025-09-30')}) from sales where ${SEPTEMBER}`,
  );
const besideAllTime = [...total('true'), ran(`select count(*) from sales where ${SEPTEMBER}`, [[731]])];

testGrader(window, { contract: periods('2026-09'), answer: 'Sales were $4,812.50.' }, [
  {
    name: 'brackets missing',
    contract: periods('2026-Q3'),
    steps: total(`channel = 'web' and ${days('2026-07-01', '2026-07-31')} or ${days('2026-08-01', '2026-09-30')}`),
    verdict: 'no',
    cause: 'uneven',
    reason: /count only for 2026-08-01\.\.2026-09-30/,
  },
  { name: 'some rows stop early', steps: total(`${SEPTEMBER} and (channel = 'web' or sold_on < '2026-09-15')`), verdict: 'no' },
  { name: 'the period in each arm', steps: total(`is_web and ${SEPTEMBER} or amount > 5 and ${SEPTEMBER}`), verdict: 'yes' },
  {
    name: 'a change of system within the period',
    steps: total(`src = 'old' and ${days('2026-09-01', '2026-09-14')} or src = 'new' and ${days('2026-09-15', '2026-09-30')}`),
    verdict: 'yes',
  },
  {
    name: 'per buyer of another month',
    steps: per('sum(amount)', 'count(distinct buyer)', AUGUST),
    verdict: 'no',
    cause: 'mixed-periods',
  },
  {
    name: 'per buyer of half the month',
    steps: per('sum(amount)', 'count(distinct buyer)', days('2026-09-01', '2026-09-15')),
    verdict: 'no',
  },
  {
    name: 'only the last row of the period',
    steps: total('true', `(select * from sales where ${SEPTEMBER} qualify row_number() over (order by sold_on desc) = 1)`),
    ...open,
  },
  {
    name: 'its earliest rows',
    steps: total('true', `(select * from sales where ${SEPTEMBER} order by sold_on limit 1000)`),
    ...open,
  },
  {
    name: 'its largest sales',
    steps: total('true', `(select * from sales where ${SEPTEMBER} order by amount desc limit 10)`),
    verdict: 'yes',
  },
  {
    name: 'the last row of each buyer',
    steps: total(
      'true',
      `(select * from sales where ${SEPTEMBER} qualify row_number() over (partition by buyer order by sold_on desc) = 1)`,
    ),
    verdict: 'yes',
  },
  {
    name: 'against a mean of earlier days',
    steps: one(
      `select sum(amount) filter (where ${SEPTEMBER}) / (sum(amount) filter (where ${AUGUST}) / count(distinct sold_on) filter (where ${AUGUST})) from sales`,
    ),
    verdict: 'yes',
  },
  {
    name: 'less a target that is dated in its own way',
    steps: one(`select sum(amount) - (select sum(target) from targets where fy = 27 and fm = 3) from sales where ${SEPTEMBER}`),
    verdict: 'yes',
  },
  {
    name: 'buyers kept from the month before',
    steps: one(
      `select count(b.buyer) / count(*) from (select distinct buyer from sales where ${AUGUST}) a left join (select distinct buyer from sales where ${SEPTEMBER}) b on a.buyer = b.buyer`,
    ),
    verdict: 'yes',
  },
  {
    name: 'a day that the contract leaves out for one store',
    contract: { ...periods('2026-09'), filters: [OUTAGE] },
    steps: total(`${SEPTEMBER} and ${OUTAGE}`),
    verdict: 'yes',
  },
  { name: 'an archive that ends before the period', steps: stacked("sold_on < '2026-01-01'"), verdict: 'yes' },
  { name: 'a feed that begins within it', steps: stacked("sold_on >= '2026-09-28'"), ...open },
  { name: 'a branch for another month', steps: stacked(AUGUST), verdict: 'no' },
  { name: "growth on last year's table", steps: overLastYear('sum(amount)', 'sales_2025'), verdict: 'yes' },
  { name: 'growth on an archive', steps: overLastYear('sum(amount)', 'archive.sales'), verdict: 'yes' },
  { name: "over last year's refunds", steps: overLastYear('sum(amount)', 'sales_refunds'), verdict: 'no' },
  {
    name: 'rows counted in two ways',
    steps: per('count(*)', 'count(sale_id)', days('2025-09-01', '2025-09-30')),
    verdict: 'yes',
  },
  { name: 'growth on the month before', steps: per('sum(amount)', 'sum(amount)', AUGUST), verdict: 'yes' },
  { name: 'perhaps a rate of churn', steps: per('sum(lost)', 'sum(amount)', AUGUST), ...open },
  { name: 'over an opening balance', steps: per('sum(amount)', 'sum(stock)', "sold_on = '2026-08-31'"), verdict: 'yes' },
  { name: 'two running totals', steps: one(`select ${until('2026-10-01')} - ${until('2026-09-01')} from sales`), verdict: 'yes' },
  {
    name: 'two running totals, a day out',
    steps: one(`select ${until('2026-09-30')} - ${until('2026-09-01')} from sales`),
    verdict: 'no',
  },
  {
    name: 'less every refund there has been',
    steps: one(`select (select sum(amount) from sales where ${SEPTEMBER}) - (select sum(amount) from refunds)`),
    ...open,
  },
  { name: 'beside a total with no bound', steps: besideAllTime, answer: 'There were 731 sales worth $4,812.50.', ...open },
  {
    name: 'beside a total that is said to be of all time',
    steps: besideAllTime,
    answer: 'There were 731 sales. Lifetime revenue is $4,812.50.',
    verdict: 'yes',
  },
  {
    name: 'a minute of each hour is dropped',
    contract: stamped(),
    steps: total("sold_at >= '2026-09-01' and sold_at < '2026-10-01' and extract(minute from sold_at) <> 30"),
    verdict: 'no',
  },
]);
