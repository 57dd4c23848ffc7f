import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { formatWall } from '../../../src/sql/conditions/calendar.js';
import { admittedTimes, evaluatorOver, localeOf } from '../../../src/sql/conditions/days.js';
import { NEVER, parseTime, SURE } from '../../../src/sql/conditions/values.js';
import { lowerExpression } from '../../../src/sql/expression.js';
import { loadSqlParser } from '../../../src/sql/parser.js';

const instance = await DuckDBInstance.create();
const db = await instance.connect();
beforeAll(loadSqlParser);
afterAll(() => {
  db.closeSync();
  instance.closeSync();
});

const one = fc.constantFrom;
const sql = (parts, ...holes) => fc.tuple(...holes).map((values) => String.raw(parts, ...values));
const op = one('=', '<>', '<', '<=', '>', '>=');
const not = one('', 'not ');

function combined(atom) {
  return fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 3, depthSize: 'small' },
      atom,
      atom,
      sql`(${tie('condition')} and ${tie('condition')})`,
      sql`(${tie('condition')} or ${tie('condition')})`,
      sql`(not ${tie('condition')})`,
      sql`((${tie('condition')}) is ${one('true', 'not true', 'false', 'not false', 'null')})`,
      sql`coalesce(${tie('condition')}, ${one('true', 'false')})`,
      sql`(case when ${tie('condition')} then ${one(1, 0)} else ${one(1, 0, 'null')} end = 1)`,
    ),
  })).condition;
}

/** For each condition, whether DuckDB keeps each row of a table. */
async function keptByDuckDb(table, conditions) {
  const kept = [];
  for (let at = 0; at < conditions.length; at += 100) {
    const columns = conditions.slice(at, at + 100).map((condition) => `(${condition}) is true`);
    kept.push(...(await db.runAndReadAll(`select ${columns.join(', ')} from ${table} order by id`)).getColumns());
  }
  return kept;
}

it('keeps the rows that DuckDB keeps, for text, numbers, flags and NULL', async () => {
  const word = one("'paid'", "'Paid'", "'void'", "'p'", "''", "'已支付'", 'null');
  const number = one('0', '1', '-1', '10', '99.5', '100', 'null');
  const text = one(
    's',
    'lower(s)',
    'upper(s)',
    'trim(s)',
    "coalesce(s, 'void')",
    'substr(s, 1, 1)',
    'right(s, 2)',
    "s || ''",
    "nullif(s, '')",
  );
  const amount = one(
    'n',
    'abs(n)',
    '-n',
    'n + 1',
    'n * 2',
    'n / 4',
    'round(n)',
    'floor(n / 10)',
    'coalesce(n, 0)',
    'n % 10',
    'length(s)',
    'cast(n as int)',
  );
  const atom = fc.oneof(
    sql`${text} ${op} ${word}`,
    sql`${amount} ${op} ${number}`,
    sql`${text} ${not}in (${word}, ${word})`,
    sql`${amount} ${not}in (${number}, ${number})`,
    sql`${amount} ${not}between ${number} and ${number}`,
    sql`${text} ${not}${one('like', 'ilike')} ${one("'p%'", "'%d'", "'_aid'", "'%a%i%'", "'已%'")}`,
    sql`${one('s', 'n', 'b')} is ${not}null`,
    sql`(s is ${not}distinct from ${word})`,
    sql`${one('starts_with', 'ends_with', 'contains', 'regexp_matches')}(s, ${one("'p'", "'id'")})`,
    one('b', 'b = true', 'b <> false', 'cast(b as int) = 0'),
  );
  const rows = ['paid', 'Paid', ' void', '已支付', '', null].flatMap((s) =>
    [0, 1, -1, 10, 99.5, 100, null].flatMap((n) => [true, false, null].map((b) => [s, n, b])),
  );
  const values = rows.map(([s, n, b], id) => `(${id}, ${s === null ? null : `'${s}'`}, ${n}, ${b})`);
  await db.run(`create table things (id int, s varchar, n decimal(9, 2), b boolean); insert into things values ${values.join()}`);

  const conditions = fc.sample(combined(atom), { numRuns: 2000, seed: 1 });
  const kept = await keptByDuckDb('things', conditions);
  const wrong = conditions.filter((condition, at) => {
    const test = evaluatorOver(['s', 'n', 'b'], localeOf('duckdb')).all([lowerExpression(condition, 'duckdb').known]);
    return rows.some((row, id) => test(row) !== (kept[at][id] ? SURE : NEVER));
  });
  expect(wrong.sort((a, b) => a.length - b.length).slice(0, 8)).toEqual([]);
}, 60_000);

it('finds the times that DuckDB keeps, across leap days and daylight saving', async () => {
  const day = one(
    '2024-02-28',
    '2024-02-29',
    '2024-03-01',
    '2024-03-10',
    '2024-03-31',
    '2024-04-01',
    '2024-11-03',
    '2024-12-31',
    '2025-01-01',
  );
  const span = sql`interval '${one(1, 2, 12)} ${one('day', 'days', 'week', 'month', 'months', 'hours')}'`;
  const unit = one('year', 'quarter', 'month', 'week', 'day');
  const zone = one('America/Los_Angeles', 'Asia/Shanghai', 'Asia/Kolkata', 'Europe/London');
  const bound = fc.oneof(
    sql`date '${day}'`,
    sql`timestamp '${day} ${one('00:00:00', '08:00:00', '23:59:59')}'`,
    sql`date '${day}' ${one('+', '-')} ${span}`,
    sql`date '${day}' + ${one(1, 30)}`,
    sql`date_trunc('${unit}', date '${day}')`,
    sql`last_day(date '${day}')`,
    sql`make_date(2024, ${one(2, 3, 12)}, 1)`,
    sql`strptime('${one('29/02/2024', '01/04/2024')}', '%d/%m/%Y')`,
  );
  const time = fc.oneof(
    one('t', 't', 'cast(t as date)'),
    sql`(t ${one('+', '-')} interval '${one('8 hours', '1 day', '90 minutes')}')`,
    sql`(t at time zone 'UTC' at time zone '${zone}')`,
  );
  const atom = fc.oneof(
    sql`${time} ${op} ${bound}`,
    sql`${time} ${not}between ${bound} and ${bound}`,
    sql`cast(${time} as date) ${op} ${bound}`,
    sql`date_trunc('${unit}', ${time}) ${op} ${bound}`,
    sql`year(${time}) ${op} ${one(2024, 2025)}`,
    sql`${one('month', 'quarter', 'day', 'dayofweek', 'isodow', 'week', 'dayofyear')}(${time}) ${op} ${one(1, 2, 3)}`,
    sql`extract(month from ${time}) in (${one(1, 2)}, ${one(3, 11)})`,
    sql`strftime(${time}, '%Y-%m') ${op} '${one('2024-02', '2024-11')}'`,
    sql`strftime(${time}, '%m/%d') ${op} '02/29'`,
    sql`cast(${time} as varchar) like '${one('2024-03%', '2024%', '2024-02-29%')}'`,
    sql`date_diff('${one('day', 'month', 'year')}', ${time}, ${bound}) ${op} ${one(0, 1)}`,
    sql`epoch(t) ${op} 1709251200`,
    sql`year(t) * 100 + month(t) ${op} 202403`,
  );
  const days = [
    '01-01',
    '02-27',
    '02-28',
    '02-29',
    '03-01',
    '03-09',
    '03-10',
    '03-11',
    '03-31',
    '04-01',
    '06-15',
    '10-31',
    '11-03',
    '11-04',
    '12-30',
    '12-31',
  ];
  const clocks = ['00:00:00', '00:00:01', '07:30:00', '08:00:00', '16:00:00', '18:30:00', '23:59:59'];
  const walls = days.flatMap((date) => clocks.map((clock) => parseTime(`2024-${date} ${clock}`).wall));
  await db.run(`set TimeZone = 'UTC'; create table times (id int, t timestamp)`);
  await db.run(`insert into times values ${walls.map((wall, id) => `(${id}, '${formatWall(wall)}')`).join()}`);

  // What repeats each year is known only near a bound, so each condition has one.
  const conditions = fc
    .sample(combined(atom), { numRuns: 1200, seed: 2 })
    .map((condition) => `t >= '2024-01-01' and ${condition}`);
  const kept = await keptByDuckDb('times', conditions);
  const wrong = conditions.filter((condition, at) => {
    const { known } = admittedTimes([lowerExpression(condition, 'duckdb').known], 't', 'timestamp', localeOf('duckdb'));
    return walls.some((wall, id) => known?.some(([start, end]) => start <= wall && wall < end) !== kept[at][id]);
  });
  expect(wrong.sort((a, b) => a.length - b.length).slice(0, 8)).toEqual([]);
}, 60_000);
