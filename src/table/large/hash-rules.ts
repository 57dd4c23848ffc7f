import type { ColumnType } from '../read/column-reader.js';
import { textOf } from '../read/grid.js';
import type { Layout } from '../read/layout.js';
import type { ComparerOptions, Side } from '../reconcile/comparer.js';
import { type ColumnPair, columnOf } from '../reconcile/plan.js';
import { type Grouping, grouping } from './groups.js';
import type { Files } from './large-file.js';

/** How one column is hashed. It is plain data, which can be sent to another thread. */
export interface HashRule {
  readonly column: number;
  readonly comparer: ComparerOptions;
  /** Its cells must agree for their rows to. */
  readonly compared?: boolean;
  readonly groups?: Grouping;
  /** Cells that match are sure to be readable, and both files read them alike, so their text will do for their token. */
  readonly asWritten?: RegExp;
}

/** Too long to be NULL, and neither padded nor a spreadsheet's error or guard. */
const LONG_TEXT = /^[\p{L}\d].{5,500}\S$/su;
const YEAR_FIRST = /^\d{4}[-/].{1,20}:/;
const ANY_ORDER = /^\d.{1,30}:/;

/** For each file, a rule for each pair of columns. */
export function hashRules(files: Files, pairs: readonly ColumnPair[]): Record<Side, HashRule[]> {
  const keyed = pairs.some(({ isKey }) => isKey);
  const rules: Record<Side, HashRule[]> = { expected: [], actual: [] };
  for (const pair of pairs) {
    const groups = grouping(pair, keyed);
    const { unit, labels, scale } = pair.comparer.rule;
    // Numbers that are equal are so when rounded, which is slow. Only a group must hold all that round alike.
    const comparer = { ...pair.comparer.options, rule: { unit, labels, scale: groups && scale } };
    const asWritten = groups || labels || unit ? undefined : spelledAlike(files, pair);
    for (const side of ['expected', 'actual'] as const)
      rules[side].push({ column: columnOf(pair, side), comparer, compared: true, groups, asWritten });
  }
  return rules;
}

/** Long text and timestamps are slow to read and seldom recur, so they are left unread where both files spell them one way. */
function spelledAlike({ expected, actual }: Files, pair: ColumnPair): RegExp | undefined {
  const readers = [expected.layout.columns[pair.index], actual.layout.columns[pair.actual]];
  const both = (type: ColumnType, pattern: RegExp): boolean =>
    readers.every((reader) => reader?.type === type && !reader.substitutes(pattern));
  if (both('text', LONG_TEXT)) return LONG_TEXT;
  if (!both('date', ANY_ORDER)) return undefined;
  const [first = '', second = ''] = [firstTimestamp(expected.layout, pair.index), firstTimestamp(actual.layout, pair.actual)];
  const spelling = (text: string): string => text.replace(/\d+|[ap](?=m)/gi, '0');
  if (first === '' || spelling(first) !== spelling(second)) return undefined;
  if (YEAR_FIRST.test(first)) return YEAR_FIRST;
  const [order, otherOrder] = readers.map((reader) => reader?.dateOrder);
  return order !== undefined && order === otherOrder ? ANY_ORDER : undefined;
}

function firstTimestamp({ first, late = [], columns }: Layout, column: number): string | undefined {
  return [...first, ...late].map(({ cells }) => textOf(cells[columns[column]?.index ?? -1])).find((text) => ANY_ORDER.test(text));
}
