import { evaluatorOver, localeOf } from '../../sql/conditions/days.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { rowFinder, Sorter } from '../../sql/conditions/parts.js';
import { type Scenario, scenariosOf } from '../../sql/conditions/scenarios.js';
import { type Source, type Subject, sourcesOf } from '../../sql/conditions/sources.js';
import type { Row } from '../../sql/conditions/term.js';
import { cellValue, type Level, MAYBE, NEVER, SURE, type Sure } from '../../sql/conditions/values.js';
import { type WitnessRow, witnessRows } from '../../sql/conditions/witness-rows.js';
import type { Expr } from '../../sql/expr.js';
import type { Trial } from '../grader.js';
import type { Usage, UsedColumn } from './usage.js';

/** Filters that share columns, and so are judged together: `amount >= 10` beside `amount < 100` narrows neither. */
export interface FilterGroup {
  readonly subjects: readonly Subject[];
  readonly filters: readonly Expr[];
}

export interface Probe extends WitnessRow {
  /** Whether each of the group's filters admits it; anything but `NEVER` and `SURE` means that it cannot be evaluated. */
  readonly wanted: readonly Level[];
}

/** The rows of one table that stand behind one measure that the answer used. */
export interface Reach {
  readonly usage: Usage;
  readonly column: UsedColumn;
  readonly measure: Measure;
  readonly source: Source;
  /** Another side of the same join may apply the filter for it. */
  readonly shared: boolean;
  readonly probes: readonly Probe[];
  /** The level at which each probe is admitted; undefined where the result shows that the data hold no such row. */
  readonly levels: readonly (Level | undefined)[];
  readonly doubt?: string;
}

/** A LIMIT inside a query picks some rows of every kind, so it neither applies a filter nor hides that one is missing. */
export function withoutLimits(source: Source): Source {
  return {
    ...source,
    conditions: source.conditions.filter((condition) => condition.kind !== 'opaque' || condition.what !== 'LIMIT'),
  };
}

/** What each used measure of a query admits on a group's columns. */
export function reachesOf(trial: Trial, group: FilterGroup, usage: Usage, denominators: ReadonlySet<string>): Reach[] {
  const { facts, labels, query } = usage;
  const { subjects, filters } = group;
  const names = subjects.map(({ name }) => name);
  const locale = localeOf(query.step.dialect, trial.settings.timezone, trial.trace.startedAt);
  const reference = evaluatorOver(names, localeOf(trial.settings.dialect, trial.settings.timezone, trial.trace.startedAt));
  const tests = filters.map((filter) => reference.all([filter]));
  const shown = labels.map(({ expr }) => expr);

  const built = usage.columns.flatMap((column) =>
    column.measures.flatMap((measure) => {
      const { sources, joined, counted } = sourcesOf(facts, measure, subjects, shown);
      const splitters = [...(measure.keys ?? []), ...shown];
      return sources.map(withoutLimits).map((source) => {
        const scenarios = scenariosOf({ facts, subjects, locale }, source, measure.choices, [...measure.guards, ...splitters]);
        const admits = scenarios.map(({ evaluator, conditions }) => evaluator.all([...conditions, ...measure.guards]));
        const keyed =
          measure.choices.size > 0 || scenarios.some(({ evaluator }) => shown.some((expr) => evaluator.slotsIn(expr) !== 0));
        const sorter = keyed && usage.table ? new Sorter(scenarios, measure, labels) : undefined;
        const shared = joined && (counted || sources.every(({ scan }) => scan === source.scan));
        return { column, measure, source, shared, scenarios, admits, sorter };
      });
    }),
  );

  const nulls: Row = names.map(() => null);
  const rows = witnessRows({
    names,
    scopes: [reference.scope, ...built.flatMap(({ scenarios }) => scenarios.map(({ evaluator }) => evaluator.scope))],
    conditions: [...filters, ...new Set(built.flatMap(({ source }) => source.conditions))],
    given: names.map((name) => shownValues(usage, name)),
    withNull: reference.scope.testsNull || tests.some((test) => test(nulls) !== NEVER),
  });
  // A filter that lists whole numbers is about codes, and nothing lies between those.
  const listsCodes = reference.scope.bounds.every(({ by, value }) => by === 'equality' && Number.isInteger(value));
  const isFraction = (value: unknown): boolean => typeof value === 'number' && !Number.isInteger(value);
  const probes = rows
    ?.filter(({ row, named }) => named || !listsCodes || !row.some(isFraction))
    .map((witness): Probe => ({ ...witness, wanted: tests.map((test) => test(witness.row)) }));

  if (!probes) {
    const untried = [{ row: nulls, named: false, wanted: filters.map((): Level => MAYBE) }];
    const doubt = 'more distinct values than can be tried';
    return built.map(({ column, measure, source, shared }) => ({
      usage,
      column,
      measure,
      source,
      shared,
      probes: untried,
      levels: [MAYBE],
      doubt,
    }));
  }
  return built.flatMap(({ scenarios, admits, sorter, ...reach }) => {
    const levelIn = (place: number, row: Row): Level =>
      skipsNull(reach.measure, names, row) ? NEVER : (admits[place]?.(row) ?? NEVER);
    const whole = probes.map(({ row }, witness) =>
      scenarios.reduce((most: Level, scenario: Scenario, place) => {
        const level = levelIn(place, row);
        if (level !== NEVER) sorter?.add(scenario, witness, row, level);
        return level > most ? level : most;
      }, NEVER),
    );
    const exact = probes.every(({ wanted }, witness) => wanted.every((level) => level === SURE) === (whole[witness] !== NEVER));
    const levels = sorter && !exact ? readOff(sorter, usage, reach.column, denominators, whole) : whole;
    const doubt =
      sorter?.doubt ?? scenarios.find(({ evaluator }) => evaluator.doubt)?.evaluator.doubt?.what ?? reference.doubt?.what;
    return levels ? [{ ...reach, usage, probes, levels, doubt }] : [];
  });
}

/** An aggregate of a column leaves out the rows in which it is NULL. */
function skipsNull({ aggregate, values: [value] }: Measure, names: readonly string[], row: Row): boolean {
  return aggregate !== undefined && value?.kind === 'column' && row[names.indexOf(value.name)] === null;
}

const MOST_SHOWN = 500;

/** The values of a column that the result shows. */
function shownValues({ table, labels }: Usage, name: string): Sure[] {
  const columns = labels.filter(({ expr }) =>
    (expr.kind === 'one-of' ? expr.branches : [expr]).some((one) => one.kind === 'column' && one.name === name),
  );
  return columns.flatMap(
    ({ column }) => table?.rows.slice(0, MOST_SHOWN).flatMap((cells) => cellValue(cells[column] ?? null) ?? []) ?? [],
  );
}

export function cellKey(step: number, row: number, column: number): string {
  return `${step} ${row} ${column}`;
}

/** What stands behind the rows that the answer read off a grouped result; undefined when it used none of this measure's. */
function readOff(
  sorter: Sorter,
  usage: Usage,
  column: UsedColumn,
  denominators: ReadonlySet<string>,
  whole: readonly Level[],
): (Level | undefined)[] | undefined {
  const { table, facts, labels, query } = usage;
  const findRows = rowFinder(table, labels);
  const parts = [...sorter.parts.values()].map((part) => ({ part, rows: findRows(part) }));
  const labelled = new Set(parts.flatMap(({ rows }) => rows ?? []));
  const used = column.rows && [...column.rows];
  const own = used?.filter((row) => !denominators.has(cellKey(query.step.index, row, column.index)));
  const wanted = new Set(own?.length ? own : used);
  const readsTotal = facts.totals && [...wanted].some((row) => !labelled.has(row));
  if (!used || labelled.size === 0 || readsTotal) return [...whole];
  if (!parts.some(({ rows }) => rows?.some((row) => wanted.has(row)) ?? true)) return undefined;

  const levels: (Level | undefined)[] = whole.map(() => NEVER);
  for (const { part, rows } of parts) {
    const isUsed = rows?.some((row) => wanted.has(row)) ?? true;
    for (const [witness, level] of part.members) {
      if (isUsed) levels[witness] = level;
      else if (rows?.length === 0 && levels[witness] === NEVER) levels[witness] = undefined;
    }
  }
  return levels;
}
