import type { OrderRule, ReconcileRules } from '../../core/expected-result.js';
import type { Cell, Table } from '../../core/table.js';
import { findColumn } from '../column-names.js';
import { pairColumns } from './columns.js';
import { conclude } from './conclude.js';
import { cutAtTop, OrderCheck } from './order.js';
import { type ColumnPair, comparerFor, type ExpectedColumn, isKey } from './plan.js';
import type { Reconciliation } from './reconciliation.js';
import { Reference } from './reference.js';
import { pairRows, type RowPairing, unpaired } from './rows.js';
import { type RowView, Tally } from './tally.js';
import type { Row } from './value.js';

export interface TablePairing {
  readonly reconciliation: Reconciliation;
  /** The expected columns that have a counterpart. */
  readonly columns: readonly ColumnPair[];
  /** The expected rows that are asked for. */
  readonly wanted: readonly number[];
  /** For each actual row, its expected row, or -1. */
  readonly owners: readonly number[];
}

/** Compares two tables. Throws an InputError when the rules name a column that the expected table lacks. */
export function reconcileTables(expected: Table, actual: Table, rules: ReconcileRules = {}, listed?: number): Reconciliation {
  const reference = new Reference(expected, rules);
  return reference.fault ?? pairTables(reference, actual, listed).reconciliation;
}

/** Pairs even a bad reference, so check its `fault` before judging by the result. */
export function pairTables(reference: Reference, actual: Table, listed?: number): TablePairing {
  const { table: expected, rules, columns } = reference;
  const pairs = pairColumns(reference, actual);
  const wanted = wantedRows(reference, actual, pairs);
  const { partners, duplicates } = pairWanted(reference, wanted, actual, pairs);
  const tally = new Tally(columns, pairs, listed);
  const owners = unpaired(actual.rows.length);
  for (let place = 0; place < wanted.length; place++) {
    const row = new TableRow(expected, wanted[place] as number);
    const at = partners[place] as number;
    if (at >= 0) {
      owners[at] = row.index;
      tally.pair(row, new TableRow(actual, at));
    } else if (actual.truncated) tally.counts.missing++;
    else tally.stray('missing', row);
  }
  for (let at = owners.indexOf(-1); at >= 0; at = owners.indexOf(-1, at + 1))
    tally.stray(duplicates?.has(at) ? 'duplicates' : 'extra', new TableRow(actual, at));
  const outOfOrder =
    rules.order && orderFault(expected, actual, owners, orderColumn(expected.columns, pairs, rules.order), rules.order);
  const reconciliation = conclude({ tally, actualColumns: actual.columns, truncated: actual.truncated, outOfOrder });
  return { reconciliation, columns: pairs, wanted, owners };
}

function pairWanted(reference: Reference, wanted: readonly number[], actual: Table, pairs: readonly ColumnPair[]): RowPairing {
  const { rows } = reference.table;
  if (!canPairRows(reference.columns, pairs)) return { partners: unpaired(wanted.length), duplicates: undefined };
  if (wanted === reference.allRows) return pairRows({ expected: rows, actual: actual.rows }, pairs, reference.places(pairs));
  return pairRows({ expected: wanted.map((index) => rows[index] ?? []), actual: actual.rows }, pairs);
}

function orderFault(
  expected: Table,
  actual: Table,
  owners: readonly number[],
  by: ColumnPair | undefined,
  rule: OrderRule,
): Reconciliation['out_of_order'] {
  if (!by) return undefined;
  const order = new OrderCheck(by, rule);
  for (const [at, row] of actual.rows.entries())
    order.next(at, row[by.actual] ?? null, expected.rows[owners[at] ?? -1]?.[by.index]);
  return order.fault;
}

/** Rows cannot pair unless the whole key has. */
export function canPairRows(columns: readonly ExpectedColumn[], pairs: readonly ColumnPair[]): boolean {
  return pairs.length > 0 && (pairs.length === columns.length || pairs.filter(isKey).length === columns.filter(isKey).length);
}

export function orderColumn(names: readonly string[], pairs: readonly ColumnPair[], order?: OrderRule): ColumnPair | undefined {
  const by = order ? findColumn(names, order.by) : -1;
  return pairs.find(({ index }) => index === by);
}

class TableRow implements RowView {
  readonly #cells: Row;

  constructor(
    { rows }: Table,
    readonly index: number,
  ) {
    this.#cells = rows[index] as Row;
  }

  cell(column: number): Cell {
    return this.#cells[column] ?? null;
  }
}

/** The expected rows that `top` leaves. Of those tied at the cut, the ones that the actual table chose take the places. */
function wantedRows(reference: Reference, actual: Table, pairs: readonly ColumnPair[]): readonly number[] {
  const { table, rules, columns } = reference;
  const by = rules.order?.top !== undefined && columns[findColumn(table.columns, rules.order.by)];
  if (!by || !rules.order) return reference.allRows;
  const { sure, tied, places } = cutAtTop(table.rows, by.index, comparerFor(by, table, by.index), rules.order);
  const partners =
    tied.length > places ? pairWanted(reference, [...sure, ...tied], actual, pairs).partners.slice(sure.length) : [];
  const chosen = tied
    .map((row, place) => ({ row, at: (partners[place] ?? -1) < 0 ? Number.MAX_SAFE_INTEGER : Number(partners[place]) }))
    .sort((a, b) => a.at - b.at)
    .slice(0, places);
  return [...sure, ...chosen.map(({ row }) => row)].sort((a, b) => a - b);
}
