import { InputError } from '../../core/errors.js';
import type { ReconcileRules } from '../../core/expected-result.js';
import type { Cell, Table } from '../../core/table.js';
import { readRow, sortedRows } from '../read/layout.js';
import { pairColumns } from '../reconcile/columns.js';
import type { Side } from '../reconcile/comparer.js';
import type { ColumnPair, ExpectedColumn } from '../reconcile/plan.js';
import { Reference } from '../reconcile/reference.js';
import { columnKind, SAMPLE_ROWS, tokenOf } from '../reconcile/value.js';
import type { Cursor, Reach } from './cursor.js';
import type { HashRule } from './hash-rules.js';
import type { Files, LargeFile } from './large-file.js';

const MOST_ROWS = 20 * SAMPLE_ROWS;
const SEARCH: Reach = { skimFrom: SAMPLE_ROWS };

/** An expected column that tells rows apart, and the actual one that seems to stand for it. */
type Anchor = ExpectedColumn & { readonly actual: number };

/** A file's first rows, which are read when first wanted. */
export function headOf({ layout }: LargeFile): Table {
  let head: Cell[][] | undefined;
  return {
    columns: layout.columns.map(({ name }) => name),
    truncated: false,
    get rows(): Cell[][] {
      if (head) return head;
      head = [];
      for (const row of sortedRows(layout)) if (row.kind === 'data' && head.push(readRow(layout, row)) === SAMPLE_ROWS) break;
      return head;
    },
  };
}

/** A file's first rows and its late values, which together show what each column holds. */
export function withLateRows(head: Table, { layout }: LargeFile): Table {
  if (!layout.late?.length) return head;
  const late = layout.late.map(({ cells }) =>
    layout.columns.map((column) => readable(() => column.read(cells[column.index], 0)) ?? null),
  );
  return { ...head, rows: [...head.rows, ...late] };
}

/** Some rows of a file: its first ones, and those of the rest that are `wanted`. */
class Sample {
  readonly #offsets = new Map<number, number>();

  constructor(
    private readonly file: LargeFile,
    rules: readonly HashRule[],
    wanted: (row: Cursor) => boolean,
    reach: Reach,
  ) {
    const offsets = this.#offsets;
    const visit = (row: Cursor): void => {
      if (offsets.size < MOST_ROWS && (row.index < SAMPLE_ROWS || wanted(row))) offsets.set(row.index, row.offset);
    };
    file.scan(rules, visit, reach);
  }

  get table(): Table {
    const columns = this.file.layout.columns.map(({ name }) => name);
    const rows = this.map([], (row) => readable(() => row.cells));
    return { columns, rows: rows.filter((cells) => cells !== undefined), truncated: false };
  }

  map<T>(rules: readonly HashRule[], read: (row: Cursor) => T): T[] {
    const cursor = this.file.cursor(rules);
    return [...this.#offsets].map(([index, offset]) => read(cursor.moveTo(index, offset)));
  }
}

/**
 * Pairs two large files' columns as `pairColumns` does, on a sample. The first rows of two shuffled files have nothing in
 * common, so the actual file is searched for the rows that go with the expected sample: its first rows, and the `further` ones.
 */
export function pairSampledColumns(
  files: Files,
  columns: readonly ExpectedColumn[],
  { expected: first, actual: head }: Readonly<Record<Side, Table>>,
  rules: ReconcileRules,
  further: ReadonlySet<number>,
): ColumnPair[] {
  let pairs = pairColumns(new Reference(first, rules, columns), head);
  if (pairs.length === columns.length && pairs.every(({ by }) => by === 'name')) return pairs;

  const sample = new Sample(files.expected, [], ({ index }) => further.has(index), {
    most: Math.max(SAMPLE_ROWS, ...further) + 1,
  });
  const expected = further.size > 0 ? sample.table : first;
  const seek = (anchors: readonly ExpectedColumn[], read: (row: Cursor) => number): Set<number> =>
    new Set(
      sample.map(
        anchors.map((anchor) => ruleOf(anchor, anchor.index)),
        (row) => read(row.hash()),
      ),
    );
  const variety = columns.map(({ index, rule }) =>
    rule?.tolerance ? 0 : new Set(expected.rows.map((row) => tokenOf(row[index]))).size,
  );
  const byVariety = (a: ExpectedColumn, b: ExpectedColumn): number =>
    Number(b.isKey) - Number(a.isKey) || (variety[b.index] ?? 0) - (variety[a.index] ?? 0);
  const keyed = columns.some(({ isKey }) => isKey);
  const key = (): ColumnPair[] => pairs.filter(({ isKey }) => isKey);

  let anchors: readonly Anchor[] = key();
  const keyIsNamed = keyed && key().filter(({ by }) => by === 'name').length === columns.filter(({ isKey }) => isKey).length;
  const [anchor] = columns.toSorted(byVariety);
  if (anchor && !keyIsNamed) {
    const named = pairs.filter(({ by }) => by === 'name');
    const kind = columnKind(first.rows, anchor.index);
    const free = [...head.columns.keys()].filter(
      (at) => !named.some(({ actual }) => actual === at) && columnKind(head.rows, at) === kind,
    );
    const sought = seek([anchor], ({ hashers }) => hashers[0]?.nears[0] ?? 0);
    const actual = named.find(({ index }) => index === anchor.index)?.actual ?? findAnchor(files.actual, anchor, free, sought);
    anchors = actual === undefined ? [] : [{ ...anchor, actual }];
  }
  // One column may not tell the rows apart. It is enough to find the others that do.
  for (let round = 0; round < 2 && anchors.length > 0; round++) {
    const sought = seek(anchors, ({ group }) => group);
    const anchorRules = anchors.map((column) => ruleOf(column, column.actual));
    const actual = new Sample(files.actual, anchorRules, ({ group }) => sought.has(group), SEARCH).table;
    const anchored = columns.map((column) => ({
      ...column,
      isKey: column.isKey || anchors.some(({ index }) => index === column.index),
    }));
    pairs = pairColumns(new Reference(expected, rules, anchored), actual).map((pair) => ({
      ...pair,
      isKey: columns[pair.index]?.isKey ?? false,
    }));
    const next = keyed
      ? key()
      : pairs
          .filter(({ by }) => by !== 'type')
          .toSorted(byVariety)
          .slice(0, 3);
    const toldApart = actual.rows.length <= expected.rows.length + SAMPLE_ROWS && sought.size === expected.rows.length;
    anchors = next.length > anchors.length && !toldApart ? next : [];
  }
  return pairs;
}

/** A row that was skimmed may be no data. If it is, its fault is met again when the files are compared. */
function readable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function ruleOf({ kind, rule }: ExpectedColumn, column: number): HashRule {
  return { column, comparer: { kind, rule, blankIsNull: true }, groups: 'near' };
}

/** The candidate that holds the most of the values `sought`, and the fewest times over. */
function findAnchor(
  file: LargeFile,
  anchor: ExpectedColumn,
  candidates: readonly number[],
  sought: ReadonlySet<number>,
): number | undefined {
  if (candidates.length < 2) return candidates[0];
  const counts = candidates.map((at) => ({ at, seen: new Set<number>(), hits: 0 }));
  const rules = candidates.map((at) => ruleOf(anchor, at));
  // Far quicker to ask than the set, and it rules out nearly every cell.
  const hints = new Uint8Array(2 ** 16);
  for (const near of sought) hints[near & 0xffff] = 1;
  const visit = ({ hashers, row }: Cursor): void => {
    for (let place = 0; place < counts.length; place++) {
      const near = hashers[place]?.nears[2 * row] ?? 0;
      const count = hints[near & 0xffff] === 1 && sought.has(near) ? counts[place] : undefined;
      if (!count) continue;
      count.seen.add(near);
      count.hits++;
    }
  };
  file.scan(rules, visit, SEARCH);
  const most = Math.max(1, ...counts.map(({ seen }) => seen.size));
  return counts
    .filter(({ seen }) => seen.size >= most * 0.9)
    .sort((a, b) => a.hits / a.seen.size - b.hits / b.seen.size || b.hits - a.hits)[0]?.at;
}

/** Whether the actual column holds the same as another in most of the first rows, so that a sample could mistake the two. */
export function hasLookalike({ columns, rows }: Table, at: number): boolean {
  const alike = (other: number): number => rows.filter((row) => tokenOf(row[at]) === tokenOf(row[other])).length;
  return columns.some((_, other) => other !== at && 2 * alike(other) >= rows.length);
}
