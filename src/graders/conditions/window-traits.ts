import type { TiedFigure } from '../../evidence/evidence.js';
import { admittedTimes } from '../../sql/conditions/days.js';
import { columnsOf, hasChoices, mentions } from '../../sql/conditions/mentions.js';
import { sameRanges } from '../../sql/conditions/ranges.js';
import type { Expr } from '../../sql/expr.js';
import type { TableName } from '../../sql/facts.js';
import { nodesOf } from '../../sql/walk.js';
import { counts } from './kinship.js';
import type { WindowFrame } from './window-frame.js';
import type { Series } from './window-series.js';

/** What a series measures, and how its rows are put together. */

/** It adds up only the first or last of all the period's rows, which may be a closing balance or a mistake. */
export function picksByTime({ whole, source, measure, usage }: Series, name: string): boolean {
  if (!whole || !measure.aggregate || sameRanges(whole.sure, whole.likely)) return false;
  if (usage.facts.scans[source.scan]?.cutBy === name && measure.aggregate.scans.includes(source.scan)) return true;
  const ranksAll = (node: Expr): boolean =>
    node.kind === 'windowed' &&
    node.partition.length === 0 &&
    node.order[0]?.kind === 'column' &&
    node.order[0].name === name &&
    /rank$|^row_number$/.test(node.name);
  return source.conditions.some((condition) => nodesOf(condition).some(ranksAll));
}

export function shows({ tie }: TiedFigure, { usage, column }: Series): boolean {
  return tie?.cells.some((cell) => cell.step === usage.query.step && cell.column === column.index) ?? false;
}

/** It adds up the rows of a UNION ALL's branches, with nothing that keeps the branches apart. */
export function isStacked({ sources, branches, measure: { aggregate, guards } }: Series): boolean {
  if (!aggregate || sources.length < 2 || branches.length !== sources.length || guards.length > 0) return false;
  const apart = aggregate.distinct || aggregate.rowKeys || aggregate.keys.some(({ kind }) => kind === 'one-of');
  return !apart && /^(?:sum|count|avg)$/.test(aggregate.name);
}

/** The window is put on the whole union, and a branch has only a first or a last day of its own, as an archive or a feed has. */
export function isSplitInTime({ sources, usage }: Series, branch: number, frame: WindowFrame): boolean {
  const { name } = frame.subject;
  const bounds = sources[branch]?.conditions.filter((condition) => mentions(condition, name)) ?? [];
  const own = bounds.filter((condition) => !hasChoices(condition));
  if (own.length === bounds.length) return false;
  const times = admittedTimes(own, name, frame.window.type, frame.localeIn(usage.query.step.dialect));
  return 'known' in times && times.known.length === 1 && !times.known.flat().every(Number.isFinite);
}

export function tableOf({ usage, sources }: Series): string | undefined {
  return usage.facts.scans[sources[0]?.holders[0] ?? 0]?.table.join('.');
}

function measuredTable({ usage, source }: Series): TableName {
  return usage.facts.scans[source.scan]?.table ?? [];
}

/** Counting rows that are one for each buyer measures buyers. */
function measuredColumns({ measure: { values, aggregate, read } }: Series): string {
  const measured = (read.counted && aggregate?.rowKeys) || values;
  return measured
    .flatMap(columnsOf)
    .map(({ name }) => name)
    .join();
}

export function quantityOf(series: Series): string {
  return `${series.measure.aggregate?.name.replace('count', 'sum')} ${measuredTable(series)} ${measuredColumns(series)}`;
}

/** What tells a table that holds earlier rows from the one that holds today's. */
const EARLIER_ROWS = /(?:_(?:archived?|history|hist|old|legacy)|[_\d]*\d)$|^(?:archived?|old|legacy)_/g;

/** One quantity, although it may be counted in two ways, or read from a table and from its archive. */
export function measuresAlike(a: Series, b: Series): boolean {
  const stem = (series: Series): string | undefined => measuredTable(series).at(-1)?.replace(EARLIER_ROWS, '');
  const countsRows = (series: Series): boolean => {
    const { aggregate } = series.measure;
    return counts(series) && !aggregate?.distinct && !aggregate?.rowKeys && /^(?:(?:\w+_)?id)?$/.test(measuredColumns(series));
  };
  const inOneTable = stem(a) === stem(b);
  return inOneTable && (measuredColumns(a) === measuredColumns(b) || (countsRows(a) && countsRows(b)));
}
