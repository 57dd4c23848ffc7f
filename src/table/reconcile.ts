import { existsSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { ReconcileRules } from '../core/expected-result.js';
import type { Context } from '../core/trace.js';
import { contextGap } from './context-gap.js';
import { currencyClash } from './currency.js';
import { blursBlanks, withLabels, withTotals, withUnits } from './export-rules.js';
import { Helper } from './large/helper.js';
import { Operand, type TableInput } from './operand.js';
import type { ReadOptions } from './read/options.js';
import { checkRules } from './reconcile/plan.js';
import { notCompared, type Reconciliation } from './reconcile/reconciliation.js';
import { emptyFault } from './reconcile/reference-fault.js';
import { reconcileTables } from './reconcile/tables.js';
import { type WrittenRules, writtenRules } from './written-rules.js';

export type { TableInput };

export interface ReconcileOptions extends WrittenRules {
  /** How to read each file. */
  readonly expected?: ReadOptions;
  readonly actual?: ReadOptions;
  /** The conditions that the expected table holds under, and those that the actual one was made under. */
  readonly given?: Context;
  readonly context?: Context;
  /** How many differences of each kind are listed. The default is 100. */
  readonly limit?: number;
}

/** Two delimited files of more than this many bytes in all are compared without being loaded. */
const LARGE = 2 * 1024 * 1024;
/** A second thread must start and warm up, which only an actual file of this many bytes repays. */
const HELPED = 16 * 1024 * 1024;

/** Compares two tables. A difference is a result; only input that cannot be read, or rules that do not fit it, throw an InputError. */
export async function reconcile(
  expected: TableInput,
  actual: TableInput,
  options: ReconcileOptions = {},
): Promise<Reconciliation> {
  return reconcileBySize(expected, actual, options, LARGE);
}

export async function reconcileBySize(
  expected: TableInput,
  actual: TableInput,
  options: ReconcileOptions,
  largeFrom: number,
  helpedFrom = HELPED,
): Promise<Reconciliation> {
  const bytes = typeof expected === 'string' && typeof actual === 'string' ? sizeOf(expected) + sizeOf(actual) : 0;
  const helped = bytes > largeFrom && typeof actual === 'string' && sizeOf(actual) > helpedFrom && availableParallelism() > 1;
  const helper = helped ? new Helper() : undefined;
  try {
    return await compare(expected, actual, options, bytes > largeFrom, helper);
  } finally {
    await helper?.close();
  }
}

/** A file that cannot be read is reported when it is opened. */
function sizeOf(file: string): number {
  return existsSync(file) ? statSync(file).size : 0;
}

async function compare(
  expectedInput: TableInput,
  actualInput: TableInput,
  options: ReconcileOptions,
  isLarge: boolean,
  helper: Helper | undefined,
): Promise<Reconciliation> {
  const written = withLabels(writtenRules(options), options.expected ?? {});
  const expected = await Operand.open(expectedInput, withUnits(options.expected ?? {}, written));
  const actual = await Operand.open(actualInput, options.actual ?? {});
  expected.settleBeside(actual);
  actual.settleBeside(expected);
  const [first, second] = [expected.layout, actual.layout];
  const rules: ReconcileRules = { ...written, blankIsNull: blursBlanks(first?.grid.format) || blursBlanks(second?.grid.format) };
  const large = isLarge && expected.csv && actual.csv && rules.order?.top === undefined;
  const table = large ? undefined : expected.read();
  checkRules(table?.columns ?? first?.columns.map(({ name }) => name) ?? [], rules, first?.grid);

  const gap = contextGap(options.given, options.context ?? {});
  if (gap?.kind === 'incomparable') return notCompared('incomparable', 'incomparable', gap.reason);
  if (gap) return notCompared('unavailable', 'no-evidence', gap.reason);
  const compareWhole = (): Reconciliation => {
    const whole = table ?? expected.read();
    const controlled = withTotals(rules, whole);
    const fault = first && emptyFault(whole.rows.length, controlled);
    return fault ?? reconcileTables(whole, actual.read(), controlled, options.limit);
  };
  const streamed = large
    ? await (await import('./large/files.js')).reconcileLargeFiles({ expected, actual }, rules, options.limit, helper)
    : undefined;
  const excusable = streamed?.out_of_order && Object.values(rules.columns ?? {}).some(({ tolerance }) => tolerance);
  const result = streamed && !excusable ? streamed : compareWhole();
  const clash = currencyClash(result, expected.layout?.columns ?? [], actual.layout?.columns ?? []);
  return clash ? notCompared('incomparable', 'incomparable', clash) : result;
}
