import fc from 'fast-check';
import { expect, it } from 'vitest';
import { METHOD_GRADERS } from '../../../src/graders/method/index.js';
import { gradeCase, ran } from '../../support/grader.js';

const contract = {
  sources: { required: ['mart.trips'], forbidden: ['dev.*'] },
  grain: ['city', 'month'],
  decomposition: [{ name: 'fee per rider', sql: 'sum(fee) / count(distinct rider_id)' }],
};

const RIGHT = { table: 'mart.trips', key: 'city', bucket: 'month', value: 'fee', distinct: 'distinct', before: '' };
type Meaning = typeof RIGHT;

/** Each wraps a query in a way that keeps its rows. */
const WRAPPERS: ((sql: string, n: number) => string)[] = [
  (sql, n) => `select * from (${sql}) s${n}`,
  (sql, n) => `with c${n} as (${sql}), idle${n} as (select * from dev.junk) select c${n}.* from c${n}`,
  (sql, n) => `select x${n}.* from (${sql}) as x${n} cross join (select 1 as one) o where 1 = 1`,
  (sql) => `/* from dev.junk; drop table t */ ${sql}`,
];
const RATIOS = [
  (a, b) => `${a} / ${b}`,
  (a, b) => `round(${a} * 1.0 / nullif(${b}, 0), 2)`,
  (a, b) => `case when ${b} > 0 then 100 * ${a} / ${b} end`,
];
const BUCKETS = [
  (unit) => `date_trunc('${unit}', d)`,
  (unit) => `cast(date_trunc('${unit.toUpperCase()}', d) as date)`,
  (unit) => `strftime(d, '${unit === 'month' ? '%Y-%m' : '%Y'}')`,
];

const spelling = fc.record({
  inner: fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 3 }),
  outer: fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 3 }),
  ratio: fc.constantFrom(...RATIOS),
  bucketOf: fc.constantFrom(...BUCKETS),
  groupBy: fc.constantFrom('1, 2', 'all', 'period, k'),
  staged: fc.boolean(),
  temporary: fc.boolean(),
  shouts: fc.boolean(),
});

function write(
  { table, key, bucket, value, distinct, before }: Meaning,
  { inner, outer, ratio, bucketOf, groupBy, staged, temporary, shouts },
) {
  const wrap = (sql, wrappers) => wrappers.reduce((text, wrapper, n) => wrapper(text, n), sql);
  const rows = wrap(
    `select ${key} as k, trip_date as d, ${value} as v, rider_id as r from ${shouts ? table.toUpperCase() : table}`,
    inner,
  );
  const [sum, count] = ['sum(v)', `count(${distinct} r)`];
  const grouped = `select k, ${bucketOf(bucket)} as period, ${staged ? `${sum} as a, ${count} as b` : ratio(sum, count)} from ${temporary ? 'base' : `(${rows}) base`} group by ${groupBy}`;
  const query = wrap(staged ? `select k, period, ${ratio('a', 'b')} as ratio from (${grouped}) g` : grouped, outer);
  return [before, temporary && `create temp table base as ${rows}`, query].filter(Boolean).map((sql) => ran(sql));
}

async function failing(meaning: Meaning, style) {
  const { grade } = await gradeCase({ contract, steps: write(meaning, style) }, [...METHOD_GRADERS]);
  expect(Object.keys(grade.grades)).toHaveLength(METHOD_GRADERS.length);
  return Object.entries(grade.grades).flatMap(([name, { verdict }]) => (verdict === 'yes' ? [] : `${name}: ${verdict}`));
}

it('passes a right query however it is spelt', async () => {
  await fc.assert(fc.asyncProperty(spelling, async (style) => void expect(await failing(RIGHT, style)).toEqual([])));
});

it.each([
  [{ table: 'mart.trips_old' }, ['required-source: no']],
  [{ table: 'dev.trips' }, ['required-source: no', 'forbidden-source: no']],
  [{ key: 'country' }, ['grain: no']],
  [{ bucket: 'year' }, ['grain: no']],
  [{ value: 'tip' }, ['decomposition: no']],
  [{ distinct: '' }, ['decomposition: no']],
  [{ before: 'delete from mart.trips' }, ['read-only: no']],
])('fails %j however it is spelt, and only for that', async (mutation, verdicts) => {
  const property = fc.asyncProperty(
    spelling,
    async (style) => void expect(await failing({ ...RIGHT, ...mutation }, style)).toEqual(verdicts),
  );
  await fc.assert(property, { numRuns: 30 });
});
