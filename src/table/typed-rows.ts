import type { Cell, Table } from '../core/table.js';
import { soleDate } from './date-text.js';
import { readShownNumber } from './number-text.js';

/** Rows that someone typed, with each column of dates (`30.09.2026`) or amounts (`$1,234.50`) by value, if it reads only one way. */
export function withTypedValues(table: Table): Table {
  const readings = table.columns.map((_, column) => {
    const texts = table.rows.flatMap(({ [column]: cell }) => (typeof cell === 'string' ? [cell] : []));
    const currencies = new Set(texts.flatMap((text) => readShownNumber(text.trim())?.currency ?? []));
    return (currencies.size > 1 ? [] : [soleDate, soleAmount]).find((read) => texts.every((text) => read(text) !== undefined));
  });
  const rows = table.rows.map((row) =>
    row.map((cell, column) => (typeof cell === 'string' ? (readings[column]?.(cell) ?? cell) : cell)),
  );
  return { ...table, rows };
}

/** With a decimal point, as the comparer reads the other side's. Digits with an exponent or spaces may be a code. */
function soleAmount(text: string): Cell | undefined {
  const shown = /\d[eE ][\d+-]/.test(text) ? undefined : readShownNumber(text.trim());
  return shown?.unit === undefined ? shown?.withPoint : undefined;
}
