import { Decimal } from '../../core/decimal.js';
import { type Cell, cellNumber, cellText, type Table } from '../../core/table.js';
import { hashText } from '../../core/text-hash.js';
import { compareText, excerpt } from '../../core/words.js';
import { canonicalExpr } from '../../sql/canonical.js';
import type { Label } from '../../sql/conditions/parts.js';
import type { Expr } from '../../sql/expr.js';
import { isAggregated, type Usage } from '../conditions/usage.js';
import { mixHash, shortHash } from './packing.js';
import type { ResultColumn } from './shape.js';

const MOST_COLUMNS = 8;
const MOST_VALUES = 6;
const LONGEST = 40;

function hashOf(expr: Expr): number {
  return hashText(expr.kind === 'column' ? expr.name : canonicalExpr(expr, true));
}

/** The same in whatever order they stand. */
function hashOfAll(exprs: readonly Expr[]): number {
  let sum = 0;
  for (const expr of exprs) sum = (sum + mixHash(1, hashOf(expr))) | 0;
  return sum;
}

/** The columns of a query's result, each known by what it computes and over which keys; by its name where the SQL is not read. */
export function resultColumnsOf(table: Table, usage: Usage | undefined): ResultColumn[] {
  const computes = table.columns.some((_, index) => isAggregated(usage?.outputs[index]));
  const labels = computes && usage ? usage.labels : [];
  const labelledBy = labels.length > 0 && usage ? shortHash(hashOfAll(usage.shown)) : 0;
  const rowLabels = hashLabels(table, labels);
  const grain = hashOfAll(usage?.facts.keys ?? []);
  const cut = table.truncated || usage?.facts.limited === true;
  const columns: ResultColumn[] = [];
  for (let index = 0; index < table.columns.length && columns.length < MOST_COLUMNS; index++) {
    const output = usage?.outputs[index];
    if (computes && !isAggregated(output)) continue;
    const name = brief(table.columns[index] as string);
    const cells = entriesOf(table, index, rowLabels);
    const top: string[] = [];
    let order = 0;
    for (const { text, label } of cells) {
      if (top.length < MOST_VALUES) top.push(brief(text));
      order = mixHash(order, label);
    }
    const more = cells.length > MOST_VALUES;
    columns.push({
      id: shortHash(mixHash(grain, output ? hashOf(output.expr) : hashText(name.toLowerCase()))),
      name,
      rows: cells.length,
      top,
      digest: more ? digestOf(cells) : 0,
      places: more ? placesOf(cells) : 0,
      labelledBy,
      labels: labelledBy && shortHash(order),
      cut,
    });
  }
  return columns;
}

function brief(text: string): string {
  return text.length > LONGEST ? excerpt(text, LONGEST) : text;
}

/** For each row, a hash of its labels that is the same in whatever order their columns stand. */
function hashLabels({ rows }: Table, labels: readonly Label[]): number[] {
  const hashes = rows.map(() => 0);
  for (const { expr, column } of labels) {
    const seed = hashOf(expr);
    // Halved, to stay a small integer.
    for (let row = 0; row < rows.length; row++)
      hashes[row] = (hashes[row] as number) ^ (mixHash(seed, hashText(spell(rows[row]?.[column]))) >> 1);
  }
  return hashes;
}

/** A cell, with the hash of its row's labels. */
interface Entry {
  readonly number: Decimal | undefined;
  readonly text: string;
  readonly label: number;
}

/** The greatest first. */
function entriesOf({ rows }: Table, column: number, labels: readonly number[]): Entry[] {
  const entries: Entry[] = [];
  let sorted = true;
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row]?.[column];
    const entry = { number: cellNumber(cell), text: spell(cell), label: labels[row] as number };
    sorted &&= row === 0 || greatestFirst(entries[row - 1] as Entry, entry) <= 0;
    entries.push(entry);
  }
  return sorted ? entries : entries.sort(greatestFirst);
}

function spell(cell: Cell | undefined): string {
  if (cell instanceof Decimal) return cell.text;
  const text = cellText(cell).trim();
  return text.includes(':') ? text.replace(/[ T]00:00:00(?:\.0+)?Z?$/, '') : text;
}

function greatestFirst(a: Entry, b: Entry): number {
  const order =
    a.number && b.number ? b.number.cmp(a.number) : Number(!a.number) - Number(!b.number) || compareText(a.text, b.text);
  return order || a.label - b.label;
}

function digestOf(cells: readonly Entry[]): number {
  let hash = 0;
  for (const { number, text } of cells) hash = mixHash(hash, hashText(number?.approx.toPrecision(11) ?? text));
  return shortHash(hash);
}

function placesOf(cells: readonly Entry[]): number {
  return Math.min(
    cells.reduce((most, { number }) => Math.max(most, number?.places ?? 0), 0),
    9,
  );
}
