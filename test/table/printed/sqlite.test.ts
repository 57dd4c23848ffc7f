import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readToolOutput } from '../../../src/table/printed/output.js';
import { rowsOf } from '../../trace/support.js';

const installed = spawnSync('sqlite3', ['-version']).status === 0;
const NAMES = ['store', 'order count', 'day'];
const ROW = fc.tuple(
  fc.constantFrom('West', 'North East', "O'Hare", '天河店', 'x, y', '007'),
  fc.option(fc.integer().map(String)),
  fc.constantFrom('2026-01-31', '2026-02-01 09:30:00'),
);

describe.skipIf(!installed)('what the sqlite3 program prints', () => {
  it.each([
    '-list',
    '-list -header',
    '-csv',
    '-csv -header',
    '-tabs -header',
    '-box',
    '-table',
    '-markdown',
    '-column -header',
    '-json',
  ])('%s', (mode) =>
    fc.assert(
      fc.property(fc.array(ROW, { minLength: 1, maxLength: 5 }), (rows) => {
        const values = rows.map(([store, count, day]) => `('${store.replace("'", "''")}', ${count}, '${day}')`);
        const sql = `with t("${NAMES.join('", "')}") as (values ${values}) select * from t`;
        const { stdout } = spawnSync('sqlite3', [...mode.split(' '), ':memory:', sql], { encoding: 'utf8' });
        const { table } = readToolOutput(stdout, { expected: 'rows', fromClient: true, names: () => NAMES });
        expect([rowsOf(table), table?.truncated], stdout).toEqual([rows, false]);
      }),
      { numRuns: 8 },
    ),
  );
});
