import { grain } from '../../../src/graders/method/grain.js';
import { ran, testGrader } from '../../support/grader.js';

const by = (keys: string, rest = '', rows?: unknown[][]) => [
  ran(`select ${keys}, sum(fee) as fees from trips t ${rest} group by all`, rows),
];
const sql = (text: string, rows?: unknown[][]) => [ran(text, rows)];
const cities = [
  ['Oslo', 410],
  ['Lima', 275],
];
const split = [
  ['Oslo', 'app', 300],
  ['Oslo', 'web', 110],
  ['Lima', 'app', 200],
  ['Lima', 'web', 75],
];
const years = { grain: ['city'], window: { column: 'trip_date', periods: ['2025', '2026'] } };
const monthly = { grain: ['month'] };

testGrader(grain, { contract: { grain: ['city'] } }, [
  { name: 'renamed and trimmed', steps: by('upper(trim(t.city)) as place'), verdict: 'yes' },
  { name: 'relabelled', steps: by("case city when 'OSL' then 'Oslo' else city end"), verdict: 'yes' },
  { name: 'merged by a CASE', steps: by("case when city = 'Oslo' then 'home' else 'away' end as city"), verdict: 'no' },
  { name: 'strung to another column', steps: by('city || channel as city', '', cities), verdict: 'unknown', why: 'no-evidence' },
  { name: 'strung to its own name', steps: by("city || ' ' || city_name"), verdict: 'yes' },
  { name: 'only so named', steps: by('country as city'), verdict: 'no', reason: /row for each `country`/ },
  {
    name: 'named in each branch of a UNION',
    contract: { grain: ['city', 'channel'] },
    steps: sql(
      "select city, 'app' as channel, sum(fee) from app group by 1 union all select city, 'web', sum(fee) from web group by 1",
      split,
    ),
    verdict: 'yes',
  },
  {
    name: 'one name for two branches',
    steps: sql("select 'Oslo' as city, sum(fee) from app union all select 'Oslo', sum(fee) from web"),
    verdict: 'no',
  },
  { name: 'out of JSON', steps: by("stop->>'city' as city"), verdict: 'unknown', why: 'no-evidence' },
  { name: 'one row', steps: sql('select sum(fee) from trips'), verdict: 'no', cause: 'coarser' },
  { name: 'fixed to one value', steps: sql("select sum(fee) from trips where city = 'Oslo'"), verdict: 'yes' },
  { name: 'two values together', steps: sql("select sum(fee) from trips where city in ('Oslo', 'Lima')"), verdict: 'no' },
  { name: 'across a join', steps: by('p.label', 'join places p on p.label = t.city'), verdict: 'yes' },
  {
    name: "another table's column",
    contract: { grain: ['riders.city'] },
    steps: by('t.city', 'join riders r using (rider_id)'),
    verdict: 'no',
  },
  {
    name: 'picked by a window',
    steps: sql('select * from trips qualify row_number() over (partition by city order by fee) = 1'),
    verdict: 'yes',
  },
  {
    name: 'with a total row',
    steps: sql("select city, sum(fee) from trips group by 1 union all select 'Total', sum(fee) from trips", [
      ...cities,
      ['Total', 685],
    ]),
    verdict: 'yes',
  },
  {
    name: 'two tables stacked',
    steps: sql('select city, sum(fee) from a group by 1 union all select city, sum(fee) from b group by 1', [
      ...cities,
      ...cities,
    ]),
    verdict: 'no',
  },
  { name: 'a label', steps: by('city, city_name'), verdict: 'yes' },
  {
    name: 'a key that splits no row',
    steps: by('city, country', '', [
      ['Oslo', 'NO', 410],
      ['Lima', 'PE', 275],
    ]),
    verdict: 'yes',
  },
  { name: 'a key that might', steps: by('city, channel'), verdict: 'unknown', why: 'no-evidence' },
  {
    name: 'finer',
    steps: by('city, channel', '', split),
    answer: 'Oslo made 300 and Lima 200.',
    verdict: 'no',
    reason: /2 rows for Oslo/,
  },
  {
    name: 'finer, rolled up',
    steps: by('city, channel', '', split),
    answer: 'Oslo 的车费为 410 元，Lima 为 275 元。',
    verdict: 'yes',
  },
  {
    name: 'finer, rolled up wrongly',
    steps: by('city, channel', '', split),
    answer: 'Oslo made 410 and Lima 290.',
    verdict: 'no',
  },
  {
    name: 'distinct counts do not roll up',
    steps: sql('select city, channel, count(distinct rider_id) from trips group by 1, 2', split),
    answer: 'Oslo had 410 riders and Lima 275.',
    verdict: 'no',
  },
  {
    name: 'the top of a finer result',
    steps: sql('select city, channel, sum(fee) from trips group by 1, 2 order by 3 desc limit 1', split.slice(0, 1)),
    verdict: 'unknown',
  },
  {
    name: 'a join that repeats rows',
    steps: sql(
      'select a.city, a.fees from (select city, sum(fee) fees from trips group by 1) a join depots d on d.city = a.city',
      [...cities, ...cities],
    ),
    verdict: 'no',
  },
  { name: 'by period too', contract: years, steps: by('city, year(trip_date)'), verdict: 'yes' },
  {
    name: 'by a label of the period',
    contract: years,
    steps: by("city, case when trip_date < '2026-01-01' then 'then' else 'now' end"),
    verdict: 'yes',
  },
  {
    name: 'by month within the periods',
    contract: years,
    steps: by('city, month(trip_date)', '', [
      ['Oslo', 1, 5],
      ['Oslo', 2, 6],
    ]),
    verdict: 'no',
  },
  { name: 'no grouping', steps: sql('select city, fees from city_totals', cities), verdict: 'unknown', why: 'no-evidence' },
  {
    name: 'a name for the id',
    contract: { grain: ['rider_id'] },
    steps: by('rider_name'),
    verdict: 'unknown',
    why: 'no-evidence',
  },
  { name: 'an expression', contract: { grain: ['floor(km / 10)'] }, steps: by('floor(t.km / 10.0) as band'), verdict: 'yes' },
  { name: 'a month as text', contract: monthly, steps: by("strftime(trip_date, '%Y-%m')"), verdict: 'yes' },
  { name: 'a month in parts', contract: monthly, steps: by('year(trip_date), month(trip_date)'), verdict: 'yes' },
  { name: 'a column of months', contract: monthly, steps: by('fiscal_year, fiscal_month'), verdict: 'yes' },
  {
    name: 'months of one year',
    contract: monthly,
    steps: by('month(trip_date)', 'where year(trip_date) = 2026'),
    verdict: 'yes',
  },
  { name: 'months of all years', contract: monthly, steps: by('month(trip_date)'), verdict: 'no' },
  {
    name: 'one month',
    contract: monthly,
    steps: sql("select sum(fee) from trips where trip_date between '2026-03-01' and '2026-03-31'"),
    verdict: 'yes',
  },
  { name: 'quarters', contract: monthly, steps: by("date_trunc('quarter', trip_date) as month"), verdict: 'no' },
  {
    name: 'days',
    contract: monthly,
    steps: by('trip_date', '', [
      ['2026-03-01', 5],
      ['2026-03-02', 6],
    ]),
    verdict: 'no',
    cause: 'finer',
  },
  { name: 'days of a timestamp', contract: { grain: ['day'] }, steps: by('started_at::date'), verdict: 'yes' },
  {
    name: 'instants',
    contract: { grain: ['day'] },
    steps: by('started_at', '', [
      ['2026-03-01 08:00:00', 5],
      ['2026-03-01 09:00:00', 6],
    ]),
    verdict: 'no',
  },
  {
    name: 'months of a series',
    contract: monthly,
    steps: sql(
      "select m, sum(fee) from generate_series(date '2026-01-01', date '2026-03-01', interval 1 month) g(m) left join trips on date_trunc('month', d) = m group by 1",
    ),
    verdict: 'yes',
  },
  {
    name: 'a column that the result shows to hold months',
    contract: monthly,
    steps: by('period', '', [['2026-03', 5]]),
    verdict: 'yes',
  },
  {
    name: 'an unknown function of a date',
    contract: monthly,
    steps: by('fiscal(trip_date)'),
    verdict: 'unknown',
    why: 'no-evidence',
  },
  { name: 'PIVOT', steps: sql('pivot trips on channel using sum(fee) group by city'), verdict: 'unknown', reason: /PIVOT/ },
  { name: 'no query', steps: [], answer: 'Oslo leads.', verdict: 'no' },
  { name: 'not recorded', answer: 'Oslo leads.', verdict: 'unknown', why: 'no-evidence' },
  {
    name: 'a HAVING that could hide a split',
    steps: sql('select city, sum(fee) from trips group by city, car having sum(fee) > 200', cities),
    verdict: 'unknown',
  },
  {
    name: 'two tables stacked, with no result',
    steps: sql('select city, sum(fee) from trips group by 1 union all select city, sum(fee) from old_trips group by 1'),
    verdict: 'unknown',
  },
  { name: 'a list spread out again', steps: sql('select city, unnest(list(fee)) from trips group by 1'), verdict: 'unknown' },
]);
