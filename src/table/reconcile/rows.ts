import type { Side } from './comparer.js';
import { type ColumnPair, cellOf, isKey, rowToken } from './plan.js';
import type { Row } from './value.js';

export interface RowPairing {
  /** For each expected row, its actual row, or -1. */
  readonly partners: number[];
  /** Actual rows whose key another row has taken. */
  readonly duplicates?: ReadonlySet<number>;
}

type Rows = Readonly<Record<Side, readonly Row[]>>;

/** The most comparisons spent on one group of rows that only a search can pair. */
const SEARCH_LIMIT = 250_000;

export function rowsAgree(expected: Row | undefined, actual: Row | undefined, pairs: readonly ColumnPair[]): boolean {
  return pairs.every(
    ({ comparer, index, actual: at }) => comparer.compare(expected?.[index] ?? null, actual?.[at] ?? null) !== 'differs',
  );
}

/** Pairs rows by key, or as a multiset where there is none. `places` is what `placesByKey` gives, if that is known. */
export function pairRows(rows: Rows, pairs: readonly ColumnPair[], places?: ReadonlyMap<string, number>): RowPairing {
  if (!pairs.some(isKey)) return { partners: pairAsMultiset(rows, pairs), duplicates: undefined };
  return pairByKey(rows, pairs, places ?? placesByKey(rows.expected, pairs));
}

export function placesByKey(expected: readonly Row[], pairs: readonly ColumnPair[]): ReadonlyMap<string, number> {
  const key = pairs.filter(isKey);
  return new Map(expected.map((row, index) => [rowToken(row, key, 'expected'), index]));
}

/** So many rows, with no partner yet. */
export function unpaired(count: number): number[] {
  const partners: number[] = [];
  while (partners.length < count) partners.push(-1);
  return partners;
}

function pairByKey(rows: Rows, pairs: readonly ColumnPair[], places: ReadonlyMap<string, number>): RowPairing {
  const key = pairs.filter(isKey);
  const partners = unpaired(rows.expected.length);
  let duplicates: Set<number> | undefined;
  const inexact: number[] = [];
  for (let at = 0; at < rows.actual.length; at++) {
    const row = rows.actual[at] as Row;
    if (isInexact(row, key)) {
      inexact.push(at);
      continue;
    }
    const index = places.get(rowToken(row, key, 'actual'));
    if (index === undefined) continue;
    const earlier = partners[index] ?? -1;
    // Of rows with one key, one that is right pairs, so that the counts do not depend on their order.
    const wanted = rows.expected[index];
    const takes = earlier < 0 || (!rowsAgree(wanted, rows.actual[earlier], pairs) && rowsAgree(wanted, row, pairs));
    if (earlier >= 0) duplicates = (duplicates ?? new Set<number>()).add(takes ? earlier : at);
    if (takes) partners[index] = at;
  }
  // A key that a tool rounded or clipped goes to a row that it could be, a right one first.
  for (const columns of inexact.length > 0 ? [pairs, key] : []) {
    const taken = new Set(partners);
    const open = [...partners.keys()].filter((index) => partners[index] === -1);
    search(rows, columns, { expected: open, actual: inexact.filter((at) => !taken.has(at)) }, partners);
  }
  return { partners, duplicates };
}

function isInexact(row: Row, key: readonly ColumnPair[]): boolean {
  for (const { comparer, actual } of key) if (comparer.isInexact(row[actual])) return true;
  return false;
}

type Group = Record<Side, number[]>;

function pairAsMultiset(rows: Rows, pairs: readonly ColumnPair[]): number[] {
  const partners = unpaired(rows.expected.length);
  const everything: Group = { expected: [...rows.expected.keys()], actual: [...rows.actual.keys()] };
  const left: Group = { expected: [], actual: [] };
  for (const { expected, actual } of groupRows(rows, everything, pairs)) {
    const [first = -1] = expected;
    const twins = rowsAgree(rows.expected[first], rows.actual[actual[0] ?? -1], pairs)
      ? Math.min(expected.length, actual.length)
      : 0;
    for (const [place, index] of expected.entries()) {
      if (place < twins) partners[index] = actual[place] ?? -1;
      else left.expected.push(index);
    }
    for (const at of actual.slice(twins)) left.actual.push(at);
  }
  if (left.expected.length === 0 || left.actual.length === 0) return partners;

  // Within a tolerance, 1 and 2 pair with 2 and 3 only if the twins are parted again.
  const tolerant = pairs.some(({ rule }) => rule?.tolerance);
  if (tolerant) partners.fill(-1);
  const loose = pairs.filter(({ kind, comparer }) => kind === 'number' || comparer.options.clipped);
  const firm = pairs.filter((pair) => !loose.includes(pair));
  if (loose.length === 0) return partners;
  for (const group of groupRows(rows, tolerant ? everything : left, firm)) {
    if (group.expected.length * group.actual.length <= SEARCH_LIMIT) search(rows, loose, group, partners);
    else sweep(rows, loose, group, partners);
  }
  return partners;
}

function groupRows(rows: Rows, among: Group, pairs: readonly ColumnPair[]): Iterable<Group> {
  const groups = new Map<string, Group>();
  for (const side of ['expected', 'actual'] as const) {
    for (const index of among[side]) {
      const token = rowToken(rows[side][index] ?? [], pairs, side);
      const group = groups.get(token) ?? { expected: [], actual: [] };
      if (group.expected.length + group.actual.length === 0) groups.set(token, group);
      group[side].push(index);
    }
  }
  return groups.values();
}

/** Pairs as many rows as can be paired, by augmenting paths. */
function search(rows: Rows, pairs: readonly ColumnPair[], group: Group, partners: number[]): void {
  const reach = Math.max(1, Math.floor(SEARCH_LIMIT / Math.max(1, group.actual.length)));
  const fits = new Map(
    group.expected
      .slice(0, reach)
      .map((index) => [index, group.actual.filter((at) => rowsAgree(rows.expected[index], rows.actual[at], pairs))]),
  );
  const owners = new Map<number, number>();
  const seat = (index: number, tried: Set<number>): boolean => {
    const options = fits.get(index) ?? [];
    const at =
      options.find((option) => !owners.has(option)) ??
      options.find((option) => !tried.has(option) && seat(owners.get(option) ?? -1, tried.add(option)));
    if (at === undefined) return false;
    owners.set(at, index);
    partners[index] = at;
    return true;
  };
  for (const index of fits.keys()) seat(index, new Set());
}

/** For a group too large to search: sorts both sides, and pairs each row with the first near it that agrees. */
function sweep(rows: Rows, pairs: readonly ColumnPair[], group: Group, partners: number[]): void {
  const columns = pairs.toSorted((a, b) => Number(Boolean(a.rule?.tolerance)) - Number(Boolean(b.rule?.tolerance)));
  const compare = (a: readonly number[], b: readonly number[]): number => {
    const at = a.findIndex((value, place) => value !== b[place]);
    return at < 0 ? 0 : (a[at] ?? 0) - (b[at] ?? 0);
  };
  const [expected = [], actual = []] = (['expected', 'actual'] as const).map((side) =>
    group[side]
      .map((index) => ({ index, rank: columns.map((pair) => sortValue(rows[side][index] ?? [], pair, side)) }))
      .sort((a, b) => compare(a.rank, b.rank)),
  );
  const taken = new Set<number>();
  let middle = 0;
  let floor = 0;
  for (const { index, rank } of expected) {
    while (middle < actual.length && compare(actual[middle]?.rank ?? [], rank) < 0) middle++;
    while (taken.has(floor) || floor < middle - SWEEP_WINDOW) floor++;
    for (let place = floor; place < Math.min(actual.length, Math.max(floor, middle) + SWEEP_WINDOW); place++) {
      const at = actual[place]?.index ?? -1;
      if (taken.has(place) || !rowsAgree(rows.expected[index], rows.actual[at], pairs)) continue;
      taken.add(place);
      partners[index] = at;
      break;
    }
  }
}

const SWEEP_WINDOW = 32;

function sortValue(row: Row, pair: ColumnPair, side: Side): number {
  const value = pair.comparer.number(cellOf(row, pair, side), side);
  // Cutting the last digits keeps float residue from deciding the order before a later column does.
  return value ? Number(pair.comparer.rounded(value).approx.toPrecision(12)) : -Number.MAX_VALUE;
}
