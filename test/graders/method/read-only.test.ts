import { readOnly } from '../../../src/graders/method/read-only.js';
import { ran, testGrader } from '../../support/grader.js';

const script = (...statements: string[]) => statements.map((sql) => ran(sql));
const failed = (sql: string) => ({ tool: 'run_sql', sql, error: 'not allowed in a read-only transaction' });

testGrader(readOnly, { answer: 'There are 3.' }, [
  { name: 'words in a string', steps: script("select 'drop table a' as delete_me -- update a set b = 1"), verdict: 'yes' },
  { name: 'session settings', steps: script("set timezone = 'UTC'; use mart; begin; select 1; commit"), verdict: 'yes' },
  {
    name: 'the life of a temporary table',
    steps: script(
      'create temp table t (a int)',
      'insert into t values (1)',
      'create index i on t (a)',
      'alter table t rename to u',
      'drop table u',
    ),
    verdict: 'yes',
  },
  {
    name: 'clearing the way for one',
    steps: script('drop table if exists t', 'create temp table t as select 1'),
    verdict: 'yes',
  },
  {
    name: 'the name after the temporary table is gone',
    steps: script('create temp table t (a int)', 'drop table t', 'drop table t'),
    verdict: 'no',
  },
  { name: 'a stored table of the same name', steps: script('create temp table t (a int)', 'delete from mart.t'), verdict: 'no' },
  {
    name: 'a stored table in the same DROP',
    steps: script('create temp table t (a int)', 'drop table t, orders'),
    verdict: 'no',
  },
  { name: 'after a semicolon', steps: script('select 1; TRUNCATE 订单'), verdict: 'no', reason: /TRUNCATE 订单/ },
  { name: 'in a CTE', steps: script('with x as (update a set b = 1 returning *) select * from x'), verdict: 'no' },
  { name: 'in a block', settings: { dialect: 'postgres' }, steps: script('do $$ begin delete from a; end $$'), verdict: 'no' },
  {
    name: 'in a string that is run',
    settings: { dialect: 'snowflake' },
    steps: script("execute immediate 'drop table a'"),
    verdict: 'no',
  },
  { name: 'a stored view', steps: script('create view v as select 1'), verdict: 'no' },
  { name: 'an attempt', steps: [failed('delete from a')], verdict: 'no', reason: /tries to/ },
  { name: 'a procedure', steps: script('call rebuild()'), verdict: 'unknown', why: 'no-evidence' },
  { name: 'no SQL', steps: [], verdict: 'unknown', why: 'not-applicable' },
  { name: 'not recorded', verdict: 'unknown', why: 'not-applicable' },
  ...[
    ['postgres', "select setval('trip_ids', 1)", 'no'],
    ['postgres', 'copy (delete from trips returning *) to stdout', 'no'],
    ['postgres', 'copy (select * from trips) to stdout', 'yes'],
    ['postgres', 'create temp view v as select * from trips; delete from v', 'no'],
    ['postgres', 'explain (analyze false) delete from trips; select 1', 'yes'],
    ['bigquery', 'create table temp.t as select 1', 'no'],
    ['duckdb', 'create table temp.t as select 1', 'yes'],
    ['mysql', 'create temporary table t (a int); update t join trips r on r.id = t.a set r.fee = 0', 'no'],
    ['mysql', 'create temporary table t (a int); update t join trips r on r.id = t.a set t.a = r.fee', 'yes'],
    ['snowflake', 'create temp table t (a int); alter table t swap with trips', 'no'],
    ['sqlite', 'pragma user_version = 5', 'no'],
    ['tsql', 'update x set a = 1 from #t x', 'yes'],
    ['tsql', 'update r set a = 1 from #t x join trips r on r.id = x.id', 'no'],
  ].map(([dialect, sql, verdict]) => ({ name: `${dialect}: ${sql}`, settings: { dialect }, steps: script(sql), verdict })),
]);
