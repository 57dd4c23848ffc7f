import { cellNumber, cellText, type Table } from '../../core/table.js';
import { foldText } from '../../core/words.js';
import { includesExpr } from '../../sql/equality.js';
import type { Expr } from '../../sql/expr.js';
import type { Grouping, QueryFacts } from '../../sql/facts.js';
import { Sampler } from '../../sql/formula/sampler.js';
import { outputFor } from '../../sql/outputs.js';
import { nodesOf } from '../../sql/walk.js';
import { totalLabel } from '../../table/total-label.js';
import type { Reading } from '../../text/reading.js';
import { columnsBehind, equalsOf } from './grain-keys.js';
import type { Cover } from './grain-shape.js';
import { bucketOfText } from './grain-time.js';
import { figureShowing } from './stated.js';

/** A result's rows that fall on one row of the grain. */
export interface RowGroup {
  readonly labels: readonly string[];
  readonly rows: Table['rows'];
}

/** The expression behind each column of a result. */
export function exprsOf(table: Table, facts: QueryFacts): (Expr | undefined)[] {
  return table.columns.map((name, index) => outputFor(facts, index, name)?.expr);
}

/** Sorts a result's rows by the grain, total rows aside. Undefined when it does not show all the keys that this takes. */
export function groupByGrain(
  table: Table,
  facts: QueryFacts,
  grouping: Grouping,
  covers: readonly Cover[],
): RowGroup[] | undefined {
  const exprs = exprsOf(table, facts);
  const columnOf = (key: Expr): number => {
    const equals = [key, ...columnsBehind(key)].flatMap((own) => equalsOf(own, grouping));
    const shows = (expr: Expr): boolean =>
      [expr, ...(expr.kind === 'one-of' ? expr.branches : []), ...columnsBehind(expr)].some((own) => includesExpr(equals, own));
    return exprs.findIndex((expr) => expr && shows(expr));
  };
  const columns = covers.flatMap(({ keys, rollUpTo }) => keys.map((key) => ({ index: columnOf(key), rollUpTo })));
  if (columns.some(({ index }) => index < 0)) return undefined;
  const keyColumns = (facts.keys ?? []).map(columnOf).filter((index) => index >= 0);
  const mayHoldTotals = facts.totals || facts.groupings.length > 1;
  const groups = new Map<string, { labels: string[]; rows: Table['rows'][number][] }>();
  for (const row of table.rows) {
    if (mayHoldTotals && keyColumns.some((index) => row[index] === null || totalLabel(cellText(row[index])))) continue;
    const labels = columns.map(({ index, rollUpTo }) =>
      rollUpTo ? bucketOfText(cellText(row[index]), rollUpTo) : cellText(row[index]),
    );
    const id = labels.join('\0');
    const group = groups.get(id) ?? { labels, rows: [] };
    groups.set(id, group);
    group.rows.push(row);
  }
  return [...groups.values()];
}

const SAMPLER = new Sampler();
const MAX_GROUPS = 500;

/** Whether the answer adds the finer rows up: for every row of the grain that it names, and for at least one. */
export function rollsUp(groups: readonly RowGroup[], table: Table, facts: QueryFacts, reading: Reading | undefined): boolean {
  if (!reading || table.truncated) return false;
  const text = foldText(reading.text);
  const split = groups.filter(({ rows }) => rows.length > 1).slice(0, MAX_GROUPS);
  return exprsOf(table, facts).some((expr, column) => {
    // Distinct counts, means and ratios of the parts do not add up to those of the whole.
    if (!expr || (nodesOf(expr).some(({ kind }) => kind === 'aggregate') && !SAMPLER.addsUp(expr))) return false;
    const isStated = ({ rows }: RowGroup): boolean =>
      figureShowing(
        reading.figures,
        rows.reduce((sum, row) => sum + (cellNumber(row[column])?.approx ?? 0), 0),
      ) !== undefined;
    const isNamed = ({ labels }: RowGroup): boolean =>
      labels.every((label) => label.length > 1 && text.includes(foldText(label)));
    const left = split.filter((group) => !isStated(group));
    return left.length < split.length && !left.some(isNamed);
  });
}
