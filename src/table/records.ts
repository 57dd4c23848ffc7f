import type { JsonObject } from '../core/json.js';
import { type Table, toCell } from '../core/table.js';

/** A table with a row for each object. Columns come in the order first seen, and an absent field is NULL. */
export function tableOfRecords(records: readonly JsonObject[]): Table {
  const names = new Set<string>();
  for (const record of records) for (const name of Object.keys(record)) names.add(name);
  const columns = [...names];
  const rows = records.map((record) => columns.map((name) => (Object.hasOwn(record, name) ? toCell(record[name]) : null)));
  return { columns, rows, truncated: false };
}
