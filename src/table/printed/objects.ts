import { Decimal } from '../../core/decimal.js';
import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import { type Table, toCell } from '../../core/table.js';
import type { Hints } from './hints.js';
import { saysCut, tableOfJson } from './result-sets.js';

const ABOUT_A_RESULT = /^(?:status|state|ok|success|(?:job|query|statement)_?id|row_?count|rows)$/i;

/** The table in an object with no key that is known to hold rows: it has one list of records, or its columns, or is a row itself. */
export function tableOfObject(reply: JsonObject, { expected, names }: Hints): Table | undefined {
  const [columns, values] = [Object.keys(reply), Object.values(reply)];
  if (expected === 'text' || expected === 'reply' || columns.length === 0) return undefined;
  const lists = values.map(listOf).filter((list) => list !== undefined);
  const [first] = lists;
  if (first && lists.length === 1 && first.length > 0 && first.every(isJsonObject)) {
    const table = tableOfJson(first);
    const hasOtherFigures = values.some((value) => isFigure(value) && String(value) !== String(first.length));
    return table && !hasOtherFigures ? { ...table, truncated: saysCut(reply, first.length) } : undefined;
  }
  if (first && lists.length === columns.length && !('columns' in reply) && lists.every((list) => list.length === first.length)) {
    return { columns, rows: first.map((_, at) => lists.map((list) => toCell(list[at]))), truncated: false };
  }
  const selected = names?.()?.map((name) => name.toLowerCase());
  const isRow = selected?.every((name) => name !== '')
    ? columns.every((name) => selected.includes(name.toLowerCase()))
    : !columns.some((name) => ABOUT_A_RESULT.test(name));
  return isRow && !values.some(isContainer)
    ? { columns, rows: [values.map((value) => toCell(value))], truncated: false }
    : undefined;
}

/** pandas writes a column as an object whose keys count rows. */
function listOf(value: Json | undefined): readonly Json[] | undefined {
  if (Array.isArray(value)) return value;
  const isColumn = isJsonObject(value) && '0' in value && Object.keys(value).every((key, at) => key === String(at));
  return isColumn ? Object.values(value).map((cell) => cell ?? null) : undefined;
}

export function isContainer(value: Json | undefined): boolean {
  return Array.isArray(value) || isJsonObject(value);
}

export function isFigure(value: Json | undefined): boolean {
  return typeof value === 'number' || value instanceof Decimal;
}
