import { InputError } from '../../core/errors.js';
import type { ReconcileRules } from '../../core/expected-result.js';
import type { Layout } from '../read/layout.js';
import type { Side } from '../reconcile/comparer.js';
import { expectedColumns } from '../reconcile/plan.js';
import type { Reconciliation } from '../reconcile/reconciliation.js';
import { SAMPLE_ROWS } from '../reconcile/value.js';
import { compareFiles } from './compare.js';
import { type Files, LargeFile, Untidy } from './large-file.js';
import { headOf, pairSampledColumns } from './sample.js';
import type { Workspace } from './workspace.js';

/** How often the sample is widened by rows that differ, in case it was too small to tell two columns apart. */
const RESAMPLES = 4;

/**
 * Gives what `reconcileTables` gives for the two files' tables, without holding them as cells. It cannot apply `top`, nor excuse
 * an order by the expected rows' values. Undefined for files that DuckDB cannot take, such as one with a row of megabytes.
 */
export async function reconcileLargeFiles(
  workspace: Workspace,
  layouts: Readonly<Record<Side, Layout>>,
  rules: ReconcileRules,
  listed?: number,
): Promise<Reconciliation | undefined> {
  const files: Files = {
    expected: new LargeFile(layouts.expected, 'expected', workspace),
    actual: new LargeFile(layouts.actual, 'actual', workspace),
  };
  for (;;) {
    try {
      return await pairAndCompare(files, rules, listed);
    } catch (error) {
      if (error instanceof InputError && error.problems[0]?.line === 0)
        Object.values(files)
          .find(({ layout }) => layout.grid.file === error.problems[0]?.file)
          ?.readEveryCell();
      if (!(error instanceof Untidy)) throw error;
      if (error.file.isCopy) return undefined;
      await error.file.tidy();
    }
  }
}

async function pairAndCompare(files: Files, rules: ReconcileRules, listed?: number): Promise<Reconciliation> {
  const first = headOf(files.expected);
  const columns = expectedColumns(first, rules);
  const further = new Set<number>();
  let pairs = await pairSampledColumns(files, columns, first, rules, further);
  for (let round = 0; ; round++) {
    const result = await compareFiles(files, rules, columns, pairs, listed);
    const guessed = pairs.filter(({ by }) => by !== 'name').map(({ name }) => name);
    if (result.status !== 'fail' || guessed.length === 0 || round === RESAMPLES) return result;
    const telling =
      result.key.length > 0 ? result.wrong_cells.filter(({ column }) => guessed.includes(column)) : result.missing_rows;
    if (!telling.some(({ row }) => row > SAMPLE_ROWS)) return result;
    for (const { row } of telling) further.add(row - 1);
    const [before, after] = [pairs, await pairSampledColumns(files, columns, first, rules, further)];
    if (after.length === before.length && after.every(({ actual }, place) => actual === before[place]?.actual)) return result;
    pairs = after;
  }
}
