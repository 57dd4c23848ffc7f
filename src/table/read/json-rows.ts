import { InputError, messageOf } from '../../core/errors.js';
import { isJsonObject, type Json, parseJson, tryParseJson } from '../../core/json.js';
import { type Table, toCell } from '../../core/table.js';
import { tableOfRecords } from '../records.js';
import type { Grid } from './grid.js';

const SHAPES = 'Give a list of objects, one object a line, or {"columns": […], "rows": […]}.';

/** Reads JSON or JSON Lines. In a single document a row's "line" is its number. */
export function openJson(file: string, content: string): Grid & { readonly truncated?: boolean } {
  const text = content.replace(/^\s*```\w*|```\s*$/g, '');
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, at) => ({ text: line, line: at + 1 }))
    .filter((line) => line.text.trim() !== '');
  const severalLines = lines.length > 1 || (/\.(?:jsonl|ndjson)$/i.test(file) && text.trim().startsWith('{'));
  const byLine = severalLines && tryParseJson(lines[0]?.text ?? '') !== undefined;
  const value = byLine ? lines.map((line) => parse(file, line.text, line.line)) : parse(file, text);
  const lineOf = (row: number): number => (byLine ? (lines[row]?.line ?? 0) : row + 1);
  if (Array.isArray(value) && value.length > 0 && value.every(Array.isArray)) {
    return { file, format: 'json', rows: () => value.map((row: Json[], at) => ({ line: lineOf(at), cells: row.map(toCell) })) };
  }
  const table = tableOfJson(value);
  if (!table) throw new InputError({ file, message: 'the JSON holds no table.', fix: SHAPES });
  const rows = table.rows.map((cells, at) => ({ line: lineOf(at), cells }));
  return { file, format: 'json', names: table.columns, truncated: table.truncated, rows: () => rows };
}

function parse(file: string, text: string, line?: number): Json {
  try {
    return parseJson(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const at = line ?? (position === undefined ? undefined : text.slice(0, Number(position)).split('\n').length);
    const fix = 'JSON has no comments, no comma after the last item, and no bare NaN or Infinity.';
    throw new InputError({ file, line: at, message: `bad JSON: ${messageOf(error)}.`, fix });
  }
}

/** A list of objects, `{columns, rows}`, an object around one such list, or a single row. */
function tableOfJson(value: Json | undefined): Table | undefined {
  if (Array.isArray(value)) return value.every(isJsonObject) ? tableOfRecords(value) : undefined;
  if (!isJsonObject(value)) return undefined;
  const { columns, rows = value.data } = value;
  const truncated = value.truncated === true;
  if (Array.isArray(columns) && Array.isArray(rows) && rows.every(Array.isArray)) {
    const names = columns.map((column: Json) => String(isJsonObject(column) ? column.name : column));
    return { columns: names, rows: rows.map((row: Json[]) => row.map(toCell)), truncated };
  }
  const lists = Array.isArray(rows)
    ? [rows]
    : Object.values(value).filter((item) => Array.isArray(item) && item.every(isJsonObject));
  const table = lists.length > 1 ? undefined : tableOfJson(lists[0] ?? [value]);
  return table && { ...table, truncated };
}
