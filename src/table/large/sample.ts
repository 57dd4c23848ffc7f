import type { ReconcileRules } from '../../core/expected-result.js';
import type { Cell, Table } from '../../core/table.js';
import { readRow, sortedRows } from '../read/layout.js';
import { pairColumns } from '../reconcile/columns.js';
import { Comparer } from '../reconcile/comparer.js';
import type { ColumnPair, ExpectedColumn } from '../reconcile/plan.js';
import { columnKind, SAMPLE_ROWS, tokenOf } from '../reconcile/value.js';
import { nearSql } from './groups.js';
import type { Files, LargeFile } from './large-file.js';

const MOST_ROWS = 20 * SAMPLE_ROWS;

/** A file's first rows. */
export function headOf({ layout }: LargeFile): Table {
  const rows: Cell[][] = [];
  for (const row of sortedRows(layout)) if (row.kind === 'data' && rows.push(readRow(layout, row)) === SAMPLE_ROWS) break;
  return { columns: layout.columns.map(({ name }) => name), rows, truncated: false };
}

/** SQL for a file's first rows, and those of the rest that are `wanted`. */
function sampleSql(file: LargeFile, wanted?: string): string {
  const where = wanted ? `where ordinality <= ${SAMPLE_ROWS} or ${wanted}` : '';
  return `(from ${file.scan} with ordinality ${where} order by ordinality limit ${wanted ? MOST_ROWS : SAMPLE_ROWS})`;
}

async function sampleOf(file: LargeFile, wanted: string): Promise<Table> {
  const rows = await file.query(`select ${file.joined} from ${sampleSql(file, wanted)}`);
  const columns = file.layout.columns.map(({ name }) => name);
  return { columns, rows: rows.map(([text], index) => file.row(index, String(text), false).cells), truncated: false };
}

/**
 * Pairs two large files' columns as `pairColumns` does, on a sample. The first rows of two shuffled files have nothing in
 * common, so the actual file is searched for the rows that go with the expected sample: its `first` rows, and the `further` ones.
 */
export async function pairSampledColumns(
  files: Files,
  columns: readonly ExpectedColumn[],
  first: Table,
  rules: ReconcileRules,
  further: ReadonlySet<number>,
): Promise<ColumnPair[]> {
  const inSample = further.size > 0 ? `ordinality - 1 in (${[...further]})` : undefined;
  const expected = inSample ? await sampleOf(files.expected, inSample) : first;
  const head = headOf(files.actual);
  let pairs = pairColumns(columns, expected, head, rules);
  if (pairs.length === columns.length && pairs.every(({ by }) => by === 'name')) return pairs;

  /** Fills the table `sought` with the hashes of the expected sample in these columns, and returns how many there are. */
  const seek = async (anchors: readonly ExpectedColumn[]): Promise<number> => {
    const values = anchors.map((column) => nearSql(files.expected, column.index, comparerOf(column)));
    const sql = `create or replace table sought as select distinct hash(${values}) from ${sampleSql(files.expected, inSample)}`;
    return Number((await files.expected.query(sql))[0]?.[0]);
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
    let actual = named.find(({ index }) => index === anchor?.index)?.actual;
    if (anchor && actual === undefined) {
      await seek([anchor]);
      actual = await findAnchor(files.actual, anchor, free);
    }
    anchors = anchor && actual !== undefined ? [{ ...anchor, actual }] : [];
  }
  // One column may not tell the rows apart. It is enough to find the others that do.
  for (let round = 0; round < 2 && anchors.length > 0; round++) {
    const distinct = await seek(anchors);
    const values = anchors.map((column) => nearSql(files.actual, column.actual, comparerOf(column)));
    const actual = await sampleOf(files.actual, `hash(${values}) in (from sought)`);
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
    const toldApart = actual.rows.length <= expected.rows.length + SAMPLE_ROWS && distinct === expected.rows.length;
    anchors = next.length > anchors.length && !toldApart ? next : [];
  }
  return pairs;
}

function comparerOf({ kind, rule }: ExpectedColumn): Comparer {
  return new Comparer({ kind, rule, blankIsNull: true });
}

/** The candidate that holds the most of the values `sought`, and the fewest times over. */
async function findAnchor(file: LargeFile, anchor: ExpectedColumn, candidates: readonly number[]): Promise<number | undefined> {
  if (candidates.length < 2) return candidates[0];
  const hashes = candidates.map((at) => `hash(${nearSql(file, at, comparerOf(anchor))})`);
  const rows = await file.query(`
    select candidate, count(distinct hashed), count(*)
    from (select unnest([${candidates}]) as candidate, unnest([${hashes}]) as hashed from ${file.scan})
    where hashed in (from sought) group by candidate order by candidate`);
  const counts = rows.map(([at, seen, hits]) => ({ at: Number(at), seen: Number(seen), hits: Number(hits) }));
  const most = Math.max(...counts.map(({ seen }) => seen));
  return counts.filter(({ seen }) => seen >= most * 0.9).sort((a, b) => a.hits / a.seen - b.hits / b.seen || b.hits - a.hits)[0]
    ?.at;
}
