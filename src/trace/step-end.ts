import { isJsonObject, type Json, type JsonObject } from '../core/json.js';
import type { Table } from '../core/table.js';
import type { StepEnd } from '../core/trace.js';
import { selectNames } from '../sql/select-names.js';
import { classifySql, looksLikeSql } from '../sql/statements.js';
import { errorText, failureOf } from '../table/printed/failure.js';
import type { Expected } from '../table/printed/hints.js';
import { readToolOutput } from '../table/printed/output.js';
import { tableOfJson } from '../table/printed/result-sets.js';
import type { Call } from './call.js';
import { malformed } from './record.js';
import { bareName, type ToolRole } from './tools.js';
import { asNumber, asObject, printed } from './values.js';

interface Asked {
  readonly index: number;
  readonly tool: string;
  readonly role: ToolRole;
  readonly call: Call;
  readonly dialect: string;
}

/** dbt's `show` returns this many rows unless it is told otherwise, and does not say that there were more. */
const DBT_SHOW_ROWS = 5;

/** How a step ended, and the SQL that its tool says it ran. */
export function readEnd(record: JsonObject, asked: Asked): { end: StepEnd; ranSql?: string } {
  const output = record.output ?? record.result ?? undefined;
  const flagged = record.error === true || record.is_error === true || record.status === 'error';
  const error = (record.error === true ? undefined : errorText(record.error)) ?? (flagged ? failureIn(output) : undefined);
  if (error !== undefined) return { end: { kind: 'error', error } };

  const { call, dialect } = asked;
  const names = (): readonly string[] | undefined => (call.sql && !call.indirect ? selectNames(call.sql, dialect) : undefined);
  const stated = statedTable(record.result, asked.index);
  if (stated) return { end: { kind: 'table', table: completed(stated, names, record.truncated === true) } };
  if (output === undefined || (record.output == null && hasNoRows(output))) return { end: { kind: 'unrecorded' } };

  const read = readToolOutput(output, { expected: expectedOf(asked), fromClient: call.indirect === false, names });
  if (read.kind !== 'table') return { end: call.indirect && call.sql && output === '' ? { kind: 'unrecorded' } : read };
  const table = completed(read.table, names, record.truncated === true || stoppedAtCap(read.table, asked));
  return { end: { kind: 'table', table }, ranSql: read.sql && looksLikeSql(read.sql) ? read.sql : undefined };
}

/** A `result` whose rows were left out, as a log may do to save room. */
function hasNoRows(result: Json | undefined): boolean {
  return (
    isJsonObject(result) &&
    Object.entries(result).every(([key, value]) => value === null || /^(?:columns|truncated|row_count)$/.test(key))
  );
}

function failureIn(output: Json | undefined): string {
  return (output == null ? '' : printed(output)) || 'The tool failed, and gave no reason.';
}

function statedTable(result: Json | undefined, index: number): Table | undefined {
  if (result == null || typeof result !== 'object') return undefined;
  const table = tableOfJson(result);
  if (isJsonObject(result) && !table?.rows.length && failureOf(result) !== undefined) return undefined;
  if (table || !isJsonObject(result) || result.rows == null) return table;
  return malformed(
    `The "rows" of step ${index} do not fit its "columns".`,
    'Give each row as a list with one cell for each column.',
  );
}

function expectedOf({ role, call, dialect }: Asked): Expected {
  if (call.withheld || (role === 'aside' && !call.sql)) return 'text';
  if (call.program && call.indirect !== false) return call.indirect ? 'text' : 'print';
  if (call.sql)
    return role !== 'drafts' && role !== 'aside' && classifySql(call.sql, dialect).kind === 'query' ? 'rows' : 'reply';
  return role === 'sql' || role === 'data' || call.unseenSql ? 'rows' : role === 'unknown' ? 'figures' : 'reply';
}

/** A result with no header takes its names from the query. */
function completed(table: Table, names: () => readonly string[] | undefined, truncated: boolean): Table {
  const selected = table.columns.some((name) => name !== '') ? undefined : names();
  const fits = selected && (selected.length === table.columns.length || table.columns.length === 0);
  return fits || truncated
    ? { ...table, columns: fits ? selected : table.columns, truncated: table.truncated || truncated }
    : table;
}

/** The tool returned just as many rows as it was allowed to, of a query that set no limit of its own. */
function stoppedAtCap({ rows }: Table, { tool, call, dialect }: Asked): boolean {
  if (!call.sql) return false;
  const input = asObject(call.input);
  const stated = asNumber(input.limit ?? input.row_limit ?? input.max_rows ?? input.maxRows);
  const cap = stated ?? (bareName(tool) === 'show' ? DBT_SHOW_ROWS : undefined);
  return rows.length > 0 && rows.length === cap && !classifySql(call.sql, dialect).limited;
}
