import { type Cell, cellText } from '../../core/table.js';
import { counted, excerpt } from '../../core/words.js';
import type { CellDifference, Reconciliation, RowDifference } from './reconciliation.js';

const NAMED = 3;

/** A key, or a whole row, for a message. */
export function keyText(cells: readonly Cell[]): string {
  return excerpt(cells.map((cell) => excerpt(cellText(cell), 40) || "''").join(' / '), 120);
}

/** The expected columns that the actual table lacks. An empty table lacks rows, not columns. */
export function missingColumns({ columns, expected_rows, actual_rows }: Reconciliation): string[] {
  return expected_rows > 0 && actual_rows > 0
    ? columns.filter(({ actual }) => actual === null).map(({ expected }) => expected)
    : [];
}

/** The differences in a few sentences, with the first examples of each kind. */
export function describeDifferences(result: Reconciliation): string {
  const { wrong_cells: cells, out_of_order: late, key } = result;
  // With no key, a row whose wrong cell is shown need not be called missing and extra as well.
  const [shown, shownActual] = [new Set(cells.map(({ row }) => row)), new Set(cells.map((cell) => cell.actual_row))];
  const explained = key.length === 0 ? shown.size : 0;
  const lacking = missingColumns(result);
  const wrongRows = result.mismatched + explained;
  const sentences = [
    lacking.length > 0 && `No column stands for ${some(lacking, lacking.length)}.`,
    wrongRows > 0 &&
      `${counted(wrongRows, 'row has', 'rows have')} a wrong value: ${some(cells.map(cellWords), cells.length, '; ')}.`,
    rowWords(
      'missing',
      result.missing - explained,
      result.missing_rows.filter(({ row }) => !shown.has(row)),
    ),
    rowWords(
      'extra',
      result.extra - explained,
      result.extra_rows.filter(({ row }) => !shownActual.has(row)),
    ),
    rowWords('duplicate', result.duplicates, result.duplicate_rows),
    late &&
      `Row ${late.row} is out of order: its ${late.column} of ${keyText([late.value])} comes after ${keyText([late.after])}.`,
    ...result.diagnoses.slice(0, NAMED).map(({ message }) => message),
  ];
  return sentences.filter(Boolean).join(' ');
}

function cellWords({ key, column, expected, actual }: CellDifference): string {
  return `${column}${key.length > 0 ? ` of ${keyText(key)}` : ''} is ${keyText([actual])}, not ${keyText([expected])}`;
}

function rowWords(kind: string, count: number, rows: readonly RowDifference[]): string | false {
  const names = rows.slice(0, NAMED).map(({ key, cells }) => keyText(key.length > 0 ? key : cells));
  return count > 0 && `${counted(count, `${kind} row`)}${names.length > 0 ? `: ${some(names, count)}` : ''}.`;
}

function some(items: readonly string[], count: number, separator = ', '): string {
  return items.slice(0, NAMED).join(separator) + (count > NAMED ? `${separator}and more` : '');
}
