import { Decimal } from '../core/decimal.js';
import { isJsonObject, type Json, type JsonObject, stringifyJson, tryParseJson } from '../core/json.js';

// Logs are read loosely: a value of another type than its format promises counts as absent.

const NOTHING: JsonObject = {};

export function asObject(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : NOTHING;
}

export function asList(value: Json | undefined): readonly Json[] {
  return Array.isArray(value) ? value : [];
}

export function objectsIn(value: Json | undefined): JsonObject[] {
  return asList(value).filter(isJsonObject);
}

/** Text that is not empty. */
export function asText(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** An id, which a log may hold as text or as a number. */
export function asId(value: Json | undefined): string | undefined {
  return typeof value === 'number' || value instanceof Decimal ? String(value) : asText(value);
}

export function asNumber(value: Json | undefined): number | undefined {
  if (typeof value === 'number') return value;
  return (typeof value === 'string' ? Decimal.parse(value) : value instanceof Decimal ? value : undefined)?.approx;
}

/** Text as it is, and anything else as JSON. */
export function printed(value: Json): string {
  return typeof value === 'string' ? value : stringifyJson(value);
}

/** Opens JSON that was written into a string, however many times. */
export function decoded(value: Json | undefined): Json | undefined {
  let current = value;
  while (typeof current === 'string' && /^\s*["[{]/.test(current)) {
    const inner = tryParseJson(current);
    if (inner === undefined) break;
    current = inner;
  }
  return current;
}

/** The value at a path such as `choices[0].message.content`. `[-1]` is the last item, and JSON in a string is opened on the way. */
export function valueAt(root: Json | undefined, path: string): Json | undefined {
  const keys = path.replace(/^\$(?=[.[]|$)/, '').match(/[^.[\]]+/g) ?? [];
  let current = root;
  for (let at = 0; at < keys.length; at++) {
    const parent = decoded(current);
    const key = keys[at] ?? '';
    if (Array.isArray(parent)) current = /^-?\d+$/.test(key) ? parent.at(Number(key)) : undefined;
    else if (!isJsonObject(parent)) return undefined;
    else if (Object.hasOwn(parent, key)) current = parent[key];
    else {
      // Telemetry has keys with dots in them.
      const rest = keys.slice(at).join('.');
      return Object.hasOwn(parent, rest) ? parent[rest] : undefined;
    }
  }
  return current;
}

/** A count, time or cost. Some recorders write -1 for one that they do not know. */
export function asAmount(value: Json | undefined): number | undefined {
  const amount = asNumber(value);
  return amount !== undefined && amount >= 0 ? amount : undefined;
}
