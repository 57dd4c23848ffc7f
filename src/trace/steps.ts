import { InputError } from '../core/errors.js';
import { isJsonObject, type Json, type JsonObject } from '../core/json.js';
import type { Settings } from '../core/settings.js';
import type { StepEnd } from '../core/trace.js';
import { classOf, type Statement, type StatementKind, splitStatements } from '../sql/statements.js';
import { type Call, readCall } from './call.js';
import type { Jobs } from './jobs.js';
import { malformed } from './record.js';
import { isOver, overLimit } from './sizes.js';
import { readEnd } from './step-end.js';
import { bareName, roleOf, type ToolRole } from './tools.js';
import type { Step } from './trace.js';
import { asId, asText, printed } from './values.js';
import type { WrittenFiles } from './written-files.js';

/** What the steps of one conversation share. */
interface Session {
  readonly settings: Settings;
  readonly files: WrittenFiles;
  readonly jobs: Jobs;
  /** The trace has no answer but its last query. */
  readonly dataOnly: boolean;
}

const NO_STATEMENTS: readonly Statement[] = [];
const KIND_OF_STATEMENT: Partial<Record<StatementKind, Step['kind']>> = { lookup: 'lookup', explain: 'other' };

/** Rounds are numbered again from 1, so that the last step's round is their count. */
export function readSteps(records: readonly Json[], session: Session, earlier: boolean): Step[] {
  const rounds = new Map<string | number, number>();
  return records.map((record, at) => {
    if (!isJsonObject(record)) malformed(`Step ${at + 1} must be an object.`, 'Write it as {"tool": …, "sql": …, "result": …}.');
    const key = asId(record.round) ?? at;
    const round = rounds.get(key) ?? rounds.size + 1;
    rounds.set(key, round);
    return readStep(record, at + 1, round, session, earlier);
  });
}

function readStep(record: JsonObject, index: number, round: number, session: Session, earlier: boolean): Step {
  const { settings, files, jobs } = session;
  if (record.sql != null && typeof record.sql !== 'string') malformed(`The "sql" of step ${index} must be text.`, 'Quote it.');
  const tool = asText(record.tool) ?? asText(record.name) ?? (record.sql ? 'sql' : 'tool');
  const role = roleOf(tool);
  const mapped = dialectOfTool(tool, settings) ?? asText(record.dialect);
  const own = readCall(record, role, mapped ?? settings.dialect, files);
  const collected = own.sql === undefined ? jobs.sqlOf(own.input) : undefined;
  const call = collected === undefined ? own : { ...own, sql: collected };
  if (call.sql && isOver(call.sql, settings.limits.sqlBytes)) {
    throw new InputError(overLimit(`The SQL of step ${index}`, settings.limits, 'sqlBytes'));
  }
  const dialect = mapped ?? call.dialect ?? settings.dialect;
  const { end, ranSql } = readEnd(record, { index, tool, role, call, dialect });
  const isPoll = collected !== undefined && end.kind !== 'table' && end.kind !== 'error';
  const given = isPoll || !hasRun(role, own.sql, end, session) ? undefined : (call.sql ?? ranSql);
  const statements = given === undefined ? NO_STATEMENTS : splitStatements(given, dialect);
  const statement = given === undefined ? undefined : classOf(statements).kind;
  const sql = statement === 'explain' ? undefined : given;
  const output = record.output ?? (typeof record.result === 'string' ? record.result : undefined);
  return {
    index,
    round,
    tool,
    kind: statement ? (KIND_OF_STATEMENT[statement] ?? 'query') : isPoll ? 'other' : kindWithoutSql(record, role, call, end),
    sql,
    dialect,
    statements: sql === undefined ? NO_STATEMENTS : statements,
    // SQL that did not run is still what the tool was given.
    input: call.input ?? (sql === undefined ? (record.sql ?? undefined) : undefined),
    output: output === undefined ? undefined : printed(output),
    end,
    earlier,
  };
}

/** A tool that is not named for running SQL has run it only if it shows so, by rows or by a job that it started. */
function hasRun(role: ToolRole, sql: string | undefined, end: StepEnd, { jobs, dataOnly }: Session): boolean {
  const started = sql !== undefined && end.kind === 'text' && jobs.start(sql, end.text);
  if (role !== 'drafts' && role !== 'aside') return true;
  return started || end.kind === 'table' || (role === 'aside' ? end.kind === 'error' : dataOnly && end.kind === 'unrecorded');
}

function dialectOfTool(tool: string, { toolDialects }: Settings): string | undefined {
  const name = Object.hasOwn(toolDialects, tool) ? tool : bareName(tool);
  return Object.hasOwn(toolDialects, name) ? toolDialects[name] : undefined;
}

function kindWithoutSql(record: JsonObject, role: ToolRole, call: Call, end: StepEnd): Step['kind'] {
  if (call.withheld) return 'other';
  if (call.unseenSql) return 'query';
  if (call.program) return 'code';
  switch (role) {
    case 'lookup':
      return 'lookup';
    case 'shell':
    case 'code':
      return 'code';
    case 'sql':
    case 'data':
      return 'query';
    case 'drafts':
    case 'unknown':
      return end.kind === 'table' ? 'query' : 'other';
    case 'aside':
      return end.kind === 'table' && record.result != null ? 'query' : 'other';
    case 'checks':
    case 'file':
      return 'other';
  }
}
