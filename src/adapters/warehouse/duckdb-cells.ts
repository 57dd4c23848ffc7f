import {
  DuckDBDecimalValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  type DuckDBType,
  DuckDBTypeId,
  type DuckDBValue,
  JsonDuckDBValueConverter,
} from '@duckdb/node-api';
import { type Cell, toCell } from '../../core/table.js';
import { offsetOf } from './offset.js';
import { numberCell } from './server.js';

/** One of DuckDB's values with every digit. An instant is the wall time in `timeZone`, with its offset. */
export function duckDbCell(value: DuckDBValue, type: DuckDBType, timeZone: string): Cell {
  if (typeof value === 'number') return toCell(type.typeId === DuckDBTypeId.FLOAT ? shortestSingle(value) : value);
  if (typeof value === 'bigint' || value instanceof DuckDBDecimalValue) return numberCell(String(value));
  if (value === null || typeof value !== 'object') return value;
  if (value instanceof DuckDBTimestampTZValue && value.isFinite) return zonedText(value.micros, timeZone);
  if (type.typeId === DuckDBTypeId.INTERVAL) return String(value);
  return toCell(JsonDuckDBValueConverter(value, type, JsonDuckDBValueConverter));
}

/** A single-precision 0.1 arrives as 0.10000000149011612. */
function shortestSingle(value: number): number {
  const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return candidates.find((candidate) => Math.fround(candidate) === value) ?? value;
}

// The driver's own text for an instant is in the machine's zone.
function zonedText(micros: bigint, timeZone: string): string {
  const offset = offsetOf(timeZone, Number(micros / 1000n));
  const shiftMs = -Date.parse(`1970-01-01T00:00${offset}`);
  return `${new DuckDBTimestampValue(micros + BigInt(shiftMs) * 1000n)}${offset.replace(':00', '')}`;
}
