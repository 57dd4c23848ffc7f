import { stripVTControlCharacters } from 'node:util';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../../core/json.js';
import { type Cell, cellNumber, type Table } from '../../core/table.js';
import type { StepEnd } from '../../core/trace.js';
import { contentOf, isBlocks } from './blocks.js';
import { valueInText } from './embedded.js';
import { failureOf, hasFailureLine, opensWithFailure, soundsLikeFailure } from './failure.js';
import type { Hints } from './hints.js';
import { isWithheld, saysMoreRows, saysNoRows, withoutCutMark } from './notices.js';
import { isContainer, tableOfObject } from './objects.js';
import { saysCut, tableOfJson } from './result-sets.js';
import { opensWithTable, tableInText } from './text.js';

/** `sql` is what the reply says was run. */
export type ToolOutput = StepEnd & { readonly sql?: string };

const MAX_DEPTH = 8;
/** Where servers put the real reply, best first. */
const WRAPPERS = `structuredContent structured_content statement_response result_set json result results output content data table
  text stdout response observation value`.split(/\s+/);
const NO_ROWS: Table = { columns: [], rows: [], truncated: false };
/** LangChain cuts a cell to 300 characters, at the end of a word. */
const CLIPPED_LENGTH = 200;

/** Recovers a table, a failure or plain text from what a tool returned. */
export function readToolOutput(output: Json, hints: Hints): ToolOutput {
  const read = readValue(output, hints, false, 0);
  if (read.kind !== 'table' || hints.expected !== 'figures') return read;
  return read.table.rows.some((row) => row.some((cell) => cellNumber(cell))) ? read : asText(output);
}

function readValue(value: Json, hints: Hints, cut: boolean, depth: number): ToolOutput {
  if (depth > MAX_DEPTH) return asText(value);
  if (value === null) return { kind: 'unrecorded' };
  if (isJsonObject(value)) return readObject(value, hints, cut, depth);
  if (!Array.isArray(value)) return readText(String(value), hints, cut, depth);
  const content = isBlocks(value) ? contentOf(value) : undefined;
  if (content !== undefined) return readValue(content, hints, cut, depth + 1);
  const isFlat = !value.some(isContainer);
  if (hints.expected === 'text' || (hints.expected !== 'rows' && isFlat)) return asText(value);
  const failure =
    value.length === 1 && isJsonObject(value[0]) && !hints.names?.()?.includes('error') ? loneFailure(value[0]) : undefined;
  if (failure) return { kind: 'error', error: failure };
  // `cursor.fetchone()` gives one row, not a column.
  const table = tableOfJson(isFlat && value.length > 1 && hints.names?.()?.length === value.length ? [value] : value);
  return table ? asTable(table, cut) : asText(value);
}

/** Some tools keep their return type by putting a failure in a list. */
function loneFailure(record: JsonObject): string | undefined {
  return Object.keys(record).length === 1 ? failureOf(record) : undefined;
}

function readText(whole: string, hints: Hints, cutAbove: boolean, depth: number): ToolOutput {
  const { expected } = hints;
  const { text, mark } = withoutCutMark(whole.includes('\u001b') ? stripVTControlCharacters(whole) : whole);
  const failed: ToolOutput = { kind: 'error', error: whole };
  if (isWithheld(text)) return { kind: 'unrecorded' };
  if (opensWithFailure(text) && !opensWithTable(text, hints)) return failed;
  const cut = cutAbove || mark !== undefined;

  const embedded = valueInText(text, expected === 'rows');
  if (embedded) {
    const { value, around } = embedded;
    if (soundsLikeFailure(around) || hasFailureLine(around)) return failed;
    const read = readValue(value, hints, cut || embedded.cut, depth + 1);
    if (read.kind === 'table') return { ...read, ...asTable(read.table, saysMoreRows(around, read.table.rows.length)) };
    if (read.kind !== 'text' || (around === '' && (!Array.isArray(value) || isBlocks(value)))) return read;
  }
  const isEmpty = expected === 'rows' && !cut && (text.trim() === '' || saysNoRows(text));
  const table = expected === 'text' || embedded?.around === '' ? undefined : tableInText(text, hints, cut);
  if (table && !(isEmpty && table.columns[0] === '')) return asTable(table, cut);
  if (isEmpty) return asTable(NO_ROWS, false);
  if (expected === 'rows' && soundsLikeFailure(text)) return failed;
  return expected !== 'text' && hasFailureLine(text) ? failed : { kind: 'text', text: whole };
}

function readObject(reply: JsonObject, hints: Hints, cut: boolean, depth: number): ToolOutput {
  const inner = WRAPPERS.flatMap((key) =>
    typeof reply[key] === 'string' || isContainer(reply[key]) ? [reply[key] ?? null] : [],
  );
  const table = hints.expected === 'text' || inner.some(isBlocks) ? undefined : tableOfJson(reply);
  const failure = table?.rows.length ? undefined : failureOf(reply);
  const stated = reply.sql ?? reply.generated_sql ?? reply.query;
  const sql = typeof stated === 'string' ? stated : undefined;
  const withNotes = (found: Table, ran?: string): ToolOutput => {
    const notes = [reply.warning, reply.note, reply.message].filter((note) => typeof note === 'string').join('\n');
    const more = cut || saysCut(reply, found.rows.length) || saysMoreRows(notes, found.rows.length);
    return { ...asTable(found, more), sql: ran ?? sql };
  };
  if (table && failure === undefined) return isPending(reply) ? asText(reply) : withNotes(table);

  const reads = inner.slice(0, 2).map((value) => readValue(value, hints, cut, depth + 1));
  const error = reads.find(({ kind }) => kind === 'error');
  if (failure !== undefined) return error ?? { kind: 'error', error: (reply.error == null && textOf(reads[0])) || failure };
  const found = reads.find((read) => read.kind === 'table');
  if (found) return isPending(reply) ? asText(reply) : withNotes(found.table, found.sql);
  if (error) return error;
  const own = reads.length === 0 && !cut ? tableOfObject(reply, hints) : undefined;
  if (own) return asTable(own, false);
  const isWrapper = Object.values(reply).every((value) => !value || value === 'text' || inner.includes(value));
  return (isWrapper && reads[0]) || asText(reply);
}

/** A query that is still running has no rows yet, which is not to have none. */
function isPending({ status, state }: JsonObject): boolean {
  const stated = isJsonObject(status) ? status.state : (status ?? state);
  return typeof stated === 'string' && /^(?:pending|running|queued|in_progress)$/i.test(stated);
}

function textOf(read: ToolOutput | undefined): string | undefined {
  return read?.kind === 'text' ? read.text : undefined;
}

function asTable(table: Table, cut: boolean): ToolOutput {
  const isClipped = (cell: Cell): boolean => typeof cell === 'string' && cell.length > CLIPPED_LENGTH && cell.endsWith('...');
  const clipped = table.clipped || table.rows.some((row) => row.some(isClipped));
  return { kind: 'table', table: { ...table, truncated: table.truncated || cut, ...(clipped && { clipped }) } };
}

function asText(value: Json): ToolOutput {
  return { kind: 'text', text: typeof value === 'string' ? value : stringifyJson(value) };
}
