import type { ReconcileRules } from '../../core/expected-result.js';
import { withTotals } from '../export-rules.js';
import { controlTotals } from '../read/total-row.js';
import { conclude } from '../reconcile/conclude.js';
import { OrderCheck } from '../reconcile/order.js';
import { type ColumnPair, type ExpectedColumn, expectedColumns } from '../reconcile/plan.js';
import type { Reconciliation } from '../reconcile/reconciliation.js';
import { ControlTotals, CUT_SHORT, duplicateKey, emptyFault } from '../reconcile/reference-fault.js';
import { canPairRows, orderColumn } from '../reconcile/tables.js';
import { Tally } from '../reconcile/tally.js';
import { mixHash, type Row, SAMPLE_ROWS } from '../reconcile/value.js';
import { visitRows } from './batches.js';
import { type CsvLayout, DataRows } from './data-rows.js';
import { KeyMatcher, MultisetMatcher } from './matchers.js';
import { type Files, RawPairs } from './raw-pairs.js';
import { RowStore } from './row-store.js';
import { pairSampledColumns, sampleOf } from './sample.js';

/** The most bytes of expected rows that are held at once. More are compared a share at a time, each in one pass over both files. */
const MEMORY = 480 * 1024 * 1024;
/** What a stored row costs besides its bytes. */
const ROW_OVERHEAD = 32;
/** How often the sample is widened by rows that differ, in case it was too small to tell two columns apart. */
const RESAMPLES = 4;

export interface LargeOptions {
  readonly listed?: number;
  readonly memory?: number;
}

/**
 * Gives what `reconcileTables` gives for the two files' tables, without holding them as cells. It cannot apply `top`, nor excuse
 * an order by the expected rows' values.
 */
export function reconcileLargeFiles(files: Files, rules: ReconcileRules, options: LargeOptions): Reconciliation {
  const first = sampleOf(files.expected);
  const columns = expectedColumns(first, rules);
  const further = new Set<number>();
  let pairs = pairSampledColumns(files, columns, first, rules, further);
  for (let round = 0; ; round++) {
    const result = new Comparison(files, rules, columns, pairs, options).run();
    const guessed = pairs.filter(({ by }) => by !== 'name').map(({ name }) => name);
    if (result.status !== 'fail' || guessed.length === 0 || round === RESAMPLES) return result;
    const telling =
      result.key.length > 0 ? result.wrong_cells.filter(({ column }) => guessed.includes(column)) : result.missing_rows;
    if (!telling.some(({ row }) => row > SAMPLE_ROWS)) return result;
    for (const { row } of telling) further.add(row - 1);
    const [before, after] = [pairs, pairSampledColumns(files, columns, first, rules, further)];
    if (after.length === before.length && after.every(({ actual }, place) => actual === before[place]?.actual)) return result;
    pairs = after;
  }
}

class Comparison {
  readonly #shares: number;
  readonly #store: RowStore;
  readonly #keyed: boolean;

  constructor(
    private readonly files: Files,
    private readonly rules: ReconcileRules,
    private readonly columns: readonly ExpectedColumn[],
    private readonly pairs: readonly ColumnPair[],
    private readonly options: LargeOptions,
  ) {
    const { size } = files.expected.grid.source;
    const rows = size / meanRowLength(files.expected);
    this.#keyed = columns.some(({ isKey }) => isKey);
    this.#shares = Math.ceil((size + rows * ROW_OVERHEAD) / (options.memory ?? MEMORY));
    this.#store = new RowStore(rows / this.#shares, size / this.#shares, !this.#keyed);
  }

  run(hasRight: ReadonlySet<number> = new Set()): Reconciliation {
    const { files, rules, columns, pairs } = this;
    const tally = new Tally(columns, pairs, this.options.listed);
    const raw = new RawPairs(files, pairs, this.#keyed ? tally.key : pairs.filter(({ rule }) => !rule?.tolerance));
    const matcher = this.#keyed
      ? new KeyMatcher(this.#store, raw, tally, hasRight)
      : new MultisetMatcher(this.#store, raw, tally);
    const by = orderColumn(
      columns.map(({ name }) => name),
      pairs,
      rules.order,
    );
    const order = by && rules.order && new OrderCheck(by, rules.order);
    const shares = canPairRows(columns, pairs) ? this.#shares : 0;
    let [expected, actual] = [new DataRows(files.expected), new DataRows(files.actual)];
    for (let share = 0; share < shares; share++) {
      if (share > 0) [expected, actual] = [new DataRows(files.expected), new DataRows(files.actual)];
      let repeated: Reconciliation | undefined;
      this.#store.clear();
      visitRows(expected, this.#store, {
        hash: (row) => this.inShare(share, matcher.hash(row, 'expected')),
        visit: (row, hash) => {
          if (!matcher.expect(row, hash)) repeated ??= duplicateKey(tally.key.map(({ index }) => row.cell(index)));
        },
      });
      if (repeated) return repeated;
      visitRows(actual, this.#store, {
        hash: (row) => this.inShare(share, matcher.hash(row, 'actual')),
        visit: (row, hash) => matcher.match(row, hash),
      });
      for (const record of this.#store.unmarked()) matcher.unmatched(raw.load(this.#store, record));
    }
    matcher.finish();
    if (shares === 0) {
      while (expected.next()) tally.stray('missing', expected);
      while (actual.next()) tally.stray('extra', actual);
    }
    const fault = this.controlFault(expected);
    if (fault) return fault;
    if (matcher instanceof KeyMatcher && matcher.rightLater.length > 0) return this.run(new Set(matcher.rightLater));
    if (by && order)
      for (const row = new DataRows(files.actual); !order.fault && row.next(); ) order.next(row.index, row.cell(by.actual));
    const actualColumns = files.actual.columns.map(({ name }) => name);
    return conclude({ tally, actualColumns, truncated: actual.footer.partial, outOfOrder: order?.fault });
  }

  private inShare(share: number, hash: number): number | undefined {
    return this.#shares === 1 || (mixHash(1, hash) >>> 1) % this.#shares === share ? hash : undefined;
  }

  /** `read` has been through the whole expected file. */
  private controlFault(read: DataRows): Reconciliation | undefined {
    const layout = this.files.expected;
    const { totalRows, partial } = read.footer;
    if (partial) return CUT_SHORT;
    const rules = withTotals(this.rules, { totals: controlTotals(layout, read.totalRows, figuresOf(layout)), totalRows });
    const controls = new ControlTotals(this.columns, rules);
    if (rules.totals || rules.totalRows !== undefined) for (const row = new DataRows(layout); row.next(); ) controls.add(row);
    return emptyFault(read.index + 1, rules) ?? controls.fault;
  }
}

function* figuresOf(layout: CsvLayout): Iterable<Row> {
  for (const row = new DataRows(layout); row.next(); )
    yield layout.columns.map(({ type }, column) => (type === 'number' ? row.cell(column) : null));
}

function meanRowLength(layout: CsvLayout): number {
  let bytes = 0;
  const row = new DataRows(layout);
  while (row.index < SAMPLE_ROWS && row.next()) bytes += row.fields.to - row.fields.from + 1;
  return Math.max(2, bytes / Math.max(1, row.index + 1));
}
