import { InputError } from '../../core/errors.js';
import { suggest } from '../../core/suggest.js';
import type { Cell } from '../../core/table.js';
import { findColumn } from '../column-names.js';
import { SAMPLE_ROWS } from '../reconcile/value.js';
import { totalLabel } from '../total-label.js';
import { findBareTotal } from './bare-total.js';
import { ColumnReader, type ColumnType, columnType } from './column-reader.js';
import { Conventions } from './conventions.js';
import { encodingHint } from './decode.js';
import { filledColumns, firstRows, type Grid, type GridRow, isBlank, textOf } from './grid.js';
import { findHeader, type Header } from './header.js';
import { emptyFile } from './open.js';
import type { ReadOptions } from './options.js';
import { LABEL_COLUMNS, type RowKind, type RowRules, RowSorter, repeatsHeader } from './row-sorter.js';

const FIRST_ROWS = SAMPLE_ROWS + 100;

/** Where a file's table stands and how its cells are read. Its first rows and `late` settle this, whatever its size. */
export interface Layout extends RowRules {
  readonly heading: Header;
  /** The grid's first rows, which need not be parsed again. */
  readonly first: readonly GridRow[];
  /** The first values of each column that has none in the first rows, moved up into rows of their own. Set once they are sought. */
  readonly late?: readonly GridRow[];
  readonly columns: readonly ColumnReader[];
}

export function findLayout(grid: Grid, options: ReadOptions): Layout {
  const first = firstRows(grid, FIRST_ROWS);
  if (!grid.names && first.every((row) => filledColumns(row).length === 0)) throw emptyFile(grid.file);
  const heading: Header = grid.names ? { names: grid.names, skip: 0, above: [] } : findHeader(first, options.header);
  return layoutUnder(heading, { grid, first }, options);
}

/** `types` are the columns', if they have been found before. */
export function layoutUnder(
  heading: Header,
  { grid, first, late }: Pick<Layout, 'grid' | 'first' | 'late'>,
  options: ReadOptions,
  types?: readonly ColumnType[],
): Layout {
  const body = first.slice(heading.skip);
  const samples = body.filter((row) => isSample(row, heading, grid));
  const head = (samples.length > 0 ? samples : body).concat(late ?? []);

  const width = heading.names?.length ?? Math.max(0, ...head.map(({ cells }) => cells.length));
  const kept = Array.from({ length: width }, (_, index) => ({
    index,
    name: heading.names?.[index] ?? `column${index + 1}`,
  })).filter(
    ({ index, name }) => grid.names || (heading.names && name !== '') || head.some(({ cells }) => !isBlank(cells[index])),
  );
  const written = kept.map(({ name }) => name);
  const renamed = byColumn(options.rename, written, 'rename', grid);
  const names = written.map((name, place) => renamed.get(place) ?? name);
  const pivoted = (place: number): boolean =>
    options.unpivot !== undefined && findColumn(options.unpivot.keep, names[place] ?? '') < 0;
  const labels = byColumn(options.labels, names, 'labels', grid, options.unpivot?.name);
  const units = Object.entries(options.units ?? {});

  const facts = kept.map(({ index }, place) => {
    const [name = '', cells] = [names[place], head.map((row) => row.cells[index])];
    const unitName = pivoted(place) ? (options.unpivot?.value ?? '') : name;
    const unit = units.find(([column]) => findColumn([unitName], column) === 0)?.[1];
    return {
      name,
      index,
      head: cells,
      unit,
      labels: labels.get(place),
      type: types?.[place] ?? typeOf(name, cells, grid, options),
    };
  });
  const ofType = (type: ColumnType): number[] => facts.filter((column) => column.type === type).map(({ index }) => index);
  const evidence = {
    head,
    rows: () => grid.rows(),
    numberColumns: ofType('number'),
    dateColumns: ofType('date'),
    delimiter: grid.delimiter,
  };
  const conventions = new Conventions(evidence, options);
  const columns = facts.map((column) => new ColumnReader(column, grid, conventions, options));
  // A lone row is the result, whatever it is called.
  const findsTotals = options.totalRow !== false && !options.onlyValues && samples.length + (late?.length ?? 0) > 0;
  const filled = body.filter((row) => filledColumns(row).length > 0);
  const totalLine = findsTotals && !grid.names && first.length < FIRST_ROWS ? findBareTotal(filled, columns) : undefined;
  const alone = columns.length === 1 && !options.onlyValues;
  const emptyRow = grid.names || (alone && options.nulls?.includes('')) ? 'data' : alone ? 'unclear' : 'blank';
  return { grid, heading, first, late, emptyRow, header: heading.row, columns, findsTotals, totalLine };
}

/** Whether the row shows what the columns hold. A row with one cell may be a note, and says nothing of a wider table's. */
export function isSample(row: GridRow, heading: Header, grid: Grid): boolean {
  const least = (heading.names?.filter(Boolean).length ?? 0) > 1 && !grid.names ? 2 : 1;
  return (
    filledColumns(row).length >= least &&
    !repeatsHeader(row, heading.row) &&
    !row.cells.slice(0, LABEL_COLUMNS).some((cell) => totalLabel(textOf(cell)) === 'total')
  );
}

function typeOf(name: string, cells: readonly (Cell | undefined)[], grid: Grid, { onlyValues }: ReadOptions): ColumnType {
  if (onlyValues) return findColumn(onlyValues, name) < 0 ? 'verbatim' : 'number';
  // Parquet has types of its own, so its text is text.
  return grid.format === 'parquet' && cells.some((cell) => typeof cell === 'string') ? 'text' : columnType(name, cells);
}

/** An option's entries by the place of the column that each names. */
function byColumn<T>(
  entries: Readonly<Record<string, T>> | undefined,
  names: readonly string[],
  option: string,
  grid: Grid,
  later?: string,
): Map<number, T> {
  const listed = Object.entries(entries ?? {}).filter(([name]) => name !== later);
  return new Map(listed.map(([name, value]) => [requireColumn(names, name, option, grid), value]));
}

export function requireColumn(
  names: readonly string[],
  name: string,
  option: string,
  grid: Pick<Grid, 'file' | 'encoding'>,
): number {
  const place = findColumn(names, name);
  if (place >= 0) return place;
  const message = `there is no column "${name}", which is named under ${option}.`;
  throw new InputError({ file: grid.file, message, fix: suggest(name, names, 'columns') + encodingHint(grid) });
}

/** Each row below the header, with what it is. */
export function* sortedRows(layout: Layout): Iterable<GridRow & { readonly kind: RowKind }> {
  const sorter = new RowSorter(layout);
  const { first, grid, heading } = layout;
  const sorted = (row: GridRow): GridRow & { kind: RowKind } => ({ line: row.line, cells: row.cells, kind: sorter.sort(row) });
  for (const row of first.slice(heading.skip)) yield sorted(row);
  if (first.length < FIRST_ROWS) return;
  let count = 0;
  for (const row of grid.rows()) if (++count > Math.max(first.length, heading.skip)) yield sorted(row);
}

export function readRow({ columns }: Layout, { cells, line }: GridRow): Cell[] {
  return columns.map((column) => column.read(cells[column.index], line));
}
