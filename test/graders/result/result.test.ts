import { expect, it } from 'vitest';
import { checkComparability } from '../../../src/graders/comparability.js';
import { result } from '../../../src/graders/result/result.js';
import { gradeCase, ran, testGrader } from '../../support/grader.js';

const SQL = 'select store, sum(amount) from orders group by 1';
const got = (rows: unknown[][], columns = ['store', 'sales'], sql = SQL) => ran(sql, rows, columns);
const cut = (rows: unknown[][]) => ({ ...got(rows), result: { columns: ['store', 'sales'], rows, truncated: true } });
const [A, B] = [
  ['A', '1250.50'],
  ['B', '3400.25'],
];
const rows = [A, B].map(([store, sales]) => ({ store, sales }));
const expecting = (rules: object) => ({ result: { rows, key: ['store'], ...rules } });
const BOTH = 'Store A sold 1,250.50 and store B sold 3,400.25.';
const unsure = { verdict: 'unknown', why: 'no-evidence' } as const;

testGrader(result, { contract: expecting({}) }, [
  {
    name: 'other names, order and columns',
    steps: [
      got(
        [
          [3400.25, 9, 'B'],
          [1250.5, 7, 'A'],
        ],
        ['销售额', 'n', '门店'],
      ),
    ],
    verdict: 'yes',
  },
  {
    name: 'a cent',
    steps: [got([A, ['B', 3400.26]])],
    verdict: 'no',
    cause: 'wrong-values',
    reason: /sales of B is 3400.26, not 3400.25/,
  },
  {
    name: 'fan-out',
    steps: [
      got([
        ['A', 2501],
        ['B', 6800.5],
      ]),
    ],
    verdict: 'no',
    cause: 'multiple',
  },
  { name: 'a lost row', steps: [got([A])], verdict: 'no', cause: 'missing-rows' },
  { name: 'a repeated row', steps: [got([A, B, B])], verdict: 'no', cause: 'duplicate-rows' },
  { name: 'no figures', steps: [got([['A'], ['B']], ['store'])], verdict: 'no', cause: 'missing-column' },
  { name: 'no rows', steps: [got([])], verdict: 'no', cause: 'other-rows' },
  { name: 'no query', steps: [], answer: BOTH, verdict: 'no', cause: 'no-result' },
  { name: 'no steps recorded', answer: BOTH, ...unsure },
  { name: 'no result recorded', steps: [ran(SQL)], ...unsure },
  { name: 'a query for each store', steps: [got([A]), got([B])], answer: BOTH, verdict: 'yes', reason: /steps 1, 2/ },
  { name: 'a labelled total', steps: [got([A, B, ['合计', 4650.75]])], verdict: 'yes' },
  {
    name: "a rollup's NULL",
    steps: [got([A, B, [null, 4650.75]], undefined, SQL.replace('1', 'rollup (store)'))],
    verdict: 'yes',
  },
  { name: 'a NULL group that happens to be the sum', steps: [got([A, B, [null, 4650.75]])], verdict: 'no' },
  {
    name: 'an extra row with Total in another column',
    contract: { result: { rows } },
    steps: [
      got(
        [
          [...A, 'Partial'],
          [...B, 'Partial'],
          ['C', 7, 'Total'],
        ],
        ['store', 'sales', 'loss'],
      ),
    ],
    verdict: 'no',
  },
  { name: 'a NULL that is a group', steps: [got([A, B, [null, 12]])], verdict: 'no', cause: 'extra-rows' },
  {
    name: 'names for ids',
    steps: [
      got([
        ['Alder', 1250.5],
        ['Birch', 3400.25],
      ]),
    ],
    ...unsure,
  },
  {
    name: 'names for ids, with a wrong figure',
    steps: [
      got([
        ['Alder', 1250.5],
        ['Birch', 3400],
      ]),
    ],
    verdict: 'no',
  },
  {
    name: 'names that `labels` maps',
    contract: expecting({ labels: { store: { Alder: 'A', Birch: 'B' } } }),
    steps: [
      got(
        [
          ['Alder', 1250.5],
          ['Birch', 3400.25],
        ],
        ['shop', 'sum'],
      ),
    ],
    verdict: 'yes',
  },
  { name: 'a pivot', steps: [got([[1250.5, 3400.25]], ['A', 'B'])], ...unsure },
  { name: 'cut short and right so far', steps: [cut([A])], ...unsure },
  { name: 'cut short and already wrong', steps: [cut([['A', 1]])], verdict: 'no' },
  {
    name: 'no key and too few columns',
    contract: { result: { rows } },
    steps: [got([[1250.5], [3400.25]], ['sales'])],
    verdict: 'no',
  },
  { name: 'empty for empty', contract: { result: { rows: [] } }, steps: [got([])], verdict: 'yes' },
  { name: 'a zero for empty', contract: { result: { rows: [] } }, steps: [got([[0]], ['n'])], verdict: 'no' },
  {
    name: 'a first page',
    contract: expecting({ total_rows: 5 }),
    steps: [got([A, B])],
    verdict: 'unknown',
    why: 'bad-reference',
  },
  { name: 'SQL that has not run', contract: { result: { sql: 'select 1' } }, steps: [got([A, B])], ...unsure },
  {
    name: 'another snapshot',
    contract: { ...expecting({}), given: { snapshot: 's1' } },
    context: { snapshot: 's2' },
    steps: [got([A, B])],
    verdict: 'unknown',
    why: 'incomparable',
  },
]);

it('gives the money at stake and the cells that are right', async () => {
  const contract = { ...expecting({}), given: { unit: 'CNY' } };
  const { grade } = await gradeCase({ contract, steps: [got([A, ['B', 3420.25]])] }, [result]);
  expect(grade.grades.result?.detail).toMatchObject({ money: '20', unit: 'CNY', cells: 2, cells_right: 1 });
});

it.each([
  [{ scope: ['A', 'B'], snapshot: 1 }, { scope: ['B', 'A', 'A'], snapshot: '1' }, undefined],
  [{ period: '2026-09', metric: 'm@v1' }, { period: '2026-09-01..2026-09-30' }, undefined],
  [{ scope: ['A', 'B'] }, { scope: 'A' }, 'incomparable'],
  [{ snapshot: 's1', acl: 'v1' }, { acl: 'v2' }, 'incomparable'],
  [{ scope: ['A'] }, {}, 'no-evidence'],
])('holds %j against %j', (given, context, why) => {
  expect((checkComparability(given, context) as { why?: string } | undefined)?.why).toBe(why);
});
