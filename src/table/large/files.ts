// Each file is gone through once: the Splitter finds its cells, a CellHasher hashes each column's values, and each row leaves a
// print. The Sieve sets aside the rows whose prints both files have. A Matcher reads the rest again, and judges them as a small table's.
import type { ReconcileRules } from '../../core/expected-result.js';
import type { Operand } from '../operand.js';
import type { Layout } from '../read/layout.js';
import type { Side } from '../reconcile/comparer.js';
import { type ColumnPair, comparerFor, type ExpectedColumn, expectedColumns, pairOf } from '../reconcile/plan.js';
import type { Reconciliation } from '../reconcile/reconciliation.js';
import { Tally } from '../reconcile/tally.js';
import { SAMPLE_ROWS } from '../reconcile/value.js';
import { compareFiles } from './compare.js';
import type { Helper } from './helper.js';
import { type Files, LargeFile } from './large-file.js';
import { hasLookalike, headOf, pairSampledColumns, withLateRows } from './sample.js';
import { Untidy } from './splitter.js';

/** How often the sample is widened by rows that differ, in case it was too small to tell two columns apart. */
const RESAMPLES = 4;
const MOSTLY = 0.9;

/**
 * Gives what `reconcileTables` gives for the two files' tables, without holding them as cells. It cannot apply `top`, nor excuse
 * an order by the expected rows' values. Undefined for files that cannot be gone through so, such as one with a row of megabytes.
 */
export async function reconcileLargeFiles(
  operands: Readonly<Record<Side, Operand>>,
  rules: ReconcileRules,
  listed?: number,
  helper?: Helper,
): Promise<Reconciliation | undefined> {
  const opened: LargeFile[] = [];
  try {
    for (const side of ['expected', 'actual'] as const) opened.push(await LargeFile.open(operands[side].csv as Layout, side));
    const [expected, actual] = opened as [LargeFile, LargeFile];
    for (;;) {
      try {
        for (const file of opened) {
          operands[file.side].seekLateValues((columns) => file.search(columns));
          file.layout = operands[file.side].csv as Layout;
        }
        helper?.open(actual.layout, operands.actual.options);
        return await pairAndCompare({ expected, actual }, rules, listed, helper);
      } catch (error) {
        if (!(error instanceof Untidy)) throw error;
        const untidy = expected.content.descriptor === error.file.descriptor ? expected : actual;
        if (untidy.content.isCopy) return undefined;
        await untidy.tidy();
      }
    }
  } finally {
    // It may still be reading.
    await helper?.close();
    for (const file of opened) file.close();
  }
}

async function pairAndCompare(files: Files, rules: ReconcileRules, listed?: number, helper?: Helper): Promise<Reconciliation> {
  const heads = { expected: headOf(files.expected), actual: headOf(files.actual) };
  const columns = expectedColumns(withLateRows(heads.expected, files.expected), rules);
  const actualValues = withLateRows(heads.actual, files.actual);
  const further = new Set<number>();
  // The sample that a column is paired on may not show whether it has zones.
  const pair = (): ColumnPair[] =>
    pairSampledColumns(files, columns, heads, rules, further).map(({ index, actual, by }) => {
      const column = columns[index] as ExpectedColumn;
      return pairOf(column, actual, by, comparerFor(column, actualValues, actual));
    });
  let pairs = pair();
  for (let round = 0; ; round++) {
    const result = await compareFiles(files, rules, new Tally(columns, pairs, listed), helper);
    if (result.status !== 'fail' || round === RESAMPLES) return result;
    // A column that is right in nearly every row can only have been mistaken for one that is nearly the same.
    const mostlyRight = (result.recall ?? 0) > MOSTLY;
    const guessed = pairs
      .filter(({ by, actual }) => by !== 'name' && (!mostlyRight || hasLookalike(heads.actual, actual)))
      .map(({ name }) => name);
    if (guessed.length === 0) return result;
    const telling =
      result.key.length > 0 ? result.wrong_cells.filter(({ column }) => guessed.includes(column)) : result.missing_rows;
    if (!telling.some(({ row }) => row > SAMPLE_ROWS)) return result;
    for (const { row } of telling) further.add(row - 1);
    const [before, after] = [pairs, pair()];
    if (after.length === before.length && after.every(({ actual }, place) => actual === before[place]?.actual)) return result;
    pairs = after;
  }
}
