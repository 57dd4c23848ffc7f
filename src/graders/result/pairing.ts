import type { ExpectedResult } from '../../core/expected-result.js';
import type { Table } from '../../core/table.js';
import type { Step } from '../../core/trace.js';
import { foldName } from '../../table/column-names.js';
import { rowToken } from '../../table/reconcile/plan.js';
import { pairTables, prepareReference, type Reference, type TablePairing } from '../../table/reconcile/tables.js';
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

const references = new WeakMap<ExpectedResult, Reference>();
const pairings = new WeakMap<Trial['evidence'], { result: ExpectedResult; pairing: ResultPairing | undefined }>();

/** The contract's expected table, checked once for all trials. Undefined when it has no rows to give. */
export function referenceOf(result: ExpectedResult): Reference | undefined {
  if (result.expected.kind !== 'table') return undefined;
  const reference = references.get(result) ?? prepareReference(result.expected.table, result);
  references.set(result, reference);
  return reference;
}

/**
 * Picks the evidence result that stands for the contract's table, and pairs the two. Undefined when there is no expected table
 * or no recorded result. A bad reference still pairs, so check `referenceOf(result).fault` before judging values by it.
 */
export function pairResult({ contract, evidence }: Pick<Trial, 'contract' | 'evidence'>): ResultPairing | undefined {
  const result = contract?.result;
  if (!result) return undefined;
  const known = pairings.get(evidence);
  if (known?.result === result) return known.pairing;
  const reference = referenceOf(result);
  const results = evidence.queries.flatMap(({ step }) => (step.end.kind === 'table' ? [resultOf(step, step.end.table)] : []));
  const pairing = reference && choose({ ...reference, fault: undefined }, results);
  pairings.set(evidence, { result, pairing });
  return pairing;
}

function resultOf(step: Step, actual: Table): AgentResult {
  return { actual, steps: [step], origins: actual.rows.map((_, row) => ({ step, row })) };
}

function choose(reference: Reference, results: readonly AgentResult[]): ResultPairing | undefined {
  let last: ResultPairing | undefined;
  for (const result of results.toReversed()) {
    const alone = pairOne(reference, result);
    last ??= alone;
    if (!alone.paired) continue;
    const others = results.filter((other) => other !== result && sameColumns(other.actual, result.actual));
    if (others.length === 0 || reference.table.rows.length === 0) return alone;
    const stacked = pairOne(reference, stack(alone, result, others));
    // With no key nothing says that two results are parts of one table, so they are that only if together they make it.
    const keyed = reference.columns.some(({ isKey }) => isKey);
    return keyed || (alone.reconciliation.status !== 'pass' && stacked.reconciliation.status === 'pass') ? stacked : alone;
  }
  return last;
}

function pairOne(reference: Reference, result: AgentResult, mayHaveTotals = true): ResultPairing {
  const pairing = pairTables(reference, result.actual);
  const key = pairing.columns.filter(({ isKey }) => isKey).map(({ actual }) => actual);
  const taken = new Set(pairing.rows.map(({ actual }) => actual));
  const unpaired = mayHaveTotals ? [...result.actual.rows.keys()].filter((row) => !taken.has(row)) : [];
  const totals = new Set(findTotalRows(result.actual, unpaired, key, result.steps.at(-1)?.sql));
  if (totals.size > 0) {
    const kept = (_: unknown, row: number): boolean => !totals.has(row);
    const actual = { ...result.actual, rows: result.actual.rows.filter(kept) };
    return pairOne(reference, { actual, steps: result.steps, origins: result.origins.filter(kept) }, false);
  }
  const { table: expected, columns } = reference;
  const paired =
    expected.rows.length === 0 ||
    (columns.some(({ isKey }) => isKey)
      ? pairing.rows.some(({ actual }) => actual >= 0)
      : result.actual.columns.length >= columns.length);
  return { ...result, ...pairing, expected, paired };
}

function sameColumns(a: Table, b: Table): boolean {
  return a.columns.length === b.columns.length && a.columns.every((name, at) => foldName(name) === foldName(b.columns[at] ?? ''));
}

/** The chosen result, with each of the others, latest first, that repeats no key of those already taken. */
function stack(pairing: ResultPairing, chosen: AgentResult, others: readonly AgentResult[]): AgentResult {
  const key = pairing.columns.filter(({ isKey }) => isKey);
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
