import { InputError } from '../../core/errors.js';
import { counted } from '../../core/words.js';
import { totalLabel } from '../total-label.js';
import { DASH, shapeOf } from './cell-shape.js';
import type { ColumnType } from './column-reader.js';
import { filledColumns, type Grid, type GridRow, isBlank, textOf } from './grid.js';

export type RowKind = 'data' | 'blank' | 'header' | 'note' | 'total' | 'subtotal';

/** What tells a row of data from the rest. */
export interface RowRules {
  readonly grid: Grid;
  /** The grid's columns that belong to the table, and what each holds. */
  readonly columns: readonly { readonly index: number; readonly type: ColumnType }[];
  readonly header?: GridRow;
  readonly findsTotals: boolean;
  /** What an empty row is. In a table of one column it may be a NULL, which only the options can say. */
  readonly emptyRow: 'blank' | 'data' | 'unclear';
  /** The line of a total that has no label. */
  readonly totalLine?: number;
}

const NOTE =
  /^(?:```|\(?\d[\d,]* (?:rows?|records?)\b|(?:共|总计|合计) ?\d+ ?[条行]|page \d|showing \d|第 ?\d+ ?页|[*#©※] |(?:notes?|sources?|(?:applied )?filters?(?: applied)?|注|备注|说明|数据来源|制表\S{0,2}|导出\S{0,2}|审核人?) ?[:：]|(?:generated|exported|printed|downloaded) (?:by|on|at|from|\d)|confidential\b|end of report)/i;

/** A label for a total stands in one of the first few columns. */
export const LABEL_COLUMNS = 3;

/** Is shown the rows below the header in turn, and says what each is. Throws an InputError at one that does not fit the table. */
export class RowSorter {
  /** What came last, notes aside. A note is likelier after a gap or a total. */
  private previous: RowKind = 'data';

  readonly #used: ReadonlySet<number>;
  readonly #width: number;

  constructor(private readonly rules: RowRules) {
    this.#used = new Set(rules.columns.map(({ index }) => index));
    this.#width = (rules.columns.at(-1)?.index ?? 0) + 1;
  }

  /** Whether the next row need not be shown, given that it has no cell outside the columns, and none that `marksOtherRows`. */
  isSurelyData(line: number, cells: number, filled: number): boolean {
    const { columns, totalLine } = this.rules;
    return this.previous === 'data' && cells >= this.#width && filled >= Math.min(2, columns.length) && line !== totalLine;
  }

  sort(row: GridRow): RowKind {
    const kind = this.kindOf(row);
    if (kind !== 'note' && !(kind === 'blank' && this.previous === 'total')) this.previous = kind;
    return kind;
  }

  private kindOf(row: GridRow): RowKind {
    const { grid, columns, header, findsTotals } = this.rules;
    const filled = filledColumns(row);
    const laidOut = grid.names === undefined;
    if (filled.length === 0) return this.rules.emptyRow === 'data' ? 'data' : 'blank';
    if (row.line === this.rules.totalLine) return 'total';
    if (columns.length > 1 && repeatsHeader(row, header)) return 'header';
    if (laidOut && this.isNote(row, filled)) return 'note';
    const total = findsTotals ? this.totalKind(row) : undefined;
    if (total) return total;
    const place = { file: grid.file, line: row.line };
    if (this.rules.emptyRow === 'unclear' && this.previous === 'blank') {
      const message = 'the empty row above this one could be a gap or a NULL, since the table has one column.';
      throw new InputError({ ...place, message, fix: 'Delete it. If it is a NULL, list "" under `nulls` (--null=).' });
    }
    const stray = filled.find((column) => !this.#used.has(column));
    if (stray !== undefined) {
      const fix = grid.format === 'csv' ? 'Put quotes around a cell that holds the delimiter, or' : 'Name the column, or';
      const message = `"${textOf(row.cells[stray])}" stands in column ${stray + 1}, which the header does not have.`;
      throw new InputError({ ...place, message, fix: `${fix} say where the table is with \`range\` (--range).` });
    }
    if (columns.some(({ index, type }) => index >= row.cells.length && type !== 'text' && type !== 'verbatim')) {
      const message = `this row has only ${counted(row.cells.length, 'cell')}, and the table has ${counted(columns.length, 'column')}.`;
      throw new InputError({
        ...place,
        message,
        fix: 'Export the file again if it was cut off, or leave the row out with `range` (--range).',
      });
    }
    const figures = columns.filter(({ type }) => type === 'number');
    if (
      this.previous !== 'data' &&
      figures.length > 0 &&
      findsTotals &&
      figures.every(({ index }) => shapeOf(row.cells[index]) === 'text')
    ) {
      throw new InputError({
        ...place,
        message: 'a second table seems to start here.',
        fix: 'Say where the one is with `range` (--range).',
      });
    }
    return 'data';
  }

  private isNote(row: GridRow, filled: readonly number[]): boolean {
    const { columns, findsTotals } = this.rules;
    const [text = '', second] = filled.map((column) => textOf(row.cells[column]));
    if (text.startsWith('```') && filled.length === 1) return true;
    const apart = this.previous === 'blank' || this.previous === 'total';
    if (columns.length < 2) return apart && NOTE.test(text);
    if (second !== undefined)
      return apart && NOTE.test(text) && filled.every((column) => shapeOf(row.cells[column]) !== 'number');
    const prose = findsTotals && (this.previous === 'total' || row.cells.length === 1 || /[:：。]|(?:\S+ ){4}/.test(text));
    return NOTE.test(text) || (apart && prose && filled[0] === columns[0]?.index);
  }

  private totalKind({ cells }: GridRow): RowKind | undefined {
    const { columns } = this.rules;
    const place = columns.slice(0, LABEL_COLUMNS).findIndex(({ index }) => totalLabel(textOf(cells[index])));
    const at = columns[place]?.index;
    if (at === undefined || !columns.some(({ type }) => type === 'number')) return undefined;
    const label = textOf(cells[at]);
    const isEmpty = ({ index }: { index: number }): boolean =>
      isBlank(cells[index]) || DASH.test(textOf(cells[index])) || totalLabel(textOf(cells[index])) === 'total';
    // A supplier may be called Total, and a loss may be total. Such a row says more about itself than a total does.
    const later = columns.slice(place + 1).filter(({ type }) => type !== 'number');
    if (!later.every(isEmpty)) return undefined;
    if (/sub-? ?total|zwischen|小 *[计計]/i.test(label)) return 'subtotal';
    if (totalLabel(label) === 'subtotal') return later.length > 0 ? 'subtotal' : undefined;
    if (columns.slice(0, place).every(isEmpty)) return 'total';
    return /\p{sc=Han}/u.test(label) ? (columns[0]?.type === 'number' ? 'total' : 'subtotal') : undefined;
  }
}

/** A test for the trimmed cells of one column. A full row that is no data has a cell that passes, or follows another such row. */
export function marksOtherRows(
  { columns, header }: RowRules,
  place: number,
): { readonly test: (text: string) => boolean; readonly mayBeNumber: boolean } {
  const names = columns.map(({ index }) => textOf(header?.cells[index]));
  // One name is enough to notice a repeated header by, and a word is best.
  const word = names.findIndex((name) => /^\D+$/.test(name));
  const name = header && place === (word < 0 ? names.findIndex(Boolean) : word) ? names[place] : undefined;
  const mayLabel = place < LABEL_COLUMNS;
  return {
    test: (text) => text === name || (mayLabel && (totalLabel(text) !== undefined || text.startsWith('```'))),
    mayBeNumber: name !== undefined && word < 0,
  };
}

/** A paged export repeats its header on each page. */
export function repeatsHeader(row: GridRow, header: GridRow | undefined): boolean {
  return header?.cells.every((cell, column) => textOf(cell) === textOf(row.cells[column])) ?? false;
}
