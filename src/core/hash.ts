import { hash } from 'node:crypto';
import { Decimal } from './decimal.js';
import { isJsonObject } from './json.js';

/** SHA-256, in hexadecimal. */
export function hashBytes(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** A hash of content alone: the order of keys and the spelling of numbers do not change it. */
export function hashValue(value: unknown): string {
  return hashBytes(canonical(value));
}

function canonical(value: unknown): string {
  if (value instanceof Decimal) return value.canonical;
  if (typeof value === 'number' && Number.isFinite(value)) return Decimal.of(value).canonical;
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const fields = keys.sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${fields.join(',')}}`;
}
