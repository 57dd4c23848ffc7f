import { maskOf, openSuiteWarehouse } from '../adapters/open.js';
import type { Warehouse } from '../adapters/warehouse/warehouse.js';
import { messageOf } from '../core/errors.js';
import type { ExpectedResult, ExpectedTable } from '../core/expected-result.js';
import type { Rubric } from '../core/rubric.js';
import type { Table } from '../core/table.js';
import { excerpt } from '../core/words.js';
import { collected } from '../suite/expected-table.js';
import type { Suite } from '../suite/suite.js';
import { ruleProblems } from '../table/reconcile/plan.js';
import { reconcileTables } from '../table/reconcile/tables.js';

/**
 * The rubric with each `result.sql` run on the suite's warehouse, so that whoever stores it needs no warehouse to grade again.
 * A query that fails, or disagrees with its export, is a bad reference. Throws an InputError if the warehouse cannot be opened.
 */
export async function resolveReferenceSql(suite: Suite, rubric: Rubric = suite.rubric): Promise<Rubric> {
  const resolved = await resolveResults(
    suite,
    rubric.questions.flatMap(({ contract }) => contract?.result ?? []),
  );
  if (resolved.size === 0) return rubric;
  const questions = rubric.questions.map((question) => {
    const result = question.contract?.result && resolved.get(question.contract.result);
    return result ? { ...question, contract: { ...question.contract, result } } : question;
  });
  return { ...rubric, questions };
}

/** Those of the results that have SQL, each with what running it makes of them. */
async function resolveResults(suite: Suite, results: readonly ExpectedResult[]): Promise<Map<ExpectedResult, ExpectedResult>> {
  const resolved = new Map<ExpectedResult, ExpectedResult>();
  const due = new Set(
    results.filter(({ sql, sqlRan, expected }) => sql !== undefined && !sqlRan && expected.kind !== 'bad-reference'),
  );
  if (due.size === 0) return resolved;
  const warehouse = await openSuiteWarehouse(suite);
  try {
    for (const result of due)
      resolved.set(result, { ...result, sqlRan: true, expected: await resolve(result, warehouse, suite) });
  } finally {
    await warehouse.close();
  }
  return resolved;
}

async function resolve(result: ExpectedResult, warehouse: Warehouse, suite: Suite): Promise<ExpectedTable> {
  const bad = (reason: string): ExpectedTable => ({ kind: 'bad-reference', reason });
  let table: Table;
  try {
    table = await warehouse.query(result.sql ?? '');
  } catch (error) {
    const message = maskOf(suite)(messageOf(error));
    return bad(`The reference's SQL failed: ${excerpt(message, 300)}`);
  }
  if (table.truncated)
    return bad("The reference's SQL returns more rows than the warehouse's `max_rows`. Raise that, or narrow the query.");
  if (result.expected.kind === 'table') {
    const disagreement = disagreementOf(result.expected.table, table, result);
    return disagreement
      ? bad(`The reference's SQL disagrees with its export: the data was restated, or one of them is wrong. ${disagreement}`)
      : result.expected;
  }
  const [problem] = ruleProblems(table.columns, result);
  return problem ? bad(`After the reference's SQL ran, ${problem.message} ${problem.fix}`) : collected(table, result);
}

/** An export that is faulty in itself is reported as that, so it is no disagreement. */
function disagreementOf(exported: Table, queried: Table, result: ExpectedResult): string | undefined {
  const whole = reconcileTables(exported, queried, { ...result, order: undefined });
  if (whole.status !== 'fail') return undefined;
  if (result.order?.top === undefined) return whole.reason;
  // Under `top`, either may run further past the cut than the other.
  const cut = reconcileTables(
    exported,
    { ...queried, rows: queried.rows.slice(0, result.order.top) },
    { ...result, order: { ...result.order, ties: 'any' } },
  );
  return cut.status === 'fail' || whole.mismatched > 0 ? whole.reason : undefined;
}
