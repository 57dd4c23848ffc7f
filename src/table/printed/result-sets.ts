import { Decimal } from '../../core/decimal.js';
import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import { DAY_MS } from '../../core/period.js';
import { type Cell, type Table, toCell } from '../../core/table.js';

const ROWS = ['rows', 'data', 'data_array', 'records', 'results', 'result', 'values', 'items', 'show', 'preview', 'recordset'];
const COLUMNS = [
  'columns',
  'column_names',
  'columnNames',
  'cols',
  'headers',
  'header',
  'fields',
  'meta',
  'schema',
  'description',
];
const CUT_FLAGS = new Set(['truncated', 'is_truncated', 'isTruncated', 'has_more', 'hasMore', 'next_page_token', 'pageToken']);
const TOTALS = new Set(
  'total_rows totalRows total_row_count row_count rowCount rowcount numRows num_rows total_count'.split(' '),
);
const ABOUT_ROWS = new Set(['meta', 'metadata', 'execution', 'pagination', 'stats']);

/** The table in a list of rows or records, or in an object that holds one. Undefined if there is none, or its rows are ragged. */
export function tableOfJson(value: Json): Table | undefined {
  if (Array.isArray(value)) return tableOfRows(value, undefined, false);
  if (!isJsonObject(value)) return undefined;
  if (isJsonObject(value.manifest)) return databricks(value, value.manifest);
  const rows = value[ROWS.find((key) => Array.isArray(value[key])) ?? ''];
  if (!Array.isArray(rows)) return undefined;
  const metadata = isJsonObject(value.resultSetMetaData) ? value.resultSetMetaData : undefined;
  const columns = metadata?.rowType ?? fieldsOf(value[COLUMNS.find((key) => fieldsOf(value[key])) ?? '']);
  const table = tableOfRows(rows, Array.isArray(columns) ? columns : undefined, saysCut(metadata ?? value, rows.length));
  if (table && metadata && Array.isArray(columns)) return withSnowflakeTimes(table, columns);
  return table && value.clipped === true ? { ...table, clipped: true } : table;
}

/** Whether the fields beside some rows say that there were more. */
export function saysCut(fields: JsonObject, shown: number, nested = false): boolean {
  for (const key in fields) {
    const value = fields[key];
    if (CUT_FLAGS.has(key) && value && value !== 'false') return true;
    if (TOTALS.has(key) && Number(toCell(value)?.toString()) > shown) return true;
    if (!nested && ABOUT_ROWS.has(key) && isJsonObject(value) && saysCut(value, shown, true)) return true;
  }
  return false;
}

function fieldsOf(value: Json | undefined): readonly Json[] | undefined {
  const list = isJsonObject(value) ? (value.fields ?? value.columns) : value;
  return Array.isArray(list) && list.length > 0 ? list : undefined;
}

function nameOf(column: Json): string {
  if (typeof column === 'string') return column;
  const name = isJsonObject(column) ? (column.name ?? column.column_name ?? column.field ?? column.label) : [column].flat()[0];
  return name == null ? '' : String(toCell(name));
}

function tableOfRows(given: readonly Json[], header: readonly Json[] | undefined, truncated: boolean): Table | undefined {
  const named = header?.map(nameOf);
  const records = given.map(withoutBigQueryCells);
  if (records.length > 0 && records.every(isJsonObject)) {
    const keys = [...new Set(records.flatMap((record) => Object.keys(record)))];
    // Records with no keys in common would make a table of nulls, as large as the square of their count.
    if (keys.length > 100 && keys.length > 4 * Object.keys(records[0] ?? {}).length) return undefined;
    const columns = named && keys.every((key) => named.includes(key)) ? named : keys;
    const rows = records.map((record) => columns.map((name) => (Object.hasOwn(record, name) ? toCell(record[name]) : null)));
    return { columns, rows, truncated };
  }
  if (records.some(isJsonObject)) return undefined;
  const rows = records.map((row): Cell[] => (Array.isArray(row) ? row.map(storedCell) : [toCell(row)]));
  const width = named?.length ?? rows[0]?.length ?? 0;
  return rows.every((row) => row.length === width) ? { columns: named ?? Array(width).fill(''), rows, truncated } : undefined;
}

/** A table as a trace stores it, which `tableOfJson` reads back the same. */
export function jsonOfTable({ columns, rows, truncated, clipped }: Table): JsonObject {
  const stored = (cell: Cell): Json => (cell instanceof Decimal && cell.rounded ? { rounded: cell.text } : cell);
  return { columns, rows: rows.map((row) => row.map(stored)), truncated, clipped };
}

function storedCell(value: Json): Cell {
  const rounded = isJsonObject(value) && typeof value.rounded === 'string' ? Decimal.parse(value.rounded, true) : undefined;
  return rounded ?? toCell(value);
}

/** BigQuery's REST API writes a row as `{f: [{v: …}]}`. */
function withoutBigQueryCells(row: Json): Json {
  return isJsonObject(row) && Array.isArray(row.f) ? row.f.map((cell) => (isJsonObject(cell) ? (cell.v ?? null) : cell)) : row;
}

function databricks({ result }: JsonObject, manifest: JsonObject): Table | undefined {
  const given = isJsonObject(result) ? result.data_array : undefined;
  const rows = Array.isArray(given) ? given : [];
  return tableOfRows(rows, fieldsOf(manifest.schema), saysCut(manifest, rows.length));
}

/** Snowflake's SQL API counts dates in days, and timestamps in seconds, since 1970. */
function withSnowflakeTimes(table: Table, columns: readonly Json[]): Table {
  const types = columns.map((column) =>
    isJsonObject(column) && typeof column.type === 'string' ? column.type.toLowerCase() : '',
  );
  const read = (cell: Cell, type = ''): Cell => {
    const count = type === 'date' || type.startsWith('timestamp') ? Decimal.parse(String(cell).replace(/ \d+$/, '')) : undefined;
    const time = new Date(count ? count.approx * (type === 'date' ? DAY_MS : 1000) : Number.NaN);
    if (Number.isNaN(time.getTime())) return cell;
    const text = time.toISOString().replace('T', ' ').replace('.000', '');
    return type === 'date' ? text.slice(0, 10) : type === 'timestamp_ntz' ? text.slice(0, -1) : text;
  };
  return { ...table, rows: table.rows.map((row) => row.map((cell, at) => read(cell, types[at]))) };
}
