import type { Cell } from '../../core/table.js';
import { type DateOrder, readShownDate } from '../date-text.js';
import { type DecimalMark, readShownNumber } from '../number-text.js';
import type { GridRow } from './grid.js';
import type { ReadOptions } from './options.js';

function markShown(cell: Cell | undefined): DecimalMark | undefined {
  const shown = typeof cell === 'string' && !/^\d*$/.test(cell) ? readShownNumber(cell.trim()) : undefined;
  return !shown || (shown.withPoint && shown.withComma) ? undefined : shown.withPoint ? '.' : ',';
}

function orderShown(cell: Cell | undefined): DateOrder | undefined {
  const shown = typeof cell === 'string' ? readShownDate(cell.trim()) : undefined;
  return !shown || (shown.dmy && shown.mdy) ? undefined : shown.dmy ? 'dmy' : 'mdy';
}

interface Evidence {
  /** The first rows of data, and a way to go through them all. */
  readonly head: readonly GridRow[];
  readonly rows: () => Iterable<GridRow>;
  readonly numberColumns: readonly number[];
  readonly dateColumns: readonly number[];
  readonly delimiter?: string;
}

/** How a file writes decimals and dates, going by the cells that can be read only one way. Undefined where it does not show. */
export class Conventions {
  /** What each column's first rows show. A column holds numbers or dates, never both. */
  readonly #seen = new Map<number, readonly unknown[]>();

  constructor(
    private readonly evidence: Evidence,
    private readonly options: ReadOptions,
  ) {}

  decimalMark(column: number): DecimalMark | undefined {
    const { numberColumns, delimiter } = this.evidence;
    // Semicolons are what a spreadsheet writes where the comma is the decimal mark, so only there is the point in doubt.
    return this.options.decimal ?? this.decide(column, numberColumns, markShown, delimiter === ';' ? undefined : '.');
  }

  dateOrder(column: number): DateOrder | undefined {
    return this.options.dates ?? this.decide(column, this.evidence.dateColumns, orderShown);
  }

  private seenIn<T>(column: number, shown: (cell: Cell | undefined) => T | undefined): readonly T[] {
    const seen = this.#seen.get(column) ?? [...new Set(this.evidence.head.flatMap(({ cells }) => shown(cells[column]) ?? []))];
    this.#seen.set(column, seen);
    return seen as readonly T[];
  }

  /** By the column's own first rows, then by its neighbours', then by the usual way, or else by the first later cell that tells. */
  private decide<T>(
    column: number,
    kindred: readonly number[],
    shown: (cell: Cell | undefined) => T | undefined,
    usual?: T,
  ): T | undefined {
    for (const columns of [[column], kindred]) {
      const seen = new Set(columns.flatMap((at) => this.seenIn(at, shown)));
      if (seen.size > 0) return seen.size === 1 ? [...seen][0] : undefined;
    }
    if (usual) return usual;
    for (const { cells } of this.evidence.rows()) {
      const found = kindred.map((at) => shown(cells[at])).find(Boolean);
      if (found) return found;
    }
    return undefined;
  }
}
