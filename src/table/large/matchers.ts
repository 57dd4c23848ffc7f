import type { Cell } from '../../core/table.js';
import { checkCapacity } from '../read/capacity.js';
import type { Side } from '../reconcile/comparer.js';
import { type ColumnPair, cellOf, rowToken } from '../reconcile/plan.js';
import { pairRows, rowsAgree } from '../reconcile/rows.js';
import type { Tally } from '../reconcile/tally.js';
import { onEdge } from './groups.js';
import type { TextRow } from './large-file.js';

/** Is given the rows of one group after another, and tallies how `pairRows` pairs them. */
export interface Matcher {
  add(row: TextRow, readable: boolean): void;
  endGroup(): void;
  finish(): void;
}

type Group = Record<Side, TextRow[]>;

/** Ends a comparison at a key that the expected file repeats. */
export class RepeatedKey extends Error {
  constructor(readonly key: readonly Cell[]) {
    super('The expected file repeats a key.');
  }
}

function emptyGroup(): Group {
  return { expected: [], actual: [] };
}

function hold(rows: TextRow[], row: TextRow): void {
  if (rows.push(row) % 10_000 === 0) checkCapacity(row.file.layout.grid.file, rows.length * row.texts.length);
}

/** Tallies the rows that pair, and hands each of the rest to `leave`. */
function settle(group: Group, tally: Tally, leave: (row: TextRow, duplicate: boolean) => void): void {
  const rows = { expected: group.expected.map(({ cells }) => cells), actual: group.actual.map(({ cells }) => cells) };
  const pairing = rows.expected.length > 0 && rows.actual.length > 0 ? pairRows(rows, tally.pairs) : undefined;
  for (const [place, row] of group.expected.entries()) {
    const partner = group.actual[pairing?.partners[place] ?? -1];
    if (partner) tally.pair(row, partner);
    else leave(row, false);
  }
  const taken = new Set(pairing?.partners);
  for (const [place, row] of group.actual.entries()) if (!taken.has(place)) leave(row, pairing?.duplicates.has(place) ?? false);
}

export function tallyStray(tally: Tally, row: TextRow, duplicate = false): void {
  tally.stray(row.file.side === 'expected' ? 'missing' : duplicate ? 'duplicates' : 'extra', row);
}

export class KeyMatcher implements Matcher {
  #group = emptyGroup();
  #readable = false;

  /** `alike` says, for each pair of columns, whether a readable expected row's cell equals a cell with the same text. */
  constructor(
    private readonly tally: Tally,
    private readonly alike: readonly boolean[],
  ) {}

  add(row: TextRow, readable: boolean): void {
    const { key } = this.tally;
    if (row.file.side === 'expected') {
      const token = ({ cells }: TextRow): string => rowToken(cells, key, 'expected');
      if (this.#group.expected.some((other) => token(other) === token(row)))
        throw new RepeatedKey(key.map(({ index }) => row.cell(index)));
      this.#readable = readable;
    }
    hold(this.#group[row.file.side], row);
  }

  endGroup(): void {
    const [group, { tally }] = [this.#group, this];
    const [expected, actual] = [group.expected[0], group.actual[0]];
    this.#group = emptyGroup();
    if (expected && actual && group.expected.length + group.actual.length === 2) {
      const suspects = tally.pairs.filter(
        (pair, place) => !this.#readable || !this.alike[place] || expected.text(pair.index) !== actual.text(pair.actual),
      );
      const sameToken = ({ comparer, index, actual: at }: ColumnPair): boolean =>
        comparer.token(expected.cell(index), 'expected') === comparer.token(actual.cell(at), 'actual');
      if (suspects.every((pair) => !pair.isKey || sameToken(pair))) {
        tally.pair(expected, actual, suspects);
        return;
      }
    }
    settle(group, tally, (row, duplicate) => tallyStray(tally, row, duplicate));
  }

  finish(): void {}
}

export class MultisetMatcher implements Matcher {
  /** By their values, the rows that have no twin yet. Twins pair as they come, so a million equal rows are never held. */
  readonly #waiting = new Map<string, { readonly rows: TextRow[]; next: number }>();
  /** Rows whose twin float residue may have put in another group. */
  readonly #onEdge = emptyGroup();
  /** Within a tolerance, a row's twin may be the wrong choice. */
  readonly #tolerant: boolean;

  constructor(private readonly tally: Tally) {
    this.#tolerant = tally.pairs.some(({ rule }) => rule?.tolerance);
  }

  add(row: TextRow): void {
    const { cells, file } = row;
    const token = this.#tolerant ? '' : rowToken(cells, this.tally.pairs, file.side);
    const queue = this.#waiting.get(token) ?? { rows: [], next: 0 };
    this.#waiting.set(token, queue);
    const twin = this.#tolerant ? undefined : queue.rows[queue.next];
    const [expected, actual] = file.side === 'expected' ? [row, twin] : [twin, row];
    if (twin && twin.file !== file && rowsAgree(expected?.cells, actual?.cells, this.tally.pairs)) {
      this.tally.counts.matched++;
      if (++queue.next * 2 >= queue.rows.length) this.#waiting.set(token, { rows: queue.rows.slice(queue.next), next: 0 });
    } else hold(queue.rows, row);
  }

  endGroup(): void {
    const group = emptyGroup();
    for (const { rows, next } of this.#waiting.values()) for (const row of rows.slice(next)) group[row.file.side].push(row);
    this.#waiting.clear();
    settle(inOrder(group), this.tally, (row) => {
      const { cells, file } = row;
      const edge = this.tally.pairs.some(
        (pair) => !pair.rule?.tolerance && onEdge(cellOf(cells, pair, file.side), pair.comparer, file.side),
      );
      if (edge) hold(this.#onEdge[file.side], row);
      else tallyStray(this.tally, row);
    });
  }

  finish(): void {
    settle(inOrder(this.#onEdge), this.tally, (row) => tallyStray(this.tally, row));
  }
}

function inOrder(group: Group): Group {
  for (const rows of [group.expected, group.actual]) rows.sort((a, b) => a.index - b.index);
  return group;
}
