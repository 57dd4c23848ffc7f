import { expect, it } from 'vitest';
import { reconcileTables } from '../../src/table/reconcile/tables.js';
import { tableOfRecords } from '../../src/table/records.js';
import { withTypedValues } from '../../src/table/typed-rows.js';

it.each([
  ['2026/09/30', '2026-09-30', 'pass'],
  ['2026-09-30', 'Sep 30, 2026', 'pass'],
  ['30.09.2026', '30/09/2026', 'pass'],
  ['2026-09-01', '01/09/2026', 'fail'],
  ['$1,234.50', 1234.5, 'pass'],
  ['1,234.50', 1234.51, 'fail'],
  ['007', 7, 'fail'],
  ['2E3', 2000, 'fail'],
])('%s typed, against %s: %s', (typed, actual, status) => {
  expect(reconcileTables(withTypedValues(tableOfRecords([{ v: typed }])), tableOfRecords([{ v: actual }])).status).toBe(status);
});
