import type { ReconcileRules } from '../../core/expected-result.js';
import type { Table } from '../../core/table.js';
import { foldName } from '../column-names.js';
import { pairByCells } from './columns-by-cells.js';
import { type ColumnPair, comparerFor, type ExpectedColumn } from './plan.js';
import type { PairedBy } from './reconciliation.js';
import { columnKind } from './value.js';

/** Pairs columns by name, then by most agreeing cells, then as the only ones left of a type. A missing column has no pair. */
export function pairColumns(
  columns: readonly ExpectedColumn[],
  expected: Table,
  actual: Table,
  rules: ReconcileRules,
): ColumnPair[] {
  const named = pairByName(expected.columns, actual.columns);
  const paired = named.size < columns.length ? pairByCells({ columns, expected, actual, rules }, named) : named;
  const typed = paired.size < columns.length ? pairByType(columns, actual, paired) : paired;
  return columns.flatMap((column) => {
    const at = typed.get(column.index);
    if (at === undefined) return [];
    const by: PairedBy = named.has(column.index) ? 'name' : paired.has(column.index) ? 'cells' : 'type';
    return [{ ...column, actual: at, by, comparer: comparerFor(column, expected, actual, at, rules) }];
  });
}

/** From expected to actual columns. A name that two actual columns bear is left for their cells to decide. */
export function pairByName(expected: readonly string[], actual: readonly string[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  for (const spell of [String, foldName]) {
    if (pairs.size === expected.length) break;
    const names = actual.map((name, at) => (taken.has(at) ? '' : spell(name)));
    for (const [index, name] of expected.map((text) => spell(text)).entries()) {
      const at = names.indexOf(name);
      if (name === '' || at < 0 || pairs.has(index) || taken.has(at) || names.includes(name, at + 1)) continue;
      pairs.set(index, at);
      taken.add(at);
    }
  }
  return pairs;
}

function pairByType(columns: readonly ExpectedColumn[], actual: Table, paired: ReadonlyMap<number, number>): Map<number, number> {
  const pairs = new Map(paired);
  const taken = new Set(paired.values());
  const free = [...actual.columns.keys()].filter((at) => !taken.has(at)).map((at) => ({ at, kind: columnKind(actual.rows, at) }));
  // A column of NULLs has no type of its own, so it goes with whichever single column is left at the end.
  for (const kind of ['number', 'date', 'text', undefined]) {
    const [wanted, ...moreWanted] = columns.filter((column) => !pairs.has(column.index) && (!kind || column.kind === kind));
    const [found, ...moreFound] = free.filter((column) => !taken.has(column.at) && (!kind || column.kind === kind));
    if (!wanted || !found || moreWanted.length + moreFound.length > 0) continue;
    if (!kind && wanted.kind !== 'empty' && found.kind !== 'empty') continue;
    pairs.set(wanted.index, found.at);
    taken.add(found.at);
  }
  return pairs;
}
