import { InputError } from '../../core/errors.js';
import { isJsonObject, type Json, type JsonObject } from '../../core/json.js';
import { asNumber, decoded, valueAt } from '../values.js';

/** For each field of a trace, its path in a log's own JSON. */
export type FieldMap = Readonly<Record<string, string>>;

const STEP_FIELDS = ['tool', 'sql', 'input', 'output', 'result', 'columns', 'rows', 'truncated', 'error', 'round'];
export const TRACE_FIELDS =
  `question agent repeat started_at latency_ms steps messages answer artifacts stop error usage cost context
  session_id`.split(/\s+/);
const FIELDS = ['each', ...TRACE_FIELDS, 'sql', 'result', 'columns', 'rows', ...STEP_FIELDS.map((field) => `steps.${field}`)];
const STRUCTURED = new Set(['steps', 'messages', 'artifacts', 'usage', 'context', 'result', 'columns', 'rows']);

/** Reads `--map` arguments, each `FIELD=PATH` or several of those with commas between. Undefined if there are none. */
export function parseFieldMap(pairs: readonly string[] = []): FieldMap | undefined {
  const entries = pairs
    .flatMap((pair) => pair.split(','))
    .map((pair) => {
      const [, field = '', path = ''] = /^\s*([^=]*?)\s*=\s*(\S.*?)\s*$/.exec(pair) ?? [];
      if (FIELDS.includes(field)) return [field, path] as const;
      throw new InputError({
        message: path ? `--map has no field "${field}".` : `--map "${pair}" is not FIELD=PATH.`,
        fix: `Write it as --map question=request.text. The fields are: ${FIELDS.join(', ')}.`,
      });
    });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The trace in a log's object. A field that the map leaves out is taken from the key of its own name. */
export function mapRecord(source: Json, map: FieldMap): JsonObject {
  const record = pick(source, TRACE_FIELDS, (field) => map[field] ?? field);
  const stepOf = (step: Json): Json => withResult(pick(step, STEP_FIELDS, (field) => map[`steps.${field}`] ?? field));
  // A log of text-to-SQL has one query, and no list of steps.
  const only = pick(source, ['sql', 'result', 'columns', 'rows'], (field) => map[field]);
  const listed = Array.isArray(record.steps) ? record.steps.map(stepOf) : record.steps;
  return {
    ...record,
    steps: listed ?? (Object.keys(only).length > 0 ? [withResult(only)] : undefined),
    repeat: asNumber(record.repeat),
    // An answer that is mapped and missing is silence, not a data-only agent.
    answer: record.answer ?? (map.answer === undefined ? undefined : ''),
  };
}

/** The mapped fields whose paths lead to something in this object. */
export function fieldsFound(source: Json, map: FieldMap): string[] {
  const steps = [decoded(valueAt(source, map.steps ?? 'steps')) ?? []].flat();
  return Object.entries(map).flatMap(([field, path]) => {
    const owners = field.startsWith('steps.') ? steps : [source];
    return owners.some((owner) => valueAt(owner, path) !== undefined) ? [field] : [];
  });
}

function pick(source: Json, fields: readonly string[], pathOf: (field: string) => string | undefined): JsonObject {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const path = pathOf(field);
      const value = path === undefined ? undefined : valueAt(source, path);
      return value == null ? [] : [[field, STRUCTURED.has(field) ? decoded(value) : value]];
    }),
  );
}

function withResult({ columns, rows, ...step }: JsonObject): JsonObject {
  return rows === undefined || isJsonObject(step.result) ? step : { ...step, result: { columns, rows } };
}
