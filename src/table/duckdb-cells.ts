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

/** Turns DuckDB's values into cells with every digit, and instants into the wall time of `timeZone` with its offset. */
export function cellReader(timeZone: string): (value: DuckDBValue, type: DuckDBType) => Cell {
  let zone: Intl.DateTimeFormat | undefined;
  return (value, type) => {
    if (typeof value === 'number') return toCell(type.typeId === DuckDBTypeId.FLOAT ? shortestSingle(value) : value);
    if (typeof value === 'bigint' || value instanceof DuckDBDecimalValue) return Decimal.parse(String(value)) ?? String(value);
    if (value === null || typeof value !== 'object') return value;
    if (value instanceof DuckDBTimestampTZValue && value.isFinite) {
      zone ??= new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
      return zonedText(value.micros, zone);
    }
    return type.typeId === DuckDBTypeId.INTERVAL
      ? String(value)
      : toCell(JsonDuckDBValueConverter(value, type, JsonDuckDBValueConverter));
  };
}

/** A single-precision 0.1 arrives as 0.10000000149011612. */
function shortestSingle(value: number): number {
  const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return candidates.find((candidate) => Math.fround(candidate) === value) ?? value;
}

// The driver's own text for an instant is in the machine's zone.
function zonedText(micros: bigint, zone: Intl.DateTimeFormat): string {
  const [, sign = '+', hours = '00', minutes = '00'] = /([+-])(\d\d):(\d\d)/.exec(zone.format(Number(micros / 1000n))) ?? [];
  const offset = BigInt(`${sign}${Number(hours) * 60 + Number(minutes)}`) * 60_000_000n;
  return `${new DuckDBTimestampValue(micros + offset)}${sign}${hours}${minutes === '00' ? '' : `:${minutes}`}`;
}
