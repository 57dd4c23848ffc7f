import type { Cell } from '../../core/table.js';
import { checkCapacity } from '../read/capacity.js';
import type { Side } from '../reconcile/comparer.js';
import { type ColumnPair, columnOf, rowToken } from '../reconcile/plan.js';
import { pairRows, rowsAgree } from '../reconcile/rows.js';
import type { RowView, Tally } from '../reconcile/tally.js';
import type { Cursor } from './cursor.js';
import { grouping, onEdge } from './groups.js';
import type { Group } from './sieve.js';

/** Is given one group after another, and tallies how `pairRows` pairs their rows. */
export interface Matcher {
  match(group: Group): void;
  finish(): void;
}

/** A row that is kept after its cursor has moved on. */
class HeldRow implements RowView {
  readonly file: string;
  readonly side: Side;
  readonly index: number;
  readonly cells: readonly Cell[];

  constructor({ layout, side, index, cells }: Cursor) {
    this.file = layout.grid.file;
    this.side = side;
    this.index = index;
    this.cells = cells;
  }

  cell(column: number): Cell {
    return this.cells[column] ?? null;
  }
}

type Rows = Record<Side, HeldRow[]>;

/** Ends a comparison at a key that the expected file repeats. */
export class RepeatedKey extends Error {
  constructor(readonly key: readonly Cell[]) {
    super('The expected file repeats a key.');
  }
}

function noRows(): Rows {
  return { expected: [], actual: [] };
}

function hold(rows: HeldRow[], row: HeldRow): void {
  if (rows.push(row) % 10_000 === 0) checkCapacity(row.file, rows.length * row.cells.length);
}

/** Tallies the rows that pair, and hands each of the rest to `leave`. */
function settle(group: Rows, tally: Tally, leave: (row: HeldRow, duplicate: boolean) => void): void {
  const rows = { expected: group.expected.map(({ cells }) => cells), actual: group.actual.map(({ cells }) => cells) };
  const pairing = rows.expected.length > 0 && rows.actual.length > 0 ? pairRows(rows, tally.pairs) : undefined;
  for (const [place, row] of group.expected.entries()) {
    const partner = group.actual[pairing?.partners[place] ?? -1];
    if (partner) tally.pair(row, partner);
    else leave(row, false);
  }
  const taken = new Set(pairing?.partners);
  for (const [place, row] of group.actual.entries()) if (!taken.has(place)) leave(row, pairing?.duplicates?.has(place) ?? false);
}

export function tallyStray(tally: Tally, row: HeldRow | Cursor, duplicate = false): void {
  tally.stray(row.side === 'expected' ? 'missing' : duplicate ? 'duplicates' : 'extra', row);
}

export class KeyMatcher implements Matcher {
  constructor(private readonly tally: Tally) {}

  match(group: Group): void {
    const { tally } = this;
    if (group.size === 1) tallyStray(tally, group.row(0));
    else if (group.size > 2 || !this.#pairTwo(group.row(0), group.row(1))) this.#settle(group);
  }

  finish(): void {}

  /** The usual group has a row of each file, with one key. Only their cells with different hashes need be read. */
  #pairTwo(expected: Cursor, actual: Cursor): boolean {
    if (expected.side === actual.side) return false;
    const suspects = this.tally.pairs.filter((_, place) => !expected.agrees(place, actual));
    if (suspects.some(({ isKey }) => isKey)) return false;
    this.tally.pair(expected, actual, suspects);
    return true;
  }

  #settle(group: Group): void {
    const { tally } = this;
    const [rows, keys] = [noRows(), new Set<string>()];
    for (let place = 0; place < group.size; place++) {
      const row = new HeldRow(group.row(place));
      hold(rows[row.side], row);
      if (row.side === 'actual') continue;
      if (keys.add(rowToken(row.cells, tally.key, row.side)).size < rows.expected.length)
        throw new RepeatedKey(tally.key.map(({ index }) => row.cell(index)));
    }
    settle(rows, tally, (row, duplicate) => tallyStray(tally, row, duplicate));
  }
}

export class MultisetMatcher implements Matcher {
  /** By their values, the rows that have no twin yet. Twins pair as they come, so a million equal rows are never held. */
  readonly #waiting = new Map<string, { readonly rows: HeldRow[]; next: number }>();
  /** Rows whose twin float residue may have put in another group. */
  readonly #onEdge = noRows();
  /** Within a tolerance, a row's twin may be the wrong choice. */
  readonly #tolerant: boolean;
  readonly #near: readonly ColumnPair[];

  constructor(private readonly tally: Tally) {
    this.#tolerant = tally.pairs.some(({ rule }) => rule?.tolerance);
    this.#near = tally.pairs.filter((pair) => grouping(pair, false) === 'near');
  }

  match(group: Group): void {
    if (group.size === 1) {
      this.#leave(group.row(0));
      return;
    }
    for (let place = 0; place < group.size; place++) this.#add(new HeldRow(group.row(place)));
    const left = noRows();
    for (const { rows, next } of this.#waiting.values()) for (const row of rows.slice(next)) left[row.side].push(row);
    this.#waiting.clear();
    settle(inOrder(left), this.tally, (row) => this.#leave(row));
  }

  finish(): void {
    settle(inOrder(this.#onEdge), this.tally, (row) => tallyStray(this.tally, row));
  }

  #add(row: HeldRow): void {
    const { cells, side } = row;
    const token = this.#tolerant ? '' : rowToken(cells, this.tally.pairs, side);
    const queue = this.#waiting.get(token) ?? { rows: [], next: 0 };
    this.#waiting.set(token, queue);
    const twin = this.#tolerant ? undefined : queue.rows[queue.next];
    const [expected, actual] = side === 'expected' ? [row, twin] : [twin, row];
    if (twin && twin.side !== side && rowsAgree(expected?.cells, actual?.cells, this.tally.pairs)) {
      this.tally.counts.matched++;
      if (++queue.next * 2 >= queue.rows.length) this.#waiting.set(token, { rows: queue.rows.slice(queue.next), next: 0 });
    } else hold(queue.rows, row);
  }

  #leave(row: HeldRow | Cursor): void {
    const { side } = row;
    const edge = this.#near.some((pair) => onEdge(row.cell(columnOf(pair, side)), pair.comparer, side));
    if (edge) hold(this.#onEdge[side], row instanceof HeldRow ? row : new HeldRow(row));
    else tallyStray(this.tally, row);
  }
}

function inOrder(group: Rows): Rows {
  for (const rows of [group.expected, group.actual]) rows.sort((a, b) => a.index - b.index);
  return group;
}
