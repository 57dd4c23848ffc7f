import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { seededRandom, shuffled } from '../../../src/core/random.js';
import { type ReconcileOptions, reconcileBySize } from '../../../src/table/reconcile.js';
import { scratch } from '../../support/cli.js';

/** What the two files give when they are loaded whole, and when they are gone through in batches. */
async function bothWays(dir: string, files: (string | Uint8Array)[], options: ReconcileOptions, helpedFrom?: number) {
  const [expected = '', actual = ''] = files.map((content, at) => {
    writeFileSync(join(dir, `${at}.csv`), content);
    return join(dir, `${at}.csv`);
  });
  const by = (largeFrom: number) =>
    reconcileBySize(expected, actual, options, largeFrom, helpedFrom).then(
      (result) => JSON.parse(JSON.stringify(result)),
      (error) => ({ refused: error.name, ...(options.limit && { problems: error.problems }) }),
    );
  return [await by(Number.POSITIVE_INFINITY), await by(0)];
}

const SPELLINGS = [
  ['1', '2', '3', '4', '5', '6', '7', '8', ' 2', '3.0', '007', '', 'AB-1', 'AB-1 '],
  [
    'East',
    'West',
    ' West',
    '华东',
    'a "b"',
    'x\ny',
    'NULL',
    '',
    'true',
    'TRUE',
    '1',
    '1.0',
    'Total',
    '2026-09',
    '="007"',
    '007',
    'NaN',
    'Köln Süd',
    'Ko\u0308ln Süd',
    'Köln Süd ',
    'Grand Total',
    '1234.50',
    '1234.5',
  ],
  [
    '2026-09-01',
    '2026/9/1',
    '13/09/2026',
    '01/09/2026',
    '09/13/2026',
    '2026-09-01 00:00:00',
    '1 Sep 2026',
    '',
    '2026-09-13',
    'n/a',
  ],
  [
    '1234.5',
    '1,234.50',
    '$1,234.50',
    '1.234,5',
    '1.234',
    '1,234',
    '1234',
    '(5)',
    '-5',
    '-5.00',
    '0',
    '-0.0',
    '',
    'NaN',
    '0.30000000000000004',
    '0.3',
    '30%',
    '1234.505',
    '1234.51',
    'n/a',
  ],
];
const row = fc.tuple(...SPELLINGS.map((spellings) => fc.constantFrom(...spellings)));
const rule = fc.constantFrom({}, {}, { scale: 2 }, { tolerance: 0.01 }, { unit: '%' });

it('a streamed file gives the same result as one that is loaded whole', async () => {
  const dir = scratch();
  const sides = fc.tuple(
    fc.uniqueArray(row, { maxLength: 7, selector: ([id]) => id }),
    fc.array(fc.tuple(fc.nat(), fc.nat(4), row), { maxLength: 4 }),
  );
  const style = fc.record({
    delimiter: fc.constantFrom(',', ',', ';', '\t'),
    end: fc.constantFrom('\n', '\r\n'),
    tail: fc.constantFrom('', '', '\n', 'Total,,,9', '(3 rows)'),
  });
  const options = fc.record({
    key: fc.constantFrom(undefined, ['id'], ['id', 'day'], ['region', 'sales']),
    order: fc.constantFrom(undefined, undefined, { by: 'sales' }),
    columns: rule.map((sales) => ({ sales })),
  });
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(sides, style, style, options, fc.nat(), async ([rows, edits], first, second, rules, seed) => {
      const changed = rows.map((cells) => [...cells]);
      for (const [at, column, other] of edits) {
        const target = changed[at % changed.length];
        if (target && column < 4) target[column] = other[column] ?? '';
        else changed.push(target ? target.with(3, other[3] ?? '') : other);
      }
      const write = (table: string[][], { delimiter, end, tail }: typeof first) => {
        const quote = (cell: string) =>
          cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
        return [['id', 'region', 'day', 'sales'], ...table, tail.split(',')]
          .map((cells) => cells.map(quote).join(delimiter))
          .join(end);
      };
      const files = [write(rows, first), write(shuffled(changed, seededRandom(seed)), second)];
      const [whole, streamed] = await bothWays(dir, files, rules);
      statuses.add(whole.status ?? whole.refused);
      // A bad reference may be found before a cell that cannot be read, or by another of its repeated keys.
      const faults = [whole, streamed].map((result) => result.why ?? result.refused);
      if (faults.includes('bad-reference')) expect(faults.join()).toMatch(/^(?:,?(?:bad-reference|InputError)){2}$/);
      else expect(streamed).toEqual(whole);
    }),
    { seed: Number(process.env.TIEOUT_TEST_SEED ?? 1), numRuns: Number(process.env.TIEOUT_TEST_RUNS ?? 40) },
  );
  expect([...statuses].sort()).toEqual(['InputError', 'fail', 'incomparable', 'pass', 'unavailable']);
}, 120_000);

const COUNT = 6000;
const ROWS = Array.from({ length: COUNT }, (_, n) => [
  `K${n}`,
  `门店${n % 70}`,
  `${n % 2}`,
  `${(n % 3) % 2}`,
  `${Number(n === 4321)}`,
  `${Number(n === 5432)}`,
  (n * 1.01).toFixed(2),
]);
const csv = (header: string, rows: string[][]) => `${header}\n${rows.join('\n')}\n`;
const HEADER = 'id,store,a,b,rare,rarer,sales';

it.each([['id'], [undefined]])('pairs renamed columns of shuffled files, with the key %s', async (key) => {
  const actual = shuffled(ROWS, seededRandom(1)).map((cells) => cells.toReversed());
  const [whole, streamed] = await bothWays(scratch(), [csv(HEADER, ROWS), csv('t,u,v,w,x,y,z', actual)], { key });
  expect(streamed).toMatchObject({ status: 'pass', matched: COUNT });
  expect(streamed).toEqual(whole);
});

it('streams a titled GB18030 export with a Total row, and lists the same first differences', async () => {
  const total = ROWS.reduce((cents, cells) => cents + Math.round(Number(cells[6]) * 100), 0) / 100;
  const report = (sum: number) => iconv.encode(`门店销售日报\n\n${csv(HEADER, ROWS)}合计,,,,,,${sum}\n制表人：张三\n`, 'gb18030');
  const actual = csv(
    HEADER,
    shuffled(ROWS, seededRandom(2))
      .slice(150)
      .map((cells, at) => (at % 9 ? cells : cells.with(6, '1'))),
  );
  const [whole, streamed] = await bothWays(scratch(), [report(total), actual], { key: 'id' });
  expect(streamed).toMatchObject({ status: 'fail', missing: 150, mismatched: 650 });
  expect(streamed).toEqual(whole);
  expect((await bothWays(scratch(), [report(total + 500), actual], { key: 'id' }))[1].why).toBe('bad-reference');
});

it.each([
  ['a key spelled another way', '1,a,5\n2,b,6', '2.0,b,6\r\n\r\n1,a,5', 'pass'],
  ['a key repeated in another spelling', '1,a,5\n2,b,6', '1,a,5\n2,b,6\n2.0,b,6', 'fail'],
  ['a repeated row', '1,a,5\n2,b,6', '1,a,5\n2,b,6\n2,b,6', 'fail'],
  ['a key that both files repeat', '1,a,5\n1,b,6', '1,a,5\n1,b,6', 'incomparable'],
  ['a key that both files repeat in two spellings', '1,a,5\n1.0,b,6', '1,a,5\n1.0,b,6', 'incomparable'],
  ['NaN in both', '1,a,5\n2,b,NaN', '1,a,5\n2,b,NaN', 'fail'],
  ['a total in both', '1,a,500\n2,b,600\n,Total,1200', '1,a,500\n2,b,600\n,Total,1200', 'unavailable'],
  ['an error in both', '1,a,5\n2,#REF!,6', '1,a,5\n2,#REF!,6', undefined],
])('lines that look alike: %s', async (_, expected, actual, status) => {
  // A quote that is not standard leaves the files to the parser.
  for (const header of ['id,name,sales', '"id" ,name,sales']) {
    const [whole, streamed] = await bothWays(scratch(), [`${header}\n${expected}`, `${header}\n${actual}\n`], { key: 'id' });
    expect(streamed.status).toBe(status);
    expect(streamed).toEqual(whole);
  }
});

it('reads the empty rows of a single column as a small file does', async () => {
  const [whole, streamed] = await bothWays(scratch(), ['n\n1\n2\n', 'n\n1\n\n2\n'], {});
  expect([whole, streamed]).toEqual([{ refused: 'InputError' }, { refused: 'InputError' }]);
});

it('finds any one changed cell among alike lines', async () => {
  const dir = scratch();
  const cell = fc.constantFrom('华东', 'East', 'é', '\u00a0East', '合计', 'Total', '#N/A', '7', '7.0', '70', '', '店1', 'TRUE');
  await fc.assert(
    fc.asyncProperty(fc.nat(5), fc.nat(2), cell, fc.boolean(), async (at, column, text, both) => {
      const rows = [1, 2, 3, 4, 5, 6].map((n) => [`店${n}`, n % 2 ? '华东' : 'East', `${n + 4}`]);
      const changed = rows.with(at, rows[at]?.with(column, text) ?? []);
      const files = [csv('id,region,n', both ? changed : rows), csv('id,region,n', changed.toReversed())];
      const [whole, streamed] = await bothWays(dir, files, { key: 'id' });
      expect(streamed).toEqual(whole);
    }),
    { numRuns: 60, seed: 1 },
  );
}, 60_000);

it.each([
  ['alike', '13/09/2026 10:00', '13/09/2026 10:00', '01/09/2026 10:00', '01/09/2026 10:00', 'pass'],
  ['alike but read in another order', '13/09/2026 10:00', '09/13/2026 10:00', '01/09/2026 10:00', '01/09/2026 10:00', 'fail'],
  ['another way', '2026-09-13T10:00:00Z', '9/13/2026 10:00 AM', '2026-09-01T22:00:00Z', '9/1/2026 10:00 PM', 'pass'],
  ['alike at first', '2026-09-13 10:00', '2026-09-13 10:00', '2026-09-01 00:00', '2026/9/1', 'pass'],
])('timestamps spelled %s', async (_, first, otherFirst, second, otherSecond, status) => {
  const files = [`id,at\n1,${first}\n2,${second}`, `id,at\n1,${otherFirst}\n2,${otherSecond}`];
  const [whole, streamed] = await bothWays(scratch(), files, { key: 'id' });
  expect(streamed.status).toBe(status);
  expect(streamed).toEqual(whole);
});

const NULLS = Array.from({ length: 1200 }, (_, n) => `${n + 5},\n`).join('');
const WORDS = 'id,c\n1,abc\n2,def\n';

it.each([
  ['numbers too large for a double', `${WORDS}3,1.0e999`, `${WORDS}3,2.0e999`, {}],
  ['a figure among words, in another unit', `${WORDS}3,1234567`, `${WORDS}3,1234567`, { columns: { c: { unit: '万' } } }],
  ['zones after many NULLs in one file', `id,c\n1,2026-09-01T10:00Z\n${NULLS}`, `id,c\n${NULLS}1,2026-09-01T10:00+08:00`, {}],
  ['zones after many NULLs in both', `id,c\n${NULLS}1,2026-09-01T10:00Z`, `id,c\n${NULLS}1,2026-09-01T10:00+08:00`, {}],
])('cells that only look alike differ: %s', async (_, expected, actual, options) => {
  const [whole, streamed] = await bothWays(scratch(), [expected, actual], { key: 'id', ...options });
  expect(streamed).toMatchObject({ status: 'fail', mismatched: 1 });
  expect(streamed).toEqual(whole);
});

/** A column whose values stand in the first rows, or after more than the first rows hold. */
const sparse = (name: string, values: string[], isLate: boolean, gap = '') => {
  const filled = values.map((value, n) => `K${n};x;${value}\n`).join('');
  const empty = Array.from({ length: 1200 }, (_, n) => `E${n};x;${gap}\n`).join('');
  return `id;kind;${name}\n${isLate ? empty + filled : filled + empty}`;
};

it.each([
  ['amounts', ['1,234.50', '(5)'], ['1234.5', '-5'], {}, 'pass'],
  ['a wrong amount', ['1,234.50'], ['1234.51'], {}, 'fail'],
  ['decimal commas', ['1.234', '2,5'], ['1234', '2.5'], {}, 'pass'],
  ['float residue, with no key', ['0.3'], ['0.30000000000000004'], { key: undefined }, 'pass'],
  ['a scale for every figure', ['1.23'], ['1.2345'], { columns: { '*': { scale: 2 } } }, 'pass'],
  ['NaN', ['1', 'NaN'], ['1', 'NaN'], {}, 'fail'],
  ['codes', ['007', '115'], ['7', '115'], {}, 'fail'],
  ['two currencies', ['$5'], ['€5'], {}, 'incomparable'],
  ['days', ['01/09/2026', '13/09/2026'], ['2026-09-01', '13 Sep 2026'], {}, 'pass'],
  ['days in another order', ['01/09/2026', '13/09/2026'], ['01/09/2026', '09/13/2026'], {}, 'fail'],
  ['one clock time', ['2026-09-01 10:00'], ['2026-09-01T10:00+08:00'], {}, 'pass'],
  ['two clock times', ['2026-09-01T10:00+08:00'], ['2026-09-01 02:00'], {}, 'fail'],
  ['one instant', ['2026-09-01T02:00Z'], ['2026-09-01T10:00+08:00'], {}, 'pass'],
])('a column that starts late is read as one that starts at once: %s', async (_, expected, actual, options, status) => {
  const dir = scratch();
  for (const [first, second, gap, name, helpedFrom] of [
    [false, false, '', 'c'],
    [true, true, '', 'c', 0],
    [true, false, 'NULL', 'c'],
    [false, true, '', 'renamed'],
  ] as const) {
    const files = [sparse('c', expected, first, gap), sparse(name, actual, second, gap)];
    const [whole, streamed] = await bothWays(dir, files, { key: 'id', ...options }, helpedFrom);
    expect(whole.status).toBe(status);
    expect(streamed).toEqual(whole);
  }
});

it.each([
  ['alone beside its key', `id,c\n${NULLS}1,"1,234.50"\nTotal,1234.5\n`],
  ['under a title, with a byte-order mark', `\ufeff"Refunds"\n\nid,c\n${NULLS}1,"1,234.50"\n`],
  ['in UTF-16', iconv.encode(`id,c\n${NULLS}1,"1,234.50"\n`, 'utf-16')],
  ['with a padded quote', `id,c\n${NULLS}1,"1,234.50" \n`],
])('finds a late value %s', async (_, expected) => {
  const [whole, streamed] = await bothWays(scratch(), [expected, `id,c\n${NULLS}1,1234.5\n`], { key: 'id' });
  expect(streamed).toMatchObject({ status: 'pass', matched: 1201 });
  expect(streamed).toEqual(whole);
});

const late = (line: string) => `${csv(HEADER, ROWS.slice(0, 3000))}${line}\n${ROWS.slice(3000).join('\n')}\n`;

it.each([
  ['a repeated header', late(HEADER), {}, 'pass'],
  ['a subtotal after a gap', late('\n,小计,1,1,1,1,5'), {}, 'pass'],
  ['a byte-order mark', `\ufeff${late('').replace('id', '"id"')}`, {}, 'pass'],
  ['UTF-16', iconv.encode(late(''), 'utf-16'), {}, 'pass'],
  ['a padded quote', late('"K1" ,x,1,1,1,1,5'), {}, 'fail'],
  ['a range', `a title\n${late('').replace(/^(?=.)/gm, 'x,')}`, { range: 'B2:H' }, 'pass'],
  ['a cell that cannot be read', late('"two\nlines",x,1,1,1,1,5\nK,x,1,1,1,1,#REF!'), {}, undefined],
  ['a cell too many', late('K,x,1,1,1,1,5,6'), {}, undefined],
  ['a quote that never closes', late('K,"x,1,1,1,1,5'), {}, undefined],
])('a second thread reads a file with %s as a small one is read', async (_, actual, reading, status) => {
  const [whole, streamed] = await bothWays(scratch(), [csv(HEADER, ROWS), actual], { key: 'id', limit: 5, actual: reading }, 0);
  expect(streamed.status).toBe(status);
  expect(streamed).toEqual(whole);
});

it('counts every copy of a row when their prints do not all fit in memory', async () => {
  const copies = (count: number) => `name,n\nb,2\n${'a,1\n'.repeat(count)}`;
  const [whole, streamed] = await bothWays(scratch(), [copies(9000), copies(17_000)], {}, 0);
  expect(streamed).toMatchObject({ matched: 9001, extra: 8000 });
  expect(streamed).toEqual(whole);
});

it('checks the order and the totals of rows that have subtotals among them, under other names', async () => {
  const sum = ROWS.reduce((cents, cells) => cents + Math.round(Number(cells[6]) * 100), 0) / 100;
  const expected = `${late('K9,小计,-,-,-,-,5')}合计,,,,,,${sum}\n`;
  const actual = late('K9,小计,-,-,-,-,5').replace(HEADER, 't,u,v,w,x,y,z');
  for (const direction of ['asc', 'desc']) {
    const [whole, streamed] = await bothWays(scratch(), [expected, actual], { key: 'id', order: { by: 'sales', direction } });
    expect(streamed).toMatchObject({ status: direction === 'asc' ? 'pass' : 'fail', matched: COUNT });
    expect(streamed).toEqual(whole);
  }
});

it('reads a cell of megabytes', async () => {
  const file = (last: string) => `id,note,n\n1,a short note,5\n2,"${'é\n'.repeat(3_000_000)}${last}",6\n`;
  const dir = scratch();
  for (const last of ['a', 'b']) writeFileSync(join(dir, `${last}.csv`), file(last));
  const result = await reconcileBySize(join(dir, 'a.csv'), join(dir, 'b.csv'), { key: 'id' }, 0);
  expect([result.matched, result.mismatched]).toEqual([1, 1]);
}, 60_000);
