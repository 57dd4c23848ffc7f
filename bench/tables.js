// Seeded CSV files for the reconciliation benchmark. Any row can be made from its number alone, so no table is held in memory.
import { closeSync, openSync, writeSync } from 'node:fs';

const REGIONS = ['North', 'South', 'East', 'West', 'Central'];
const DAYS = Array.from({ length: 365 }, (_, day) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString().slice(0, 10));

export function noise(row, salt) {
  const mixed = Math.imul(row ^ Math.imul(salt + 1, 0x9e3779b1), 0x85ebca6b);
  const spread = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (spread ^ (spread >>> 16)) >>> 0;
}

export const ORDER_COLUMNS = ['order_id', 'store', 'region', 'day', 'quantity', 'amount'];

export function order(row) {
  const amount = ((noise(row, 4) % 900_000) + 100) / 100;
  const store = `S${String(noise(row, 0) % 800).padStart(4, '0')}`;
  return [
    10_000_000 + row,
    store,
    REGIONS[noise(row, 1) % 5],
    DAYS[noise(row, 2) % 365],
    1 + (noise(row, 3) % 40),
    amount.toFixed(2),
  ];
}

export const EVENT_COLUMNS = ['event_id', 'email', 'note', 'created_at', 'score', 'amount'];

export function event(row) {
  const hex = (salt) => noise(row, salt).toString(16).padStart(8, '0');
  return [
    [1, 2, 3, 5].map(hex).join('-'),
    `user${noise(row, 6) % 9_000_000}@example.com`,
    `"Order ${row}, shipped"`,
    new Date(Date.UTC(2026, 0, 1, 0, 0, noise(row, 7) % 31_000_000)).toISOString(),
    noise(row, 8) / 2 ** 32,
    order(row)[5],
  ];
}

/** Writes `rows` rows in an order shuffled by `seed`. */
export function writeTable(path, columns, rows, seed, rowOf) {
  const order = Uint32Array.from({ length: rows }, (_, row) => row);
  for (let at = rows - 1; at > 0; at--) {
    const other = noise(at, 1000 + seed) % (at + 1);
    [order[at], order[other]] = [order[other], order[at]];
  }
  const file = openSync(path, 'w');
  writeSync(file, `${columns.join(',')}\n`);
  for (let from = 0; from < rows; from += 10_000) {
    writeSync(file, Array.from(order.subarray(from, from + 10_000), (row) => `${rowOf(row).join(',')}\n`).join(''));
  }
  closeSync(file);
  return path;
}
