import { InputError } from '../core/errors.js';
import { isJsonObject, type Json, type JsonObject } from '../core/json.js';
import type { Settings } from '../core/settings.js';
import type { Step, StepEnd } from '../core/trace.js';
import { classifySql } from '../sql/statements.js';
import { type Call, readCall } from './call.js';
import { isOver, malformed, overLimit } from './record.js';
import { readEnd } from './step-end.js';
import { bareName, roleOf, type ToolRole } from './tools.js';
import { asId, asText, printed } from './values.js';
import type { WrittenFiles } from './written-files.js';

interface Turn {
  readonly settings: Settings;
  readonly files: WrittenFiles;
  readonly earlier: boolean;
}

/** Rounds are numbered again from 1, so that the last step's round is their count. */
export function readSteps(records: readonly Json[], turn: Turn): Step[] {
  const rounds = new Map<string | number, number>();
  return records.map((record, at) => {
    if (!isJsonObject(record)) malformed(`Step ${at + 1} must be an object.`, 'Write it as {"tool": …, "sql": …, "result": …}.');
    const key = asId(record.round) ?? at;
    const round = rounds.get(key) ?? rounds.size + 1;
    rounds.set(key, round);
    return readStep(record, at + 1, round, turn);
  });
}

function readStep(record: JsonObject, index: number, round: number, { settings, files, earlier }: Turn): Step {
  if (record.sql != null && typeof record.sql !== 'string') malformed(`The "sql" of step ${index} must be text.`, 'Quote it.');
  const tool = asText(record.tool) ?? asText(record.name) ?? (record.sql ? 'sql' : 'tool');
  const role = roleOf(tool);
  const mapped = dialectOfTool(tool, settings);
  const call = readCall(record, role, mapped ?? settings.dialect, files);
  if (call.sql && isOver(call.sql, settings.limits.sqlBytes)) {
    throw new InputError(overLimit(`The SQL of step ${index}`, settings.limits, 'sqlBytes'));
  }
  const dialect = mapped ?? call.dialect ?? settings.dialect;
  const { end, ranSql } = readEnd(record, { index, tool, role, call, dialect });
  const sql = role === 'drafts' && end.kind !== 'table' ? undefined : (call.sql ?? ranSql);
  const statement = sql === undefined ? undefined : classifySql(sql, dialect).kind;
  const ran = statement !== undefined && statement !== 'explain';
  const output = record.output ?? (typeof record.result === 'string' ? record.result : undefined);
  return {
    index,
    round,
    tool,
    kind: ran ? (statement === 'lookup' ? 'lookup' : 'query') : statement ? 'other' : kindWithoutSql(record, role, call, end),
    sql: ran ? sql : undefined,
    dialect,
    // SQL that did not run is still what the tool was given.
    input: call.input ?? (ran ? undefined : (record.sql ?? undefined)),
    output: output === undefined ? undefined : printed(output),
    end,
    earlier,
  };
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
