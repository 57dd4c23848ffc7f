import { localeOf } from '../../sql/conditions/days.js';
import { type Gist, gistOf } from '../../sql/conditions/gist.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { columnsOf, mentions } from '../../sql/conditions/mentions.js';
import { type Question, scenariosOf } from '../../sql/conditions/scenarios.js';
import { type Source, sourcesOf } from '../../sql/conditions/sources.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { isNullGuard } from '../../sql/formula/free-forms.js';
import type { Trial } from '../grader.js';
import type { FilterGroup } from './filter-groups.js';
import { eachMeasure, evaluatedBeside, type Usage, type UsedColumn } from './usage.js';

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
  return source.conditions.some(isLimit) ? { ...source, conditions: source.conditions.filter((one) => !isLimit(one)) } : source;
}

function isLimit(condition: Expr): boolean {
  return condition.kind === 'opaque' && condition.what === 'LIMIT';
}

export function readsOf({ settings, trace }: Trial, { subjects, names }: FilterGroup, usage: Usage): Read[] {
  const { facts, query } = usage;
  const question = { facts, subjects, locale: localeOf(query.step.dialect, settings.timezone, trace.startedAt), time: undefined };
  const reads: Read[] = [];
  for (const { column, measure, found } of eachMeasure(usage, (own) => rowsBehind(question, names, usage, own)))
    for (const { source, shared, gists, keyed } of found) reads.push({ column, measure, source, shared, gists, keyed });
  return reads;
}

type Rows = Omit<Read, 'column' | 'measure'>;

function rowsBehind(question: Question, names: readonly string[], { shown, table }: Usage, measure: Measure): Rows[] {
  const { sources, joined } = sourcesOf(question.facts, measure, question.subjects, shown);
  const others = evaluatedBeside(measure, shown);
  const found: Rows[] = [];
  for (const limited of sources) {
    const source = withoutLimits(limited);
    const guards =
      measure.guards.length > 0 ? measure.guards.filter((guard) => !onlySparesDivisor(guard, measure, source)) : measure.guards;
    const gists: Gist[] = [];
    let split = measure.choices.size > 0;
    for (const scenario of scenariosOf(question, source, measure.choices, others)) {
      gists.push(gistOf(scenario, guards, names));
      split ||= scenario.evaluator.readsAny(shown);
    }
    const shared = joined && (measure.read.counted || sources.every(({ scan }) => scan === source.scan));
    found.push({ source, shared, gists, keyed: split && table !== undefined });
  }
  return found;
}

/** Beside conditions of its own on a divisor, `case when d = 0 then 0 else n / d end` drops no row: it avoids an error. */
function onlySparesDivisor(guard: Expr, { values }: Measure, { conditions }: Source): boolean {
  const [only, second] = guard.kind === 'case' ? guard.branches : [];
  if (!only || second || !(argsOf(only.when, '=') ?? argsOf(only.when, '<>')) || !isNullGuard(only.when, values)) return false;
  return columnsOf(only.when).every(({ name }) => conditions.some((condition) => mentions(condition, name)));
}
