import { type Cell, cellText } from '../../core/table.js';
import { counted, excerpt } from '../../core/words.js';
import type { CellDifference, Reconciliation, RowDifference } from './reconciliation.js';

const NAMED = 3;

/** A key, or a whole row, for a message. */
export function keyText(cells: readonly Cell[]): string {
  return cells.length === 1 ? shortText(cells[0]) : excerpt(cells.map(shortText).join(' / '), 120);
}

function shortText(cell: Cell | undefined): string {
  return excerpt(cellText(cell), 40) || "''";
}

/** The expected columns that the actual table lacks. An empty table lacks rows, not columns. */
export function missingColumns({ columns, expected_rows, actual_rows }: Reconciliation): string[] {
  return expected_rows > 0 && actual_rows > 0
    ? columns.filter(({ actual }) => actual === null).map(({ expected }) => expected)
    : [];
}

interface Unexplained {
  readonly missing: number;
  readonly extra: number;
  readonly missingRows: readonly RowDifference[];
  readonly extraRows: readonly RowDifference[];
}

/** With no key, a row whose wrong cell is shown need not be called missing and extra as well. These are the others. */
export function unexplainedRows({
  wrong_cells: cells,
  key,
  missing,
  extra,
  missing_rows,
  extra_rows,
}: Reconciliation): Unexplained {
  if (cells.length === 0 || key.length > 0) return { missing, extra, missingRows: missing_rows, extraRows: extra_rows };
  const [shown, shownActual] = [new Set(cells.map(({ row }) => row)), new Set(cells.map((cell) => cell.actual_row))];
  return {
    missing: missing - shown.size,
    extra: extra - shown.size,
    missingRows: missing_rows.filter(({ row }) => !shown.has(row)),
    extraRows: extra_rows.filter(({ row }) => !shownActual.has(row)),
  };
}

export function outOfOrderWords({ row, column, value, after }: NonNullable<Reconciliation['out_of_order']>): string {
  return `Row ${row} is out of order: its ${column} of ${keyText([value])} comes after ${keyText([after])}.`;
}

/** The differences in a few sentences, with the first examples of each kind. */
export function describeDifferences(result: Reconciliation): string {
  const { wrong_cells: cells, out_of_order: late } = result;
  const left = unexplainedRows(result);
  const lacking = missingColumns(result);
  const wrongRows = result.mismatched + result.missing - left.missing;
  const sentences = [
    lacking.length > 0 && `No column stands for ${some(lacking, lacking.length)}.`,
    wrongRows > 0 &&
      `${counted(wrongRows, 'row has', 'rows have')} a wrong value: ${some(cells.slice(0, NAMED).map(cellWords), cells.length, '; ')}.`,
    rowWords('missing', left.missing, left.missingRows),
    rowWords('extra', left.extra, left.extraRows),
    rowWords('duplicate', result.duplicates, result.duplicate_rows),
    late && outOfOrderWords(late),
    ...result.diagnoses.slice(0, NAMED).map(({ message }) => message),
  ];
  return sentences.filter(Boolean).join(' ');
}

function cellWords({ key, column, expected, actual }: CellDifference): string {
  return `${column}${key.length > 0 ? ` of ${keyText(key)}` : ''} is ${shortText(actual)}, not ${shortText(expected)}`;
}

function rowWords(kind: string, count: number, rows: readonly RowDifference[]): string | false {
  if (count === 0) return false;
  const names = rows.slice(0, NAMED).map(({ key, cells }) => keyText(key.length > 0 ? key : cells));
  return `${counted(count, `${kind} row`)}${names.length > 0 ? `: ${some(names, count)}` : ''}.`;
}

function some(items: readonly string[], count: number, separator = ', '): string {
  return items.slice(0, NAMED).join(separator) + (count > NAMED ? `${separator}and more` : '');
}
