import { InputError } from '../../core/errors.js';
import type { Json, JsonObject } from '../../core/json.js';
import { DEFAULT_SETTINGS } from '../../core/settings.js';
import { cellNumber, type Table } from '../../core/table.js';
import type { TraceRecord } from '../../core/trace.js';
import { selectItems, selectNames } from '../../sql/select-names.js';
import { splitStatements } from '../../sql/statements.js';
import { jsonOfTable } from '../../table/printed/result-sets.js';
import { readTrace, withMessagesRead } from '../read.js';
import type { Step, Trace } from '../trace.js';
import { asList, asObject } from '../values.js';
import { aliasesOf, type ColumnNames, passesOn } from './columns.js';
import { gatherFromJson, gatherFromSql, gatherFromTable } from './gather.js';
import { KnownValues } from './known-values.js';
import { Masker } from './masker.js';

/** These say which trial it is and how it ran, and hold none of the warehouse's data. */
const LABELS = new Set(['agent', 'repeat', 'attempt', 'started_at', 'latency_ms', 'stop', 'usage', 'cost', 'tool', 'round']);
const LIST_AGGREGATE = /\b(?:\w+_agg|group_?concat|listagg|list|collect_\w+|group(?:uniq)?array)\s*\(/i;
const NO_LIMITS = { ...DEFAULT_SETTINGS.limits, steps: Infinity, sqlBytes: Infinity, answerBytes: Infinity };

/**
 * Swaps values for tokens throughout a trace. `shared` knows the values that the suite shows, and the trace adds its own.
 * A printed table with a value to swap is stored as its `result`, since longer or shorter cells would no longer line up.
 */
export function swapInRecord(given: TraceRecord, shared: Masker): JsonObject {
  const { messages, ...converted } = withMessagesRead(given);
  const record = given.steps == null ? converted : { ...converted, messages };
  const trace = tryRead(record as TraceRecord, shared.rules.dialect);
  const steps = [...(trace?.earlierSteps ?? []), ...(trace?.steps ?? [])];
  const own = new KnownValues();
  const masker = new Masker({ ...shared.rules, values: [...shared.rules.values, own] });

  let columns = shared.rules.columns;
  const maskers = steps.map((step) => {
    const statements = step.sql === undefined || columns.isEmpty ? [] : splitStatements(step.sql, step.dialect);
    const aliased = columns.with(statements.flatMap(({ tokens }) => aliasesOf(tokens, columns)));
    // The aliases in a table or view that the trace makes are its columns from then on.
    if (statements.some(({ changes }) => changes.length > 0)) columns = aliased;
    if (step.sql !== undefined) gatherFromSql(step.sql, step.dialect, aliased, own);
    if (step.end.kind === 'table' && step.kind !== 'lookup')
      gatherFromTable(withSourceNames(step, step.end.table, aliased), aliased, own, LIST_AGGREGATE.test(step.sql ?? ''));
    return new Masker({ ...masker.rules, columns: aliased, dialect: step.dialect });
  });
  for (const { table } of trace?.artifacts ?? []) if (table) gatherFromTable(table, columns, own);
  const written = [...asList(record.earlier_steps), ...asList(record.steps)];
  const unread = steps.flatMap(({ end, kind, input }, at) => [
    kind === 'lookup' ? null : (input ?? null),
    // Code may print more than the one table that was read.
    end.kind === 'text' ? end.text : kind === 'code' ? (asObject(written[at]).output ?? null) : null,
  ]);
  if (!columns.isEmpty) gatherFromJson([...(trace ? unread : [record]), record.answer ?? null], columns, own);

  const maskSteps = (list: Json | undefined, offset: number): Json | undefined =>
    Array.isArray(list)
      ? list.map((step, at) => maskStep(asObject(step), steps[offset + at], maskers[offset + at] ?? masker, shared.rules.dialect))
      : list;
  const artifacts = asList(record.artifacts).map((artifact, at) => {
    const { name, table } = trace?.artifacts[at] ?? {};
    // What cannot be read cannot be masked, so only its name is kept.
    return { name: masker.json(name ?? asObject(artifact).name ?? ''), table: table && jsonOfTable(masker.table(table)) };
  });
  return {
    ...maskFields(record, masker, ['steps', 'earlier_steps', 'artifacts', 'context']),
    ...(record.steps != null && { steps: maskSteps(record.steps, trace?.earlierSteps.length ?? 0) }),
    ...(record.earlier_steps != null && { earlier_steps: maskSteps(record.earlier_steps, 0) }),
    ...(record.artifacts != null && { artifacts }),
    // It is held against a contract's `given`, so both are masked alike.
    ...(record.context != null && { context: shared.json(record.context) }),
  };
}

/** A malformed trace is masked as plain JSON, and reported when it is graded. */
function tryRead(record: TraceRecord, dialect: string): Trace | undefined {
  try {
    return readTrace(record, { ...DEFAULT_SETTINGS, dialect, limits: NO_LIMITS });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function maskFields(fields: JsonObject, masker: Masker, leftOut: readonly string[]): JsonObject {
  const kept = Object.entries(fields).filter(([key, value]) => value !== undefined && !leftOut.includes(key));
  return Object.fromEntries(
    kept.map(([key, value = null]) => {
      if (typeof value !== 'string') return [key, LABELS.has(key) ? value : masker.json(value)];
      return [key, LABELS.has(key) ? masker.secrets(value) : key === 'sql' ? masker.sql(value) : masker.json(value)];
    }),
  );
}

function maskStep(record: JsonObject, step: Step | undefined, masker: Masker, usualDialect: string): JsonObject {
  const { columns } = masker.rules;
  if (step?.end.kind === 'table') {
    const { table } = step.end;
    const named = masker.table(withSourceNames(step, table, columns));
    const masked = hasUnknownColumns(step, table, columns) ? withTextSwapped(named, masker) : named;
    const given = [record.output ?? null, record.result ?? null];
    if (masked.rows !== table.rows || masker.json(given) !== given) {
      return {
        // SQL that only the output showed would be lost with it.
        sql: step.sql && masker.sql(step.sql),
        dialect: step.dialect === usualDialect ? undefined : step.dialect,
        ...maskFields(record, masker, ['output', 'result']),
        result: jsonOfTable({ ...masked, columns: table.columns.map((name) => masker.text(name)) }),
      };
    }
  }
  // Rows of a redacted column that were printed in no known way cannot be masked, so they are not kept.
  const isOpaque = step?.end.kind === 'text' && step.kind === 'query' && itemsOf(step).some((item) => passesOn(item, columns));
  return maskFields(record, masker, isOpaque ? ['output', 'result'] : []);
}

function itemsOf({ sql, dialect }: Step): ReturnType<typeof selectItems> {
  const query = sql === undefined ? undefined : splitStatements(sql, dialect).findLast(({ kind }) => kind === 'query');
  return query ? selectItems(query.tokens) : [];
}

/** The table with a redacted column's name over each column that the query fills from one, whatever the engine called it. */
function withSourceNames(step: Step, table: Table, columns: ColumnNames): Table {
  const items = columns.isEmpty ? [] : itemsOf(step);
  if (items.length !== table.columns.length) return table;
  return { ...table, columns: table.columns.map((name, at) => (passesOn(items[at] ?? [], columns) ? columns.first : name)) };
}

/** `select *` with no header may hold a redacted column anywhere. */
function hasUnknownColumns({ sql, dialect }: Step, table: Table, columns: ColumnNames): boolean {
  return !columns.isEmpty && table.columns.every((name) => name === '') && (sql === undefined || !selectNames(sql, dialect));
}

function withTextSwapped(table: Table, masker: Masker): Table {
  const rows = table.rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' && !cellNumber(cell) ? masker.token(cell) : cell)),
  );
  return { ...table, rows };
}
