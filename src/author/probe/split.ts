import type { Contract } from '../../core/contract.js';
import type { Decimal } from '../../core/decimal.js';
import { cellNumber, type Table } from '../../core/table.js';
import type { Trial } from '../../graders/grader.js';
import { pairResult, type ResultPairing } from '../../graders/result/pairing.js';

/** Holds the agent's results, one for each evidence query, against the reference's, as the `result` grader would. */
export function pairResults(trial: Trial, expected: Table, actual: readonly Table[]): ResultPairing | undefined {
  const result = {
    ...trial.contract?.result,
    expected: { kind: 'table' as const, table: expected },
    totalRows: undefined,
    totals: undefined,
  };
  const queries = trial.evidence.queries.map((query, at) => {
    const table = actual[at];
    return table ? { ...query, step: { ...query.step, end: { kind: 'table' as const, table } } } : query;
  });
  return pairResult({ contract: { result }, evidence: { ...trial.evidence, queries } });
}

/**
 * Whether two results differ in substance. New rows bring quotients that the two may round differently, groups that they
 * may label differently, and ties that either may break its own way; none of that is a fault.
 */
export function differ({ reconciliation, expected, actual, columns }: ResultPairing, contract: Contract): boolean {
  if (reconciliation.status !== 'fail') return false;
  const order = contract.result?.order;
  const count = Math.min(
    expected.rows.length,
    order?.ties === 'all' ? expected.rows.length : (order?.top ?? expected.rows.length),
  );
  const measures = columns.filter(({ isKey, index }) => !isKey && expected.rows.some((row) => cellNumber(row[index])));
  if (actual.rows.length !== count || (order?.ties === 'exact' && reconciliation.missing > 0)) return true;
  if (measures.length === 0) return order?.top === undefined && reconciliation.missing !== reconciliation.extra;
  const sorted = (table: Table, column: number): (Decimal | undefined)[] =>
    table.rows
      .slice(0, count)
      .map((row) => cellNumber(row[column]))
      .sort((a, b) => (a && b ? a.cmp(b) : 0));
  const blanks = (table: Table, column: number): number =>
    table.rows.slice(0, count).filter((row) => row[column] === null).length;
  return measures.some(({ index, actual: at }) => {
    const theirs = sorted(actual, at);
    return (
      blanks(expected, index) !== blanks(actual, at) ||
      sorted(expected, index).some((value, place) => !roundAlike(value, theirs[place]))
    );
  });
}

function roundAlike(a: Decimal | undefined, b: Decimal | undefined): boolean {
  if (!a || !b) return a === b;
  const places = Math.max(Math.min(a.places, b.places), 1);
  return a.round(places).eq(b.round(places));
}
