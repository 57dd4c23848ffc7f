import { type Known, knownOr } from '../../core/known.js';
import { cellNumber, type Table } from '../../core/table.js';
import { stepName } from '../../core/trace.js';
import { no, unknown, type Verdict } from '../../core/verdict.js';
import type { Evidence, EvidenceQuery, Query } from '../../evidence/evidence.js';
import { type Measure, measuresOf, readsRows, rowsOf, summarises } from '../../sql/conditions/measures.js';
import type { Label } from '../../sql/conditions/parts.js';
import { overSameRows } from '../../sql/conditions/sources.js';
import type { Expr } from '../../sql/expr.js';
import type { Output, QueryFacts } from '../../sql/facts.js';
import { outputFor } from '../../sql/outputs.js';

/** A column of a result that the answer drew on. */
export interface UsedColumn {
  readonly index: number;
  readonly output: Output;
  readonly measures: readonly Measure[];
  /** The rows that it drew on; undefined when that cannot be narrowed down. */
  readonly rows?: ReadonlySet<number>;
}

/** What the answer took from one evidence query. */
export interface Usage {
  readonly query: EvidenceQuery;
  readonly facts: QueryFacts;
  readonly table?: Table;
  readonly labels: readonly Label[];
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
      const twin = all.slice(-MOST_RECENT).find((other) => overSameRows(other.measure, measure));
      all.push({ column, measure, found: twin ? twin.found : find(measure, column) });
    }
  }
  return all;
}

export function resultOf({ step }: Query): Table | undefined {
  return step.end.kind === 'table' ? step.end.table : undefined;
}

/** The outputs behind a result's columns, in order; or the query's own, where the result does not say. */
export function outputsOf(facts: QueryFacts, table: Table | undefined): (Output | undefined)[] {
  const shown = table?.columns.map((name, index) => outputFor(facts, index, name)) ?? [];
  return shown.some((output) => output !== undefined) ? shown : [...facts.outputs];
}

const usages = new WeakMap<EvidenceQuery, Known<Usage>>();

export function usageOf(query: EvidenceQuery): Known<Usage> {
  const usage = usages.get(query) ?? readUsage(query);
  usages.set(query, usage);
  return usage;
}

function readUsage(query: EvidenceQuery): Known<Usage> {
  const read = query.facts();
  if ('unknown' in read) return read;
  const [facts, table] = [read.known, resultOf(query)];
  const outputs: { index: number; output: Output }[] = [];
  const labels: Label[] = [];
  outputsOf(facts, table).forEach((output, index) => {
    if (output) outputs.push({ index, output });
    if (output && output.name !== '*' && !summarises(output.expr)) labels.push({ column: index, expr: output.expr });
  });
  const aggregated = outputs.filter(({ output }) => summarises(output.expr));
  const isKey = (expr: Expr): boolean => facts.groupings.some(({ keys }) => keys?.includes(expr));
  const holdsFigure = (index: number): boolean =>
    query.usedCells.some(({ row, column }) => column === index && cellNumber(table?.rows[row]?.[column]));
  const used = outputs.filter(({ index }) => query.usedColumns?.includes(index) ?? true);
  // Beside aggregates, any other column only names their rows, unless a figure was read from it.
  const figures = used.filter(
    ({ index, output: { expr } }) => aggregated.length === 0 || summarises(expr) || (!isKey(expr) && holdsFigure(index)),
  );
  const columns: UsedColumn[] = [];
  // A list of names rests on the aggregate that ranks them.
  const ranking = aggregated.length === 0 && facts.order && summarises(facts.order.expr) ? facts.order.expr : undefined;
  const chosen = figures.length > 0 ? figures : aggregated.length > 0 ? aggregated : outputs;
  for (const { index, output } of chosen) {
    const measures = measuresOf(ranking ? { ...output, expr: ranking } : output);
    if (!measures) return { unknown: 'its result is worked out from too many parts to follow' };
    const rows = query.usedCells.filter(({ column }) => column === index || figures.length === 0).map(({ row }) => row);
    columns.push({ index, output, measures, rows: rows.length > 0 ? new Set(rows) : undefined });
  }
  const [first] = columns;
  // Whatever it shows, such as a rank or a constant, the result still stands for the rows that reach it.
  if (first && columns.every(({ measures }) => !measures.some(readsRows))) {
    columns[0] = { ...first, measures: [rowsOf(first.output)] };
  }
  const isMeasured = (column: number): boolean => aggregated.length > 0 && columns.some(({ index }) => index === column);
  return { known: { query, facts, table, labels: labels.filter(({ column }) => !isMeasured(column)), columns } };
}

/** The verdict of a grader that requires something of queries, when there are none to look at. */
export function withoutQueries(evidence: Evidence, wanted: string): Verdict | undefined {
  if (!evidence.recorded) return unknown('no-evidence', 'The trace records no steps.');
  return evidence.queries.length === 0
    ? no(`No data query succeeded, so nothing applies ${wanted}.`, { cause: 'no-query' })
    : undefined;
}

export function unreadableQuery({ step }: Query, why: string): Verdict {
  const reason =
    step.sql === undefined
      ? `${stepName(step)} records no SQL.`
      : `The SQL of ${stepName(step).toLowerCase()} could not be read: ${why}.`;
  return unknown('no-evidence', reason, { step: step.index });
}

/** Right conditions over an arbitrary sample of the rows, as in `sum(x) from (… limit 1000)`, do not show that all were counted. */
export function unlessSampled(verdict: Verdict, { queries }: Evidence): Verdict {
  if (verdict.verdict !== 'yes') return verdict;
  const sampled = queries.find((query) => {
    const usage = knownOr(usageOf(query), undefined);
    const isSampled = ({ aggregate }: Measure): boolean =>
      aggregate?.scans.some((scan) => usage?.facts.scans[scan]?.sampled) ?? false;
    return usage?.columns.some(({ measures }) => measures.some(isSampled));
  });
  return sampled ? dependsOn(sampled, 'rows', 'an inner LIMIT with no ORDER BY') : verdict;
}

/** What is not understood is named, never guessed at. */
export function dependsOn({ step }: Query, what: string, construct: string | undefined): Verdict {
  const reason = `${stepName(step)}: which ${what} it keeps depends on ${construct ?? 'data'}, which the trace does not settle.`;
  return unknown('no-evidence', reason, { step: step.index });
}
