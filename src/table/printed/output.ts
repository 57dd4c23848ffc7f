import { Decimal } from '../../core/decimal.js';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../../core/json.js';
import { type Table, toCell } from '../../core/table.js';
import type { StepEnd } from '../../core/trace.js';
import { failureOf, hasFailureLine, opensWithFailure, soundsLikeFailure } from './failure.js';
import { isWithheld, saysMoreRows, saysNoRows, withoutCutMark } from './notices.js';
import { saysCut, tableOfJson } from './result-sets.js';
import { tableInText, valueInText } from './text.js';

/**
 * What a tool's output is known to be.
 * - `rows`: a query's result, however it is spelled; nothing at all is no rows.
 * - `reply`: a database's reply to something else.
 * - `figures`: unknown, and a table only if it has numbers in it.
 * - `print`: whatever a program printed, and a table only if that is all of it.
 * - `text`: never a table.
 */
export type Expected = 'rows' | 'reply' | 'figures' | 'print' | 'text';

export interface Hints {
  readonly expected: Expected;
  /** The names in the query's select list. */
  readonly names?: () => readonly string[] | undefined;
}

/** `sql` is what the reply says was run. */
export type ToolOutput = StepEnd & { readonly sql?: string };

const MAX_DEPTH = 8;
/** Where servers put the real reply, in order of preference. */
const WRAPPERS = `structuredContent structured_content statement_response result_set json result results output content data table
  text stdout response observation value`.split(/\s+/);
const NO_ROWS: Table = { columns: [], rows: [], truncated: false };
/** LangChain cuts a cell to 300 characters, at a word. */
const CLIPPED_LENGTH = 200;

/** Recovers a table, a failure or plain text from what a tool returned. */
export function readToolOutput(output: Json, hints: Hints): ToolOutput {
  const read = readValue(output, hints, false, 0);
  return read.kind === 'table' && hints.expected === 'figures' && !hasFigures(read.table) ? asText(output) : read;
}

function readValue(value: Json, hints: Hints, cut: boolean, depth: number): ToolOutput {
  if (depth > MAX_DEPTH) return asText(value);
  if (typeof value === 'string') return readText(value, hints, cut, depth);
  if (isJsonObject(value)) return readObject(value, hints, cut, depth);
  if (!Array.isArray(value)) return value === null ? { kind: 'unrecorded' } : readText(String(value), hints, cut, depth);
  if (value.length > 0 && value.every(isBlock)) return readBlocks(value, hints, cut, depth);
  const table = hints.expected === 'text' ? undefined : tableOfJson(value);
  const isBareList = value.some((item) => !Array.isArray(item) && !isJsonObject(item));
  if (!table || (hints.expected !== 'rows' && (isBareList || value.length === 0))) return asText(value);
  // `cursor.fetchone()` gives one row, not a column.
  const isRow = isBareList && value.length > 1 && hints.names?.()?.length === value.length;
  return asTable(isRow ? (tableOfJson([value]) ?? table) : table, cut);
}

function readText(whole: string, hints: Hints, cutAbove: boolean, depth: number): ToolOutput {
  const { expected } = hints;
  const { text, mark } = withoutCutMark(whole);
  if (isWithheld(text)) return { kind: 'unrecorded' };
  if (opensWithFailure(text)) return { kind: 'error', error: whole };
  const cut = cutAbove || mark !== undefined;
  const literal = valueInText(text, expected === 'rows');
  if (literal) {
    const read = readValue(literal.value, hints, cut || literal.cut, depth + 1);
    if (read.kind === 'table' && saysMoreRows(literal.around, read.table.rows.length))
      return { ...read, ...asTable(read.table, true) };
    if (read.kind !== 'text' || (literal.around === '' && isJsonObject(literal.value))) return read;
  }
  const table = expected === 'text' ? undefined : tableInText(text, hints, cut);
  if (table) return asTable(table, cut);
  if (expected === 'rows' && !cut && (text.trim() === '' || saysNoRows(text))) return asTable(NO_ROWS, false);
  const fromDatabase = expected === 'rows' || expected === 'reply';
  const failed =
    expected === 'rows'
      ? soundsLikeFailure(text) || hasFailureLine(text)
      : (fromDatabase || expected === 'print') && hasFailureLine(text);
  return failed ? { kind: 'error', error: whole } : { kind: 'text', text: whole };
}

function readObject(reply: JsonObject, hints: Hints, cut: boolean, depth: number): ToolOutput {
  const table = hints.expected === 'text' || wrapsBlocks(reply) ? undefined : tableOfJson(reply);
  const failure = table?.rows.length ? undefined : (failureOf(reply) ?? exitFailure(reply));
  const stated = reply.sql ?? reply.generated_sql ?? reply.query;
  const sql = typeof stated === 'string' ? stated : undefined;
  if (table && failure === undefined) {
    const note = [reply.warning, reply.note, reply.message].filter((text) => typeof text === 'string').join('\n');
    return { ...asTable(table, cut || saysMoreRows(note, table.rows.length)), sql };
  }
  // A single record may have a column called `result` or `value`.
  const inner = WRAPPERS.map((key) => reply[key] ?? null).filter(
    (value) => value !== null && (typeof value === 'string' || isContainer(value)),
  );
  const reads = inner.slice(0, 3).map((value) => readValue(value, hints, cut, depth + 1));
  const error = reads.find(({ kind }) => kind === 'error');
  if (failure !== undefined) {
    const said = reply.error == null && reads[0]?.kind === 'text' ? reads[0].text : undefined;
    return error ?? { kind: 'error', error: said || failure };
  }
  const read = reads.find(({ kind }) => kind === 'table') ?? error;
  if (read?.kind === 'table') return { ...asTable(read.table, saysCut(reply, read.table.rows.length)), sql: read.sql ?? sql };
  if (read) return read;
  const record = reads.length === 0 && !cut ? tableOfRecord(reply, hints) : undefined;
  if (record) return asTable(record, false);
  const isWrapper = Object.values(reply).every((value) => inner.includes(value ?? null) || !value || value === 'text');
  return (isWrapper && reads[0]) || asText(reply);
}

/** An object that is itself a row, or that has a list for each column. */
function tableOfRecord(reply: JsonObject, { expected, names }: Hints): Table | undefined {
  const [columns, values] = [Object.keys(reply), Object.values(reply)];
  if (expected === 'text' || expected === 'reply' || columns.length === 0) return undefined;
  const lists = values.filter((value): value is readonly Json[] => Array.isArray(value));
  const [first] = lists;
  if (first && lists.length === 1 && first.length > 0 && first.every(isJsonObject) && expected !== 'print') {
    const table = tableOfJson(first);
    const hasOtherFigures = values.some((value) => typeof value === 'number' && value !== first.length);
    return table && !hasOtherFigures ? { ...table, truncated: saysCut(reply, first.length) } : undefined;
  }
  if (first && lists.length === columns.length && !('columns' in reply) && lists.every((list) => list.length === first.length)) {
    return { columns, rows: first.map((_, at) => lists.map((list) => toCell(list[at]))), truncated: false };
  }
  // A query's reply such as {"status": "running"} or {"row_count": 3} is about its result, and is not it.
  const selected = names?.()?.map((name) => name.toLowerCase());
  const isRow = selected
    ? columns.every((name) => selected.includes(name.toLowerCase()))
    : !columns.some((name) => /^(?:status|state|ok|success|(?:job|query|statement)_?id|row_?count|rows)$/i.test(name));
  return isRow && !values.some(isContainer)
    ? { columns, rows: [values.map((value) => toCell(value))], truncated: false }
    : undefined;
}

function exitFailure(reply: JsonObject): string | undefined {
  const status = reply.exit_code ?? reply.exitCode ?? reply.returncode;
  return status && String(status) !== '0' ? String(reply.stderr || reply.output || `Exit code ${String(status)}`) : undefined;
}

/** Some servers send a block for each row, and some a note and then the rows. */
function readBlocks(blocks: readonly Json[], hints: Hints, cut: boolean, depth: number): ToolOutput {
  const bodies = blocks
    .filter(isJsonObject)
    .flatMap((block) => (block.json ? [block.json] : typeof block.text === 'string' ? [block.text] : []));
  const [only] = bodies;
  if (only === undefined) return asText(blocks);
  const texts = bodies.map((body) => (typeof body === 'string' ? body : stringifyJson(body)));
  if (bodies.length === 1) return readValue(only, hints, cut, depth + 1);
  const joined = texts.every((text) => /^\s*\{/.test(text)) ? `[${texts.join(',')}]` : texts.join('\n');
  return readValue(joined, hints, cut, depth + 1);
}

function isBlock(value: Json): boolean {
  if (!isJsonObject(value)) return false;
  if (value.type === undefined) return value.json !== undefined && Object.keys(value).length === 1;
  return (
    /^(?:(?:input_|output_)?text|json|image|resource|tool_reference)$/.test(String(value.type)) &&
    !Object.values(value).some(isFigure)
  );
}

function wrapsBlocks(reply: JsonObject): boolean {
  return WRAPPERS.some((key) => Array.isArray(reply[key]) && reply[key].length > 0 && reply[key].every(isBlock));
}

function isContainer(value: Json | undefined): boolean {
  return Array.isArray(value) || isJsonObject(value);
}

function isFigure(value: Json | undefined): boolean {
  return typeof value === 'number' || value instanceof Decimal;
}

function hasFigures({ rows }: Table): boolean {
  return rows.some((row) =>
    row.some((cell) => isFigure(cell) || (typeof cell === 'string' && Decimal.parse(cell) !== undefined)),
  );
}

function asTable(table: Table, cut: boolean): ToolOutput {
  const isClipped = (cell: unknown): boolean => typeof cell === 'string' && cell.length > CLIPPED_LENGTH && cell.endsWith('...');
  const clipped = table.clipped || table.rows.some((row) => row.some(isClipped));
  return { kind: 'table', table: { ...table, truncated: table.truncated || cut, ...(clipped && { clipped }) } };
}

function asText(value: Json): ToolOutput {
  return { kind: 'text', text: typeof value === 'string' ? value : stringifyJson(value) };
}
