import { evaluatorOver, localeOf } from '../../sql/conditions/days.js';
import type { Evaluator } from '../../sql/conditions/evaluator.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { Sorter } from '../../sql/conditions/parts.js';
import { type Finding, jointKey, MOST_KEPT, Recall } from '../../sql/conditions/recall.js';
import type { Scenario } from '../../sql/conditions/scenarios.js';
import type { Source, Subject } from '../../sql/conditions/sources.js';
import type { Row } from '../../sql/conditions/term.js';
import { cellValue, type Level, MAYBE, NEVER, SURE, type Sure } from '../../sql/conditions/values.js';
import { meetsEveryBound, type WitnessRow, witnessRows } from '../../sql/conditions/witness-rows.js';
import type { Expr } from '../../sql/expr.js';
import type { Trial } from '../grader.js';
import { type Denominators, readOff } from './filter-read-off.js';
import { type Read, readsOf } from './filter-reads.js';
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
  /** The probes may miss a difference. */
  readonly sparse: boolean;
  /** The level at which each probe is admitted; undefined where the result shows that the data hold no such row. */
  readonly levels: readonly (Level | undefined)[];
  readonly doubt?: string;
}

/** What came of trying some reads on the same probes. A read has no outcome if the answer used none of its rows. */
interface Tried extends Finding {
  readonly probes: readonly Probe[];
  readonly sparse: boolean;
  readonly outcomes: readonly (Pick<Reach, 'levels' | 'doubt'> | undefined)[];
}

const trials = new Recall<Tried>();

/** What each used measure of a query admits on a group's columns. */
export function reachesOf(trial: Trial, group: FilterGroup, usage: Usage, denominators: Denominators): Reach[] {
  const names = group.subjects.map(({ name }) => name);
  const reads = readsOf(trial, group.subjects, usage);
  const reference = evaluatorOver(names, localeOf(trial.settings.dialect, trial.settings.timezone, trial.trace.startedAt));
  const given = names.map((name) => shownValues(usage, name));
  const keys = [reference.key, JSON.stringify(names), ...group.filters.map((filter) => reference.keyOf(filter))];
  for (const { measure, gists, keyed } of reads)
    keys.push(keyed ? undefined : `#${nullSkipped(measure, names)}`, ...gists.map(({ key }) => key));
  const key = given.every(({ length }) => length === 0) ? jointKey(keys) : undefined;
  const { probes, sparse, outcomes } = trials.get(key, () =>
    tryReads(reads, { names, filters: group.filters, reference, given }, usage, denominators),
  );
  const reaches: Reach[] = [];
  reads.forEach(({ column, measure, source, shared }, place) => {
    const outcome = outcomes[place];
    if (outcome)
      reaches.push({ usage, column, measure, source, shared, probes, sparse, levels: outcome.levels, doubt: outcome.doubt });
  });
  return reaches;
}

/** The contract's side: its filters, an evaluator for them, and values that their columns are known to hold. */
interface Wanted {
  readonly names: readonly string[];
  readonly filters: readonly Expr[];
  readonly reference: Evaluator;
  readonly given: readonly (readonly Sure[])[];
}

function tryReads(reads: readonly Read[], wanted: Wanted, usage: Usage, denominators: Denominators): Tried {
  const { names, filters, reference, given } = wanted;
  const tests = filters.map((filter) => reference.all([filter]));
  const built = reads.map((read) => {
    const scenarios = read.gists.map(({ scenario }) => scenario);
    const admits = read.gists.map(({ scenario, conditions }) => scenario.evaluator.all(conditions));
    return { read, scenarios, admits, sorter: read.keyed ? new Sorter(scenarios, read.measure, usage.labels) : undefined };
  });

  const nulls: Row = names.map(() => null);
  const scopes = [
    reference.scope,
    ...new Set(built.flatMap(({ scenarios }) => scenarios.map(({ evaluator }) => evaluator.scope))),
  ];
  const rows = witnessRows({
    names,
    scopes,
    conditions: [...filters, ...new Set(reads.flatMap(({ source }) => source.conditions))],
    given,
    withNull: reference.scope.testsNull || tests.some((test) => test(nulls) !== NEVER),
  });
  if (!rows) {
    const probes = [{ row: nulls, named: false, wanted: filters.map((): Level => MAYBE) }];
    return {
      probes,
      sparse: true,
      outcomes: reads.map(() => ({ levels: [MAYBE], doubt: 'more distinct values than can be tried' })),
      fleeting: true,
    };
  }
  // A filter that lists whole numbers is about codes, and nothing lies between those.
  const listsCodes = reference.scope.bounds.every(({ by, value }) => by === 'equality' && Number.isInteger(value));
  const isFraction = (value: unknown): boolean => typeof value === 'number' && !Number.isInteger(value);
  const probes = rows
    .filter(({ row, named }) => named || !listsCodes || !row.some(isFraction))
    .map(({ row, named }): Probe => ({ row, named, wanted: tests.map((test) => test(row)) }));

  const outcomes = built.map(({ read, scenarios, admits, sorter }) => {
    const skipped = nullSkipped(read.measure, names);
    const whole = probes.map(({ row }, witness) =>
      scenarios.reduce((most: Level, scenario: Scenario, place) => {
        const level = row[skipped] === null ? NEVER : (admits[place]?.(row) ?? NEVER);
        if (level !== NEVER) sorter?.add(scenario, witness, row, level);
        return level > most ? level : most;
      }, NEVER),
    );
    const exact = probes.every((probe, witness) => probe.wanted.every((level) => level === SURE) === (whole[witness] !== NEVER));
    const levels = sorter && !exact ? readOff(sorter, usage, read.column, denominators(), whole) : whole;
    const doubt =
      sorter?.doubt ?? scenarios.find(({ evaluator }) => evaluator.doubt)?.evaluator.doubt?.what ?? reference.doubt?.what;
    return levels && { levels, doubt };
  });
  const sparse = !probes.some((probe) => probe.wanted.every((level) => level === SURE)) || !meetsEveryBound(probes, scopes);
  return { probes, sparse, outcomes, fleeting: probes.length > MOST_KEPT || scopes.some(({ relative }) => relative) };
}

/** An aggregate of a column leaves out the rows in which it is NULL. This is that column's slot, or -1. */
function nullSkipped({ aggregate, values: [value] }: Measure, names: readonly string[]): number {
  return aggregate && value?.kind === 'column' ? names.indexOf(value.name) : -1;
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
