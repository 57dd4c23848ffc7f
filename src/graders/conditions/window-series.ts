import { guessTimeType } from '../../sql/conditions/days.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { columnsOf, literalsOf, mentions } from '../../sql/conditions/mentions.js';
import { type Source, sourcesOf } from '../../sql/conditions/sources.js';
import type { Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { sameTable } from '../../sql/names.js';
import type { UsedMeasure } from './kinship.js';
import { eachMeasure, type Usage, type UsedColumn } from './usage.js';
import type { WindowFrame } from './window-frame.js';
import { type Extent, Times } from './window-times.js';

/** The times behind one measure of a column that the answer used. */
export interface Series extends UsedMeasure, Extent {
  readonly times: Times;
}

/** The other date columns that some conditions bound. */
export function otherDateColumns(conditions: readonly Expr[], name: string): string[] {
  const dated = conditions.filter((condition) => literalsOf(condition).length > 0 && !mentions(condition, name));
  const names = dated.flatMap((condition) => columnsOf(condition).filter((column) => guessTimeType(column.name, [condition])));
  return [...new Set(names.map((column) => column.name))];
}

export function seriesOf(frame: WindowFrame, usage: Usage): Series[] {
  const series: Series[] = [];
  for (const { column, measure, found } of eachMeasure(usage, (own, first) => timesBehind(frame, usage, first, own))) {
    for (const times of found) {
      const { source, sources, whole, branches, keyed } = times;
      series.push({ usage, column, measure, source, sources, whole, branches, keyed, times });
    }
  }
  return series;
}

function timesBehind(frame: WindowFrame, usage: Usage, column: UsedColumn, measure: Measure): Times[] {
  const { sources, joined } = sourcesOf(usage.facts, measure, [frame.subject], usage.shown);
  const own = sources.length > 1 ? datedAlike(sources, usage.facts, frame.subject.name) : sources;
  if (joined) return own.map((source) => new Times(frame, usage, column, measure, [source]));
  return own.length > 0 ? [new Times(frame, usage, column, measure, own)] : [];
}

/** A branch from another table, which is dated by a column of its own, says nothing of this one. */
function datedAlike(sources: readonly Source[], { scans }: QueryFacts, name: string): readonly Source[] {
  const dated = sources.filter(({ mentioned }) => mentioned).map(({ scan }) => scans[scan]?.table ?? []);
  const isDatedOtherwise = ({ mentioned, conditions, scan }: Source): boolean =>
    !mentioned &&
    !dated.some((table) => sameTable(table, scans[scan]?.table ?? [])) &&
    otherDateColumns(conditions, name).length > 0;
  return dated.length > 0 ? sources.filter((source) => !isDatedOtherwise(source)) : sources;
}
