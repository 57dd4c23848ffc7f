import type { Table } from '../../core/table.js';
import { foldName } from '../column-names.js';
import { freeColumns, type Partners, pairByCells } from './columns-by-cells.js';
import { type ColumnPair, comparerFor, type ExpectedColumn, pairOf } from './plan.js';
import type { Reference } from './reference.js';
import { columnKind } from './value.js';

/** A column of NULLs has no type of its own, so it goes with whichever single column is left at the end. */
const KINDS = ['number', 'date', 'text', undefined] as const;

/** Pairs columns by name, then by most agreeing cells, then as the only ones left of a type. A missing column has no pair. */
export function pairColumns(reference: Reference, actual: Table): ColumnPair[] {
  const named = pairByName(reference.table.columns, actual.columns);
  const paired = named.includes(-1) ? pairByCells(reference, actual, named) : named;
  const typed = paired.includes(-1) ? pairByType(reference.columns, actual, paired) : paired;
  const pairs: ColumnPair[] = [];
  for (const column of reference.columns) {
    const at = typed[column.index] as number;
    const by = named[column.index] === at ? 'name' : paired[column.index] === at ? 'cells' : 'type';
    if (at >= 0) pairs.push(pairOf(column, at, by, comparerFor(column, actual, at)));
  }
  return pairs;
}

/** The very spelling first. A name that two actual columns bear is left for their cells to decide. */
function pairByName(expected: readonly string[], actual: readonly string[]): Partners {
  const partners: number[] = [];
  for (const name of expected) partners.push(soleFree(name, actual, partners));
  if (!partners.includes(-1)) return partners;
  const folded: string[] = [];
  for (const name of actual) folded.push(partners.includes(folded.length) ? '' : foldName(name));
  for (let index = 0; index < expected.length; index++)
    if (partners[index] === -1) partners[index] = soleFree(foldName(expected[index] as string), folded, partners);
  return partners;
}

function soleFree(name: string, names: readonly string[], partners: Partners): number {
  const at = name === '' ? -1 : names.indexOf(name);
  return at < 0 || partners.includes(at) || names.includes(name, at + 1) ? -1 : at;
}

function pairByType(columns: readonly ExpectedColumn[], actual: Table, paired: Partners): Partners {
  const partners = paired.slice();
  const free = freeColumns(actual, paired).map((at) => ({ at, kind: columnKind(actual.rows, at) }));
  for (const kind of KINDS) {
    const wanted = sole(columns, (column) => partners[column.index] === -1 && (!kind || column.kind === kind));
    const found = wanted && sole(free, (column) => !partners.includes(column.at) && (!kind || column.kind === kind));
    if (found && (kind || wanted.kind === 'empty' || found.kind === 'empty')) partners[wanted.index] = found.at;
  }
  return partners;
}

function sole<T>(items: readonly T[], fits: (item: T) => boolean): T | undefined {
  const fitting = items.filter(fits);
  return fitting.length === 1 ? fitting[0] : undefined;
}
