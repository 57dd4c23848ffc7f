// Rows that could pair are given one group number. A group only proposes: the reconciler decides what pairs within it.
import type { Cell } from '../../core/table.js';
import { type Comparer, RESIDUE, type Side } from '../reconcile/comparer.js';
import type { ExpectedColumn } from '../reconcile/plan.js';

/** Irrational, so that no round amount lies on the edge between two groups. */
const GROUPS_PER_UNIT = 50 * Math.PI;

/** What rows that could pair share in a column: its token, or a number that is near. */
export type Grouping = 'token' | 'near';

export function grouping({ isKey, kind, rule }: ExpectedColumn, keyed: boolean): Grouping | undefined {
  if (keyed) return isKey ? 'token' : undefined;
  if (rule?.tolerance) return undefined;
  return kind === 'number' ? 'near' : 'token';
}

/** The same for numbers that differ by float residue, unless they are `onEdge`. */
export function nearGroup(value: number): number {
  return Math.round(value * GROUPS_PER_UNIT);
}

/** Whether float residue could have moved the cell to another group. */
export function onEdge(cell: Cell, comparer: Comparer, side: Side): boolean {
  const value = comparer.number(cell, side)?.approx;
  if (value === undefined) return false;
  const residue = 2 * Math.min(Math.abs(value) * RESIDUE.relative, RESIDUE.absolute);
  const { scale } = comparer.rule;
  const place = (near: number): number => (scale === undefined ? nearGroup(near) : Math.round(near * 10 ** scale));
  return place(value - residue) !== place(value + residue);
}
