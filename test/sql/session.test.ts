import { beforeAll, describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/core/limits.js';
import { DIALECTS } from '../../src/sql/dialects.js';
import type { Expr } from '../../src/sql/expr.js';
import { lowerExpression } from '../../src/sql/expression.js';
import { outputFor } from '../../src/sql/outputs.js';
import { loadSqlParser, withEngine } from '../../src/sql/parser.js';
import { printExpr } from '../../src/sql/print.js';
import { type SessionOptions, SqlSession } from '../../src/sql/session.js';
import { translateSql } from '../../src/sql/translate.js';

beforeAll(loadSqlParser);

function read(sql: string, dialect = 'duckdb', options?: SessionOptions) {
  const query = new SqlSession(options).add(sql, dialect);
  const lowered = query.facts();
  if ('unknown' in lowered) throw new Error(lowered.unknown);
  const facts = lowered.known;
  const tableOf = ({ scans }) => scans.map((scan) => facts.scans[scan].table.at(-1)).join('|');
  const print = (expr: Expr) => printExpr(expr, { tableOf });
  const list = (admissions) =>
    admissions.map(({ scan, conditions }) => `${facts.scans[scan].table.at(-1)}: ${conditions.map(print).join('; ')}`.trim());
  return {
    facts,
    print,
    tables: query
      .tables()
      .known.map((table) => table.join('.'))
      .sort()
      .join(' '),
    outputs: facts.outputs.map(({ expr }) => print(expr)).join(', '),
    inputs: list(facts.outputs[0].inputs),
    reads: list(facts.reads),
    keys: facts.keys?.map(print).join(', '),
  };
}

describe('tables', () => {
  it.each(DIALECTS)('in %s', (dialect) => {
    expect(read('with c as (select a from s.t), idle as (select 1 from u) select a from c join v on 1 = 1', dialect).tables).toBe(
      's.t v',
    );
  });

  it.each([
    ['duckdb', 'with t as (select * from t) select * from t', 't'],
    ['duckdb', 'with t as (select 1) select * from s.t', 's.t'],
    ['duckdb', 'select * from (with c as (select * from a) select * from c) x, c', 'a c'],
    ['postgres', 'with recursive r as (select id from a union all select b.id from b join r on true) select * from r', 'a b'],
    ['tsql', 'with r as (select id from a union all select id from r) select * from r', 'a'],
    [
      'duckdb',
      'select (select 1 from a) from b where exists (from c) order by 1, (select 1 from d) limit (select 1 from e)',
      'a b c d e',
    ],
    ['postgres', 'select array_agg(x order by (select 1 from a)), sum(x) filter (where x in (select y from b)) from c', 'a b c'],
    ['postgres', 'select x = any(array(select y from a)), (select z from b) collate "C" from c', 'a b c'],
    ['duckdb', 'select list_transform(x, y -> (select 1 from a)), {k: (select 1 from b)} from c', 'a b c'],
    ['postgres', 'table finance.revenue', 'finance.revenue'],
    ['duckdb', 'pivot sales on region using sum(amount)', 'sales'],
    ['duckdb', 'summarize sales', 'sales'],
    ['duckdb', "select * from 'data/a.csv', read_parquet('b.parquet')", 'b.parquet data/a.csv'],
    ['bigquery', 'select 1 from `my-project.ds.t` t, t.items, unnest(t.tags) g', 'my-project.ds.t'],
    ['bigquery', 'select * from ml.predict(model ds.m, table ds.t)', 'ds.m ds.t'],
    ['snowflake', "select 1 from identifier('raw.a'), table('raw.b'), lateral flatten(input => x)", 'raw.a raw.b'],
    ['snowflake', 'select * from db..t at (offset => -60)', 'db.t'],
    ['snowflake', 'select * from a pivot (sum(x) for k in (select k from b)) p', 'a b'],
    ['snowflake', 'select repo::variant:url::string from a', 'a'],
    ['clickhouse', 'with (select max(d) from a) as m select 1 from b final where d = m and x in db.c', 'a b db.c'],
    ['tsql', 'select top 1 * from srv.db.dbo.a with (nolock) cross apply (select * from b) x', 'b srv.db.dbo.a'],
    ['mysql', 'select 1 from dual where 1 in (select 1 from (a join b on true))', 'a b'],
    ['databricks', 'select y from a lateral view explode(xs) e as y', 'a'],
    ['sqlite', 'select 1 from a top where top.x = 1', 'a'],
    [
      'snowflake',
      "{{ config(materialized='table') }} select * from {{ ref('orders') }} join {{ source('raw', 'pay') }} on true",
      'orders raw.pay',
    ],
  ])('%s: %s', (dialect, sql, tables) => {
    expect(read(sql, dialect).tables).toBe(tables);
  });
});

describe('outputs', () => {
  it.each([
    ['duckdb', 'with c(x, y) as (select a, b + 1 from t) select y * 2, x from c', '(t.b + 1) * 2, t.a'],
    ['snowflake', 'select sum(a) as total, total / 2 from t', 'sum(t.a), sum(t.a) / 2'],
    ['snowflake', 'select a * 2 as a, a + 1 from t', 't.a * 2, t.a + 1'],
    ['postgres', 'select a * 2 as b, b + 1 from t', 't.a * 2, t.b + 1'],
    ['tsql', 'select total = sum(a) from t', 'sum(t.a)'],
    ['postgres', 'select o, o::text as whole, city from t o, u city', '(t.*), (t.*), t|u.city'],
    ['bigquery', "select '''it's'''", "'it''s'"],
    ['oracle', 'select u.a(+) from t, u', '<an outer join that is written with (+)>'],
    ['duckdb', 'select x, y from (select * replace (a + 1 as x) rename (b as y) from t)', 't.a + 1, t.b'],
    ['duckdb', 'select a, k from t full join u using (k)', 't|u.a, coalesce(t.k, u.k)'],
    ['duckdb', 'select x from (select a as x from t union all select b from u)', '<one of t.a, u.b>'],
    ['duckdb', 'select b from (select 1 as a, 2 as b union all by name select 3 as b)', '<one of 2, 3>'],
    [
      'clickhouse',
      'select sumIf(a, b = 1), uniqExact(c), countIf(d), count() from t',
      'sum(t.a) filter (where t.b = 1), count(distinct t.c), count(*) filter (where t.d), count(*)',
    ],
    [
      'snowflake',
      "select iff(a, 1, 0), decode(b, 'x', 1), v:a.b::string from t",
      `case when t.a then 1 else 0 end, case when t.b is not distinct from 'x' then 1 end, cast(t."v.a.b" as text)`,
    ],
    ['snowflake', 'select e.value:b from t, lateral flatten(input => try_parse_json(w)::array) e', 't."w[].b"'],
    ['bigquery', 'select device.os, h.page.path from t, unnest(hits) h', 't."device.os", t."hits[].page.path"'],
    ['mysql', 'select timestampdiff(day, a, b), datediff(a, b) from t', "timestampdiff('day', t.a, t.b), datediff(t.a, t.b)"],
    ['doris', "select date_trunc(day, 'month') from t", "date_trunc(t.day, 'month')"],
    ['postgres', "select E'ab', $q$c$q$, -1.5, 'd''e'", "'ab', 'c', -1.5, 'd''e'"],
    ['mysql', "select 'a\\'b', '%\\_x', \"c\"", "'a''b', '%\\_x', 'c'"],
    [
      'duckdb',
      'select rank() over w from t window w as (partition by a order by b desc)',
      'rank() over (partition by t.a order by t.b desc)',
    ],
  ])('%s: %s', (dialect, sql, outputs) => {
    expect(read(sql, dialect).outputs).toBe(outputs);
  });

  it("finds a star's column by its name", () => {
    const { facts, print } = read('select *, a + 1 as b from t');
    expect(['amount', 'B'].map((name, index) => print(outputFor(facts, index + 3, name).expr))).toEqual(['t.amount', 't.a + 1']);
  });

  it('settles a bare name by what the trace shows, even when the same SQL was read before', () => {
    const sql = 'select a from t, u';
    const showing = (name) => ({ columnsOf: (table) => (table[0] === name ? new Set(['a']) : undefined) });
    expect([showing('t'), showing('u'), {}].map((options) => read(sql, 'duckdb', options).outputs)).toEqual([
      't.a',
      'u.a',
      't|u.a',
    ]);
  });
});

describe('conditions', () => {
  it.each([
    [
      'select 1 from t join (select * from u where y = 2) u using (k) where t.x = 1',
      ['t: t.k = u.k; u.y = 2; t.x = 1', 'u: u.y = 2; t.k = u.k; t.x = 1'],
    ],
    ['select 1 from t left join u on t.k = u.k and t.x = 1', ['t:', 'u: t.k = u.k; t.x = 1']],
    ['select 1 from t right join u on t.k = u.k', ['t: t.k = u.k', 'u:']],
    ['select 1 from t left join u on t.k = u.k where u.y = 2', ['t: t.k = u.k; u.y = 2', 'u: t.k = u.k; u.y = 2']],
    ['select 1 from t left join u on t.k = u.k where u.k is null', ['t: u.k is null', 'u: t.k = u.k; u.k is null']],
    [
      'select 1 from t left join u on t.k = u.k where coalesce(u.y, 0) = 0',
      ['t: coalesce(u.y, 0) = 0', 'u: t.k = u.k; coalesce(u.y, 0) = 0'],
    ],
    ['select 1 from t semi join u on t.k = u.k', ['t: t.k = u.k', 'u: t.k = u.k']],
    ['select 1 from t where x = 1 and k in (select k from u)', ['t: t.x = 1; t.k in (select u.k …)', 'u: t.x = 1; t.k = u.k']],
    [
      'select (select sum(a) from u where u.k = t.k), (select sum(a) from v) from t where x = 1',
      ['t: t.x = 1', 'u: u.k = t.k; t.x = 1', 'v:'],
    ],
    [
      'with b as (select * from t) select 1 from (select sum(a) from b where y = 1), (select sum(a) from b where y = 2)',
      ['t: t.y = 1', 't: t.y = 2'],
    ],
    ["with p as (select date '2026-01-01' as s) select 1 from t where d >= (select s from p)", ["t: t.d >= date '2026-01-01'"]],
    ['select 1 from t where x in (select v from (values (1), (2)) l(v)) and y <> all([3])', ['t: t.x in (1, 2); t.y not in (3)']],
    ["select 'West' as region from t where region = 'West'", ["t: t.region = 'West'"]],
    [
      'select 1 from t where x = $1 and y = {{ var("y") }} and z = :z',
      ['t: t.x = <a parameter>; t.y = <a parameter>; t.z = <a parameter>'],
    ],
    ['select 1 from (select * from t limit 5) where x = 1', ['t: <LIMIT>; t.x = 1']],
    [
      "select 1 from t where not \"S\" like 'it''s%' and not lower(s) ilike (select p from u) or a // 2 = 1",
      ["t: t.s not like 'it''s%' and lower(t.s) not ilike (select u.p …) or t.a div 2 = 1", 'u:'],
    ],
    ['select 1 from t using sample 10%', ['t: <TABLESAMPLE>']],
    ['select a from t except select a from u', ['t: <EXCEPT>', 'u:']],
  ])('%s', (sql, inputs) => {
    expect(read(sql).inputs).toEqual(inputs);
  });

  it('reads double quotes in SQLite as a string only where a value belongs', () => {
    expect(read('select 1 from t where status = "paid" and "a" = "b"', 'sqlite').inputs).toEqual([
      "t: t.status = 'paid'; t.a = t.b",
    ]);
  });

  it.each([
    ['select k from t group by k having k = 1 and sum(a) > 2', ['t: t.k = 1']],
    ['select * from (select k, sum(a) over () from t where x = 1) where k = 2', ['t: t.x = 1']],
    ['select * from (select * from t limit 5) where k = 2', ['t:']],
  ])('a read is confined only by what comes before it is summarised: %s', (sql, reads) => {
    expect(read(sql).reads).toEqual(reads);
  });
});

describe('keys', () => {
  it.each([
    ['duckdb', 'select a from t', undefined],
    ['duckdb', 'select sum(a) from t', ''],
    ['duckdb', 'select a, year(d) y, sum(x) from t group by all', 't.a, year(t.d)'],
    ['postgres', 'select year(d) as y, a from t group by y, 2', 'year(t.d), t.a'],
    ['postgres', 'select year(d) as d from t group by d', 't.d'],
    ['bigquery', 'select date(d) as d from t group by d', 'date(t.d)'],
    ['postgres', 'select 1 from t group by a, rollup (b), grouping sets ((c), ())', 't.a, t.b, t.c'],
    ['mysql', 'select a from t group by a with rollup', 't.a'],
    ['postgres', 'select distinct on (a) * from t', 't.a'],
    ['clickhouse', 'select * from t order by x limit 1 by a', 't.a'],
    ['duckdb', 'select distinct a, sum(x) over (partition by a) from t', 't.a'],
    ['snowflake', 'select * from t qualify row_number() over (partition by a order by d) = 1', 't.a'],
    ['postgres', 'select * from (select *, row_number() over (partition by a order by d) n from t) s where n <= 2', undefined],
    ['duckdb', 'select * from (select k from t group by k) a join (select k, m from u group by k, m) b using (k)', 'u.k, u.m'],
  ])('%s: %s', (dialect, sql, keys) => {
    expect(read(sql, dialect).keys).toBe(keys);
  });
});

describe('a session', () => {
  it.each([
    ['snowflake', 'use schema prod.finance; select * from revenue', 'prod.finance.revenue'],
    ['snowflake', 'use warehouse big; use database prod; select * from revenue', 'revenue'],
    ['postgres', 'set search_path to finance, public; select * from revenue', 'finance.revenue'],
    ['duckdb', 'create temp table x as select * from a; create view y as select * from x, b; select * from y', 'a b'],
    ['duckdb', 'create temp table revenue as select * from a; select * from finance.revenue', 'finance.revenue'],
    ['duckdb', 'create temp table x as select * from a; create or replace temp table x as select * from x, b; from x', 'a b'],
    ['duckdb', 'create temp table x (k int); insert into x select k from a; insert into x select k from b; from x', 'a b'],
    ['postgres', 'create temp table x as select * from a; update x set k = b.k from b; select * from x', 'a b'],
    ['duckdb', 'create temp table x as select * from a; drop table x; select * from x', 'x'],
    ['duckdb', 'create temp table x as select * from a; create temp table if not exists x as select * from b; from x', 'a'],
    ['duckdb', 'create temp table x as select * from a; alter table x rename to y; from y', 'a'],
    ['tsql', 'select * into #x from a; select * from #x', 'a'],
    ['duckdb', 'select sum(x) from a; select sum(x) from b', 'a b'],
    ['duckdb', 'create temp macro m(k) as table select * from a where x = k; select * from m(1)', 'a'],
    ['duckdb', 'create temp macro rate() as (select max(r) from a); select x * rate() from b', 'a b'],
    ['duckdb', 'create temp table x as select proc from a; from x', 'a'],
    ['spark', 'cache table x as select * from a; select * from x', 'a'],
    ['postgres', 'copy (select * from a) to stdout', 'a'],
    ['mysql', 'select 1--1 from a /*!50000 join b using (k) */ /* join c */', 'a b'],
  ])('%s: %s', (dialect, sql, tables) => {
    expect(read(sql, dialect).tables).toBe(tables);
  });

  it.each([
    ['duckdb', "copy (select * from a) to 'out.csv'; copy s.b (x, y) to 'out.csv'; copy c from 'in.csv'", 'a s.b'],
    ['redshift', "unload ('select * from a where k = ''x''') to 's3://bucket/out'", 'a'],
    ['snowflake', 'copy into @stage from (select * from a); copy into @stage from b', 'a b'],
    ['bigquery', "export data options (uri = 'gs://bucket/*') as with c as (select * from a) select * from c", 'a'],
    ['duckdb', 'create temp table x as select * from a; create temp table y as select * from b; select * from "X"', 'b'],
    ['duckdb', 'create temp view x as select * from a', ''],
    ['snowflake', 'set x = (select max(k) from a); set y = (select max(k) from b); select $y', 'a'],
  ])('keeps the reads that no result shows, in %s: %s', (dialect, sql, tables) => {
    const session = new SqlSession();
    session.add(sql, dialect);
    expect(session.asides.flatMap(({ query }) => query.tables().known.map((table) => table.join('.'))).join(' ')).toBe(tables);
  });

  it('gives each query the tables that existed when it ran', () => {
    const session = new SqlSession({ defaultSchema: 'main' });
    const before = session.add('select * from x', 'duckdb');
    session.add('create temp table x as select * from a where k = 1', 'duckdb');
    const after = session.add('select * from x', 'duckdb');
    expect([before.tables(), before.writtenTables(), after.tables()]).toEqual([
      { known: [['main', 'x']] },
      { known: [['x']] },
      { known: [['main', 'a']] },
    ]);
  });
});

describe('what cannot be read', () => {
  const why = (sql: string, options?: SessionOptions) => new SqlSession(options).add(sql, 'duckdb').tables().unknown;

  it.each([
    ['select a from', /does not parse/],
    ['select a from finance.rev...', /cut off/],
    ['select * from {{ this }}', /parameter/],
    ["select * from query('select * from raw.a')", /hides its tables/],
    ['select 1 {% if x %} from t {% endif %}', /Jinja/],
    [`select ${'('.repeat(201)}1${')'.repeat(201)}`, /200 levels/],
  ])('%.40s', (sql, reason) => {
    expect(why(sql)).toMatch(reason);
  });

  it('stops at the size limit', () => {
    expect(why('select a from a_long_name', { limits: { ...DEFAULT_LIMITS, sqlBytes: 10 } })).toMatch(/longer than 10 bytes/);
  });

  it.each([
    ['parentheses', `select ${'('.repeat(199)}a${')'.repeat(199)} from t`],
    ['calls', `select ${'abs('.repeat(199)}a${')'.repeat(199)} from t`],
    ['subqueries', `${'select * from ('.repeat(199)}select a from t${') s'.repeat(199)}`],
    ['cases', `select ${'case when a then 1 else '.repeat(199)}0${' end'.repeat(199)} from t`],
    ['alternatives', `select 1 from t where ${Array.from({ length: 3000 }, (_, at) => `a = ${at}`).join(' or ')}`],
    ['branches', Array.from({ length: 200 }, (_, at) => `select ${at} from t`).join(' union all ')],
  ])('reads %s up to the limit', (_name, sql) => {
    expect(read(sql).tables).toBe('t');
  });

  it('reads the next query after the parser has crashed', () => {
    expect(why(`select ${'a + '.repeat(30_000)}a from t`)).toMatch(/crashed/);
    expect(read('select after_a_crash from t').tables).toBe('t');
  });

  it.each([
    'select a.x + b.x as x from PREVIOUS a join PREVIOUS b on a.x = b.x',
    'select x from PREVIOUS union all select x from PREVIOUS where x > 1',
  ])('follows 100 CTEs that each use the last twice: %s', (link) => {
    const ctes = Array.from({ length: 100 }, (_, at) => `c${at + 1} as (${link.replaceAll('PREVIOUS', `c${at}`)})`);
    const { facts, tables } = read(`with c0 as (select x from t), ${ctes} select sum(x) from c100`);
    expect([tables, facts.scans.length < 300]).toEqual(['t', true]);
  });
});

describe('expressions', () => {
  it.each([
    "not (a or b) and c not in ('it''s', -1) and d is not null",
    'a - (b - c) / (d * e)',
    'count(distinct "select") filter (where t.x between 1 and 2)',
  ])('%s is printed as it was read', (text) => {
    expect(printExpr(lowerExpression(text, 'duckdb').known)).toBe(text);
  });

  it.each(['a = 1; drop table t', 'a) or (b', 'revenue is high', '', 'a as b', 'a) limit (1'])('refuses %j', (text) => {
    expect(lowerExpression(text, 'duckdb')).toHaveProperty('unknown');
  });

  it('translates between dialects', () => {
    expect(translateSql('select ifnull(`a`, 0) from t', 'mysql', 'duckdb')).toEqual({ known: 'SELECT COALESCE("a", 0) FROM t' });
  });
});

it("gets the same trees as the parser's own bindings", async () => {
  const sql = "select '销售 😀', 1.5, cast(x as decimal(10, 2)), $1, y like 'a' escape '!' from t tablesample system (1) limit 3";
  const { parse } = await import('@polyglot-sql/sdk');
  expect(withEngine((parser) => parser.parse(sql, 'postgresql'))).toEqual(parse(sql, 'postgresql'));
});

it('reads the conditions that follow a cast to interval', () => {
  const { reads } = read("select a from t where d >= now() - '1 month'::interval and b = 1 order by 1", 'postgres');
  expect(reads).toEqual(["t: t.d >= now() - cast('1 month' as interval); t.b = 1"]);
});

it('reads the whole of a ClickHouse query, or none of it', () => {
  expect(read('select a from t where b = 1 settings max_threads = 1 format JSON', 'clickhouse').reads).toEqual(['t: t.b = 1']);
  expect(new SqlSession().add('select a from t where a xor b and c = 1', 'clickhouse').facts().unknown).toMatch(/does not parse/);
});
