import { evaluatorOver, localeOf } from '../../sql/conditions/days.js';
import { type Gist, keyOfGists } from '../../sql/conditions/gist.js';
import { jointKey, textKey } from '../../sql/conditions/keys.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { Sorter } from '../../sql/conditions/parts.js';
import { type Finding, MOST_KEPT, Recall } from '../../sql/conditions/recall.js';
import { byKindOfRow, readsSeveral } from '../../sql/conditions/row-kinds.js';
import type { Scenario } from '../../sql/conditions/scenarios.js';
import type { Row } from '../../sql/conditions/term.js';
import { cellValue, type Level, MAYBE, NEVER, SURE, type Sure } from '../../sql/conditions/values.js';
import { meetsEveryBound, type WitnessRow, witnessRows } from '../../sql/conditions/witness-rows.js';
import type { Expr } from '../../sql/expr.js';
import type { Trial } from '../grader.js';
import type { FilterGroup } from './filter-groups.js';
import { type Denominators, readOff } from './filter-read-off.js';
import { type Read, readsOf } from './filter-reads.js';
import type { UsedMeasure } from './kinship.js';
import type { Usage } from './usage.js';

export interface Probe extends WitnessRow {
  /** Whether each of the group's filters admits it; anything but `NEVER` and `SURE` means that it cannot be evaluated. */
  readonly wanted: readonly Level[];
}

/** The rows of one table that stand behind one measure that the answer used. */
export interface Reach extends UsedMeasure {
  /** The columns in question. */
  readonly names: readonly string[];
  /** Another side of the same join may apply the filter for it. */
  readonly shared: boolean;
  readonly probes: readonly Probe[];
  /** The probes may miss a difference. */
  readonly sparse: boolean;
  /** The level at which each probe is admitted; undefined where the result shows that the data hold no such row. */
  readonly levels: readonly (Level | undefined)[];
  readonly uneven: Uneven | undefined;
  readonly doubt: string | undefined;
}

interface Uneven {
  /** A probe that the filters keep, and that is dropped from rows of some kinds in which another is admitted. */
  readonly dropped: Probe;
  /** The conditions on these columns alone admit the same probes, so the OR is a further rule, and has its brackets. */
  readonly further: boolean;
}

/** What came of trying some reads on the same probes. A read has no outcome if the answer used none of its rows. */
interface Tried extends Finding {
  readonly probes: readonly Probe[];
  readonly sparse: boolean;
  readonly outcomes: readonly (Pick<Reach, 'levels' | 'uneven' | 'doubt'> | undefined)[];
}

const trials = new Recall<Tried>();

/** What each used measure of a query admits on a group's columns. */
export function reachesOf(trial: Trial, group: FilterGroup, usage: Usage, denominators: Denominators): Reach[] {
  const reads = readsOf(trial, group, usage);
  let key = usage.shown.some((expr) => group.names.some((name) => showsColumn(expr, name))) ? undefined : group.key;
  for (const { measure, gists, keyed } of reads)
    key = keyOfGists(jointKey(key, keyed ? undefined : textKey(String(nullSkipped(measure, group.names)))), gists);
  const { probes, sparse, outcomes } = trials.known(key) ?? trials.keep(key, tryReads(trial, group, reads, usage, denominators));
  const reaches: Reach[] = [];
  for (let place = 0; place < reads.length; place++) {
    const outcome = outcomes[place];
    if (!outcome) continue;
    const { column, measure, source, shared } = reads[place] as Read;
    const { levels, uneven, doubt } = outcome;
    reaches.push({ usage, column, measure, source, names: group.names, shared, probes, sparse, levels, uneven, doubt });
  }
  return reaches;
}

function tryReads(
  { settings, trace }: Trial,
  { names, filters }: FilterGroup,
  reads: readonly Read[],
  usage: Usage,
  denominators: Denominators,
): Tried {
  const reference = evaluatorOver(names, localeOf(settings.dialect, settings.timezone, trace.startedAt));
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
    given: names.map((name) => shownValues(usage, name)),
    withNull: reference.scope.testsNull || tests.some((test) => test(nulls) !== NEVER),
  });
  if (!rows) {
    const probes = [{ row: nulls, named: false, wanted: filters.map((): Level => MAYBE) }];
    return {
      probes,
      sparse: true,
      outcomes: reads.map(() => ({ levels: [MAYBE], uneven: undefined, doubt: 'more distinct values than can be tried' })),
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
    const kept = probes.filter(({ wanted }, witness) => whole[witness] !== NEVER && wanted.every((level) => level === SURE));
    return levels && { levels, uneven: read.gists.map((gist) => unevenIn(gist, probes, kept)).find(Boolean), doubt };
  });
  const sparse = !probes.some((probe) => probe.wanted.every((level) => level === SURE)) || !meetsEveryBound(probes, scopes);
  return { probes, sparse, outcomes, fleeting: probes.length > MOST_KEPT || scopes.some(({ relative }) => relative) };
}

function unevenIn(
  { scenario: { evaluator }, conditions }: Gist,
  probes: readonly Probe[],
  kept: readonly Probe[],
): Uneven | undefined {
  const kinds = byKindOfRow(conditions, evaluator);
  if (kinds.length === 0) return undefined;
  const admittedBy = (own: readonly Expr[], among: readonly Probe[]): Probe[] => {
    const test = evaluator.fresh().all(own);
    return among.filter(({ row }) => test(row) !== NEVER);
  };
  const all = admittedBy(conditions, kept);
  for (const kind of kinds) {
    const admitted = new Set(admittedBy([kind], all));
    const lost = admitted.size > 0 ? all.filter((probe) => !admitted.has(probe)) : [];
    const dropped = lost.find(({ named }) => named) ?? lost[0];
    if (!dropped) continue;
    const plain = conditions.filter((condition) => !readsSeveral(condition));
    return { dropped, further: admittedBy(plain, probes).length === admittedBy(conditions, probes).length };
  }
  return undefined;
}

/** An aggregate of a column leaves out the rows in which it is NULL. This is that column's slot, or -1. */
function nullSkipped({ aggregate, values }: Measure, names: readonly string[]): number {
  const value = values[0];
  return aggregate && value?.kind === 'column' ? names.indexOf(value.name) : -1;
}

function showsColumn(label: Expr, name: string): boolean {
  if (label.kind === 'one-of') return label.branches.some((branch) => branch.kind === 'column' && branch.name === name);
  return label.kind === 'column' && label.name === name;
}

const MOST_SHOWN = 500;

/** The values of a column that the result shows. */
function shownValues({ table, labels }: Usage, name: string): Sure[] {
  const columns = labels.filter(({ expr }) => showsColumn(expr, name));
  return columns.flatMap(
    ({ column }) => table?.rows.slice(0, MOST_SHOWN).flatMap((cells) => cellValue(cells[column] ?? null) ?? []) ?? [],
  );
}
