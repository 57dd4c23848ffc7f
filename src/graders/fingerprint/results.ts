import type { Decimal } from '../../core/decimal.js';
import { type Cell, cellNumber, cellText } from '../../core/table.js';
import { compareText, excerpt } from '../../core/words.js';
import type { Query } from '../../evidence/evidence.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { summarises } from '../../sql/conditions/measures.js';
import type { Expr } from '../../sql/expr.js';
import { hashText } from '../../table/reconcile/value.js';
import { outputsOf, resultOf, type Usage } from '../conditions/usage.js';
import type { ResultColumn } from './shape.js';

const MOST_COLUMNS = 8;
const MOST_VALUES = 6;

function shortHash(text: string): string {
  return (hashText(text) >>> 0).toString(36);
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
  const labelledBy = shortHash(labelled.map(({ key }) => key).join());
  const rowLabels = table.rows.map((row) => labelled.map(({ column }) => spell(row[column])).join());
  const cut = table.truncated || usage?.facts.limited ? true : undefined;
  return (computed.length > 0 ? computed : table.columns.map((_, index) => index)).slice(0, MOST_COLUMNS).map((index) => {
    const expr = outputs[index]?.expr;
    const name = excerpt(table.columns[index] ?? '', 40);
    const cells = table.rows
      .map((row, place): Entry => ({ number: cellNumber(row[index]), text: spell(row[index]), label: rowLabels[place] ?? '' }))
      .sort(greatestFirst);
    return {
      id: shortHash(`${expr ? keyOf(expr) : name.toLowerCase()} ${grain}`),
      name,
      rows: cells.length,
      top: cells.slice(0, MOST_VALUES).map(({ number, text }) => (number && text.length <= 40 ? text : excerpt(text, 40))),
      digest: cells.length > MOST_VALUES ? digestOf(cells) : undefined,
      labels: labelled.length > 0 ? [labelledBy, shortHash(cells.map(({ label }) => label).join('\n'))] : undefined,
      cut,
    };
  });
}

/** A cell, with the labels of its row. */
interface Entry {
  readonly number: Decimal | undefined;
  readonly text: string;
  readonly label: string;
}

function spell(cell: Cell | undefined): string {
  const text = cellText(cell).trim();
  return text.includes(':') ? text.replace(/[ T]00:00:00(?:\.0+)?Z?$/, '') : text;
}

function greatestFirst(a: Entry, b: Entry): number {
  const order =
    a.number && b.number ? b.number.cmp(a.number) : Number(!a.number) - Number(!b.number) || compareText(a.text, b.text);
  return order || compareText(a.label, b.label);
}

function digestOf(cells: readonly Entry[]): string {
  const places = cells.reduce((most, { number }) => Math.max(most, number?.places ?? 0), 0);
  const all = cells.map(({ number, text }) => number?.approx.toPrecision(11) ?? text).join('\n');
  return `${Math.min(places, 9)} ${shortHash(all)}`;
}
