import type { ReconcileRules } from '../../core/expected-result.js';
import type { Cell, Table } from '../../core/table.js';
import { pairColumns } from '../reconcile/columns.js';
import { Comparer } from '../reconcile/comparer.js';
import type { ColumnPair, ExpectedColumn } from '../reconcile/plan.js';
import { columnKind, SAMPLE_ROWS, tokenOf } from '../reconcile/value.js';
import { type CsvLayout, DataRows, type RawRow } from './data-rows.js';
import { RawColumn } from './raw-column.js';
import { type Files, hashOfValues } from './raw-pairs.js';

const MOST_ROWS = 20 * SAMPLE_ROWS;

/** A file's first rows, and those of the rest that are `wanted`. */
export function sampleOf(layout: CsvLayout, wanted?: (row: RawRow) => boolean): Table {
  const rows: Cell[][] = [];
  for (const row = new DataRows(layout); rows.length < (wanted ? MOST_ROWS : SAMPLE_ROWS) && row.next(); ) {
    if (row.index < SAMPLE_ROWS || wanted?.(row)) rows.push(row.cells);
  }
  return { columns: layout.columns.map(({ name }) => name), rows, truncated: false };
}

/**
 * Pairs two large files' columns as `pairColumns` does, on a sample. The first rows of two shuffled files have nothing in
 * common, so the actual file is searched for the rows that go with the expected sample: its `first` rows, and the `further` ones.
 */
export function pairSampledColumns(
  files: Files,
  columns: readonly ExpectedColumn[],
  first: Table,
  rules: ReconcileRules,
  further: ReadonlySet<number>,
): ColumnPair[] {
  const inSample = ({ index }: RawRow): boolean => index < SAMPLE_ROWS || further.has(index);
  const expected = further.size > 0 ? sampleOf(files.expected, inSample) : first;
  const head = sampleOf(files.actual);
  let pairs = pairColumns(columns, expected, head, rules);
  if (pairs.length === columns.length && pairs.every(({ by }) => by === 'name')) return pairs;

  const hashesOf = (anchors: readonly ExpectedColumn[]): Set<number> => {
    const raw = anchors.map((column) => new RawColumn(files.expected.columns, column.index, comparerOf(column), 'expected'));
    const hashes = new Set<number>();
    for (const row = new DataRows(files.expected); (further.size > 0 || row.index < SAMPLE_ROWS) && row.next(); ) {
      if (inSample(row)) hashes.add(hashOfValues(raw, row));
    }
    return hashes;
  };
  const variety = columns.map(({ index, rule }) =>
    rule?.tolerance ? 0 : new Set(expected.rows.map((row) => tokenOf(row[index]))).size,
  );
  const byVariety = (a: ExpectedColumn, b: ExpectedColumn): number =>
    Number(b.isKey) - Number(a.isKey) || (variety[b.index] ?? 0) - (variety[a.index] ?? 0);
  const keyed = columns.some(({ isKey }) => isKey);
  const key = (): ColumnPair[] => pairs.filter(({ isKey }) => isKey);

  let anchors: readonly (ExpectedColumn & { actual: number })[] = key();
  const keyIsNamed = keyed && key().filter(({ by }) => by === 'name').length === columns.filter(({ isKey }) => isKey).length;
  if (!keyIsNamed) {
    const [anchor] = columns.toSorted(byVariety);
    const named = pairs.filter(({ by }) => by === 'name');
    const free = [...head.columns.keys()].filter(
      (at) => !named.some(({ actual }) => actual === at) && columnKind(head.rows, at) === anchor?.kind,
    );
    const actual =
      anchor &&
      (named.find(({ index }) => index === anchor.index)?.actual ?? findAnchor(files.actual, anchor, hashesOf([anchor]), free));
    anchors = anchor && actual !== undefined ? [{ ...anchor, actual }] : [];
  }
  // One column may not tell the rows apart. It is enough to find the others that do.
  for (let round = 0; round < 2 && anchors.length > 0; round++) {
    const hashes = hashesOf(anchors);
    const raw = anchors.map((column) => new RawColumn(files.actual.columns, column.actual, comparerOf(column), 'actual'));
    const actual = sampleOf(files.actual, (row) => hashes.has(hashOfValues(raw, row)));
    const anchored = columns.map((column) => ({
      ...column,
      isKey: column.isKey || anchors.some(({ index }) => index === column.index),
    }));
    pairs = pairColumns(anchored, expected, actual, rules).map((pair) => ({
      ...pair,
      isKey: columns[pair.index]?.isKey ?? false,
    }));
    const next = keyed
      ? key()
      : pairs
          .filter(({ by }) => by !== 'type')
          .toSorted(byVariety)
          .slice(0, 3);
    const toldApart = actual.rows.length <= expected.rows.length + SAMPLE_ROWS && hashes.size === expected.rows.length;
    anchors = next.length > anchors.length && !toldApart ? next : [];
  }
  return pairs;
}

function comparerOf({ kind, rule }: ExpectedColumn): Comparer {
  return new Comparer({ kind, rule, blankIsNull: true });
}

/** The candidate that holds the most of the anchor's values, and the fewest times over. */
function findAnchor(
  layout: CsvLayout,
  anchor: ExpectedColumn,
  hashes: ReadonlySet<number>,
  candidates: readonly number[],
): number | undefined {
  if (candidates.length < 2) return candidates[0];
  const counts = candidates.map((at) => ({
    at,
    raw: [new RawColumn(layout.columns, at, comparerOf(anchor), 'actual')],
    seen: new Set<number>(),
    hits: 0,
  }));
  for (const row = new DataRows(layout); row.next(); ) {
    for (const count of counts) {
      const hash = hashOfValues(count.raw, row);
      if (!hashes.has(hash)) continue;
      count.seen.add(hash);
      count.hits++;
    }
  }
  const most = Math.max(1, ...counts.map(({ seen }) => seen.size));
  return counts
    .filter(({ seen }) => seen.size >= most * 0.9)
    .sort((a, b) => a.hits / a.seen.size - b.hits / b.seen.size || b.hits - a.hits)[0]?.at;
}
