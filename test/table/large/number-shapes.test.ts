import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LargeFile } from '../../../src/table/large/large-file.js';
import { findLayout } from '../../../src/table/read/layout.js';
import { openGrid } from '../../../src/table/read/open.js';
import { Comparer } from '../../../src/table/reconcile/comparer.js';
import { scratch } from '../../support/cli.js';

// Each # is a digit.
const FORMATS = [
  ...[
    '#',
    '###',
    '-#.##',
    '#.#',
    '#.###',
    '#,###',
    '#,###.##',
    '#.###,##',
    '$#,###.#',
    '(###)',
    '##.#%',
    '#.#万',
    "#'###",
    ' ## ',
  ],
  ...[
    '#.#e#',
    '#.##E+0#',
    '#.###.###.###',
    '#.00#',
    '0.0#0',
    '##0',
    '+##',
    '##-',
    '.##',
    '##.',
    '1#.#0000000000000000',
    '１#',
    'A##',
  ],
  ...['1000000000000#.#', '10000000000000##', '0.0000000000000##', '900719925474099#', '0.1234567890123456#', '99999999999#亿'],
];
const written = fc
  .tuple(fc.constantFrom(...FORMATS), fc.infiniteStream(fc.constantFrom(...'001129')))
  .map(([format, digits]) => format.replace(/#/g, () => digits.next().value));

it('cells have one hash exactly when they have one token', async () => {
  const path = join(scratch(), 'numbers.tsv');
  const options = fc.record({
    header: fc.constant(true),
    decimal: fc.constantFrom('.', ','),
    nulls: fc.constantFrom([], ['-'], ['999']),
  });
  const rules = fc.constantFrom({}, { scale: 1 }, { scale: -1 }, { unit: '%' }, { unit: '万' });
  await fc.assert(
    fc.asyncProperty(fc.array(written, { minLength: 400, maxLength: 400 }), options, rules, async (cells, reading, rule) => {
      writeFileSync(path, ['name\tn', ...cells.map((cell) => `x\t${cell}`)].join('\n'));
      const file = await LargeFile.open(findLayout(await openGrid(path, reading), reading), 'actual');
      const comparer = new Comparer({ kind: 'number', rule });
      const seen = [];
      file.scan([{ column: 1, comparer: comparer.options, groups: 'token' }], (row) => {
        seen.push([comparer.token(row.cell(1), 'actual'), row.groups.slice(2 * row.row, 2 * row.row + 2).join()]);
      });
      file.close();
      const count = (pick) => new Set(seen.map(pick)).size;
      expect([seen.length, count(([token]) => token), count(([, hash]) => hash)]).toEqual([400, count(String), count(String)]);
    }),
    { numRuns: Number(process.env.TIEOUT_TEST_RUNS ?? 25), seed: 1 },
  );
}, 120_000);
