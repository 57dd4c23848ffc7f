import { isJsonObject, type Json, type JsonObject } from '../core/json.js';
import { classifySql, looksLikeSql } from '../sql/statements.js';
import { readLiteral } from '../table/printed/literal.js';
import { withoutCutMark } from '../table/printed/notices.js';
import { sqlInCode } from './code-sql.js';
import { sqlInCommand } from './shell-sql.js';
import type { ToolRole } from './tools.js';
import { asObject, asText, decoded, printed } from './values.js';
import type { WrittenFiles } from './written-files.js';

/** What a tool was asked to do. */
export interface Call {
  readonly input?: Json;
  readonly sql?: string;
  /** The engine, where a command names it. */
  readonly dialect?: string;
  /** SQL ran that the trace does not show, such as a file's. */
  readonly unseenSql?: boolean;
  /** The call asked that its SQL not be run. */
  readonly withheld?: boolean;
  /** The input is a program or a shell command. */
  readonly program?: boolean;
  /** What the step printed may be something else than its SQL's result. */
  readonly indirect?: boolean;
}

const SQL_KEY = /^(?:sql(?:_?(?:query|statements?|text|string|code|command))?|(?:query|raw|generated)_?sql|statements?|stmt)$/i;
const PROSE_KEY = /^(?:description|reason(?:ing)?|thoughts?|explanation|purpose|title|comment|notes?|prompt|message|summary)$/i;
const FENCE = /^\s*```\w*[ \t]*\r?\n([\s\S]*?)```\s*$/;
const MAX_DEPTH = 3;

export function readCall(record: JsonObject, role: ToolRole, dialect: string, files: WrittenFiles): Call {
  const input = readInput(record.input ?? record.arguments ?? record.args ?? undefined);
  const fields = asObject(input);
  const writes = role === 'file' || (pathIn(fields) !== undefined && (fields.content ?? fields.file_text) !== undefined);
  if (writes) noteWrite(fields, files);
  if (writes || role === 'checks' || isDryRun(fields)) return { input, withheld: true };
  const stated = asText(record.sql);
  if (stated?.trim()) return { input, sql: unfenced(stated) };
  if (input === undefined) return { input };
  if (role === 'aside') return { input, sql: asText(fields.sql) };

  const command = programText(
    fields.command ?? fields.cmd ?? fields.commands ?? (role === 'shell' ? (fields.script ?? input) : null),
  );
  if (command && !looksLikeSql(command) && role !== 'code') {
    const found = sqlInCommand(command, dialect, files);
    if (found || role === 'shell') return { input, program: true, ...found };
  }
  const code = programText(fields.code ?? (role === 'code' ? (Object.values(fields).find(isProgram) ?? input) : null));
  if (code && !looksLikeSql(code)) return { input, program: true, ...sqlInCode(code, dialect, files) };
  return { input, sql: sqlIn(input, 0) ?? (role === 'sql' ? statementIn(fields.query ?? input, dialect) : undefined) };
}

/** Arguments come as an object, as JSON or Python in a string, or as such a string cut short by whoever recorded it. */
function readInput(given: Json | undefined): Json | undefined {
  const input = decoded(given);
  if (typeof input !== 'string' || !/^\s*\{/.test(input)) return input;
  const { text, mark } = withoutCutMark(input);
  // The mark stays on the end of the argument that was cut, so that half a query is never read as a whole one.
  return readLiteral(text, text.indexOf('{'), `\n${mark ?? '... [truncated]'}`)?.value ?? input;
}

function isDryRun(fields: JsonObject): boolean {
  return (fields.dry_run ?? fields.dryRun ?? fields.validate_only ?? fields.explain) === true || fields.execute === false;
}

function pathIn(fields: JsonObject): string | undefined {
  return asText(fields.file_path ?? fields.path ?? fields.filename ?? fields.file);
}

function noteWrite(fields: JsonObject, files: WrittenFiles): void {
  const path = pathIn(fields);
  if (!path || fields.command === 'view') return;
  const [old, replacement] = [asText(fields.old_string ?? fields.old_str), fields.new_string ?? fields.new_str];
  const edited = old && typeof replacement === 'string' ? files.read(path)?.replace(old, () => replacement) : undefined;
  const whole = asText(fields.content ?? fields.contents ?? fields.file_text ?? fields.text);
  files.write(path, fields.replace_all || fields.append ? undefined : (edited ?? whole));
}

function isProgram(value: Json | undefined): boolean {
  return typeof value === 'string' && /[(=\n]/.test(value);
}

/** A list is a command's words, as in `["bash", "-lc", "…"]`, or whole commands. */
function programText(value: Json | undefined): string | undefined {
  if (!Array.isArray(value)) return typeof value === 'string' ? unfenced(value) : undefined;
  const parts = value.map(printed);
  return parts[0]?.includes(' ') ? parts.join('\n') : parts.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
}

function sqlIn(value: Json | undefined, depth: number): string | undefined {
  if (typeof value === 'string') {
    const text = unfenced(value);
    return looksLikeSql(text) ? text : undefined;
  }
  if (depth >= MAX_DEPTH) return undefined;
  if (Array.isArray(value)) return value.flatMap((item) => sqlIn(item, depth + 1) ?? []).join('\n;\n') || undefined;
  if (!isJsonObject(value)) return undefined;
  const keys = Object.keys(value);
  // An argument that is named for SQL holds SQL, however badly it is written.
  const named = keys.find((key) => SQL_KEY.test(key) && asText(value[key])?.trim());
  if (named) return unfenced(String(value[named]));
  for (const key of keys.includes('query') ? ['query', ...keys] : keys) {
    const sql = PROSE_KEY.test(key) ? undefined : sqlIn(decoded(value[key]), depth + 1);
    if (sql) return sql;
  }
  return undefined;
}

/** What a tool for SQL is given is SQL, even of a rare kind such as `TRUNCATE t`, unless it opens as a request in words might. */
function statementIn(value: Json | undefined, dialect: string): string | undefined {
  const text = typeof value === 'string' ? unfenced(value) : '';
  const { kind } = classifySql(text, dialect);
  return kind === 'unknown' || kind === 'lookup' ? undefined : text;
}

function unfenced(text: string): string {
  return FENCE.exec(text)?.[1] ?? text;
}
