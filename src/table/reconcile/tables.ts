import type { OrderRule, ReconcileRules } from '../../core/expected-result.js';
import type { Table } from '../../core/table.js';
import { findColumn } from '../column-names.js';
import { pairColumns } from './columns.js';
import { conclude } from './conclude.js';
import { cutAtTop, OrderCheck } from './order.js';
import { type ColumnPair, comparerFor, type ExpectedColumn, expectedColumns } from './plan.js';
import type { Reconciliation } from './reconciliation.js';
import { referenceFault } from './reference-fault.js';
import { pairRows, type RowPairing } from './rows.js';
import { type RowView, Tally } from './tally.js';
import type { Row } from './value.js';

/** An expected table that has been checked once, and can be held against any number of actual ones. */
export interface Reference {
  readonly table: Table;
  readonly rules: ReconcileRules;
  readonly columns: readonly ExpectedColumn[];
  /** Set when it is a bad reference. */
  readonly fault?: Reconciliation;
}

export interface TablePairing {
  readonly reconciliation: Reconciliation;
  /** The expected columns that have a counterpart. */
  readonly columns: readonly ColumnPair[];
  /** The expected rows that are asked for, each with its actual row, or -1. */
  readonly rows: readonly { readonly expected: number; readonly actual: number }[];
}

/** Compares two tables. Throws an InputError when the rules name a column that the expected table lacks. */
export function reconcileTables(expected: Table, actual: Table, rules: ReconcileRules = {}, listed?: number): Reconciliation {
  return pairTables(prepareReference(expected, rules), actual, listed).reconciliation;
}

export function prepareReference(table: Table, rules: ReconcileRules): Reference {
  const columns = expectedColumns(table, rules);
  return { table, rules, columns, fault: referenceFault(table, rules, columns) };
}

export function pairTables(reference: Reference, actual: Table, listed?: number): TablePairing {
  const { table: expected, rules, columns, fault } = reference;
  if (fault) return { reconciliation: fault, columns: [], rows: [] };
  const pairs = pairColumns(columns, expected, actual, rules);
  const canPair = canPairRows(columns, pairs);
  const pair = (wanted: readonly number[]): RowPairing =>
    canPair
      ? pairRows({ expected: wanted.map((index) => expected.rows[index] ?? []), actual: actual.rows }, pairs)
      : { partners: wanted.map(() => -1), duplicates: new Set() };
  const wanted = wantedRows(reference, pair);
  const { partners, duplicates } = pair(wanted);
  const rows = wanted.map((index, place) => ({ expected: index, actual: partners[place] ?? -1 }));

  const tally = new Tally(columns, pairs, listed);
  const owners = new Map(rows.map((row) => [row.actual, row.expected]));
  for (const row of rows) {
    if (row.actual >= 0) tally.pair(viewOf(expected.rows, row.expected), viewOf(actual.rows, row.actual));
    else if (actual.truncated) tally.counts.missing++;
    else tally.stray('missing', viewOf(expected.rows, row.expected));
  }
  for (const at of actual.rows.keys()) {
    if (!owners.has(at)) tally.stray(duplicates.has(at) ? 'duplicates' : 'extra', viewOf(actual.rows, at));
  }
  const by = orderColumn(expected.columns, pairs, rules.order);
  const order = by && rules.order && new OrderCheck(by, rules.order);
  if (by && order) {
    for (const [at, row] of actual.rows.entries())
      order.next(at, row[by.actual] ?? null, expected.rows[owners.get(at) ?? -1]?.[by.index]);
  }
  const findings = { tally, actualColumns: actual.columns, truncated: actual.truncated, outOfOrder: order?.fault };
  return { reconciliation: conclude(findings), columns: pairs, rows };
}

/** Rows cannot pair unless the whole key has. */
export function canPairRows(columns: readonly ExpectedColumn[], pairs: readonly ColumnPair[]): boolean {
  return pairs.length > 0 && columns.every(({ isKey, index }) => !isKey || pairs.some((pair) => pair.index === index));
}

export function orderColumn(names: readonly string[], pairs: readonly ColumnPair[], order?: OrderRule): ColumnPair | undefined {
  const by = order ? findColumn(names, order.by) : -1;
  return pairs.find(({ index }) => index === by);
}

function viewOf(rows: readonly Row[], index: number): RowView {
  return { index, cell: (column) => rows[index]?.[column] ?? null };
}

/** The expected rows that `top` leaves. Of those tied at the cut, the ones that the actual table chose take the places. */
function wantedRows({ table, rules, columns }: Reference, pair: (rows: readonly number[]) => RowPairing): readonly number[] {
  const by = rules.order && columns[findColumn(table.columns, rules.order.by)];
  if (!by || rules.order?.top === undefined) return [...table.rows.keys()];
  const { sure, tied, places } = cutAtTop(table.rows, by.index, comparerFor(by, table, table, by.index, rules), rules.order);
  const partners = tied.length > places ? pair([...sure, ...tied]).partners.slice(sure.length) : [];
  const chosen = tied
    .map((row, place) => ({ row, at: (partners[place] ?? -1) < 0 ? Number.MAX_SAFE_INTEGER : Number(partners[place]) }))
    .sort((a, b) => a.at - b.at)
    .slice(0, places);
  return [...sure, ...chosen.map(({ row }) => row)].sort((a, b) => a - b);
}
