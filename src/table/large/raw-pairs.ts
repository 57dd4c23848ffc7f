import { Fields } from '../read/fields.js';
import type { ColumnPair } from '../reconcile/plan.js';
import { mixHash } from '../reconcile/value.js';
import { type CsvLayout, RawRow } from './data-rows.js';
import { RawColumn } from './raw-column.js';
import type { RowStore } from './row-store.js';
import { Sameness } from './sameness.js';

export interface Files {
  readonly expected: CsvLayout;
  readonly actual: CsvLayout;
}

interface RawPair {
  readonly pair: ColumnPair;
  readonly sameness: Sameness;
}

const NONE: readonly ColumnPair[] = [];

export function hashOfKey(columns: readonly RawColumn[], row: RawRow): number {
  let hash = 0;
  for (const column of columns) hash = mixHash(hash, column.keyHash(row));
  return hash;
}

export function hashOfValues(columns: readonly RawColumn[], row: RawRow): number {
  let hash = 0;
  for (const column of columns) hash = mixHash(hash, column.valueHash(row));
  return hash;
}

/** Holds stored expected rows against rows as they are read. */
export class RawPairs {
  readonly all: readonly RawPair[];
  /** The columns by which rows pair: the key, or all of them. */
  readonly identity: Readonly<Record<keyof Files, readonly RawColumn[]>>;
  /** The stored row that was last looked at. */
  readonly stored: RawRow;
  readonly #own: Fields;
  readonly #repeats: readonly Sameness[];
  /** Equal bytes are split into the same columns in both files. */
  readonly #sameShape: boolean;

  constructor({ expected, actual }: Files, pairs: readonly ColumnPair[], identity: readonly ColumnPair[]) {
    this.all = pairs.map((pair) => ({
      pair,
      sameness: new Sameness(
        new RawColumn(expected.columns, pair.index, pair.comparer, 'expected'),
        new RawColumn(actual.columns, pair.actual, pair.comparer, 'actual'),
      ),
    }));
    const chosen = this.all.filter(({ pair }) => identity.includes(pair));
    this.identity = { expected: chosen.map((raw) => raw.sameness.first), actual: chosen.map((raw) => raw.sameness.second) };
    this.#repeats = this.identity.expected.map((column) => new Sameness(column, column));
    this.#own = new Fields(expected.grid.cursor().fields.delimiter);
    this.stored = new RawRow(expected, this.#own);
    this.#sameShape = expected.grid.delimiter === actual.grid.delimiter;
  }

  load(store: RowStore, record: number): RawRow {
    this.stored.fields = this.#own;
    store.load(record, this.stored);
    return this.stored;
  }

  /** Loads a record, and returns the columns in which it may differ from the actual row. */
  suspects(store: RowStore, record: number, row: RawRow): readonly ColumnPair[] {
    const { stored } = this;
    if (this.#sameShape && store.holds(record, row)) {
      store.locate(record, stored);
      stored.fields = row.fields;
    } else this.load(store, record);
    let suspects = NONE;
    for (const { pair, sameness } of this.all) {
      if (!sameness.holds(stored.fields, row.fields)) suspects = [...suspects, pair];
    }
    return suspects;
  }

  /** Whether a record and another expected row have one identity. */
  repeats(store: RowStore, record: number, row: RawRow): boolean {
    const stored = this.load(store, record);
    return this.#repeats.every(
      (same) => same.holds(stored.fields, row.fields) || same.first.token(stored) === same.first.token(row),
    );
  }

  /** Whether the loaded row and the actual one have the same tokens in these columns. */
  sameTokens(pairs: readonly ColumnPair[], row: RawRow): boolean {
    return pairs.every(
      ({ comparer, index, actual }) =>
        comparer.token(this.stored.cell(index), 'expected') === comparer.token(row.cell(actual), 'actual'),
    );
  }

  agrees(pairs: readonly ColumnPair[], row: RawRow): boolean {
    return pairs.every(
      ({ comparer, index, actual }) => comparer.compare(this.stored.cell(index), row.cell(actual)) !== 'differs',
    );
  }
}
