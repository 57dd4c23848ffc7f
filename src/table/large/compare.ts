import type { ReconcileRules } from '../../core/expected-result.js';
import { withTotals } from '../export-rules.js';
import { TotalRow } from '../read/total-row.js';
import { conclude } from '../reconcile/conclude.js';
import { OrderCheck } from '../reconcile/order.js';
import type { ColumnPair, ExpectedColumn } from '../reconcile/plan.js';
import type { Reconciliation } from '../reconcile/reconciliation.js';
import { ControlTotals, CUT_SHORT, duplicateKey, emptyFault } from '../reconcile/reference-fault.js';
import { canPairRows, orderColumn } from '../reconcile/tables.js';
import { Tally } from '../reconcile/tally.js';
import type { Files, LargeFile } from './large-file.js';
import { siftLines } from './line-sieve.js';
import { KeyMatcher, MultisetMatcher, RepeatedKey, tallyStray } from './matchers.js';
import { readsAlike } from './plain-rows.js';
import { Sieve, type Sifted } from './sieve.js';

/** Compares two large files whose columns have been paired. */
export async function compareFiles(
  files: Files,
  rules: ReconcileRules,
  columns: readonly ExpectedColumn[],
  pairs: readonly ColumnPair[],
  listed?: number,
): Promise<Reconciliation> {
  const tally = new Tally(columns, pairs, listed);
  const sieve = siftLines(files, pairs) ?? (await new Sieve(files, pairs).load());
  try {
    if (canPairRows(columns, pairs)) await tallyRows(sieve, files, tally);
    else for (const side of ['expected', 'actual'] as const) await sieve.each(side, (row) => tallyStray(tally, row));
  } catch (error) {
    if (error instanceof RepeatedKey) return duplicateKey(error.key);
    throw error;
  }
  const fault = await controlFault(sieve, files.expected, columns, rules);
  if (fault) return fault;
  const by = orderColumn(
    columns.map(({ name }) => name),
    pairs,
    rules.order,
  );
  const order = by && rules.order && new OrderCheck(by, rules.order);
  if (by && order) await sieve.each('actual', (row) => order.next(row.index, row.cell(by.actual)));
  const actualColumns = files.actual.layout.columns.map(({ name }) => name);
  return conclude({ tally, actualColumns, truncated: files.actual.footer.partial, outOfOrder: order?.fault });
}

async function tallyRows(sieve: Sifted, files: Files, tally: Tally): Promise<void> {
  const matcher =
    tally.key.length > 0
      ? new KeyMatcher(
          tally,
          tally.pairs.map((pair) => readsAlike(files, pair)),
        )
      : new MultisetMatcher(tally);
  const unpaired = {
    expected: [...tally.columns.keys()].filter((column) => !tally.pairs.some(({ index }) => index === column)),
    actual: [...files.actual.layout.columns.keys()].filter((column) => !tally.pairs.some(({ actual }) => actual === column)),
  };
  let current: unknown;
  let identical = sieve.rows.expected;
  await sieve.differing((row, group, readable) => {
    if (group !== current) matcher.endGroup();
    current = group;
    if (row.file.side === 'expected') identical--;
    // A cell that cannot be read is an error in any column, as in a small file.
    if (!readable) for (const column of unpaired[row.file.side]) row.cell(column);
    matcher.add(row, readable);
  });
  matcher.endGroup();
  matcher.finish();
  tally.counts.matched += identical;
}

async function controlFault(
  sieve: Sifted,
  { layout, footer, totalRows }: LargeFile,
  columns: readonly ExpectedColumn[],
  written: ReconcileRules,
): Promise<Reconciliation | undefined> {
  if (footer.partial) return CUT_SHORT;
  const totalRow = new TotalRow(layout, totalRows);
  if (totalRows.length > 0) await sieve.each('expected', (row) => totalRow.add(row));
  const rules = withTotals(written, { totals: totalRow.controlTotals, totalRows: footer.totalRows });
  const controls = new ControlTotals(columns, rules);
  if (rules.totals || rules.totalRows !== undefined) await sieve.each('expected', (row) => controls.add(row));
  return emptyFault(sieve.rows.expected, rules) ?? controls.fault;
}
