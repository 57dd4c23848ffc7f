import type { ExpectedResult } from '../core/expected-result.js';
import type { ResultSpec } from './schema/result.js';
import type { SuiteFiles } from './suite-files.js';
import type { Located } from './yaml-file.js';

/** Reads a contract's expected table. `source` is the `result` entry, for places; throws an InputError on bad input. */
export async function loadExpectedResult(spec: ResultSpec, _source: Located, _files: SuiteFiles): Promise<ExpectedResult> {
  const { rows, sql, key, order, columns: rules, total_rows: totalRows, totals } = spec;
  const columns = [...new Set(rows?.flatMap(Object.keys))];
  const table = rows && { columns, rows: rows.map((row) => columns.map((name) => row[name] ?? null)), truncated: false };
  return { expected: table ? { kind: 'table', table } : { kind: 'pending' }, sql, key, order, columns: rules, totalRows, totals };
}
