import { Decimal } from '../core/decimal.js';
import type { Table } from '../core/table.js';
import { counted, excerpt } from '../core/words.js';
import type { ReadTable } from '../table/read/read-table.js';
import { keyText } from '../table/reconcile/describe.js';
import { columns } from './layout.js';

const MOST_COLUMNS = 12;
const MOST_ASIDE = 8;

/** A table's first rows, with `types` under its header. */
export function formatRows({ columns: names, rows }: Table, count: number, types?: readonly string[]): string[] {
  const cells = [names, ...(types ? [types] : []), ...rows.slice(0, count).map((row) => row.map((cell) => keyText([cell])))];
  const numeric = [...names.keys()].filter((at) => rows.slice(0, count).some((row) => row[at] instanceof Decimal));
  const more = [
    ...(rows.length > count ? [counted(rows.length - count, 'more row')] : []),
    ...(names.length > MOST_COLUMNS ? [counted(names.length - MOST_COLUMNS, 'more column')] : []),
  ];
  const lines = columns(
    cells.map((row) => row.slice(0, MOST_COLUMNS)),
    numeric,
  );
  return [...lines, ...(more.length > 0 ? [`… and ${more.join(' and ')}`] : [])].map((line) => `  ${line}`);
}

/** How a file was read: its format, its first rows with their types, and each row that was set aside. */
export function formatReading(table: ReadTable): string[] {
  const { file, format, encoding, delimiter, sheet, headerLine, rows, readings, setAside } = table;
  const facts = [
    format.toUpperCase(),
    encoding,
    delimiter && `separated by ${JSON.stringify(delimiter)}`,
    sheet && `sheet "${sheet}"`,
    headerLine && `header on line ${headerLine}`,
    counted(rows.length, 'row'),
  ];
  const types = readings.map(({ type, currency, shownUnit }) => `(${[type, currency, shownUnit].filter(Boolean).join(' ')})`);
  return [
    `${file}: ${facts.filter(Boolean).join(', ')}`,
    ...formatRows(table, 5, types),
    ...setAside.slice(0, MOST_ASIDE).map(({ line, kind, text }) => `  Set aside line ${line} (${kind}): ${excerpt(text)}`),
    ...(setAside.length > MOST_ASIDE ? [`  Set aside ${counted(setAside.length - MOST_ASIDE, 'more line')}.`] : []),
  ];
}
