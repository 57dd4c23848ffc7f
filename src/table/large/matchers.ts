import type { Cell } from '../../core/table.js';
import { checkCapacity } from '../read/capacity.js';
import type { Side } from '../reconcile/comparer.js';
import { pairRows } from '../reconcile/rows.js';
import type { RowView, Tally } from '../reconcile/tally.js';
import type { RawRow } from './data-rows.js';
import { hashOfKey, hashOfValues, type RawPairs } from './raw-pairs.js';
import type { RowStore } from './row-store.js';

/** Pairs rows as `pairRows` does, a row at a time: first all of a share's expected rows, then its actual ones. */
export interface Matcher {
  hash(row: RawRow, side: Side): number;
  /** False when the row repeats a key. */
  expect(row: RawRow, hash: number): boolean;
  match(row: RawRow, hash: number): void;
  unmatched(row: RawRow): void;
  finish(): void;
}

const [RIGHT, WRONG] = [1, 2];

export class KeyMatcher implements Matcher {
  /** Expected rows that were tallied as wrong before a right row with their key came. */
  readonly rightLater: number[] = [];

  /** `hasRight` holds those of an earlier try, so that this time the right row pairs and the wrong one is the duplicate. */
  constructor(
    private readonly store: RowStore,
    private readonly raw: RawPairs,
    private readonly tally: Tally,
    private readonly hasRight: ReadonlySet<number>,
  ) {}

  hash(row: RawRow, side: Side): number {
    return hashOfKey(this.raw.identity[side], row);
  }

  expect(row: RawRow, hash: number): boolean {
    const { store } = this;
    let slot = store.seek(hash);
    for (; store.recordAt(slot) !== 0; slot = store.seek(hash, slot))
      if (this.raw.repeats(store, store.recordAt(slot), row)) return false;
    store.add(slot, hash, row);
    return true;
  }

  match(row: RawRow, hash: number): void {
    const { store, raw, tally } = this;
    for (let slot = store.seek(hash); store.recordAt(slot) !== 0; slot = store.seek(hash, slot)) {
      const record = store.recordAt(slot);
      const suspects = raw.suspects(store, record, row);
      if (
        suspects.length > 0 &&
        !raw.sameTokens(
          suspects.filter(({ isKey }) => isKey),
          row,
        )
      )
        continue;
      const state = store.stateOf(record);
      const waits = this.hasRight.size > 0 && this.hasRight.has(raw.stored.index) && !raw.agrees(suspects, row);
      if (state === 0 && !waits) {
        store.setState(record, tally.pair(raw.stored, row, suspects) ? RIGHT : WRONG);
        return;
      }
      if (state === WRONG && raw.agrees(suspects, row)) this.rightLater.push(raw.stored.index);
      tally.stray('duplicates', row);
      return;
    }
    tally.stray('extra', row);
  }

  unmatched(row: RawRow): void {
    this.tally.stray('missing', row);
  }

  finish(): void {}
}

export class MultisetMatcher implements Matcher {
  /**
   * Rows left to `pairRows`: those whose twin float residue may have put under another hash, and, under a tolerance, those that
   * only their tolerant columns tell apart, for which the first row that fits may be the wrong choice.
   */
  readonly #deferred: Record<Side, (RowView & { readonly cells: readonly Cell[] })[]> = { expected: [], actual: [] };
  readonly #tolerant: boolean;

  constructor(
    private readonly store: RowStore,
    private readonly raw: RawPairs,
    private readonly tally: Tally,
  ) {
    this.#tolerant = tally.pairs.some(({ rule }) => rule?.tolerance);
  }

  hash(row: RawRow, side: Side): number {
    return hashOfValues(this.raw.identity[side], row);
  }

  expect(row: RawRow, hash: number): boolean {
    const { store } = this;
    let slot = store.seek(hash);
    while (store.recordAt(slot) !== 0 && !this.raw.repeats(store, store.recordAt(slot), row)) slot = store.seek(hash, slot);
    if (store.recordAt(slot) === 0) store.add(slot, hash, row);
    else store.chain(store.recordAt(slot), row);
    return true;
  }

  match(row: RawRow, hash: number): void {
    const { store, raw, tally } = this;
    const open = !(this.#tolerant && store.isCrowded(hash));
    for (let slot = store.seek(hash); open && store.recordAt(slot) !== 0; slot = store.seek(hash, slot)) {
      const record = store.recordAt(slot);
      const suspects = raw.suspects(store, record, row);
      if ((suspects.length === 0 || raw.agrees(suspects, row)) && store.takeFrom(record)) {
        tally.counts.matched++;
        return;
      }
    }
    this.leave(row, 'actual');
  }

  unmatched(row: RawRow): void {
    this.leave(row, 'expected');
  }

  finish(): void {
    const [expected = [], actual = []] = Object.values(this.#deferred).map((rows) => rows.sort((a, b) => a.index - b.index));
    const { partners } = pairRows(
      { expected: expected.map(({ cells }) => cells), actual: actual.map(({ cells }) => cells) },
      this.tally.pairs,
    );
    const taken = new Set(partners);
    for (const [place, row] of expected.entries()) {
      if (partners[place] === -1) this.tally.stray('missing', row);
      else this.tally.counts.matched++;
    }
    for (const [place, row] of actual.entries()) if (!taken.has(place)) this.tally.stray('extra', row);
  }

  private leave(row: RawRow, side: Side): void {
    const crowded = this.#tolerant && this.store.isCrowded(this.hash(row, side));
    if (crowded || this.raw.identity[side].some((column) => column.onEdge(row))) {
      const { index, cells } = row;
      if (this.#deferred[side].length % 10_000 === 0)
        checkCapacity(row.layout.grid.file, this.#deferred[side].length * cells.length);
      this.#deferred[side].push({ index, cells, cell: (column) => cells[column] ?? null });
    } else this.tally.stray(side === 'expected' ? 'missing' : 'extra', row);
  }
}
