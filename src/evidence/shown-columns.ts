import { isJsonObject, type Json } from '../core/json.js';
import { cellText, type Table } from '../core/table.js';
import type { TableName } from '../sql/facts.js';
import { nameAt, parseName } from '../sql/names.js';
import { TextCache } from '../sql/text-cache.js';
import { identifierOf, type Token, textAt } from '../sql/tokens.js';
import { NOTHING } from '../text/few.js';
import type { Step } from '../trace/trace.js';
import { lastTokens, tableOf } from './steps.js';

/** Some of a table's columns, lower-cased. */
export interface Shown {
  readonly table: TableName;
  readonly columns: ReadonlySet<string>;
}

/** A schema as a tool prints it: CREATE statements, or else the columns of one table. */
interface Printed {
  readonly creates: readonly Shown[];
  readonly columns: ReadonlySet<string>;
}

const NAME_COLUMN = /^(?:column_?name|col_name|field(?:_name)?|column|name|字段名?|列名)$/i;
const TABLE_FIELD = /^(?:table|table_?names?|tables|table_?id|relation|model|name|表名?)$/i;
const TYPES = `(?:tiny|small|big|huge)?int(?:eger|\\d+)?|decimal|num(?:ber|eric)|float\\d*|double|real|n?(?:var)?char|character|text|string|bool(?:ean)?|date(?:time)?|timestamp\\w*|time|uuid|jsonb?|variant|array|struct|serial|enum`;
const TYPED_NAME = new RegExp(
  `(?<![\\p{L}\\p{N}_])([\\p{L}_][\\p{L}\\p{N}_]*)["'\`\\]]?[\\s:|(]{1,12}["']?(?:${TYPES})\\b`,
  'giu',
);
const NAMED_FIELD = /["'](?:column_?name|name|field)["']\s*:\s*["']([^"']+)["']/gi;
const CREATE_TABLE = /create\s+(?:or\s+replace\s+)?(?:table|view)\s+(?:if\s+not\s+exists\s+)?([^\s(]+)\s*\(/gi;

/** Trial after trial looks up the same tables. */
const printed = new TextCache<Printed>(200_000);

/** What a look-up, or a query that selects everything, shows of tables' columns. */
export function shownBy(step: Step): readonly Shown[] {
  const tokens = lastTokens(step);
  const table = tableOf(step);
  if (step.kind === 'query') return table ? selectedWhole(tokens, table) : NOTHING;

  const subject = step.sql === undefined ? tableInInput(step.input) : tableInSql(tokens);
  const listed = table && listedIn(table, subject, tokens);
  if (listed) return listed;
  const text = step.end.kind === 'text' ? step.end.text : (table?.rows.flat().map(cellText).join('\n') ?? '');
  const { creates, columns } = printed.get(text, readPrinted);
  return creates.length === 0 && subject ? [{ table: subject, columns }] : creates;
}

function readPrinted(text: string): Printed {
  const heads = [...text.matchAll(CREATE_TABLE)];
  const creates = heads.map(({ 0: head, 1: name = '', index }, at) => ({
    table: parseName(name),
    columns: lowered(columnsIn(text.slice(index + head.length, heads[at + 1]?.index))),
  }));
  return { creates, columns: lowered(creates.length === 0 ? columnsIn(text) : []) };
}

function lowered(names: readonly string[]): Set<string> {
  return new Set(names.map((name) => name.toLowerCase()));
}

/** `select * from t`, with no second table, shows every column of t. */
function selectedWhole(tokens: readonly Token[], { columns }: Table): readonly Shown[] {
  const from = textAt(tokens, 1) === 'top' ? 4 : 2;
  if (textAt(tokens, 0) !== 'select' || textAt(tokens, from - 1) !== '*' || textAt(tokens, from) !== 'from') return NOTHING;
  const { name, end } = nameAt(tokens, from + 1);
  const joins = tokens.slice(end).some(({ text }, at) => text === 'join' || text === 'pivot' || (text === ',' && at < 3));
  const isWhole = name.length > 0 && !joins && !columns.includes('') && !columns.includes('...');
  return isWhole ? [{ table: name, columns: lowered(columns) }] : NOTHING;
}

function listedIn(
  { columns, rows, truncated }: Table,
  subject: TableName | undefined,
  tokens: readonly Token[],
): Shown[] | undefined {
  const nameColumn = columns.findIndex((name) => NAME_COLUMN.test(name));
  if (nameColumn < 0 || columns.includes('sql')) return undefined;
  // A search for certain columns, or a list of tables, is no table's whole list of columns.
  const where = tokens.findIndex(({ text }) => text === 'where');
  const searches = where >= 0 && tokens.slice(where).some(({ text }) => text === 'column_name' || text === 'data_type');
  if (truncated || searches || tokens.some(({ text }) => text === 'tables')) return [];
  const [tableColumn, schemaColumn] = [/^table_?name$/i, /^table_schema$/i].map((pattern) =>
    columns.findIndex((name) => pattern.test(name)),
  );
  const byTable = new Map<string, string[]>();
  for (const cells of rows) {
    const name = [cells[schemaColumn ?? -1], cells[tableColumn ?? -1]].filter((part) => typeof part === 'string').join('.');
    const column = cellText(cells[nameColumn]);
    if (!byTable.get(name)?.push(column)) byTable.set(name, [column]);
  }
  return [...byTable].flatMap(([name, names]) => {
    const table = (tableColumn ?? -1) >= 0 ? parseName(name) : subject;
    return table ? { table, columns: lowered(names) } : [];
  });
}

function tableInInput(input: Json | undefined): TableName | undefined {
  const found = isJsonObject(input) ? input[Object.keys(input).find((key) => TABLE_FIELD.test(key)) ?? ''] : input;
  const name = Array.isArray(found) && found.length === 1 ? found[0] : found;
  if (typeof name !== 'string' || /[,\s]/.test(name.trim()) || (isJsonObject(input) && input.column !== undefined))
    return undefined;
  return parseName(
    isJsonObject(input) && typeof input.schema === 'string' && !name.includes('.') ? `${input.schema}.${name}` : name,
  );
}

function tableInSql(tokens: readonly Token[]): TableName | undefined {
  const words = tokens.map(({ text }) => text);
  const after = (word: RegExp, skip = 1): TableName | undefined => {
    const at = words.findIndex((text) => word.test(text));
    return at < 0 ? undefined : nameAt(tokens, at + skip).name;
  };
  if (words[0] === 'describe' || words[0] === 'desc')
    return nameAt(tokens, words[1] === 'table' || words[1] === 'view' ? 2 : 1).name;
  if (words[0] === 'show') return words.includes('columns') ? (after(/^table$/) ?? after(/^(?:from|in)$/)) : undefined;
  const equalled = (column: string): string | undefined => {
    const token = tokens.find((_, at) => words[at - 2] === column && words[at - 1] === '=');
    return token?.kind === 'string' ? identifierOf(token) : undefined;
  };
  const table = equalled('table_name');
  return table ? parseName(`${equalled('table_schema') ?? ''}.${table}`) : after(/table_x?info$/, 2);
}

function columnsIn(text: string): string[] {
  const named = [...text.matchAll(NAMED_FIELD)];
  return (named.length > 1 ? named : [...text.matchAll(TYPED_NAME)]).map(([, name = '']) => name);
}
