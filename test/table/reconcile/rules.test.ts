import { describe, expect, it } from 'vitest';
import { Decimal } from '../../../src/core/decimal.js';
import { type ReconcileOptions, reconcile } from '../../../src/table/reconcile.js';

const table = (columns: string, ...rows: unknown[][]) => ({ columns: columns.split(','), rows: rows as never });
const one = async (expected: unknown, actual: unknown, rule = {}) =>
  (await reconcile(table('k,v', ['a', expected]), table('k,v', ['a', actual]), { key: 'k', columns: { v: rule } })).status;
const sales = (...rows: unknown[][]) => table('store,sales', ...rows);
const byStore = (expected: unknown[][], actual: unknown[][], options: ReconcileOptions = {}) =>
  reconcile(sales(...expected), sales(...actual), { key: 'store', ...options });

describe('equal', () => {
  it.each([
    [100, '100.00', {}, 'pass'],
    ['1830.30', 1830.3000000000002, {}, 'pass'],
    ['48210937465120.37', '48210937465120.38', {}, 'fail'],
    ['9007199254740993', '9007199254740992', {}, 'fail'],
    ['1', '1.000000000002', {}, 'fail'],
    [0, 1e-10, {}, 'pass'],
    [0, 1e-8, {}, 'fail'],
    [0, null, {}, 'fail'],
    [null, null, {}, 'pass'],
    ['NaN', 'NaN', {}, 'fail'],
    ['Infinity', 'Infinity', {}, 'fail'],
    ['007', 7, {}, 'fail'],
    [' a ', 'a', {}, 'pass'],
    ['a', 'A', {}, 'fail'],
    [true, 1, {}, 'pass'],
    [1234.5, '$1,234.50', {}, 'pass'],
    ['2026-09-01', '2026-09-01T00:00:00.000Z', {}, 'pass'],
    ['2026-09-01', '2026-09-01 00:00:00+08', {}, 'pass'],
    ['2026-09-01', '2026-09-01 00:00:01', {}, 'fail'],
    ['2026-09-01T00:00:00+08:00', '2026-08-31T16:00:00Z', {}, 'pass'],
    ['2026-09-01T00:00:00+08:00', '2026-09-01T00:00:00Z', {}, 'fail'],
    ['18.01', 18.005, { scale: 2 }, 'pass'],
    ['-18.01', -18.005, { scale: 2 }, 'pass'],
    ['18.01', 18.0049, { scale: 2 }, 'fail'],
    [100, 100.01, { tolerance: 0.01 }, 'pass'],
    [200, 201, { tolerance: '0.5%' }, 'pass'],
    [200, 201.01, { tolerance: '0.5%' }, 'fail'],
    [0, 0.03, { tolerance: '0.5%' }, 'fail'],
    [128.45, 1284549, { unit: '万', scale: 2 }, 'pass'],
    [128.45, 128.45, { unit: '万' }, 'fail'],
    [12.5, 0.129, { unit: '%', tolerance: 0.5 }, 'pass'],
    [12.5, 0.129, { unit: '%', tolerance: '0.5pp' }, 'pass'],
    [12.5, 0.131, { unit: '%', tolerance: '0.5pp' }, 'fail'],
    [12345678, Decimal.parse('1.23457e+07', true), {}, 'unavailable'],
    [12345700, Decimal.parse('1.23457e+07', true), {}, 'unavailable'],
    [12345600, Decimal.parse('1.23457e+07', true), {}, 'fail'],
  ])('%j against %j under %j', async (expected, actual, rule, status) => expect(await one(expected, actual, rule)).toBe(status));
});

describe('rows', () => {
  it('counts each kind of difference apart, and the money at stake', async () => {
    const result = await byStore(
      [
        ['A', 100],
        ['B', 200],
        ['C', 30],
        ['D', 4],
      ],
      [
        ['A', 999],
        ['A', 100],
        ['B', 190],
        ['D', 4],
        ['E', 5],
      ],
    );
    expect(result).toMatchObject({ missing: 1, extra: 1, duplicates: 1, mismatched: 1, precision: 0.4, recall: 0.5, f1: 4 / 9 });
    expect(JSON.stringify(result.money)).toBe('{"column":"sales","amount":"1044","net":"964"}');
  });

  it('has no precision or recall where there are no rows', async () => {
    expect(await reconcile([], sales())).toMatchObject({ status: 'pass', precision: null, recall: null, f1: null });
    expect(await byStore([['A', 0]], [])).toMatchObject({ status: 'fail', missing: 1, precision: null, recall: 0, f1: null });
  });

  it('pairs a multiset within a tolerance, though that parts two equal rows', async () => {
    const result = await reconcile(table('v', [1], [2]), table('v', [2], [3]), { columns: { v: { tolerance: 1 } } });
    expect(result.status).toBe('pass');
  });

  it('shows the wrong cell of a row with no key', async () => {
    const result = await reconcile(sales(['A', 300], ['B', 1]), sales(['A', 320], ['B', 1]));
    expect(result).toMatchObject({
      missing: 1,
      extra: 1,
      mismatched: 0,
      reason: '1 row has a wrong value: sales of A is 320, not 300.',
    });
    expect(String(result.money?.amount)).toBe('20');
  });

  it.each([
    ['power-of-ten', [128.45, 96.32], [1284512, 963200]],
    ['percent', [0.125, 0.5], [12.5, 50]],
    ['sign', [5, -7], [-5, 7]],
    ['multiple', [5, 7], [10, 21]],
    ['offsetting', [100, 200], [110, 190]],
    ['rounding', [1.24, 7], [1.2351, 7.2]],
    ['null-zero', [null, 1], [0, 1]],
    [undefined, [100, 200], [101, 700]],
  ])('diagnoses %s', async (kind, [a, b], [c, d]) => {
    expect(
      (
        await byStore(
          [
            ['A', a],
            ['B', b],
          ],
          [
            ['A', c],
            ['B', d],
          ],
        )
      ).diagnoses[0]?.kind,
    ).toBe(kind);
  });
});

describe('order', () => {
  const RANKED = [
    ['A', 9],
    ['B', 7],
    ['C', 7],
    ['D', 5],
  ];
  it.each([
    ['ACBD', {}, 'pass'],
    ['BACD', {}, 'fail'],
    ['AC', { top: 2 }, 'pass'],
    ['ABC', { top: 2 }, 'fail'],
    ['AD', { top: 2 }, 'fail'],
    ['BC', { top: 2 }, 'fail'],
    ['ACB', { top: 2, ties: 'all' }, 'pass'],
    ['AB', { top: 2, ties: 'all' }, 'fail'],
    ['AB', { top: 2, ties: 'exact' }, 'pass'],
    ['AC', { top: 2, ties: 'exact' }, 'fail'],
    ['ABCD', { top: 9 }, 'pass'],
  ] as const)('%s under %j', async (stores, rule, status) => {
    const actual = [...stores].map((store) => RANKED.find(([name]) => name === store) ?? []);
    for (const key of ['store', undefined]) {
      expect((await byStore(RANKED, actual, { key, order: { by: 'sales', direction: 'desc', ...rule } })).status).toBe(status);
    }
  });
});

describe('columns', () => {
  it('pairs by name before content', async () => {
    expect((await reconcile(table('a,b', [1, 2]), table('B,A', [1, 2]))).status).toBe('fail');
  });

  it('tells a key from a rank that holds the same numbers', async () => {
    const actual = table('rank,shop,amount', [1, 3, 30], [2, 1, 20], [3, 2, 10]);
    expect((await reconcile(sales([1, 20], [2, 10], [3, 30]), actual, { key: 'store' })).status).toBe('pass');
  });

  it('pairs the only column left of a type, and no other', async () => {
    const [paired, unpaired] = [table('store,x', ['A', 2]), table('store,x,y', ['A', 2, 3])];
    expect(await reconcile(sales(['A', 1]), paired, { key: 'store' })).toMatchObject({
      mismatched: 1,
      columns: [{}, { by: 'type' }],
    });
    expect(await reconcile(sales(['A', 1]), unpaired, { key: 'store' })).toMatchObject({
      status: 'fail',
      columns: [{}, { actual: null }],
    });
  });

  it('refuses rules that name no column', async () => {
    await expect(byStore([], [], { key: 'shop' })).rejects.toThrow('no column "shop"');
  });
});

describe('a bad reference', () => {
  it.each([
    [
      [
        ['A', 1],
        ['A ', 2],
      ],
      {},
      'incomparable',
    ],
    [[['A', 1]], { totalRows: 2 }, 'unavailable'],
    [[['A', 1]], { totals: { sales: 1.01 } }, 'unavailable'],
  ])('%j under %j', async (rows, options, status) => {
    expect(await byStore(rows, rows, options)).toMatchObject({ status, why: 'bad-reference' });
  });
});
