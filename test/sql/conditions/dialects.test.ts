import { beforeAll, describe, expect, it } from 'vitest';
import { admittedTimes, localeOf, timeBucketOf } from '../../../src/sql/conditions/days.js';
import { describeRanges } from '../../../src/sql/conditions/descriptions.js';
import { lowerExpression } from '../../../src/sql/expression.js';
import { loadSqlParser } from '../../../src/sql/parser.js';

beforeAll(loadSqlParser);

function admitted(condition, dialect, type = 'timestamp', zone = 'UTC') {
  const expr = lowerExpression(condition, dialect);
  const times = expr.known ? admittedTimes([expr.known], 't', type, localeOf(dialect, zone, '2026-10-15T09:00:00Z')) : expr;
  return times.known ? describeRanges(times.known) : times.unknown;
}

const SEPTEMBER = {
  duckdb: [
    "strftime(t, '%Y%m') = '202609'",
    "date_trunc('month', t) = date_trunc('month', current_date - interval 1 month)",
    "t >= make_date(2026, 9, 1) and t < date_add(date '2026-09-01', interval (1) month)",
    "monthname(t) = 'September' and year(t) = 2026",
    "datediff('month', t, today()) = 1",
    "to_timestamp(t / 1000)::date between '2026-09-01' and '2026-09-30'",
  ],
  postgres: [
    "to_char(t, 'YYYY-MM') = '2026-09'",
    "to_char(t, 'Mon YYYY') = 'Sep 2026' and t > '2020-01-01'",
    "t::date between to_date('01/09/2026', 'DD/MM/YYYY') and (date '2026-09-01' + interval '1 month - 1 day')::date",
    "t < date_trunc('month', now()) and t >= date_trunc('month', now()) - '1 month'::interval",
    'extract(epoch from t) >= 1788220800 and extract(epoch from t) < 1790812800',
    '(extract(year from t), extract(month from t)) = (2026, 9)',
    "t >= timestamp with time zone '2026-09-01 08:00:00+08' and t < '2026-10-01T00:00:00Z'",
    "t::text like '2026-09-%'",
  ],
  redshift: [
    "trunc(t) between '2026-09-01' and last_day('2026-09-01')",
    "date_trunc('month', t) = date_trunc('month', dateadd(month, -1, getdate()))",
    'date_part(y, t) = 2026 and date_part(mon, t) = 9',
    "t >= add_months('2026-10-01', -1) and datediff(day, t, '2026-09-30') >= 0",
  ],
  snowflake: [
    'date_trunc(month, t) = date_from_parts(2026, 9, 1)',
    "to_varchar(t, 'YYYYMM') = '202609'",
    "t >= to_timestamp_ntz('2026-09-01') and t < timestampadd(month, 1, '2026-09-01'::timestamp_ntz)",
    "last_day(t) = last_day(dateadd('month', -1, current_date()))",
    "convert_timezone('UTC', 'Asia/Tokyo', t) >= '2026-09-01 09:00' and trunc(t, 'MM') <= '2026-09-01'",
    'datediff(month, t, current_timestamp()) = 1',
  ],
  bigquery: [
    "format_date('%Y-%m', date(t)) = '2026-09'",
    "timestamp_trunc(t, month) = timestamp('2026-09-01')",
    'date(t) between date_trunc(date_sub(current_date(), interval 1 month), month) and last_day(date_sub(current_date(), interval 1 month), month)',
    "date(t) >= parse_date('%Y%m%d', '20260901') and t < timestamp('2026-10-01 08:00:00', 'Asia/Shanghai')",
    "extract(date from t) between '2026-09-01' and '2026-09-30'",
    "extract(year from t at time zone 'UTC') = 2026 and extract(month from t) = 9",
    'date_diff(current_date(), date(t), month) = 1',
    "date(timestamp_micros(t)) between '2026-09-01' and date_add(date '2026-09-01', interval 29 day)",
    "format_timestamp('%Y%m', t, 'UTC') = '202609'",
  ],
  mysql: [
    "date_format(t, '%Y-%m') = date_format(date_sub(now(), interval 1 month), '%Y-%m')",
    'extract(year_month from t) = 202609',
    "t >= str_to_date('2026-09-01', '%Y-%m-%d') and t < '2026-09-01' + interval 1 month",
    "t >= date_format(curdate() - interval 1 month, '%Y-%m-01') and t < date_format(curdate(), '%Y-%m-01')",
    "left(t, 7) = '2026-09'",
    "t >= unix_timestamp('2026-09-01') and from_unixtime(t) < '2026-10-01'",
    "convert_tz(t, '+00:00', '+08:00') between '2026-09-01 08:00:00' and '2026-10-01 07:59:59'",
    "period_diff(date_format(now(), '%Y%m'), date_format(t, '%Y%m')) = 1",
    "datediff('2026-09-30', t) between 0 and 29",
    "date_format(t, '%Y年%c月') = '2026年9月' and year(t) = 2026",
  ],
  starrocks: [
    "date_trunc('month', t) = '2026-09-01'",
    "t >= months_sub('2026-10-01', 1) and to_date(t) <= days_add('2026-09-01', 29)",
    "date_format(t, 'yyyy-MM-dd') between '2026-09-01' and '2026-09-30'",
  ],
  doris: ["date_trunc(t, 'month') = '2026-09-01'", "t >= '2026-09-01' and t < months_add('2026-09-01', 1)"],
  sqlite: [
    "strftime('%Y', t) = '2026' and strftime('%m', t) = '09'",
    "t >= date('now', 'start of month', '-1 month') and t < date('now', 'start of month')",
    "date(t) between '2026-09-01' and date('2026-09-01', '+1 month', '-1 day')",
    "julianday(t) >= julianday('2026-09-01') and substr(t, 1, 10) <= '2026-09-30'",
    "cast(strftime('%Y%m', t, 'unixepoch') as integer) = 202609",
    "t like '2026-09%'",
  ],
  databricks: [
    "date_format(t, 'yyyy-MM') = '2026-09'",
    "trunc(t, 'MM') = add_months(trunc(current_date(), 'MM'), -1)",
    "to_date(t) between to_date('01/09/2026', 'dd/MM/yyyy') and date_sub('2026-10-01', 1)",
    "from_utc_timestamp(t, 'America/Los_Angeles') >= '2026-08-31 17:00:00' and date_trunc('MONTH', t) < date_add('2026-09-30', 1)",
  ],
  trino: [
    "t >= from_iso8601_timestamp('2026-09-01T00:00:00Z') and t < date_add('month', 1, date '2026-09-01')",
    "date_format(t, '%Y-%m') = '2026-09'",
    "format_datetime(t, 'yyyyMM') = '202609'",
    "date(t) between date_parse('20260901', '%Y%m%d') and last_day_of_month(date '2026-09-01')",
    "date_trunc('month', t) = date_trunc('month', current_date - interval '1' month)",
  ],
  clickhouse: [
    'toYYYYMM(t) = 202609',
    'toYYYYMMDD(t) between 20260901 and 20260930',
    'toStartOfMonth(t) = toStartOfMonth(addMonths(today(), -1))',
    "t >= toDateTime('2026-09-01 08:00:00', 'Asia/Shanghai') and toDate(t) < toDate('2026-09-01') + toIntervalMonth(1)",
    "formatDateTime(t, '%Y-%m') = '2026-09'",
    'toYear(t) = 2026 and toMonth(t) = 9',
  ],
  tsql: [
    "convert(varchar(7), t, 120) = '2026-09'",
    "format(t, 'yyyyMM') = '202609'",
    't >= dateadd(month, datediff(month, 0, getdate()) - 1, 0) and t < dateadd(month, datediff(month, 0, getdate()), 0)',
    "cast(t as date) between datefromparts(2026, 9, 1) and eomonth('20260901')",
    "datepart(yy, t) = 2026 and datename(month, t) = 'september'",
    "convert(date, t) between '20260901' and eomonth(getdate(), -1)",
    "cast(t at time zone 'UTC' at time zone 'China Standard Time' as datetime) between '2026-09-01 08:00' and '2026-10-01 07:59:59'",
  ],
};

describe.each(Object.entries(SEPTEMBER))('%s', (dialect, conditions) => {
  it.each(conditions)('reads September 2026 from %s', (condition) => expect(admitted(condition, dialect)).toBe('in 2026-09'));
});

it.each([
  't between 20260901 and 20260930',
  't / 100 = 202609',
  "t between '20260901' and '20260931'",
  "substr(t, 1, 6) = '202609'",
  "substr(t, 1, 4) = '2026' and substr(t, 5, 2) = '09'",
  "t like '202609%'",
  "to_date(t::text, 'YYYYMMDD') between '2026-09-01' and '2026-09-30'",
  "t >= '2026-09' and t < '2026-10'",
])('reads a date key: %s', (condition) => expect(admitted(condition, 'postgres', 'date')).toBe('in 2026-09'));

it('starts a week where the dialect does', () => {
  expect(admitted("date_trunc('week', t) = '2026-09-07'", 'snowflake')).toBe('in 2026-09-07..2026-09-13');
  expect(admitted("date_trunc(date(t), week) = '2026-09-06'", 'bigquery')).toBe('in 2026-09-06..2026-09-12');
  expect(admitted("date_trunc(date(t), week(monday)) = '2026-09-07'", 'bigquery')).toBe('in 2026-09-07..2026-09-13');
});

it('resolves today in the business zone', () => {
  expect(admitted('t = current_date', 'postgres', 'date', 'Pacific/Honolulu')).toBe('in 2026-10-14');
});

it('names what it does not understand', () => {
  expect(admitted("fiscal_quarter(t) = 'Q3'", 'duckdb')).toBe('the function fiscal_quarter');
  expect(admitted('t >= :start', 'postgres')).toBe('a parameter');
});

it('tells the bucket of some keys', () => {
  const bucket = (...keys) =>
    timeBucketOf(
      keys.map((key) => lowerExpression(key, 'duckdb').known),
      localeOf('duckdb'),
    );
  expect(bucket('year(t)', 'month(t)')).toEqual({ bucket: 'month', repeats: false });
  expect(bucket('quarter(t)')).toEqual({ bucket: 'quarter', repeats: true });
  expect(bucket("date_trunc('week', t)")).toEqual({ bucket: 'week', repeats: false });
  expect(bucket("date_trunc('hour', t)")).toBeUndefined();
});
