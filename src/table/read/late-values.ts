// A sparse column, such as a refund's amount, may have no value in the first rows. Its own first values then say what it holds.
import type { Cell } from '../../core/table.js';
import { SAMPLE_ROWS } from '../reconcile/value.js';
import { isValue } from './cell-shape.js';
import type { GridRow } from './grid.js';
import { isSample, type Layout, layoutUnder } from './layout.js';
import type { ReadOptions } from './options.js';

/** The rows below the header. It may leave out those with no value in any of `columns`, which dwindle as it goes. */
export type Search = (columns: ReadonlySet<number>) => Iterable<GridRow>;

/** The layout, with the first values of each column that has none in the first rows. Only such a column costs a search. */
export function withLateValues(layout: Layout, options: ReadOptions, search: Search = () => bodyOf(layout)): Layout {
  const { first, heading, grid } = layout;
  if (layout.late || first.length <= SAMPLE_ROWS || options.onlyValues) return layout;
  const head = first.slice(heading.skip, heading.skip + SAMPLE_ROWS);
  const telling = (row: GridRow): boolean => isSample(row, heading, grid);
  const anyTells = head.some(telling);
  const shows = (index: number): boolean => head.some((row) => isValue(row.cells[index]) && (!anyTells || telling(row)));
  const sought = new Set(layout.columns.map(({ index }) => index).filter((index) => !shows(index)));
  if (sought.size === 0) return layout;

  const late: { line: number; cells: Cell[] }[] = [];
  const counts: number[] = [];
  for (const row of search(sought)) {
    const filled = [...sought].filter((index) => isValue(row.cells[index]));
    for (const index of filled.length > 0 && telling(row) ? filled : []) {
      const place = counts[index] ?? 0;
      late[place] ??= { line: 0, cells: [] };
      late[place].cells[index] = row.cells[index] ?? null;
      counts[index] = place + 1;
      if (counts[index] === SAMPLE_ROWS) sought.delete(index);
    }
    if (sought.size === 0) break;
  }
  return late.length > 0 ? layoutUnder(heading, { grid, first, late }, options) : { ...layout, late };
}

function* bodyOf({ grid, heading }: Layout): Iterable<GridRow> {
  let count = 0;
  for (const row of grid.rows()) if (++count > heading.skip) yield row;
}
