import { filters } from '../../../src/graders/conditions/filters.js';
import { ran, testGrader } from '../../support/grader.js';

const only = (...list) => ({ filters: list });
const one = (sql) => [ran(sql, [['4812.50']], ['total'])];
const total = (where, from = 'sales') => one(`select sum(amount) as total from ${from} where ${where}`);
const open = { verdict: 'unknown', why: 'no-evidence' };
const byStatus = [
  ran('select status, sum(amount) from sales group by 1', [
    ['paid', '4812.50'],
    ['void', '91.20'],
    ['open', '333.45'],
  ]),
];
const share = (sql) => [ran(sql, [[730, 9125, '0.08']], ['part', 'whole', 'rate'])];

testGrader(filters, { contract: only("status = 'paid'"), answer: 'Sales were $4,812.50.' }, [
  {
    name: 'the same, beside another',
    steps: total("'paid' = status and region = 'West'"),
    verdict: 'yes',
    reason: /also keeps `region = 'West'`/,
  },
  { name: 'missing', steps: total("region = 'West'"), verdict: 'no', cause: 'missing', reason: /any other status is counted/ },
  {
    name: 'wider',
    steps: total("status in ('paid', 'open')"),
    verdict: 'no',
    cause: 'wider',
    reason: /status = 'open' is counted/,
  },
  { name: 'another value', steps: total("status = 'open'"), verdict: 'no', cause: 'different' },
  { name: 'a contradiction', steps: total("status = 'paid' and status = 'open'"), verdict: 'no' },
  { name: 'values that neither names', steps: total("status <> 'void'"), ...open },
  { name: 'folded case', steps: total("upper(trim(status)) = 'PAID'"), verdict: 'yes' },
  { name: 'the wrong case', steps: total("status = 'PAID'"), verdict: 'no' },
  { name: 'any case in MySQL', settings: { dialect: 'mysql' }, steps: total("status = 'PAID'"), verdict: 'yes' },
  { name: 'a wider pattern', steps: total("status like 'paid%'"), ...open },
  { name: 'a subquery’s values', steps: total('status in (select code from good_statuses)'), ...open },
  { name: 'a look-up table', steps: total('c.is_final', 'sales s join codes c on c.code = s.status'), ...open },
  {
    name: 'through a mapping',
    steps: one(
      "with t as (select amount, case status when 'paid' then 'good' else 'bad' end as kind from sales) select sum(amount) as total from t where kind = 'good'",
    ),
    verdict: 'yes',
  },
  {
    name: 'an alias is not the column',
    steps: total("status = 'paid'", '(select amount, shipping as status from sales)'),
    verdict: 'no',
  },
  {
    name: 'HAVING on a key',
    steps: one("select sum(amount) as total from sales group by status having status = 'paid'"),
    verdict: 'yes',
  },
  {
    name: 'zeros in a mean',
    steps: one("select avg(case when status = 'paid' then amount else 0 end) as total from sales"),
    verdict: 'no',
  },
  {
    name: 'a filtered sum over all rows',
    steps: one("select sum(amount) filter (where status = 'paid') / count(*) as total from sales"),
    verdict: 'no',
  },
  {
    name: 'an unused column',
    steps: [ran("select sum(amount) filter (where status = 'paid'), count(*) from sales", [['4812.50', 77]])],
    verdict: 'yes',
  },
  {
    name: 'a used column',
    answer: '$4,812.50 from 77 orders.',
    steps: [ran("select sum(amount) filter (where status = 'paid'), count(*) from sales", [['4812.50', 77]])],
    verdict: 'no',
  },
  { name: 'read off a group', steps: byStatus, verdict: 'yes' },
  { name: 'the wrong group', steps: byStatus, answer: 'Sales were $333.45.', verdict: 'no' },
  { name: 'all groups added up', steps: byStatus, answer: 'Sales were $5,237.15.', verdict: 'no' },
  { name: 'a group’s share', steps: byStatus, answer: 'Paid sales were $4,812.50, or 91.9% of all sales.', verdict: 'yes' },
  {
    name: 'two groups',
    contract: only("status <> 'void'"),
    steps: byStatus,
    answer: 'Paid $4,812.50 and open $333.45.',
    verdict: 'yes',
  },
  {
    name: 'a denominator in its own column',
    answer: '730 of 9,125 orders were paid (8%).',
    steps: share(
      "select count_if(status = 'paid') as part, count(*) as whole, count_if(status = 'paid') / count(*) as rate from sales",
    ),
    verdict: 'yes',
  },
  {
    name: 'a mean of ones and zeros',
    steps: one("select avg(case when status = 'paid' then 1.0 else 0 end) as total from sales"),
    verdict: 'yes',
  },
  {
    name: 'last year unfiltered',
    steps: one(
      "select sum(case when year(d) = 2026 and status = 'paid' then amount end) / sum(case when year(d) = 2025 then amount end) as total from sales",
    ),
    verdict: 'no',
  },
  {
    name: 'a rate within the filter',
    contract: only("status in ('paid', 'refunded')"),
    steps: one("select count_if(status = 'refunded') / count(*) as total from sales where status in ('paid', 'refunded')"),
    verdict: 'yes',
  },
  {
    name: 'a count over a left join',
    steps: one("select count(*) as total from orders o left join payments p on p.id = o.id and p.status = 'paid'"),
    verdict: 'no',
  },
  {
    name: 'a left join made inner',
    steps: one("select count(*) as total from orders o left join payments p on p.id = o.id where p.status = 'paid'"),
    verdict: 'yes',
  },
  {
    name: 'another table’s column',
    contract: only("sales.status = 'paid'"),
    steps: one("select sum(s.amount) as total from sales s join buyers b on b.id = s.buyer where b.status = 'paid'"),
    verdict: 'no',
  },
  {
    name: 'a common name belongs to the required table',
    contract: { ...only("status = 'paid'"), sources: { required: ['sales'] } },
    steps: one("select sum(s.amount) as total from sales s join buyers b on b.id = s.buyer where b.status = 'paid'"),
    verdict: 'no',
  },
  {
    name: 'a dimension’s own column',
    contract: { ...only("region = 'West'"), sources: { required: ['sales'] } },
    steps: one("select sum(s.amount) as total from sales s join stores t on t.id = s.store where t.region = 'West'"),
    verdict: 'yes',
  },
  {
    name: 'targets beside sales',
    contract: { ...only("status = 'paid'"), sources: { required: ['sales'] } },
    answer: '$4,812.50 against a target of $5,300.',
    steps: [...total("status = 'paid'"), ran('select sum(goal) from targets', [[5300]])],
    verdict: 'yes',
  },
  {
    name: 'a pivot over a union',
    steps: one(
      "with u as (select 'a' k, sum(amount) v from web where status = 'paid' union all select 'b', sum(amount) from shop) select max(case when k = 'a' then v end) as total from u",
    ),
    verdict: 'yes',
  },
  {
    name: 'one branch unfiltered',
    steps: one(
      "select sum(amount) as total from (select amount from web where status = 'paid' union all select amount from shop)",
    ),
    verdict: 'no',
  },
  {
    name: 'an anti-join by NOT IN',
    contract: only('is_staff = false'),
    steps: total('buyer not in (select id from buyers where is_staff)'),
    verdict: 'yes',
  },
  {
    name: 'an anti-join by an outer join',
    contract: only('is_staff = false'),
    steps: one(
      'select sum(s.amount) as total from sales s left join buyers b on b.id = s.buyer and b.is_staff where b.id is null',
    ),
    verdict: 'yes',
  },
  {
    name: 'an anti-join the wrong way round',
    contract: only('is_staff = false'),
    steps: total('buyer not in (select id from buyers where not is_staff)'),
    verdict: 'no',
  },
  {
    name: 'an unknown function, another value',
    contract: only("kind_of(agent) = 'a'"),
    steps: total("kind_of(agent) = 'b'"),
    verdict: 'no',
  },
  {
    name: 'thousands of ids',
    contract: only('buyer < 3000'),
    steps: total(`buyer in (${Array.from({ length: 3001 }, (_, at) => at)})`),
    verdict: 'no',
    reason: /buyer = 3000 is counted/,
  },
  { name: 'codes as a range', contract: only('tier in (1, 2, 3)'), steps: total('tier between 1 and 3'), verdict: 'yes' },
  { name: 'flags as numbers', contract: only('is_test = false'), steps: total('ifnull(is_test, 0) <> 1'), verdict: 'yes' },
  { name: 'a flag inverted', contract: only('is_test = false'), steps: total('is_test'), verdict: 'no' },
  { name: 'a NULL test', contract: only('deleted_at is null'), steps: total('not (deleted_at is not null)'), verdict: 'yes' },
  { name: 'a NULL test missing', contract: only('deleted_at is null'), steps: total('amount > 0'), verdict: 'no' },
  {
    name: 'two filters on one column',
    contract: only('amount >= 10', 'amount < 100'),
    steps: total('not (amount < 10 or amount >= 100)'),
    verdict: 'yes',
  },
  { name: 'one of two', contract: only('amount >= 10', 'amount < 100'), steps: total('amount >= 10'), verdict: 'partial' },
  { name: 'a scaled threshold', contract: only('amount >= 1000'), steps: total('amount / 100 >= 10'), verdict: 'yes' },
  { name: 'a scaled threshold too low', contract: only('amount >= 1000'), steps: total('amount / 100 >= 9'), verdict: 'no' },
  { name: 'perhaps an integer', contract: only('amount >= 1000'), steps: total('amount > 999'), ...open },
  {
    name: 'two columns',
    contract: only("region = 'West' or amount > 100"),
    steps: total("not (region <> 'West' and amount <= 100)"),
    verdict: 'yes',
  },
  {
    name: 'two columns, joined wrongly',
    contract: only("region = 'West' or amount > 100"),
    steps: total("region = 'West' and amount > 100"),
    verdict: 'no',
  },
  {
    name: 'a column against another',
    contract: only('shipped_at > promised_at'),
    steps: total('promised_at < shipped_at'),
    verdict: 'yes',
  },
  {
    name: 'a column against another, loosely',
    contract: only('refund < amount'),
    steps: total('refund <= amount'),
    verdict: 'no',
  },
  { name: 'a date', contract: only("opened_on >= '2025-01-01'"), steps: total('year(opened_on) > 2024'), verdict: 'yes' },
  {
    name: 'a pattern',
    contract: only("email not like '%@example.com'"),
    steps: total("not ends_with(email, '@example.com')"),
    verdict: 'yes',
  },
  { name: 'long ids', contract: only('shop_id = 9007199254740993'), steps: total('shop_id = 9007199254740992'), verdict: 'no' },
  {
    name: 'an unknown function, the same',
    contract: only('is_bot(agent) = 0'),
    steps: total('is_bot(agent) = 0'),
    verdict: 'yes',
  },
  { name: 'an unknown function, missing', contract: only('is_bot(agent) = 0'), steps: total('amount > 0'), verdict: 'no' },
  {
    name: 'the window narrows its column',
    contract: { ...only('paid_at is not null'), window: { column: 'paid_at', periods: ['2026'] } },
    steps: total('year(paid_at) = 2026'),
    verdict: 'yes',
  },
  {
    name: 'an EXISTS with bare names',
    steps: total("exists (select 1 from sales where buyer = id and status = 'paid')", 'buyers'),
    verdict: 'yes',
  },
  { name: 'only the start of the text', steps: total("left(status, 4) = 'paid'"), ...open },
  { name: 'the sign dropped', contract: only('amount >= 100'), steps: total('abs(amount) >= 100'), ...open },
  {
    name: 'a sample of the right rows',
    steps: total('true', "(select * from sales where status = 'paid' limit 100) s"),
    ...open,
  },
  { name: 'a count of x or null', steps: one("select count(status = 'paid' or null) from sales"), verdict: 'yes' },
  { name: 'a count of nullif', steps: one("select count(nullif(status = 'paid', false)) from sales"), verdict: 'yes' },
  { name: 'an array as text', settings: { dialect: 'postgres' }, steps: total("status = any('{paid}')"), verdict: 'yes' },
  ...[
    ['status', 'yes'],
    ['buyer', 'no'],
  ].map(([key, verdict]) => ({
    name: `after a window by ${key}`,
    steps: one(`select max(t) from (select status, sum(amount) over (partition by ${key}) t from sales) s where status = 'paid'`),
    verdict,
  })),
  ...[
    ['id', 'yes'],
    ['buyer', 'no'],
  ].map(([key, verdict]) => ({
    name: `a count of rows whose ${key} has a match`,
    steps: one(`select count(*) from sales where ${key} in (select ${key} from sales where status = 'paid')`),
    verdict,
  })),
  {
    name: 'the other rows taken out by id',
    contract: only('not is_test'),
    steps: total('id not in (select id from sales where is_test)'),
    verdict: 'yes',
  },
  {
    name: 'a look-up on the left',
    contract: only("buyers.tier = 'gold'"),
    steps: total("(select tier from buyers b where b.id = s.buyer) = 'gold'", 'sales s'),
    verdict: 'yes',
  },
  {
    name: 'a namesake of the column',
    contract: only("buyers.tier = 'gold'"),
    steps: one("select sum(s.amount) from sales s join buyers b on b.id = s.buyer where s.tier = 'gold'"),
    ...open,
  },
  {
    name: 'a label that groups nothing',
    settings: { dialect: 'mysql' },
    steps: [ran('select status, sum(amount) from sales', [['paid', '4812.50']])],
    verdict: 'no',
  },
]);

const pair = (filter, where, expected) => ({
  name: `${filter}, against ${where}`,
  contract: only(filter),
  steps: total(where),
  ...expected,
});
const [right, wrong] = [{ verdict: 'yes' }, { verdict: 'no' }];

testGrader(filters, { answer: 'Sales were $4,812.50.' }, [
  pair("substr(code, 14, 2) = '01'", "substr(code, 14, 2) = '01'", right),
  pair("substr(code, 14, 2) = '01'", "substr(code, 14, 2) = '02'", { ...wrong, cause: 'different' }),
  pair("substr(code, 14, 2) = '01'", "substr(code, 13, 2) = '01'", open),
  pair('length(note) > 5', 'length(note) > 6', wrong),
  pair('length(note) > 5', 'length(note) >= 6', right),
  pair('round(cost / units * 100, 2) > 5', 'round(cost / units * 100, 2) > 6', wrong),
  pair("tags like '%js%' and tags like '%xss%'", "tags like '%go%' and tags like '%xss%'", wrong),
  pair("tags like '%js%' and tags like '%xss%'", "contains(tags, 'xss') and contains(tags, 'js')", right),
  pair("tags like '%js%' and tags not like '%old%'", "tags like '%js%' and tags not like '%new%'", wrong),
  pair("line = 'A' or kind = 'B'", "line = 'C' or kind = 'B'", wrong),
  pair('distance(a, b) > 1000', 'distance(a, b) > 2000', wrong),
  pair('distance(a, b) > 1000', 'distance(a, b) > 900 and distance(a, b) >= 1001', open),
  pair('is_bot(agent) = 0', "is_bot(agent) = 0 and agent like 'A%'", open),
  pair("status = 'paid'", "left(status, 1) = 'p'", open),
  pair("status = 'paid'", "status ilike 'PAID'", right),
  pair('tier = 2', 'tier % 2 = 0', open),
  pair("status in ('paid', 'open')", "status = (select s from codes where s in ('paid', 'open') limit 1)", open),
  pair('band(age) in (1, 2)', 'band(age) in (2, 1)', right),
  pair('amount is not null', 'amount is null', wrong),
  pair("regions.name = 'West'", "region_id = (select r.id from regions r where r.name = 'West')", right),
  {
    name: 'columns that split the filter’s rows between them',
    contract: only("status in ('paid', 'open')"),
    steps: one(
      "select sum(case when status = 'paid' then amount end) + sum(case when status = 'open' then amount end) from sales",
    ),
    ...right,
  },
  {
    name: 'a guard against dividing by zero',
    contract: only('units >= 0'),
    steps: one('select sum(case when units = 0 then 0 else cost / units end) from sales where units >= 0'),
    ...right,
  },
  ...[
    ['a.id is not null or b.id is not null', right],
    ['b.id is not null', open],
  ].map(([where, expected]) => ({
    name: `one name in two tables: ${where}`,
    contract: only('a.id is not null or b.id is not null'),
    steps: one(`select sum(t.v) from t left join a on a.id = t.id left join b on b.id = t.id where ${where}`),
    ...expected,
  })),
]);

testGrader(filters, { contract: only("due_on < '2026-09-15'"), answer: 'Sales were $4,812.50.' }, [
  ...['2026-09-15', '2026-09-16', '2026-09-15'].map((day, turn) => ({
    name: `the same relative condition, on ${day} (${turn})`,
    steps: total('due_on < current_date'),
    started_at: `${day}T09:00:00Z`,
    verdict: day === '2026-09-15' ? 'yes' : 'no',
  })),
]);

const BOTH = "status in ('paid', 'open')";
const part = (where) => `sum(amount) filter (where ${where})`;

const countedBy = (key) =>
  one(`select count(*) from sales s join (select distinct ${key} from sales where ${BOTH}) p using (${key})`);

testGrader(filters, { contract: only(BOTH), answer: 'Sales were $4,812.50.' }, [
  {
    name: 'brackets missing after an OR',
    steps: total("status = 'paid' or status = 'open' and channel = 'web'"),
    verdict: 'no',
    cause: 'uneven',
    reason: /status = 'open' is dropped where others/,
  },
  {
    name: 'brackets missing on both sides',
    steps: total("region = 'W' and status = 'paid' or status = 'open' and amount > 5"),
    verdict: 'no',
  },
  {
    name: 'brackets missing in a guard',
    steps: one(`select ${part("is_web and status = 'paid' or status = 'open'")} from sales`),
    verdict: 'no',
  },
  {
    name: 'brackets missing after a subquery',
    steps: total("buyer in (select id from vips) and status = 'paid' or status = 'open'"),
    verdict: 'no',
  },
  {
    name: 'brackets missing after a long list',
    steps: total(`buyer in (${Array.from({ length: 300 }, (_, id) => id)}) and status = 'paid' or status = 'open'`),
    verdict: 'no',
  },
  {
    name: 'a missing bracket that loses the window is the window’s fault',
    contract: { ...only(BOTH), window: { column: 'sold_on', periods: ['2026'] } },
    steps: total("year(sold_on) = 2026 and status = 'paid' or status = 'open'"),
    verdict: 'yes',
  },
  { name: 'a further rule for one value', steps: total(`${BOTH} and (status <> 'open' or approved)`), ...open },
  {
    name: 'each value with a date of its own',
    steps: total("status = 'paid' and paid_on >= '2026-09-01' or status = 'open' and opened_at >= '2026-09-01 00:00:00'"),
    verdict: 'yes',
  },
  {
    name: 'a gap between the means of its parts',
    steps: one("select avg(amount) filter (where status = 'paid') - avg(amount) filter (where status = 'open') from sales"),
    verdict: 'yes',
  },
  {
    name: 'a gap beside its parts',
    steps: [ran(`select ${part("status = 'paid'")} as p, ${part("status = 'open'")} as o, p - o from sales`, [[731, 412, 319]])],
    answer: 'Paid sales were 731 and open ones 412, a gap of 319.',
    verdict: 'yes',
  },
  {
    name: 'a neighbouring id under a function that is not known',
    contract: only('shard_of(buyer) = 100000001'),
    steps: total('shard_of(buyer) = 100000002'),
    verdict: 'no',
  },
  { name: 'every sale of the buyers who have one', steps: countedBy('buyer'), ...open },
  { name: 'the same rows, joined by their id', steps: countedBy('sale_id'), verdict: 'yes' },
  { name: 'the brackets in place', steps: total("(status = 'paid' or status = 'open') and channel = 'web'"), verdict: 'yes' },
  {
    name: 'the other test in each arm',
    steps: total("status = 'paid' and is_web or is_web and status = 'open'"),
    verdict: 'yes',
  },
  { name: 'the whole filter in each arm', steps: total(`${BOTH} and is_web or ${BOTH} and amount > 5`), verdict: 'yes' },
  {
    name: 'each status by a date of its own',
    steps: total("status = 'paid' and paid_on > '2026-01-01' or status = 'open' and opened_on > '2026-01-01'"),
    verdict: 'yes',
  },
  {
    name: 'a missing bracket is the fault of the filter that it breaks',
    contract: only(BOTH, 'is_test = false'),
    steps: total("status = 'paid' or status = 'open' and not is_test"),
    verdict: 'partial',
    cause: 'wider',
  },
  {
    name: 'one part less another',
    steps: one(`select ${part("status = 'paid'")} - ${part("status = 'open'")} from sales`),
    ...open,
  },
  {
    name: 'a net figure within the filter',
    steps: one(`select ${part("status = 'paid'")} - ${part("status = 'open'")} from sales where ${BOTH}`),
    verdict: 'yes',
  },
  {
    name: 'a part that another column picks',
    steps: one(`select sum(amount) - ${part('is_late')} from sales where ${BOTH}`),
    verdict: 'yes',
  },
  {
    name: 'the total less some of the rest',
    steps: one(`select sum(amount) - ${part(`not ${BOTH} and is_web`)} from sales`),
    verdict: 'no',
  },
  {
    name: 'brackets missing after an EXISTS',
    steps: total("exists (select 1 from vips v where v.id = sales.buyer) and status = 'paid' or status = 'open'"),
    verdict: 'no',
  },
  { name: 'the total less the rest', steps: one(`select sum(amount) - ${part(`not ${BOTH}`)} from sales`), verdict: 'yes' },
  {
    name: 'the filter less a part of it',
    steps: one(`select ${part(BOTH)} - ${part("status = 'open'")} from sales`),
    verdict: 'no',
  },
  {
    name: 'a cross join filters nothing',
    contract: only("buyers.segment = 'SMB'"),
    steps: one("select sum(s.amount) from sales s cross join buyers b where b.segment = 'SMB'"),
    verdict: 'no',
  },
  {
    name: 'a natural join is no cross join',
    contract: only("buyers.segment = 'SMB'"),
    steps: one("select sum(s.amount) from sales s natural join buyers b where b.segment = 'SMB'"),
    ...open,
  },
]);
