import { isJsonObject, type Json } from '../../core/json.js';
import type { Table } from '../../core/table.js';
import { tokenize, unquote } from '../../sql/tokens.js';
import { decoded } from '../values.js';
import { type ColumnNames, comparedLiterals } from './columns.js';
import type { KnownValues } from './known-values.js';

// A value that a redacted column shows once is masked everywhere. These find such values.

const FIELD = /(["'])([^"'\n]{1,80})\1 ?: ?(?:"((?:[^"\\\n]|\\.){0,500})"|'((?:[^'\\\n]|\\.){0,500})'|(\d[\d.]*))/g;
const NOT_A_VALUE = /^(?:[-:=\s]*|null|none|nan|(?:n?var)?char.*|text|string|(?:big)?int(?:eger)?\d*)$/i;
const GAP = / {2,}/;

interface Header {
  readonly width: number;
  readonly delimiter: RegExp;
  /** The places of the redacted columns. */
  readonly columns: readonly number[];
}

/** With `listed`, a cell may be several values in a row, as `string_agg` gives them. */
export function gatherFromTable({ columns, rows }: Table, names: ColumnNames, values: KnownValues, listed = false): void {
  for (const [at, column] of columns.entries()) {
    const isRedacted = names.has(column);
    for (const { [at]: cell } of rows) {
      if (cell == null || typeof cell === 'boolean') continue;
      if (isRedacted) values.add(String(cell));
      if (typeof cell !== 'string') continue;
      if (/^[[{]/.test(cell)) gatherFromJson(cell, names, values, column);
      if (isRedacted && listed)
        for (const item of cell.split(/[,;|，、\n]/)) addValue(item.replace(/^[\s[{']+|[\]}']$/g, ''), values);
    }
  }
}

export function gatherFromSql(sql: string, dialect: string, names: ColumnNames, values: KnownValues): void {
  for (const { kind, start, end } of comparedLiterals(tokenize(sql, dialect), names)) {
    const text = sql.slice(start, end);
    values.add(kind === 'string' ? unquote(text).replace(/^%|%$/g, '') : text);
  }
}

/** From the fields of objects, and from rows in any text, such as the samples that come with a schema. */
export function gatherFromJson(given: Json | undefined, names: ColumnNames, values: KnownValues, key = ''): void {
  const value = decoded(given);
  if (Array.isArray(value)) for (const item of value) gatherFromJson(item, names, values, key);
  else if (isJsonObject(value)) for (const [name, field] of Object.entries(value)) gatherFromJson(field, names, values, name);
  else if (value == null || typeof value === 'boolean') return;
  else if (names.has(key)) addValue(String(value), values);
  else if (typeof value === 'string') gatherFromText(value, names, values);
}

function gatherFromText(text: string, names: ColumnNames, values: KnownValues): void {
  for (const [, , key = '', ...spellings] of text.matchAll(FIELD))
    if (names.has(key)) addValue(spellings.find(Boolean) ?? '', values);
  let header: Header | undefined;
  for (const line of text.includes('\n') ? text.split('\n') : []) {
    const cells = header ? cellsOf(line, header) : [];
    if (header && cells.length === header.width) for (const at of header.columns) addValue(cells[at] ?? '', values);
    else if (!/^[-+=─┼├┤\s]+$/.test(line)) {
      const delimiter = /[|│]/.test(line) ? /[|│]/ : line.includes('\t') ? /\t/ : GAP.test(line.trim()) ? GAP : /,(?! )/;
      const heads = (delimiter === GAP ? line.trim() : line).split(delimiter, 500).map((head) => head.trim());
      const columns = heads.flatMap((head, at) => (names.has(head) ? [at] : []));
      // A list of a table's columns names them too, with a type beside each.
      const isHeader = columns.length > 0 && heads.length > 1 && !heads.some((head) => head !== '' && NOT_A_VALUE.test(head));
      header = isHeader ? { width: heads.length, delimiter, columns } : undefined;
    }
  }
}

/** A data frame's rows begin with an index, which has no name above it. */
function cellsOf(line: string, { delimiter, width }: Header): string[] {
  return delimiter === GAP ? line.trim().split(GAP).slice(-width) : line.split(delimiter);
}

function addValue(text: string, values: KnownValues): void {
  if (!NOT_A_VALUE.test(text.trim())) values.add(text.trim().replace(/^"(.*)"$/, '$1'));
}
