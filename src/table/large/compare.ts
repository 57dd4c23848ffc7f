import type { ReconcileRules } from '../../core/expected-result.js';
import { withTotals } from '../export-rules.js';
import { TotalRow } from '../read/total-row.js';
import { conclude } from '../reconcile/conclude.js';
import { OrderCheck } from '../reconcile/order.js';
import type { ExpectedColumn } from '../reconcile/plan.js';
import type { Reconciliation } from '../reconcile/reconciliation.js';
import { ControlTotals, CUT_SHORT, duplicateKey, emptyFault } from '../reconcile/reference-fault.js';
import { canPairRows, orderColumn } from '../reconcile/tables.js';
import type { Tally } from '../reconcile/tally.js';
import { hashRules } from './hash-rules.js';
import type { Helper } from './helper.js';
import type { Files, LargeFile } from './large-file.js';
import { KeyMatcher, MultisetMatcher, RepeatedKey, tallyStray } from './matchers.js';
import { discard, noPrints, takePrints } from './prints.js';
import { Sieve } from './sieve.js';

/** Compares two large files whose columns have been paired. */
export async function compareFiles(
  files: Files,
  rules: ReconcileRules,
  tally: Tally,
  helper: Helper | undefined,
): Promise<Reconciliation> {
  const { columns, pairs, counts } = tally;
  try {
    if (canPairRows(columns, pairs)) await tallyRows(files, tally, helper);
    else for (const file of [files.expected, files.actual]) file.scan([], (row) => tallyStray(tally, row));
  } catch (error) {
    if (error instanceof RepeatedKey) return duplicateKey(error.key);
    throw error;
  }
  const paired = counts.matched + counts.mismatched;
  const fault = controlFault(files.expected, paired + counts.missing, columns, rules);
  if (fault) return fault;
  const by = orderColumn(
    columns.map(({ name }) => name),
    pairs,
    rules.order,
  );
  const order = by && rules.order && new OrderCheck(by, rules.order);
  if (by && order)
    files.actual.rescan(paired + counts.extra + counts.duplicates, (row) => order.next(row.index, row.cell(by.actual)));
  const actualColumns = files.actual.layout.columns.map(({ name }) => name);
  return conclude({ tally, actualColumns, truncated: files.actual.footer.partial, outOfOrder: order?.fault });
}

async function tallyRows({ expected, actual }: Files, tally: Tally, helper: Helper | undefined): Promise<void> {
  const keyed = tally.key.length > 0;
  const rules = hashRules({ expected, actual }, tally.pairs);
  const own = { expected: noPrints(), actual: noPrints() };
  try {
    const helping = helper?.takePrints({ content: actual.content, rules: rules.actual });
    const first = takePrints(expected, rules.expected, own.expected);
    const helped = await helping;
    if (helped?.margins) actual.margins = helped.margins;
    const second = helped ? actual.cursor(rules.actual) : takePrints(actual, rules.actual, own.actual);
    const sieve = new Sieve({ ...own, actual: helped ?? own.actual }, { expected: first, actual: second }, keyed);
    const matcher = keyed ? new KeyMatcher(tally) : new MultisetMatcher(tally);
    const identical = sieve.sift((group) => matcher.match(group));
    matcher.finish();
    tally.counts.matched += identical;
  } finally {
    discard(own.expected);
    discard(own.actual);
  }
}

function controlFault(
  file: LargeFile,
  rows: number,
  columns: readonly ExpectedColumn[],
  written: ReconcileRules,
): Reconciliation | undefined {
  const { layout, footer, margins } = file;
  if (footer.partial) return CUT_SHORT;
  const totalRow = new TotalRow(layout, margins.totalRows);
  if (margins.totalRows.length > 0) file.rescan(rows, (row) => totalRow.add(row));
  const rules = withTotals(written, { totals: totalRow.controlTotals, totalRows: footer.totalRows });
  const controls = new ControlTotals(columns, rules);
  if (rules.totals || rules.totalRows !== undefined) file.rescan(rows, (row) => controls.add(row));
  return emptyFault(rows, rules) ?? controls.fault;
}
