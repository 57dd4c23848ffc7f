import { decomposition } from '../../../src/graders/method/decomposition.js';
import { ran, testGrader } from '../../support/grader.js';

const RIDERS = 'count(distinct rider_id)';
const PER_RIDER = `sum(fee) / ${RIDERS}`;
const CANCELLED = "sum(case when status = 'cancelled' then 1 else 0 end) / count(*)";
const both = {
  decomposition: [
    { name: 'riders', sql: RIDERS },
    { name: 'fee per rider', sql: PER_RIDER },
  ],
};
const window = { column: 'trip_date', periods: ['2025', '2026'] };

/** A step's expression, a query or its select list, and the verdict. */
const CASES: [string, string, 'yes' | 'no' | 'unknown', object?][] = [
  [PER_RIDER, 'round(100.0 * coalesce(sum(fee), 0)::double / nullif(count(distinct t.rider_id), 0), 2)', 'yes'],
  [PER_RIDER, `case when ${RIDERS} = 0 then null else ${PER_RIDER} end`, 'yes'],
  [PER_RIDER, `case when ${RIDERS} > 0 then ${PER_RIDER} else 0 end`, 'yes'],
  [PER_RIDER, `sum(fee) / greatest(${RIDERS}, 1)`, 'yes'],
  [PER_RIDER, 'select avg(paid) from (select rider_id, sum(fee) paid from trips group by 1)', 'yes'],
  [PER_RIDER, `select (select sum(fee) from trips) / (select ${RIDERS} from trips)`, 'yes'],
  [PER_RIDER, `select avg(x) from (select ${PER_RIDER} as x from trips group by city)`, 'no'],
  [PER_RIDER, `${RIDERS} / sum(fee)`, 'no'],
  [PER_RIDER, 'sum(fee) / approx_count_distinct(rider_id)', 'no'],
  [PER_RIDER, 'sum(distinct fee) / count(distinct rider_id)', 'no'],
  [PER_RIDER, 'avg(fee)', 'no'],
  ['max(fee)', 'select max(most) from (select city, max(fee) as most from trips group by 1)', 'yes'],
  ['max(fee)', 'select min(most) from (select city, max(fee) as most from trips group by 1)', 'no'],
  [`${RIDERS} filter (where tip > 5)`, 'count(distinct case when tip > 5 then rider_id else null end)', 'yes'],
  [`${RIDERS} filter (where tip > 5)`, 'count(distinct case when tip > 5 then rider_id else 0 end)', 'no'],
  [RIDERS, 'select count(*) from (select distinct rider_id from trips)', 'yes'],
  [RIDERS, 'select city, count(rider_id) from (select city, rider_id from trips group by 1, 2) group by 1', 'yes'],
  [RIDERS, 'select count(*) from (select distinct city, rider_id from trips)', 'unknown'],
  [RIDERS, `select sum(n) from (select ${RIDERS} n from trips group by city)`, 'no'],
  [RIDERS, `select fees from (select sum(fee) fees, ${RIDERS} n from trips)`, 'no'],
  [RIDERS, 'select count(distinct r.id) from trips t join riders r on r.id = t.rider_id', 'yes'],
  [RIDERS, `select n / lag(n) over (order by y) - 1 from (select year(trip_date) y, ${RIDERS} n from trips group by 1)`, 'yes'],
  [RIDERS, `select max(case when y = 2026 then n end) from (select year(trip_date) y, ${RIDERS} n from trips group by 1)`, 'yes'],
  [RIDERS, `${RIDERS} filter (where trip_date >= '2026-01-01')`, 'yes', { window }],
  [RIDERS, `${RIDERS} filter (where joined_on >= '2026-01-01')`, 'no', { window }],
  [RIDERS, 'count(distinct case when not is_test then rider_id end)', 'yes', { filters: ['is_test = false'] }],
  [RIDERS, "count(distinct case when channel = 'app' then rider_id end)", 'no'],
  ['sum(fee)', 'select sum(x) from (select sum(fee) x from trips group by city)', 'yes'],
  ['sum(fee)', 'sum(case when is_test then 0 else fee end)', 'yes', { filters: ['not is_test'] }],
  ['sum(fee)', 'sum(case when fee > 0 then fee end)', 'no'],
  ['sum(fee)', 'sum(fee + tip)', 'no'],
  ['sum(fee)', 'sum(fee / 10000)', 'yes'],
  ['sum(fee)', 'sum(fee) > 5', 'no'],
  ['median(fee)', 'percentile_cont(0.5) within group (order by fee)', 'yes'],
  [
    'avg(fee)',
    'select avg(fee) from (select * from trips qualify row_number() over (partition by id order by loaded) = 1)',
    'yes',
  ],
  [
    'sum(fee) / sum(km)',
    'select sum(r * w) / sum(w) from (select sum(fee) / sum(km) r, sum(km) w from trips group by city)',
    'yes',
  ],
  [RIDERS, 'select sum(1) from (select rider_id, rider_name from trips group by 1, 2)', 'yes'],
  [`${RIDERS} filter (where km > 9)`, 'select sum(f) from (select max(if(km > 9, 1, 0)) f from trips group by rider_id)', 'yes'],
  ['sum(fee)', 'sum(tip) as fee', 'no'],
  ['sum(fee)', 'select city from trips group by 1 order by sum(fee)', 'no'],
  ['sum(trips.fee)', 'select sum(r.fee) from trips t join refunds r using (id)', 'no'],
  ['avg(fee)', 'sum(fee) / count(fee)', 'yes'],
  ['avg(fee)', 'sum(fee) / count(*)', 'unknown'],
  ['avg(fee)', 'median(fee)', 'no'],
  ['count(*)', 'count(trip_id)', 'yes'],
  ['count(*)', 'sum(1)', 'yes'],
  ['sum(fee - cost) / sum(fee)', '1 - sum(cost) / sum(fee)', 'yes'],
  ['sum(fee - cost) / sum(fee)', 'avg((fee - cost) / fee)', 'no'],
  ['sum(km * rate)', 'sum(km) * sum(rate)', 'no'],
  [CANCELLED, "avg((status in ('cancelled'))::int)", 'yes'],
  [CANCELLED, "count(*) filter (where 'cancelled' = status) * 100.0 / count(1)", 'yes'],
  [
    CANCELLED,
    "select a.n / b.n from (select count(*) n from trips where status = 'cancelled') a, (select count(*) n from trips) b",
    'yes',
  ],
  [CANCELLED, "count(case when status = 'cancelled' then 1 else 0 end) / count(*)", 'no'],
  [CANCELLED, "count_if(status = 'done') / count(*)", 'no'],
  ['count(distinct date(started_at))', "count(distinct date_trunc('day', started_at))", 'yes'],
  ['count(distinct date(started_at))', 'count(distinct started_at)', 'no'],
  ['sum(fee)', 'select * from trips pivot (sum(fee) for city in (1, 2))', 'unknown'],
];

const parts = [ran(`select sum(fee) as fees, ${RIDERS} as riders from trips`, [[9180, 412]])];

testGrader(decomposition, { contract: both }, [
  ...CASES.map(([wanted, sql, verdict, rest]) => ({
    name: `${wanted} against ${sql}`,
    contract: { decomposition: [{ name: 'the step', sql: wanted }], ...rest },
    steps: [ran(sql.startsWith('select') ? sql : `select ${sql} from trips t`)],
    verdict,
  })),
  { name: 'worked out in the answer', steps: parts, answer: 'Fees were 9,180 from 412 riders, or 22.28 each.', verdict: 'yes' },
  { name: 'worked out in Chinese', steps: parts, answer: '车费 9,180 元，乘客 412 人，人均约 22.3 元。', verdict: 'yes' },
  { name: 'worked out wrongly', steps: parts, answer: 'Fees were 9,180 from 412 riders, or 24.10 each.', verdict: 'partial' },
  {
    name: 'only named',
    steps: parts,
    answer: 'Fees were 9,180 from 412 riders, so fee per rider is up.',
    verdict: 'partial',
    reason: /holds fee per rider/,
  },
  {
    name: 'worked out from two queries',
    steps: [ran('select sum(fee) from trips', [[9180]]), ran(`select ${RIDERS} from trips`, [[412]])],
    answer: 'Fees were 9,180 from 412 riders, or 22.28 each.',
    verdict: 'yes',
  },
  { name: 'only inside another step', steps: [ran(`select ${PER_RIDER} from trips`)], verdict: 'partial' },
  { name: 'no query', steps: [], answer: 'It is 22.', verdict: 'no' },
  { name: 'not recorded', answer: 'It is 22.', verdict: 'unknown', why: 'no-evidence' },
]);
