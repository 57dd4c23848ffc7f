import { Decimal } from '../../core/decimal.js';
import { InputError } from '../../core/errors.js';
import type { Cell } from '../../core/table.js';
import { readShownDate } from '../date-text.js';
import { totalLabel } from '../total-label.js';
import { requireColumn } from './layout.js';
import type { ReadOptions, Unpivot } from './options.js';
import type { ReadTable } from './read-table.js';

/** One row for each filled cell of a cross-table. A Total column is left out. */
export function unpivot(table: ReadTable, { keep, name, value }: Unpivot, options: ReadOptions): ReadTable {
  const kept = keep.map((column) => requireColumn(table.columns, column, 'unpivot', table));
  const spread = [...table.columns.keys()].filter((at) => !kept.includes(at) && totalLabel(table.columns[at] ?? '') !== 'total');
  const headings = spread.map((at) => table.columns[at] ?? '');
  const dates = headings.map(readShownDate);
  const orders = (['dmy', 'mdy'] as const).filter(
    (order) => (options.dates ?? order) === order && dates.every((date) => date?.[order]),
  );
  const unclear = orders.length > 1 ? dates.findIndex((date) => date?.dmy !== date?.mdy) : -1;
  if (unclear >= 0) {
    const message = `the heading "${headings[unclear]}" could be ${dates[unclear]?.dmy} or ${dates[unclear]?.mdy}.`;
    throw new InputError({ file: table.file, message, fix: 'Say which comes first: `dates: dmy` or `dates: mdy` (--dates).' });
  }
  const ids = new Map(Object.entries(options.labels?.[name] ?? {}));
  const labels = headings.map((heading, place) => ids.get(heading) ?? (orders[0] && dates[place]?.[orders[0]]) ?? heading);

  const rows: Cell[][] = [];
  const lines: number[] = [];
  for (const [index, row] of table.rows.entries()) {
    for (const [place, at] of spread.entries()) {
      if ((row[at] ?? null) === null) continue;
      rows.push([...kept.map((column) => row[column] ?? null), labels[place] ?? null, row[at] ?? null]);
      lines.push(table.lines[index] ?? 0);
    }
  }
  const totals = headings.flatMap((heading) => table.totals[heading] ?? []);
  const cells = table.readings[spread[0] ?? -1];
  return {
    ...table,
    columns: [...kept.map((at) => table.columns[at] ?? ''), name, value],
    rows,
    lines,
    totalRows: undefined,
    truncated: table.truncated || (table.totalRows ?? 0) > table.rows.length,
    totals: totals.length > 0 && totals.length === spread.length ? { [value]: Decimal.sum(totals) } : {},
    readings: [
      ...kept.flatMap((at) => table.readings[at] ?? []),
      { name, type: orders[0] ? 'date' : 'text' },
      { type: 'text', ...cells, name: value },
    ],
  };
}
