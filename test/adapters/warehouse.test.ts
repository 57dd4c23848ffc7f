import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import iconv from 'iconv-lite';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openWarehouse } from '../../src/adapters/warehouse/open.js';
import { loadDriver } from '../../src/adapters/warehouse/server.js';
import { Decimal } from '../../src/core/decimal.js';
import { scratch } from '../support/cli.js';
import { describeWithServer, freePort } from '../support/servers.js';
import { service } from './service.js';

const SETUP = `create schema shop;
  create table shop.sales (id bigint, amount decimal(30, 4), paid_at timestamp(6), day date, store varchar(9));
  insert into shop.sales values (9007199254740993, 12345678901234567890.1230, '2026-09-30 23:59:59.123456', '2026-09-30', '门店007'),
    (2, null, null, null, '007');`;

async function open(config: object, dir = '.', timezone?: string) {
  const warehouse = await openWarehouse(config as never, dir, timezone);
  onTestFinished(() => warehouse.close());
  return { ...warehouse, rows: async (sql: string) => JSON.parse(JSON.stringify((await warehouse.query(sql)).rows)) };
}

/** What every engine promises. `endless` has a billion rows or more, and `slow` takes minutes to give its first. */
function behavesAsWarehouse(connect: (more?: object) => ReturnType<typeof open>, { endless, slow, failsLate, refused }) {
  test('decimals, big integers and timestamps arrive whole', async () => {
    const { columns, rows } = await (await connect()).query('select *, id from shop.sales order by 1 desc;');
    expect(columns).toEqual(['id', 'amount', 'paid_at', 'day', 'store', 'id']);
    const [id, amount] = ['9007199254740993', '12345678901234567890.1230'].map(Decimal.of);
    expect(rows).toEqual([
      [id, amount, '2026-09-30 23:59:59.123456', '2026-09-30', '门店007', id],
      [Decimal.of(2), null, null, null, '007', Decimal.of(2)],
    ]);
  });

  test('an empty result has its columns, and a mistake has the message of the engine', async () => {
    const { query } = await connect();
    expect(await query('select id from shop.sales where 1 = 0')).toEqual({ columns: ['id'], rows: [], truncated: false });
    await expect(query('select amt from shop.sales')).rejects.toThrow(/amt/);
  });

  test('rows stop at the limit, and only a result that had more is truncated', async () => {
    const { query } = await connect({ max_rows: 2 });
    expect(await query(endless, { maxRows: 50 })).toMatchObject({ rows: { length: 2 }, truncated: true });
    expect(await query('select id from shop.sales')).toMatchObject({ rows: { length: 2 }, truncated: false });
  });

  test('a failure after many rows is a failure, not a short result', async () => {
    await expect((await connect({ max_rows: 10_000_000 })).query(failsLate)).rejects.toThrow(/late|zero|out of range/);
  });

  test('a slow query is stopped by the time limit or by its signal', async () => {
    await expect((await connect({ timeout: 1 })).query(slow)).rejects.toThrow(/timeout|max_statement_time/i);
    await expect((await connect({ timeout: 2 })).query(slow, { signal: AbortSignal.timeout(100) })).rejects.toThrow(/aborted/);
  });

  test('closing ends the queries that are running', async () => {
    const { query, close } = await connect({ timeout: 2 });
    const ended = expect(query(slow)).rejects.toThrow('is closed');
    await close();
    await ended;
    await expect(query('select 1')).rejects.toThrow('is closed');
  });

  test('the schema can be looked up, by any spelling and by no injection', async () => {
    const { tables, columns } = await connect();
    expect(await tables()).toContain('shop.sales');
    expect((await columns('SHOP."Sales"')).map(({ name }) => name)).toEqual(['id', 'amount', 'paid_at', 'day', 'store']);
    expect((await columns('sales'))[1].type).toMatch(/decimal|numeric/i);
    expect(await columns(`"x\\' or 1 = 1 -- "`)).toEqual([]);
  });

  const writes = [
    'delete from shop.sales',
    'drop table shop.sales',
    'create table shop.t (a int)',
    'commit; delete from shop.sales',
    'select 1; commit',
  ];
  test.each([...writes, ...refused])('refuses: %s', async (sql) => {
    const { query, rows } = await connect();
    await expect(query(sql)).rejects.toThrow(/read.only|one statement|syntax error/i);
    expect(await rows('select count(*) from shop.sales')).toEqual([['2']]);
  });
}

describe('DuckDB', () => {
  const connect = (more = {}) =>
    open({ type: 'duckdb', setup: ['setup.sql'], ...more }, scratch({ 'setup.sql': `${SETUP} create sequence s;` }));
  behavesAsWarehouse(connect, {
    endless: 'from range(100000000000)',
    failsLate: "select case when range < 900000 then 'x' else error('late') end from range(1000000)",
    slow: 'select sum(hash(range)) from range(100000000000)',
    refused: [
      'set enable_external_access = true',
      "attach ':memory:' as other",
      'explain analyze delete from shop.sales',
      'create temp table t (a int); delete from shop.sales',
      "select nextval('s')",
      'pragma enable_profiling',
      "from enable_logging(storage = 'stdout')",
      "from query('from enable' || '_logging()')",
      'load httpfs',
      'create temporary secret s (type http)',
    ],
  });

  test('a query reaches no file and no server', async () => {
    const dir = scratch({ 'tieout.yaml': 'secret: 1', 'a.csv': 'a\n1\n' });
    const { url, requests } = await service(() => ({}));
    const { query } = await open({ type: 'duckdb', tables: { a: 'a.csv' } }, dir);
    for (const sql of [
      `from read_text('${dir}/tieout.yaml')`,
      `from '${dir}/a.csv'`,
      `from glob('${dir}/*')`,
      `from read_csv('${url}/a.csv')`,
      `copy a to '${dir}/out.csv'`,
      `export database '${dir}/out'`,
    ]) {
      await expect(query(sql), sql).rejects.toThrow(/disabled by configuration|read-only|requires the extension/);
    }
    expect([readdirSync(dir), requests]).toEqual([['a.csv', 'tieout.yaml'], []]);
  });

  test('huge cells end a result early, and an attached database is listed by its name', async () => {
    const dir = scratch({ 'setup.sql': 'attach \':memory:\' as other; create table other.main."my table" (a int)' });
    const { query, tables, columns } = await open({ type: 'duckdb', setup: ['setup.sql'] }, dir);
    expect(await query("select repeat('x', 30000000) from range(4)")).toMatchObject({ rows: { length: 2 }, truncated: true });
    expect(await tables()).toEqual(['other.main.my table']);
    expect(await columns('other.main.my table')).toEqual([{ name: 'a', type: 'INTEGER' }]);
  });

  test('temporary tables and PIVOT work, and last for one query', async () => {
    const { rows } = await connect();
    expect(await rows('create temp table t (a int); insert into t values (4); from t')).toEqual([['4']]);
    await expect(rows('from t')).rejects.toThrow('does not exist');
    expect(await rows('pivot (select store from shop.sales) on store')).toEqual([['1', '1']]);
  });

  test("instants are in the suite's zone, and other types are plain", async () => {
    const { rows } = await open({ type: 'duckdb' }, '.', 'America/St_Johns');
    expect(
      await rows("select timestamptz '2026-01-01 00:00:00.5+00', 0.1::float, 'nan'::double, true, interval 3 day, [1, 2]"),
    ).toEqual([['2025-12-31 20:30:00.5-03:30', '0.1', 'NaN', true, '3 days', '[1,2]']]);
  });

  const CSV =
    '门店,编号,金额,数量,日期,时间,测试\n北京朝阳门店,007,0.10,1,2026/9/1,2026-09-01 08:00,true\n上海浦东门店,12,12345678901234567.2,,2026-09-02,2026-09-02,false\n';
  test.each([
    ['UTF-8', CSV],
    ['a byte-order mark and CRLF', `\ufeff${CSV.replaceAll('\n', '\r\n')}`],
    ['a title and a Total row', `九月销售\n\n${CSV}合计,,12345678901234567.30,1,,,\n`],
    ['GB18030', iconv.encode(CSV, 'gb18030')],
    ['UTF-16 with tabs', iconv.encode(CSV.replaceAll(',', '\t'), 'utf16')],
  ])('a CSV file with %s keeps its digits, codes and dates', async (_, content) => {
    const { rows } = await open({ type: 'duckdb', tables: { t: "it's [1].csv" } }, scratch({ "it's [1].csv": content }));
    expect(
      await rows('select min(编号), sum(金额), sum(数量), max(日期) + 1, min(时间), bool_or(测试), max(门店) from t'),
    ).toEqual([['007', '12345678901234567.30', '1', '2026-09-03', '2026-09-01 08:00:00', true, '北京朝阳门店']]);
  });

  test('files of one glob are stacked, and what they leave open must be said', async () => {
    const dir = scratch({ '1.csv': 'day,n\n01/02/2026,1\n', '2.csv': 'day,n\n03/02/2026,2.5\n' });
    await expect(open({ type: 'duckdb', tables: { t: '*.csv' } }, dir)).rejects.toThrow(
      /1\.csv:2: "01\/02\/2026" under day could be/,
    );
    const { rows } = await open({ type: 'duckdb', tables: { t: { file: '*.csv', dates: 'dmy' } } }, dir);
    expect(await rows('select max(day), sum(n) from t')).toEqual([['2026-02-03', '3.5']]);
  });

  test('Parquet files and a database file are read, and the file is not changed', async () => {
    const dir = scratch();
    const instance = await DuckDBInstance.create(join(dir, 'db.duckdb'));
    const writer = await instance.connect();
    await writer.run(`${SETUP} copy shop.sales to '${dir}/1.parquet'; copy shop.sales to '${dir}/2.parquet'`);
    writer.closeSync();
    instance.closeSync();
    const total = 'select sum(amount) from shop.sales';
    expect(await (await open({ type: 'duckdb', tables: { 'shop.sales': '*.parquet' } }, dir)).rows(total)).toEqual([
      ['24691357802469135780.2460'],
    ]);
    expect(await (await open({ type: 'duckdb', path: 'db.duckdb' }, dir)).rows(total)).toEqual([['12345678901234567890.1230']]);
    expect(existsSync(join(dir, 'db.duckdb.wal'))).toBe(false);
  });

  test.each([
    [{ path: 'none.duckdb' }, 'the database none.duckdb does not exist'],
    [{ tables: { t: 'none*.csv' } }, 'no file matches none*.csv'],
    [{ tables: { t: 'ragged.csv' } }, 'ragged.csv:3:'],
    [{ setup: ['bad.sql'] }, 'bad.sql: the set-up script failed'],
  ])('%o is a clear error', async (config, message) => {
    const dir = scratch({ 'bad.sql': 'creat table', 'ragged.csv': 'a,b\n1,2\n3,4,5\n6,7\n' });
    await expect(open({ type: 'duckdb', ...config }, dir)).rejects.toThrow(message);
  });
});

describeWithServer('postgres', 'Postgres', (server) => {
  const connect = (more = {}, timezone?: string) => open({ type: 'postgres', url: server.url, ...more }, '.', timezone);
  beforeAll(async () => {
    const client = new pg.Client(server.url);
    await client.connect();
    await client.query(`${SETUP} create materialized view shop.totals as select sum(amount) from shop.sales;
      create function wipe() returns int language sql as 'delete from shop.sales; select 1'`);
    await client.end();
  });
  behavesAsWarehouse(connect, {
    endless: 'select generate_series(1, 100000000000)',
    failsLate: 'select 1 / (50000 - generate_series(1, 50000))',
    slow: 'select pg_sleep(300)',
    refused: [
      'select wipe()',
      'with gone as (delete from shop.sales returning *) select * from gone',
      "select set_config('statement_timeout', '0', false)",
      "select pg_catalog.pg_read_file('PG_VERSION')",
      "select ('PG_VERSION'::text).pg_read_file",
      `select U&"pg_read_fil\\0065"('PG_VERSION')`,
      'copy shop.sales to stdout',
      'set transaction read write',
    ],
  });

  test('materialized views are listed', async () => {
    const { tables, columns } = await connect();
    expect(await tables()).toEqual(['shop.sales', 'shop.totals']);
    expect(await columns('totals')).toEqual([{ name: 'sum', type: 'numeric' }]);
  });

  test("instants are in the suite's zone", async () => {
    const { rows } = await connect({}, 'Asia/Shanghai');
    expect(await rows("select timestamptz '2026-01-01 00:00+00', true, 'NaN'::numeric, 1 as lo_revenue")).toEqual([
      ['2026-01-01 08:00:00+08', true, 'NaN', '1'],
    ]);
  });
});

describeWithServer('mysql', 'MariaDB', (server) => {
  const connect = (more = {}, timezone?: string) => open({ type: 'mysql', url: server.url, ...more }, '.', timezone);
  beforeAll(async () => {
    const connection = await mysql.createConnection({ uri: server.url, multipleStatements: true });
    await connection.query(`${SETUP} create user reader@'127.0.0.1' identified by 'p@ss/#%41'; grant select on test.* to reader@'127.0.0.1';
      create function wipe() returns int begin delete from shop.sales; return 1; end`);
    await connection.end();
  });
  behavesAsWarehouse(connect, {
    endless: 'select seq from seq_1_to_100000000000 limit 99999999999',
    failsLate: 'select 49999 - seq from seq_1_to_50000',
    slow: 'select sum(crc32(seq)) from seq_1_to_100000000000',
    refused: [
      'select wipe()',
      "select 1 into outfile 'out.txt'",
      "select 1 --1 into outfile 'out.txt'",
      "select load_file('out.txt')",
      'select /*! 1 */',
      'set statement max_statement_time = 0 for select 1',
      'set global max_connections = 10',
    ],
  });

  test('no query is left running on the server', async () => {
    const { rows } = await connect();
    const running = "select count(*) from information_schema.processlist where info like '%seq_1_to%' and id <> connection_id()";
    await vi.waitFor(async () => expect(await rows(running)).toEqual([['0']]), 30_000);
  });

  test("a password needs no escaping, and the session is in the suite's zone", async () => {
    const url = server.url.replace('root', 'reader');
    const { rows } = await connect({ url, password: 'p@ss/#%41' }, 'Asia/Shanghai');
    expect(await rows('select from_unixtime(0), 0.1e0')).toEqual([['1970-01-01 08:00:00', '0.1']]);
    await expect(connect({ url, password: 'wrong' })).rejects.toThrow(/connection to the warehouse failed: Access denied/);
  });
});

test.each(['postgres', 'mysql'])('a %s server must be named, and one that is down says so', async (type) => {
  await expect(open({ type, url: `${type}:///shop` })).rejects.toThrow('is not the address of');
  await expect(open({ type, url: `${type}://u@127.0.0.1:${await freePort()}/shop` })).rejects.toThrow(
    /failed: connect ECONNREFUSED/,
  );
});

test('a driver that is not installed is named', async () => {
  const missing = Object.assign(new Error('Cannot find package'), { code: 'ERR_MODULE_NOT_FOUND' });
  await expect(loadDriver('pg', () => Promise.reject(missing))).rejects.toThrow('npm install pg');
});
