import { stringify } from 'lossless-json';
import { Decimal } from './decimal.js';
import { MAX_DIGITS } from './limits.js';

/** JSON with no digit lost: a number that a double cannot hold is a Decimal. */
export type Json = null | boolean | number | string | Decimal | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Decimal);
}

// A double holds any 15 digits, so only a text with a longer number, or a huge exponent, needs a second look.
const LONG_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;

const ESCAPE_QUOTE_OR_LONG_NUMBER = /\\.|"|(?<![\d.])-?(?:[\d.]{16}|[\d.]{1,15}[eE][+-]?\d{3})[\d.eE+-]*/g;
/** Stands before a number that is put in quotes to keep its digits. No input has it by chance. */
const EXACT = `exact ${Math.random()} `;

/** Parses JSON and keeps every digit. Throws a SyntaxError on bad JSON or on a number past the digit limit. */
export function parseJson(text: string): Json {
  const rounded = JSON.parse(text) as Json;
  const quoted = LONG_NUMBER.test(text) ? withExactNumbersQuoted(text) : text;
  if (quoted === text) return rounded;
  return JSON.parse(quoted, (_key: string, item: unknown): unknown =>
    typeof item === 'string' && item.startsWith(EXACT) ? Decimal.of(item.slice(EXACT.length)) : item,
  ) as Json;
}

/** Most long numbers, such as 0.30000000000000004, are doubles as they stand, and are left alone. */
function withExactNumbersQuoted(json: string): string {
  let quoted = '';
  let done = 0;
  let inString = false;
  for (const { 0: found, index } of json.matchAll(ESCAPE_QUOTE_OR_LONG_NUMBER)) {
    if (found === '"') inString = !inString;
    else if (!inString && readNumber(found) instanceof Decimal) {
      quoted += `${json.slice(done, index)}"${EXACT}${found}"`;
      done = index + found.length;
    }
  }
  return quoted + json.slice(done);
}

/** The value of `text` if it is JSON. */
export function tryParseJson(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** A number's source text as a double where that loses nothing, and as a Decimal otherwise. */
export function readNumber(text: string): number | Decimal {
  const exact = Decimal.parse(text);
  if (!exact) throw new SyntaxError(`The number ${text.slice(0, 20)}… is past the limit of ${MAX_DIGITS} digits`);
  const shortest = String(exact.approx);
  return shortest === text || Decimal.parse(shortest)?.eq(exact) ? exact.approx : exact;
}

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const DECIMALS_AS_NUMBERS = [
  {
    test: (value: unknown): boolean => value instanceof Decimal,
    stringify: (value: unknown): string => (JSON_NUMBER.test(String(value)) ? String(value) : (value as Decimal).canonical),
  },
];

/** Writes Decimals and big integers as JSON numbers, which the faster `JSON.stringify` cannot. */
export function stringifyJson(value: unknown, indent?: number): string {
  return (
    (holdsExact(value) ? stringify(value, null, indent, DECIMALS_AS_NUMBERS) : JSON.stringify(value, null, indent)) ?? 'null'
  );
}

function holdsExact(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'bigint';
  // Any other class may turn into one.
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return true;
  return (Array.isArray(value) ? value : Object.values(value)).some(holdsExact);
}

/** Writes our own data so that `unpackJson` gives it back with its Decimals, for a run's folder or another thread. */
export function packJson(value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key: string, item: unknown): unknown {
    return this[key] instanceof Decimal ? { $decimal: item } : item;
  });
}

export function unpackJson<T>(text: string): T {
  return JSON.parse(text, (_key: string, item: unknown): unknown =>
    isJsonObject(item) && typeof item.$decimal === 'string' ? (Decimal.parse(item.$decimal) ?? item) : item,
  ) as T;
}
