import { messageOf } from '../../core/errors.js';
import { type Json, type JsonObject, stringifyJson, tryParseJson } from '../../core/json.js';
import type { Cell, Table } from '../../core/table.js';
import { asObject, asText } from '../../trace/values.js';
import type { ModelTool, ToolCall } from '../model.js';
import type { QueryOptions, Warehouse } from '../warehouse/warehouse.js';

const takes = (name: string, description: string): JsonObject => ({
  type: 'object',
  properties: { [name]: { type: 'string', description } },
  required: [name],
});

export const TOOLS: readonly ModelTool[] = [
  { name: 'list_tables', description: 'Lists the tables and views.', parameters: { type: 'object', properties: {} } },
  { name: 'describe_table', description: "Gives a table's columns and types.", parameters: takes('table', 'As schema.name') },
  {
    name: 'run_sql',
    description: 'Runs a read-only query and gives its rows.',
    parameters: takes('sql', 'One SELECT statement'),
  },
];

/** Rows past this many characters are left out, so that one result cannot fill the model's context. */
const MAX_RESULT_LENGTH = 50_000;

/** Runs a call. The step records exactly what the model is then told. */
export async function runTool(
  call: ToolCall,
  warehouse: Warehouse,
  options: QueryOptions,
): Promise<{ step: JsonObject; told: string }> {
  const input = tryParseJson(call.arguments || '{}') ?? call.arguments;
  const step = { tool: call.name, input };
  try {
    if (call.name === 'run_sql') {
      const sql = argument(input, 'sql');
      const { columns, rows, truncated } = shortened(await warehouse.query(sql, options));
      const result = { columns, rows, truncated };
      return { step: { ...step, sql, result }, told: stringifyJson(result) };
    }
    const output = await lookUp(call.name, input, warehouse);
    return { step: { ...step, output }, told: output };
  } catch (error) {
    return { step: { ...step, error: messageOf(error) }, told: `Error: ${messageOf(error)}` };
  }
}

async function lookUp(tool: string, input: Json, warehouse: Warehouse): Promise<string> {
  if (tool === 'list_tables') return (await warehouse.tables()).join('\n');
  if (tool !== 'describe_table') throw new Error(`Unknown tool. The tools are: ${TOOLS.map(({ name }) => name).join(', ')}.`);
  const table = argument(input, 'table');
  const columns = await warehouse.columns(table);
  if (columns.length === 0) throw new Error(`Table ${table} does not exist.`);
  return columns.map(({ name, type }) => `${name} ${type}`).join('\n');
}

function argument(input: Json, name: string): string {
  const value = asText(asObject(input)[name]);
  if (value === undefined) throw new Error(`The arguments must be a JSON object with "${name}".`);
  return value;
}

function shortened(table: Table): Table {
  let length = 0;
  const over = table.rows.findIndex((row: readonly Cell[]) => {
    length += stringifyJson(row).length;
    return length > MAX_RESULT_LENGTH;
  });
  return over < 0 ? table : { ...table, rows: table.rows.slice(0, over), truncated: true };
}
