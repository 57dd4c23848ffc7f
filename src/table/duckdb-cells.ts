import {
  DuckDBDecimalValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  type DuckDBType,
  DuckDBTypeId,
  type DuckDBValue,
  JsonDuckDBValueConverter,
} from '@duckdb/node-api';
import { Decimal } from '../core/decimal.js';
import { type Cell, toCell } from '../core/table.js';
import { offsetOf } from './zone-offset.js';

/** Turns DuckDB's values into cells with every digit, and instants into the wall time of `timeZone` with its offset. */
export function cellReader(timeZone: string): (value: DuckDBValue, type: DuckDBType) => Cell {
  return (value, type) => cellOf(value, type, timeZone);
}

function cellOf(value: DuckDBValue, type: DuckDBType, timeZone: string): Cell {
  if (typeof value === 'number') return toCell(type.typeId === DuckDBTypeId.FLOAT ? shortestSingle(value) : value);
  if (typeof value === 'bigint' || value instanceof DuckDBDecimalValue) return Decimal.parse(String(value)) ?? String(value);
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
