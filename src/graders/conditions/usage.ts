import type { Known } from '../../core/known.js';
import { cellNumber, type Table } from '../../core/table.js';
import type { EvidenceQuery, Query } from '../../evidence/evidence.js';
import { overSameRows } from '../../sql/conditions/measured-scans.js';
import { type Measure, measuresOf, readsRows, rowsOf } from '../../sql/conditions/measures.js';
import type { Label } from '../../sql/conditions/parts.js';
import { summarises } from '../../sql/conditions/value-parts.js';
import type { Expr } from '../../sql/expr.js';
import type { Output, QueryFacts } from '../../sql/facts.js';
import { outputFor } from '../../sql/outputs.js';
import { memoized } from '../../sql/walk.js';

/** A column of a result that the answer drew on. */
export interface UsedColumn {
  readonly index: number;
  readonly output: Output;
  readonly measures: readonly Measure[];
  /** The rows that it drew on, some more than once; undefined when that cannot be narrowed down. */
  readonly rows: readonly number[] | undefined;
}

/** What the answer took from one evidence query. */
export interface Usage {
  readonly query: EvidenceQuery;
  readonly facts: QueryFacts;
  readonly table?: Table;
  /** The output behind each of the result's columns. */
  readonly outputs: readonly (Output | undefined)[];
  readonly labels: readonly Label[];
  /** The labels' expressions. */
  readonly shown: readonly Expr[];
  readonly columns: readonly UsedColumn[];
}

/** A measure of a used column, with something that was worked out from its rows. */
export interface Measured<T> {
  readonly column: UsedColumn;
  readonly measure: Measure;
  readonly found: T;
}

const MOST_RECENT = 8;

/** Works something out for each used measure, but only once for neighbours that are over the same rows. */
export function eachMeasure<T>({ columns }: Usage, find: (measure: Measure, column: UsedColumn) => T): Measured<T>[] {
  const all: Measured<T>[] = [];
  for (const column of columns) {
    for (const measure of column.measures) {
      let twin: Measured<T> | undefined;
      for (let at = Math.max(all.length - MOST_RECENT, 0); at < all.length && !twin; at++)
        if (overSameRows((all[at] as Measured<T>).measure, measure)) twin = all[at];
      all.push({ column, measure, found: twin ? twin.found : find(measure, column) });
    }
  }
  return all;
}

/** What is evaluated for a measure's rows besides their conditions. */
export function evaluatedBeside({ guards, keys }: Measure, shown: readonly Expr[]): Expr[] {
  return [...guards, ...(keys ?? []), ...shown];
}

export function resultOf({ step }: Query): Table | undefined {
  return step.end.kind === 'table' ? step.end.table : undefined;
}

/** The outputs behind a result's columns, in order; or the query's own, where the result does not say. */
export function outputsOf(facts: QueryFacts, table: Table | undefined): readonly (Output | undefined)[] {
  const { outputs } = facts;
  if (!table || namesInOrder(outputs, table.columns)) return outputs;
  const shown = table.columns.map((name, index) => outputFor(facts, index, name));
  return shown.some((output) => output !== undefined) ? shown : outputs;
}

function namesInOrder(outputs: readonly Output[], columns: readonly string[]): boolean {
  for (let at = 0; at < outputs.length; at++) if (outputs[at]?.name !== columns[at] || columns[at] === '*') return false;
  return outputs.length === columns.length;
}

export const usageOf: (query: EvidenceQuery) => Known<Usage> = memoized(readUsage);

function readUsage(query: EvidenceQuery): Known<Usage> {
  const read = query.facts();
  if ('unknown' in read) return read;
  const facts = read.known;
  const table = resultOf(query);
  const outputs = outputsOf(facts, table);
  const aggregated = outputs.some(isAggregated);
  const columns = usedColumns(query, facts, outputs, aggregated);
  if (!columns) return { unknown: 'its result is worked out from too many parts to follow' };
  const labels: Label[] = [];
  const shown: Expr[] = [];
  for (let column = 0; column < outputs.length; column++) {
    const output = outputs[column];
    if (!output || output.name === '*' || isAggregated(output)) continue;
    if (aggregated && columns.some(({ index }) => index === column)) continue;
    labels.push({ column, expr: output.expr });
    shown.push(output.expr);
  }
  return { known: { query, facts, table, outputs, labels, shown, columns } };
}

export function isAggregated(output: Output | undefined): boolean {
  return output !== undefined && summarises(output.expr);
}

/** Undefined when one of them has too many measures to follow. */
function usedColumns(
  query: EvidenceQuery,
  facts: QueryFacts,
  outputs: Usage['outputs'],
  aggregated: boolean,
): UsedColumn[] | undefined {
  const figures: number[] = [];
  for (let index = 0; index < outputs.length; index++) {
    const output = outputs[index];
    if (!output || query.usedColumns?.includes(index) === false) continue;
    // Beside aggregates, any other column only names their rows, unless a figure was read from it.
    if (!aggregated || isAggregated(output) || givesFigure(query, facts, output, index)) figures.push(index);
  }
  // A list of names rests on the aggregate that ranks them.
  const ranking = !aggregated && facts.order && summarises(facts.order.expr) ? facts.order.expr : undefined;
  const columns: UsedColumn[] = [];
  let hasRows = false;
  for (let index = 0; index < outputs.length; index++) {
    const output = outputs[index];
    if (!output || !(figures.length > 0 ? figures.includes(index) : !aggregated || isAggregated(output))) continue;
    const measures = measuresOf(ranking ? { ...output, expr: ranking } : output);
    if (!measures) return undefined;
    hasRows ||= measures.some(readsRows);
    const rows: number[] = [];
    for (const cell of query.usedCells) if (cell.column === index || figures.length === 0) rows.push(cell.row);
    columns.push({ index, output, measures, rows: rows.length > 0 ? rows : undefined });
  }
  // Whatever it shows, such as a rank or a constant, the result still stands for the rows that reach it.
  if (columns[0] && !hasRows) columns[0] = { ...columns[0], measures: [rowsOf(columns[0].output)] };
  return columns;
}

function givesFigure(query: EvidenceQuery, { groupings }: QueryFacts, { expr }: Output, index: number): boolean {
  const isKey = groupings.some(({ keys }) => keys?.includes(expr));
  return (
    !isKey && query.usedCells.some(({ row, column }) => column === index && cellNumber(resultOf(query)?.rows[row]?.[column]))
  );
}
