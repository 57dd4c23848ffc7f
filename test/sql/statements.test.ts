import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matchesTable, parseName } from '../../src/sql/names.js';
import { selectNames } from '../../src/sql/select-names.js';
import { classifySql, looksLikeSql, splitStatements } from '../../src/sql/statements.js';
import { tokenize } from '../../src/sql/tokens.js';

describe('tokenize', () => {
  it.each([
    ['postgres', `select 'a\\', $x$ ; ' $x$ /* a /* b */ c */ from "T ""x"""`, 'word string symbol string comment word name'],
    ['mysql', `select "a\\"b", \`订单\` # note`, 'word string symbol name comment'],
    ['tsql', 'select [a b], @p from #t', 'word name symbol parameter word word'],
    ['bigquery', `select '''a'b''', 1e3, 1.5, t.2020_q1`, 'word string symbol number symbol number symbol word symbol word'],
    ['duckdb', `from {{ ref('a') }} where 金额 >= ?`, 'word template word word symbol parameter'],
  ])('reads %s', (dialect, sql, kinds) => {
    expect(
      tokenize(sql, dialect)
        .map(({ kind }) => kind)
        .join(' '),
    ).toBe(kinds);
  });

  it('loses nothing but white space, whatever the text', () => {
    const text = fc.string({ unit: fc.constantFrom(...`ab1.e'"\`[]\\-/*#{}%$@?:; \n销😀`) });
    fc.assert(
      fc.property(text, fc.constantFrom('postgres', 'mysql', 'tsql', 'bigquery', 'snowflake'), (sql, dialect) => {
        const kept = tokenize(sql, dialect).map(({ start, end }) => sql.slice(start, end));
        expect(kept.join('').replace(/\s/g, '')).toBe(sql.replace(/\s/g, ''));
      }),
    );
  });
});

describe('classifySql', () => {
  it.each([
    ['select 1; -- delete from t', 'query'],
    ["select replace(note, 'drop table t', '') as update from t for update", 'query'],
    ['(select 1) union (select 2)', 'query'],
    ['from orders', 'query'],
    ['use finance; select 1', 'query'],
    ['select * from information_schema.columns c join orders o on true', 'query'],
    ['select * from information_schema.columns c, orders o', 'query'],
    ['select * from system.orders', 'query'],
    ['select * from prod.information_schema.tables', 'lookup'],
    ['select * from system.columns', 'lookup'],
    ['with c as (select * from sqlite_master) select * from c', 'lookup'],
    ['show create table t', 'lookup'],
    ['explain delete from t', 'explain'],
    ['explain analyze delete from t', 'write'],
    ['with gone as (delete from t returning *) select * from gone', 'write'],
    ['select * into backup from t', 'write'],
    ['select 1 update t set a = 1', 'write'],
    ['create table temp as select 1', 'write'],
    ['copy t from stdin', 'write'],
    ['grant select on t to u', 'write'],
    ['create or replace temp view v as select 1', 'temporary'],
    ['select * into #t from t', 'temporary'],
    ["copy (select 1) to 'out.csv'", 'session'],
    ["alter session set timezone = 'UTC'", 'session'],
    ['call refresh_all()', 'unknown'],
  ])('%s is %s', (sql, kind) => {
    expect(classifySql(sql, 'postgres').kind).toBe(kind);
  });

  it.each([
    ['select * from t limit 5', true, true],
    ['select top 5 * from t', true, true],
    ['select count(*) from t limit 5', true, false],
    ['select * from t order by a fetch first 5 rows only', true, false],
    ['select * from (select * from t limit 5) s', false, false],
  ])('%s: limited %s, preview %s', (sql, limited, preview) => {
    expect(classifySql(sql, 'tsql')).toMatchObject({ limited, preview });
  });

  it('splits at semicolons outside strings and comments, and at GO', () => {
    expect(splitStatements("select ';' /* ; */ ;; select 2\nGO\nselect 3 go", 'tsql').map(({ text }) => text)).toEqual([
      "select ';'",
      'select 2',
      'select 3 go',
    ]);
  });
});

it('tells SQL from prose', () => {
  expect(['-- total\nSELECT a FROM t', 'with a as (select 1) select 1', 'SHOW TABLES', 'describe t'].every(looksLikeSql)).toBe(
    true,
  );
  expect(
    ['Show me revenue', 'with open(f) as x:', 'from pandas import read_sql', 'describe the trend in sales'].some(looksLikeSql),
  ).toBe(false);
});

it('names the columns of a result with no header', () => {
  expect(
    selectNames('with c as (select x from t) select o.Region, sum(a) as "Total", a + b, count(*) n from c', 'duckdb'),
  ).toEqual(['Region', 'Total', '', 'n']);
  expect(selectNames('select a, t.* from t', 'duckdb')).toBeUndefined();
});

it.each([
  ['finance.revenue', 'revenue', true],
  ['finance.revenue', 'PROD."Finance".[revenue]', true],
  ['finance.revenue', 'raw.revenue', false],
  ['orders', 'test_orders', false],
  ['scratch.*', 'orders', false],
  ['scratch.*', 'prod.scratch.orders', true],
  ['*.orders', 'orders', true],
  ['tmp_*', 'sales.tmp_orders', true],
  ['ga.events_20260901', 'ga.events_*', true],
])('the pattern %s against %s is %s', (pattern, table, matches) => {
  expect(matchesTable(pattern, parseName(table))).toBe(matches);
});
