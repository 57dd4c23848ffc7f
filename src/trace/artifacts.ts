import { isJsonObject, type Json } from '../core/json.js';
import type { Table } from '../core/table.js';
import { readToolOutput } from '../table/printed/output.js';
import { tableOfJson } from '../table/printed/result-sets.js';
import { chartTable } from './charts.js';
import { malformed } from './record.js';
import type { Artifact } from './trace.js';
import { asText, decoded } from './values.js';

/** A table, a chart's data or a table in text. Anything else, such as a picture, has only its name. */
export function readArtifact(record: Json, at: number): Artifact {
  if (typeof record === 'string') return { name: record };
  if (!isJsonObject(record)) malformed(`Artifact ${at + 1} must be an object.`, 'Write it as {"name": …, "table": …}.');
  const name = asText(record.name ?? record.title ?? record.path) ?? `artifact ${at + 1}`;
  if (isJsonObject(record.table) && record.table.rows != null) {
    const fix = 'Give each row as a list with one cell for each column.';
    return {
      name,
      table: tableOfJson(record.table) ?? malformed(`The "rows" of artifact ${at + 1} do not fit its "columns".`, fix),
    };
  }
  const body = record.table ?? record.chart ?? record.chart_spec ?? record.spec ?? record.content ?? record.csv ?? record.text;
  return { name, table: tableIn(decoded(body ?? ((record.data ?? record.rows ?? record.series) ? record : undefined))) };
}

function tableIn(body: Json | undefined): Table | undefined {
  if (body === undefined) return undefined;
  const chart = chartTable(body);
  if (chart) return chart;
  const read = readToolOutput(body, { expected: 'print' });
  return read.kind === 'table' ? read.table : undefined;
}
