import type { ExpectedResult } from '../../core/expected-result.js';
import type { Table } from '../../core/table.js';
import { memoized } from '../../sql/memo.js';
import { foldName } from '../../table/column-names.js';
import { isKey, rowToken } from '../../table/reconcile/plan.js';
import { Reference } from '../../table/reconcile/reference.js';
import { pairTables, type TablePairing } from '../../table/reconcile/tables.js';
import type { Step } from '../../trace/trace.js';
import type { Trial } from '../grader.js';
import { findTotalRows } from './total-rows.js';

/** The agent's own result: one query's rows or several stacked, without total rows. */
export interface AgentResult {
  readonly actual: Table;
  /** The steps that its rows came from, in order. */
  readonly steps: readonly Step[];
  /** For each of its rows, the step and the row there. */
  readonly origins: readonly { readonly step: Step; readonly row: number }[];
}

/** The agent's result held against the expected table. In `columns`, `index` is the expected column and `actual` the agent's. */
export interface ResultPairing extends AgentResult, TablePairing {
  readonly expected: Table;
  /** False when no result pairs with the expected table; this is then the last result, for showing. */
  readonly paired: boolean;
}

/** The contract's expected table, checked once for all trials. Undefined when it has no rows to give. */
export const referenceOf: (result: ExpectedResult) => Reference | undefined = memoized((result: ExpectedResult) =>
  result.expected.kind === 'table' ? new Reference(result.expected.table, result) : undefined,
);

/** Where a trial's pairing is kept for the other graders. */
const keptFor = memoized((_: Trial['evidence']): { result?: ExpectedResult; pairing?: ResultPairing } => ({
  result: undefined,
  pairing: undefined,
}));

/**
 * Picks the evidence result that stands for the contract's table, and pairs the two. Undefined when there is no expected table
 * or no recorded result. A bad reference still pairs, so check `referenceOf(result).fault` before judging values by it.
 */
export function pairResult({ contract, evidence }: Pick<Trial, 'contract' | 'evidence'>): ResultPairing | undefined {
  const result = contract?.result;
  if (!result) return undefined;
  const kept = keptFor(evidence);
  if (kept.result === result) return kept.pairing;
  const reference = referenceOf(result);
  const results: AgentResult[] = [];
  for (const { step } of evidence.queries) if (step.end.kind === 'table') results.push(resultOf(step, step.end.table));
  kept.pairing = reference && choose(reference, results);
  kept.result = result;
  return kept.pairing;
}

function resultOf(step: Step, actual: Table): AgentResult {
  const origins: { step: Step; row: number }[] = [];
  for (let row = 0; row < actual.rows.length; row++) origins.push({ step, row });
  return { actual, steps: [step], origins };
}

function choose(reference: Reference, results: readonly AgentResult[]): ResultPairing | undefined {
  let last: ResultPairing | undefined;
  for (let place = results.length - 1; place >= 0; place--) {
    const result = results[place] as AgentResult;
    const alone = pairOne(reference, result);
    last ??= alone;
    if (!alone.paired) continue;
    const others = results.filter((other) => other !== result && sameColumns(other.actual, result.actual));
    if (others.length === 0 || reference.table.rows.length === 0) return alone;
    const stacked = pairOne(reference, stack(alone, result, others));
    // With no key nothing says that two results are parts of one table, so they are that only if together they make it.
    const together = alone.reconciliation.status !== 'pass' && stacked.reconciliation.status === 'pass';
    return reference.isKeyed || together ? stacked : alone;
  }
  return last;
}

function pairOne(reference: Reference, result: AgentResult, mayHaveTotals = true): ResultPairing {
  const { actual, steps, origins } = result;
  const { reconciliation, columns, wanted, owners } = pairTables(reference, actual);
  const without = mayHaveTotals && owners.includes(-1) ? withoutTotals(result, columns, owners) : undefined;
  if (without) return pairOne(reference, without, false);
  const expected = reference.table;
  const paired =
    expected.rows.length === 0 ||
    (reference.isKeyed ? owners.some((row) => row >= 0) : actual.columns.length >= expected.columns.length);
  return { actual, steps, origins, reconciliation, columns, wanted, owners, expected, paired };
}

/** Undefined if none of the rows that do not pair is a total. */
function withoutTotals(
  { actual, steps, origins }: AgentResult,
  columns: TablePairing['columns'],
  owners: TablePairing['owners'],
): AgentResult | undefined {
  const key = columns.filter(isKey).map((pair) => pair.actual);
  const unpaired = [...owners.keys()].filter((row) => owners[row] === -1);
  const totals = new Set(findTotalRows(actual, unpaired, key, steps.at(-1)?.sql));
  const kept = (_: unknown, row: number): boolean => !totals.has(row);
  return totals.size > 0
    ? { actual: { ...actual, rows: actual.rows.filter(kept) }, steps, origins: origins.filter(kept) }
    : undefined;
}

function sameColumns(a: Table, b: Table): boolean {
  return a.columns.length === b.columns.length && a.columns.every((name, at) => foldName(name) === foldName(b.columns[at] ?? ''));
}

/** The chosen result, with each of the others, latest first, that repeats no key of those already taken. */
function stack(pairing: ResultPairing, chosen: AgentResult, others: readonly AgentResult[]): AgentResult {
  const key = pairing.columns.filter(isKey);
  const keysOf = ({ actual }: AgentResult): string[] =>
    actual.rows.map((row) => rowToken(row, key.length > 0 ? key : pairing.columns, 'actual'));
  const seen = new Set(keysOf(pairing));
  const parts = [chosen];
  for (const other of others.toReversed()) {
    const keys = keysOf(other);
    if (keys.some((token) => seen.has(token))) continue;
    for (const token of keys) seen.add(token);
    parts.push(other);
  }
  const place = ({ steps: [step] }: AgentResult): number => (step ? step.index - (step.earlier ? 1e6 : 0) : 0);
  parts.sort((a, b) => place(a) - place(b));
  const actual: Table = {
    columns: chosen.actual.columns,
    rows: parts.flatMap((part) => part.actual.rows),
    truncated: parts.some((part) => part.actual.truncated),
    clipped: parts.some((part) => part.actual.clipped),
  };
  return { actual, steps: parts.flatMap(({ steps }) => steps), origins: parts.flatMap(({ origins }) => origins) };
}
