import type { Aggregate, Expr } from '../expr.js';
import type { Admission } from '../facts.js';
import type { Measure } from './measures.js';
import { columnsOf } from './mentions.js';

/** The scans whose rows a measure adds up. A row that an outer join lacks removes nothing from the others. */
export interface MeasuredScans {
  readonly scans: readonly number[];
  /** Optional sides of outer joins, to which a bare name among its values may belong instead. */
  readonly optional: readonly number[];
  /** It only counts rows. */
  readonly counted: boolean;
}

const NONE: readonly number[] = [];

export function admissionOf(inputs: readonly Admission[], scan: number): Admission | undefined {
  return inputs[scan]?.scan === scan ? inputs[scan] : inputs.find((input) => input.scan === scan);
}

export function measuredScans(values: readonly Expr[], inputs: readonly Admission[], aggregate?: Aggregate): MeasuredScans {
  const columns = values.length === 1 ? columnsOf(values[0] as Expr) : values.flatMap(columnsOf);
  const first = columns[0];
  if (first && columns.length === 1 && first.scans.length === 1) return { scans: first.scans, optional: NONE, counted: false };
  const isKept = (scan: number): boolean => !admissionOf(inputs, scan)?.optional;
  const all = new Set(first ? NONE : (aggregate?.scans ?? inputs.map(({ scan }) => scan)));
  const optional: number[] = [];
  for (const { scans } of columns) {
    for (const scan of scans) {
      all.add(scan);
      if (!isKept(scan) && scans.some(isKept)) optional.push(scan);
    }
  }
  const kept = [...all].filter(isKept);
  return { scans: kept.length > 0 ? kept : [...all], optional, counted: !first };
}

export function sameItems<T>(a: readonly T[] | undefined, b: readonly T[] | undefined): boolean {
  if (a === b) return true;
  if (!a || a.length !== b?.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Whether two measures are computed over the very same rows, kept apart alike, as most aggregates of one SELECT are. */
export function overSameRows(a: Measure, b: Measure): boolean {
  if (a.inputs !== b.inputs || a.window || b.window || a.choices.size + b.choices.size > 0) return false;
  if (!sameItems(a.guards, b.guards) || !sameItems(a.keys, b.keys) || a.read.counted !== b.read.counted) return false;
  return sameItems(a.read.scans, b.read.scans) && sameItems(a.read.optional, b.read.optional);
}
