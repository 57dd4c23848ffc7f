import { Fields } from '../read/fields.js';
import { type DataRows, RawRow } from './data-rows.js';
import type { RowStore } from './row-store.js';

const BATCH = 32;

export interface Visitor {
  /** Undefined passes the row over. */
  hash(row: RawRow): number | undefined;
  visit(row: RawRow, hash: number): void;
}

/**
 * Visits a file's rows in order. Finding a row in a large store is mostly waiting for memory, and a processor can wait for many
 * at once, so the rows are hashed and fetched a few dozen ahead of their visit.
 */
export function visitRows(rows: DataRows, store: RowStore, visitor: Visitor): void {
  const waiting = Array.from({ length: BATCH }, () => ({ fields: new Fields(rows.fields.delimiter), index: 0, line: 0 }));
  const hashes = new Int32Array(BATCH);
  const row = new RawRow(rows.layout, rows.fields);
  let count = 0;
  const flush = (): void => {
    store.prefetch(hashes, count);
    for (let at = 0; at < count; at++) {
      const next = waiting[at] as (typeof waiting)[number];
      row.fields = next.fields;
      row.index = next.index;
      row.line = next.line;
      visitor.visit(row, hashes[at] as number);
    }
    count = 0;
  };
  rows.cursor.beforeRefill = flush;
  while (rows.next()) {
    const hash = visitor.hash(rows);
    if (hash === undefined) continue;
    const slot = waiting[count] as (typeof waiting)[number];
    const spare = slot.fields;
    slot.fields = rows.fields;
    slot.index = rows.index;
    slot.line = rows.line;
    rows.fields = spare;
    hashes[count++] = hash;
    if (count === BATCH) flush();
  }
  flush();
}
