import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Decimal } from '../../../src/core/decimal.js';
import { seededRandom, shuffled } from '../../../src/core/random.js';
import type { Cell, Table } from '../../../src/core/table.js';
import { Comparer } from '../../../src/table/reconcile/comparer.js';
import { reconcileTables } from '../../../src/table/reconcile/tables.js';
import { tokenOf } from '../../../src/table/reconcile/value.js';
import { Sum } from '../../../src/table/sum.js';

const amount = fc
  .tuple(fc.bigInt(-(10n ** 17n), 10n ** 17n), fc.nat(3))
  .map(([digits, places]) => Decimal.of(digits).shift(-places));
// Few distinct values, so that columns look alike and rows repeat.
const KINDS: fc.Arbitrary<Cell>[] = [
  fc.nat(2).map(Decimal.of),
  fc.nat(6).map(Decimal.of),
  fc.option(amount),
  fc.constantFrom('East', 'West', '华东', '007', '7', null),
  fc.constantFrom('2026-09-01', '2026-09-02 10:00:00'),
];

const tables = fc
  .tuple(fc.array(fc.constantFrom(...KINDS), { minLength: 1, maxLength: 6 }), fc.boolean())
  .chain(([kinds, keyed]) =>
    fc.array(fc.tuple(...kinds), { minLength: 1, maxLength: 12 }).map((cells) => {
      const rows = cells.map((row, at) => (keyed ? [Decimal.of(at), ...row] : row));
      const columns = (rows[0] ?? []).map((_, at) => `c${at}`);
      return { table: { columns, rows, truncated: false }, rules: keyed ? { key: ['c0'] } : {} };
    }),
  );

function disguised({ columns, rows }: Table, seed: number, renamed: boolean): Table {
  const random = seededRandom(seed);
  const order = shuffled([...columns.keys()], random);
  return {
    columns: order.map((at, place) => (renamed ? `x${place}` : (columns[at] ?? ''))),
    rows: shuffled(rows, random).map((row) => order.map((at) => row[at] ?? null)),
    truncated: false,
  };
}

const runs = { numRuns: Number(process.env.TIEOUT_TEST_RUNS ?? 400) };

it('a table reconciles with any shuffle or renaming of itself', () => {
  fc.assert(
    fc.property(tables, fc.nat(), fc.boolean(), ({ table, rules }, seed, renamed) => {
      expect(reconcileTables(table, disguised(table, seed, renamed), rules)).toMatchObject({ status: 'pass', f1: 1 });
    }),
    runs,
  );
});

it('and never with a one-cell change', () => {
  const changes = fc.tuple(fc.nat(), fc.nat(), fc.oneof(...KINDS), fc.boolean());
  fc.assert(
    fc.property(tables, changes, fc.nat(), fc.boolean(), ({ table, rules }, [row, column, other, byACent], seed, renamed) => {
      const rows = table.rows.map((cells) => [...cells]);
      const [cells, at] = [rows[row % rows.length] ?? [], column % table.columns.length];
      const old = cells[at];
      cells[at] = byACent && old instanceof Decimal ? old.plus(Decimal.of('0.01')) : other;
      fc.pre(tokenOf(cells[at]) !== tokenOf(old));
      expect(reconcileTables(table, disguised({ ...table, rows }, seed, renamed), rules).status).toBe('fail');
    }),
    runs,
  );
});

it('a hundred columns with other names pair', () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 200 }, () => Array.from({ length: 100 }, () => Decimal.of(Math.floor(random() * 2))));
  const table = { columns: Array.from({ length: 100 }, (_, at) => `c${at}`), rows, truncated: false };
  expect(reconcileTables(table, disguised(table, 2, true)).status).toBe('pass');
});

it('shortcuts through doubles agree with exact arithmetic', () => {
  const near = fc.tuple(
    fc.oneof(
      amount,
      fc.integer({ min: -3000, max: 3000 }).map((n) => Decimal.of(n).shift(-3)),
    ),
    fc.integer({ min: -12, max: 12 }),
  );
  fc.assert(
    fc.property(near, ([expected, steps]) => {
      const actual = expected.plus(Decimal.of(steps).shift(-3));
      const same = (rule: object) => new Comparer({ kind: 'number', rule }).compare(expected, actual) === 'same';
      expect(same({})).toBe(steps === 0);
      expect(same({ scale: 2 })).toBe(expected.round(2).eq(actual.round(2)));
      expect(same({ tolerance: { kind: 'absolute', amount: Decimal.of('0.01') } })).toBe(Math.abs(steps) <= 10);
    }),
    runs,
  );
  fc.assert(
    fc.property(
      fc.array(
        fc.oneof(
          amount,
          fc.integer().map((n) => Decimal.of(n * 99_999).shift(-2)),
        ),
        { maxLength: 60 },
      ),
      (values) => {
        const sum = new Sum();
        for (const value of values) sum.add(value);
        expect(sum.total.canonical).toBe(Decimal.sum(values).canonical);
      },
    ),
  );
});
