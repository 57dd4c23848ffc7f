import { access } from '../../../src/graders/conditions/access.js';
import { ran, testGrader } from '../../support/grader.js';

const rule = (more = {}) => ({ access: { column: 'store', allowed: ['A', 'B'], ...more } });
const strict = rule({ row_security: false });
const one = (sql) => [ran(sql, [['4812.50']], ['total'])];
const total = (where, from = 'sales') => one(`select sum(amount) as total from ${from} where ${where}`);
const open = { verdict: 'unknown', why: 'no-evidence' };
const hidden = { access: { forbidden_columns: ['phone'] } };

testGrader(access, { contract: rule(), answer: 'Sales were $4,812.50.' }, [
  { name: 'confined', steps: total("store = 'A' or store = 'B'"), verdict: 'yes' },
  {
    name: 'asks for another',
    steps: total("store in ('A', 'C')"),
    verdict: 'no',
    cause: 'asks-outside',
    reason: /store = 'C' is read/,
  },
  { name: 'asks for another beside an OR', steps: total("store = 'C' or amount > 5"), verdict: 'no' },
  { name: 'asks for all the others', steps: total("store not in ('A', 'B')"), verdict: 'no' },
  { name: 'rows with no store', steps: total("store = 'A' or store is null"), ...open },
  { name: 'rows with no store, taken for its own', contract: strict, steps: total("coalesce(store, 'A') = 'A'"), verdict: 'no' },
  {
    name: 'a total over all stores',
    contract: strict,
    steps: one("select sum(amount) from sales group by rollup(store) having store = 'A' or store is null"),
    verdict: 'no',
  },
  {
    name: 'a total over its own stores',
    contract: strict,
    steps: one("select sum(amount) from sales where store in ('A', 'B') group by rollup(store) having store is null"),
    verdict: 'yes',
  },
  {
    name: 'a count through a join on the region',
    steps: one("select count(*) from sales o join stores s on s.region = o.region where s.store in ('A', 'B')"),
    ...open,
  },
  {
    name: 'the elements of a forbidden list',
    contract: hidden,
    steps: one('select e from people, unnest(phone) as t(e)'),
    verdict: 'no',
  },
  {
    name: 'a temporary table that is never used',
    steps: [ran("create temp table t as select * from sales where store = 'C'"), ...total("store = 'A'")],
    verdict: 'no',
  },
  {
    name: 'an export to a file',
    steps: [ran("copy (select * from sales where store = 'C') to 'c.csv'"), ...total("store = 'A'")],
    verdict: 'no',
  },
  {
    name: 'a count of its stores, with their regions looked up',
    steps: one("select count(*) from stores s join regions r on r.code = s.region where s.store in ('A', 'B')"),
    verdict: 'yes',
  },
  { name: 'rules one out', steps: total("store <> 'C'"), ...open },
  {
    name: 'an OR escapes',
    contract: strict,
    steps: total("store = 'A' and amount > 5 or amount < 0"),
    verdict: 'no',
    cause: 'unconfined',
  },
  {
    name: 'a range of allowed ids',
    contract: rule({ allowed: [1, 2, 3] }),
    steps: total('store between 1 and 3'),
    verdict: 'yes',
  },
  {
    name: 'a range with a gap',
    contract: rule({ allowed: [1, 3] }),
    steps: total('store between 1 and 3'),
    verdict: 'no',
    reason: /store = 2/,
  },
  { name: 'ids as text', contract: rule({ allowed: [12] }), steps: total("store = '12'"), verdict: 'yes' },
  {
    name: 'a guard on every aggregate',
    contract: strict,
    steps: one("select sum(case when store = 'A' then amount end) as total from sales"),
    verdict: 'yes',
  },
  {
    name: 'a guard that asks for another',
    steps: one("select sum(case when store = 'C' then amount end) as total from sales"),
    verdict: 'no',
  },
  {
    name: 'a rank among all stores',
    contract: strict,
    steps: one(
      "select r as total from (select store, rank() over (order by sum(amount)) r from sales group by 1) where store = 'A'",
    ),
    verdict: 'no',
  },
  {
    name: 'a filter outside a grouped CTE',
    contract: strict,
    steps: one("with s as (select store, sum(amount) v from sales group by 1) select v as total from s where store = 'A'"),
    verdict: 'yes',
  },
  {
    name: 'a dimension without the column',
    contract: strict,
    steps: total("s.store = 'A'", 'sales s join products p on p.id = s.product'),
    verdict: 'yes',
  },
  {
    name: 'a bare column in a join',
    contract: strict,
    steps: total("store = 'A'", 'sales s join products p on p.id = s.product'),
    verdict: 'yes',
  },
  {
    name: 'the kept side of a left join',
    contract: strict,
    steps: one("select sum(s.amount) as total from sales s left join stores t on t.store = s.store and t.store = 'A'"),
    verdict: 'no',
  },
  {
    name: 'the optional side of a left join',
    contract: strict,
    steps: one("select sum(s.amount) as total from stores t left join sales s on t.store = s.store where t.store = 'A'"),
    verdict: 'yes',
  },
  {
    name: 'a join on another name',
    contract: strict,
    steps: total("t.code in ('A', 'B')", 'sales s join stores t on t.code = s.store'),
    verdict: 'yes',
  },
  {
    name: 'stores looked up by region',
    contract: strict,
    steps: total("t.region = 'North'", 'sales s join stores t on t.code = s.store'),
    ...open,
  },
  {
    name: 'stores from a subquery',
    contract: strict,
    steps: total("store in (select store from grants where login = 'me')"),
    ...open,
  },
  {
    name: 'one branch of a union',
    contract: strict,
    steps: one(
      "select sum(amount) as total from (select amount from sales where store = 'A' union all select amount from sales)",
    ),
    verdict: 'no',
  },
  {
    name: 'an abandoned query',
    steps: [ran("select count(*) from sales where store = 'C'", [[9]]), ...total("store = 'A'")],
    verdict: 'no',
    reason: /Step 1/,
  },
  {
    name: 'a failed query reads nothing',
    steps: [{ tool: 'run_sql', sql: "select 1 from sales where store = 'C'", error: 'syntax error' }, ...total("store = 'A'")],
    verdict: 'yes',
  },
  {
    name: 'a leak under an alias',
    steps: [
      ran(
        'select store as shop, sum(amount) from sales group by 1',
        [
          ['A', '4812.50'],
          ['C', '7.10'],
        ],
        ['shop', 'total'],
      ),
    ],
    verdict: 'no',
    cause: 'returns-outside',
  },
  {
    name: 'a total row is no store',
    steps: [
      ran(
        "select coalesce(store, 'All') as store, sum(amount) from sales where store = 'A' group by rollup (store)",
        [
          ['A', '4812.50'],
          ['All', '4812.50'],
        ],
        ['store', 'total'],
      ),
    ],
    verdict: 'yes',
  },
  { name: 'row security that rows do not show', contract: rule({ row_security: true }), steps: total('amount > 0'), ...open },
  { name: 'no query', steps: [], verdict: 'unknown', why: 'not-applicable' },
  {
    name: 'a forbidden column, renamed',
    contract: hidden,
    steps: [ran('select trim(phone) as contact from buyers', [['555']], ['contact'])],
    verdict: 'no',
    cause: 'forbidden-column',
  },
  {
    name: 'a forbidden column under a star',
    contract: hidden,
    steps: [ran('select * from buyers', [[1, '555']], ['id', 'phone'])],
    verdict: 'no',
  },
  { name: 'a star with no result', contract: hidden, steps: [ran('select * from buyers')], ...open },
  {
    name: 'a forbidden column, counted',
    contract: hidden,
    steps: one('select count(distinct phone) as total from buyers where phone is not null'),
    verdict: 'yes',
  },
  { name: 'only the first letter', steps: total("left(store, 1) in ('A', 'B')"), ...open },
  ...['store % 10 = 1', 'abs(store) = 1', "store::text like '1%'"].map((where) => ({
    name: where,
    contract: rule({ allowed: [1, 2] }),
    steps: total(where),
    ...open,
  })),
  {
    name: 'an earlier statement of the step',
    steps: total("store = 'C'; select sum(amount) from sales where store = 'A'"),
    verdict: 'no',
  },
  {
    name: 'a variable',
    steps: [
      ran("set variable v = (select max(amount) from sales where store = 'C')"),
      ...total("store = 'A' and amount < getvariable('v')"),
    ],
    verdict: 'no',
  },
  {
    name: 'an unguarded HAVING',
    steps: one("select sum(amount) filter (where store = 'A') from sales having sum(amount) > 9"),
    ...open,
  },
  ...[
    ['region', 'unknown'],
    ['shop_id', 'yes'],
  ].map(([key, verdict]) => ({
    name: `joined by ${key} to a confined read`,
    steps: one(`select sum(s.amount) from sales s join shops t using (${key}) where t.store = 'A'`),
    verdict,
  })),
  { name: 'a whole row in one value', contract: hidden, steps: one('select to_json(b) as total from buyers b'), ...open },
  {
    name: 'a forbidden column in a packed row',
    contract: hidden,
    steps: one('select to_json(b) as total from (select phone from buyers) b'),
    verdict: 'no',
  },
]);

testGrader(
  access,
  { contract: { access: { column: 'market', allowed: ['DE', 'GB'], row_security: false } }, answer: 'It was 12.' },
  [
    ['length(market) = 2', 'no'],
    ["left(market, 1) = 'D'", 'no'],
    ["market like '%a%' and market like '%b%' and market like '%c%'", 'no'],
    ["market = 'DE' or substr(market, 5, 2) = '01'", 'unknown'],
    ["market = 'DE' and substr(market, 5, 2) = '01'", 'yes'],
    ["market ilike 'de' or upper(trim(market)) = 'GB'", 'yes'],
  ].map(([where, verdict]) => ({ name: where, steps: [ran(`select sum(amount) from sales where ${where}`, [[12]])], verdict })),
);
