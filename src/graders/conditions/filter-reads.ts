import { localeOf } from '../../sql/conditions/days.js';
import { type Gist, gistOf } from '../../sql/conditions/gist.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { columnsOf, mentions } from '../../sql/conditions/mentions.js';
import { scenariosOf } from '../../sql/conditions/scenarios.js';
import { type Source, type Subject, sourcesOf } from '../../sql/conditions/sources.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { isNullGuard } from '../../sql/formula/free-forms.js';
import type { Trial } from '../grader.js';
import { eachMeasure, type Usage, type UsedColumn } from './usage.js';

/** One source of a measure's rows. */
export interface Read {
  readonly column: UsedColumn;
  readonly measure: Measure;
  readonly source: Source;
  readonly shared: boolean;
  readonly gists: readonly Gist[];
  /** The result keeps its rows apart by a column in question. */
  readonly keyed: boolean;
}

/** A LIMIT inside a query picks some rows of every kind, so it neither applies a filter nor hides that one is missing. */
export function withoutLimits(source: Source): Source {
  const conditions = source.conditions.filter((condition) => condition.kind !== 'opaque' || condition.what !== 'LIMIT');
  return conditions.length < source.conditions.length ? { ...source, conditions } : source;
}

export function readsOf({ settings, trace }: Trial, subjects: readonly Subject[], usage: Usage): Read[] {
  const { facts, labels, query, table } = usage;
  const names = subjects.map(({ name }) => name);
  const locale = localeOf(query.step.dialect, settings.timezone, trace.startedAt);
  const shown = labels.map(({ expr }) => expr);
  const measured = eachMeasure(usage, (measure) => {
    const { sources, joined, counted } = sourcesOf(facts, measure, subjects, shown);
    const others = measure.guards.concat(measure.keys ?? [], shown);
    return sources.map(withoutLimits).map((source) => {
      const scenarios = scenariosOf({ facts, subjects, locale }, source, measure.choices, others);
      const guards = measure.guards.filter((guard) => !onlySparesDivisor(guard, measure, source));
      const split =
        measure.choices.size > 0 || scenarios.some(({ evaluator }) => shown.some((expr) => evaluator.slotsIn(expr) !== 0));
      const shared = joined && (counted || sources.every(({ scan }) => scan === source.scan));
      return {
        source,
        shared,
        gists: scenarios.map((scenario) => gistOf(scenario, guards, names)),
        keyed: split && table !== undefined,
      };
    });
  });
  const reads: Read[] = [];
  for (const { column, measure, found } of measured)
    for (const { source, shared, gists, keyed } of found) reads.push({ column, measure, source, shared, gists, keyed });
  return reads;
}

/** Beside conditions of its own on a divisor, `case when d = 0 then 0 else n / d end` drops no row: it avoids an error. */
function onlySparesDivisor(guard: Expr, { values }: Measure, { conditions }: Source): boolean {
  const [only, second] = guard.kind === 'case' ? guard.branches : [];
  if (!only || second || !(argsOf(only.when, '=') ?? argsOf(only.when, '<>')) || !isNullGuard(only.when, values)) return false;
  return columnsOf(only.when).every(({ name }) => conditions.some((condition) => mentions(condition, name)));
}
