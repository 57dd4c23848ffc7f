import { hashBytes } from '../../core/hash.js';
import { type Cell, cellNumber, cellText, type Table } from '../../core/table.js';
import { compareText, excerpt } from '../../core/words.js';
import type { Query } from '../../evidence/evidence.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { summarises } from '../../sql/conditions/measures.js';
import type { Expr } from '../../sql/expr.js';
import { outputsOf, resultOf, type Usage } from '../conditions/usage.js';
import type { ResultColumn } from './shape.js';

const MOST_COLUMNS = 8;
const MOST_VALUES = 6;

export function shortHash(text: string): string {
  return hashBytes(text).slice(0, 8);
}

function keyOf(expr: Expr): string {
  return expr.kind === 'column' ? expr.name : canonicalExpr(expr, true);
}

/** The columns of a query's result, each known by what it computes and over which keys; by its name where the SQL is not read. */
export function resultColumnsOf(query: Query, usage: Usage | undefined): ResultColumn[] {
  const table = resultOf(query);
  if (!table) return [];
  const outputs = usage ? outputsOf(usage.facts, table) : [];
  const computed = table.columns.map((_, index) => index).filter((index) => outputs[index] && summarises(outputs[index].expr));
  const labels = computed.length > 0 ? (usage?.labels ?? []) : [];
  const grain = (usage?.facts.keys ?? []).map(keyOf).sort(compareText).join();
  const labelled = labels.map(({ expr, column }) => ({ key: keyOf(expr), column })).sort((a, b) => compareText(a.key, b.key));
  const cut = table.truncated || usage?.facts.limited ? true : undefined;
  return (computed.length > 0 ? computed : table.columns.map((_, index) => index)).slice(0, MOST_COLUMNS).map((index) => {
    const expr = outputs[index]?.expr;
    const name = excerpt(table.columns[index] ?? '', 40);
    const { order, ...values } = valuesOf(
      table,
      index,
      labelled.map(({ column }) => column),
    );
    const by: ResultColumn['labels'] =
      labelled.length > 0 ? [shortHash(labelled.map(({ key }) => key).join()), order] : undefined;
    return {
      id: shortHash(`${expr ? keyOf(expr) : name.toLowerCase()} ${grain}`),
      name,
      rows: table.rows.length,
      ...values,
      labels: by,
      cut,
    };
  });
}

function valuesOf(
  { rows }: Table,
  index: number,
  labels: readonly number[],
): Pick<ResultColumn, 'top' | 'digest'> & { order: string } {
  const spell = (cell: Cell | undefined): string =>
    cellText(cell)
      .trim()
      .replace(/[ T]00:00:00(?:\.0+)?Z?$/, '');
  const cells = rows.map((row) => ({
    number: cellNumber(row[index]),
    text: spell(row[index]),
    label: labels.map((column) => spell(row[column])).join(),
  }));
  cells.sort(
    (a, b) =>
      (a.number && b.number ? b.number.cmp(a.number) : Number(!a.number) - Number(!b.number) || compareText(a.text, b.text)) ||
      compareText(a.label, b.label),
  );
  const top = cells.slice(0, MOST_VALUES).map(({ text }) => excerpt(text, 40));
  const order = labels.length > 0 ? shortHash(cells.map(({ label }) => label).join('\n')) : '';
  if (cells.length <= MOST_VALUES) return { top, order };
  const places = cells.reduce((most, { number }) => Math.max(most, number?.places ?? 0), 0);
  const all = cells.map(({ number, text }) => number?.approx.toPrecision(11) ?? text).join('\n');
  return { top, order, digest: `${Math.min(places, 9)} ${shortHash(all)}` };
}
