import { InputError } from '../core/errors.js';
import type { ExpectedResult, ExpectedTable, ReconcileRules } from '../core/expected-result.js';
import { hashBytes } from '../core/hash.js';
import type { Table } from '../core/table.js';
import { blursBlanks, withLabels, withTotals, withUnits } from '../table/export-rules.js';
import { encodingHint } from '../table/read/decode.js';
import { type ReadTable, readTable } from '../table/read/read-table.js';
import { ruleProblems } from '../table/reconcile/plan.js';
import { emptyFault } from '../table/reconcile/reference-fault.js';
import { tableOfRecords } from '../table/records.js';
import { withTypedValues } from '../table/typed-rows.js';
import { type ResultSpec, readOptionsOf, rulesOf } from './schema/result.js';
import type { SuiteFiles } from './suite-files.js';
import type { Located } from './yaml-file.js';

/** Reads a contract's expected table. `source` is the `result` entry, for places; throws an InputError on bad input. */
export async function loadExpectedResult(spec: ResultSpec, source: Located, files: SuiteFiles): Promise<ExpectedResult> {
  const { sql, file } = spec;
  const rules = withLabels(rulesOf(spec), spec);
  if (file === undefined) {
    const table = spec.rows && withTypedValues(tableOfRecords(spec.rows));
    checkRules(table?.columns ?? [], rules, source);
    return { ...rules, sql, expected: table ? { kind: 'table', table } : { kind: 'pending' } };
  }
  const path = files.locate(file, source.file);
  const bytes = await files.read(path, source.placeOf(['file']));
  if (spec.sha256 !== undefined && spec.sha256.toLowerCase() !== hashBytes(bytes)) {
    const reason = `${file} has changed since it was collected. Put it back, or record the change with \`tieout reference revise\`.`;
    return { ...rules, sql, expected: { kind: 'bad-reference', reason } };
  }
  const read = await readTable(path, { ...withUnits(readOptionsOf(spec), rules), bytes, workbookBytes: files.workbookBytes });
  checkRules(read.columns, rules, source, read);
  const table: Table = { columns: read.columns, rows: read.rows, truncated: read.truncated };
  return {
    ...withTotals(rules, read),
    blankIsNull: blursBlanks(read.format),
    sql,
    expected: collected(table, withTotals(rules, read)),
  };
}

/** Rows from a file or from SQL. Unlike rows that someone typed, these may be empty by accident. */
export function collected(table: Table, rules: ReconcileRules): ExpectedTable {
  const fault = emptyFault(table.rows.length, rules);
  return fault ? { kind: 'bad-reference', reason: fault.reason } : { kind: 'table', table };
}

function checkRules(columns: readonly string[], rules: ReconcileRules, source: Located, read?: ReadTable): void {
  const problems = ruleProblems(columns, rules).map(({ field, message, fix }) => ({
    ...source.placeOf([field]),
    message,
    fix: fix + encodingHint(read ?? {}),
  }));
  if (problems.length > 0) throw new InputError(problems);
}
