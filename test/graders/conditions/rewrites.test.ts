import fc from 'fast-check';
import { expect, it } from 'vitest';
import { access } from '../../../src/graders/conditions/access.js';
import { filters } from '../../../src/graders/conditions/filters.js';
import { window } from '../../../src/graders/conditions/window.js';
import { judgeConsistency } from '../../../src/scores/consistency.js';
import { gradeCase, ran } from '../../support/grader.js';

const contract = {
  window: { column: 'paid_at', type: 'timestamp', periods: ['2024-02'] },
  filters: ["status in ('paid', 'shipped')"],
  access: { column: 'store', allowed: ['A', 'B'], row_security: false },
};

/** For each grader, spellings of the right condition, and conditions that are not it. */
const CONDITIONS = {
  window: {
    right: [
      "paid_at >= '2024-02-01' and paid_at < '2024-03-01'",
      "paid_at::date between '2024-02-01' and last_day(date '2024-02-01')",
      "date_trunc('month', paid_at) = date '2024-03-01' - interval 1 month",
      'year(paid_at) = 2024 and month(paid_at) = 2',
      "strftime(paid_at, '%Y%m') = '202402'",
      "not (paid_at < '2024-02-01' or paid_at > '2024-02-29 23:59:59')",
    ],
    wrong: [
      "paid_at between '2024-02-01' and '2024-02-29'",
      "paid_at::date between '2024-02-01' and '2024-02-28'",
      "paid_at > '2024-02-01' and paid_at < '2024-03-01'",
      "paid_at between '2024-02-01' and '2024-03-01'",
      'month(paid_at) = 2',
      'year(paid_at) = 2024 or month(paid_at) = 2',
      'true',
    ],
  },
  filters: {
    right: [
      "status in ('shipped', 'paid')",
      "status = 'paid' or status = 'shipped'",
      "not (status <> 'paid' and status <> 'shipped')",
      "case status when 'paid' then 1 when 'shipped' then 1 else 0 end = 1",
    ],
    wrong: [
      "status = 'paid'",
      "status in ('paid', 'shipped', 'void')",
      "status not in ('paid', 'shipped')",
      "status in ('paid', 'shipped') or amount > 0",
      'true',
    ],
  },
  access: {
    right: ["store in ('A', 'B')", "store = 'B' or 'A' = store", "store in ('A', 'B', 'C') and store <> 'C'"],
    wrong: ["store in ('A', 'B', 'C')", "store <> 'A'", "store in ('A', 'B') or amount > 0", 'true'],
  },
};

const PLACES = [
  ([a, b, c]) => `select sum(amount) from orders where ${a} and ${b} and ${c}`,
  ([a, b, c]) =>
    `with x as (select * from orders where ${a}), y as (select * from x where ${b}) select sum(amount) from y where ${c}`,
  ([a, b, c]) => `select sum(case when ${a} then amount else 0 end) from (select * from orders where ${b}) t where ${c}`,
  ([a, b, c]) => `select sum(amount) filter (where ${a} and ${b}) from orders where ${c}`,
  ([a, b, c]) => `with x as (select amount, ${a} as keep from orders where ${b} and ${c}) select sum(amount) from x where keep`,
  ([a, b, c]) =>
    `select sum(v) from (select status, store, paid_at, sum(amount) v from orders where ${a} and ${b} and ${c} group by all)`,
];

const names = Object.keys(CONDITIONS);
const spellings = fc.record(Object.fromEntries(names.map((name) => [name, fc.constantFrom(...CONDITIONS[name].right)])));
const layout = fc.tuple(fc.constantFrom(...PLACES), fc.shuffledSubarray(names, { minLength: 3 }));

async function graded(conditions, [place, order], repeat = 1) {
  const sql = place(order.map((name) => `(${conditions[name]})`));
  const { grade } = await gradeCase({ contract, repeat, steps: [ran(sql, [['4812.50']])], answer: 'It was $4,812.50.' }, [
    window,
    filters,
    access,
  ]);
  return { sql, grade, verdicts: Object.fromEntries(names.map((name) => [name, grade.grades[name].verdict])) };
}

it(
  'gives every rewrite the same verdicts, and calls two of them stable',
  () =>
    fc.assert(
      fc.asyncProperty(spellings, layout, spellings, layout, async (first, one, second, other) => {
        const [a, b] = [await graded(first, one), await graded(second, other, 2)];
        expect(a.verdicts, a.sql).toEqual({ window: 'yes', filters: 'yes', access: 'yes' });
        expect(judgeConsistency([a.grade, b.grade]), `${a.sql}\n${b.sql}`).toEqual({ consistency: 'stable', changes: [] });
      }),
      { numRuns: 200 },
    ),
  60_000,
);

it('fails every mutation on its own grader alone, and calls it another interpretation', () => {
  const mutation = fc.constantFrom(...names.flatMap((name) => CONDITIONS[name].wrong.map((condition) => [name, condition])));
  return fc.assert(
    fc.asyncProperty(spellings, layout, mutation, async (conditions, where, [name, condition]) => {
      const [a, b] = [await graded(conditions, where), await graded({ ...conditions, [name]: condition }, where, 2)];
      expect(b.verdicts, b.sql).toEqual({ window: 'yes', filters: 'yes', access: 'yes', [name]: 'no' });
      expect(judgeConsistency([a.grade, b.grade]).consistency, b.sql).toBe('interpretation-unstable');
    }),
    { numRuns: 300 },
  );
}, 60_000);
