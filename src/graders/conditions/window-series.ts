import { guessTimeType } from '../../sql/conditions/days.js';
import { type Gist, gistOf } from '../../sql/conditions/gist.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { columnsOf, literalsOf, mentions } from '../../sql/conditions/mentions.js';
import { type Finding, jointKey, MOST_KEPT, Recall } from '../../sql/conditions/recall.js';
import { type Question, type Scenario, scenariosOf } from '../../sql/conditions/scenarios.js';
import { admissionOf, type Source, sourcesOf } from '../../sql/conditions/sources.js';
import { type Cover, storageOf, Timeline, uniteCovers } from '../../sql/conditions/timeline.js';
import { NEVER } from '../../sql/conditions/values.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { sameTable } from '../../sql/names.js';
import { memoized, nodesOf } from '../../sql/walk.js';
import { eachMeasure, type Usage, type UsedColumn } from './usage.js';
import type { WindowFrame } from './window-frame.js';
import { type Piece, type Split, splitTimes, TOO_MANY } from './window-pieces.js';

/** The times behind one measure of a column that the answer used. */
export interface Series {
  readonly usage: Usage;
  readonly column: UsedColumn;
  readonly measure: Measure;
  readonly sources: readonly Source[];
  /** All that it admits; undefined past the limit on witnesses. */
  readonly whole?: Cover;
  /** What each branch of a union admits. */
  readonly branches: readonly Cover[];
  /** A condition on its times makes room for rows that have none. */
  readonly undated: boolean;
  /** The result may keep some of its times apart from others. */
  readonly keyed: boolean;
  /** Its times, as the result keeps them apart. */
  pieces(): readonly Piece[];
  /** The construct that leaves its times open, if one does. */
  doubt(): string | undefined;
  /** Its pieces may be finer or other than they seem, so they prove no failure. */
  open(): string | undefined;
}

/** The other date columns that some conditions bound. */
export function otherDateColumns(conditions: readonly Expr[], name: string): string[] {
  const dated = conditions.filter((condition) => literalsOf(condition).length > 0 && !mentions(condition, name));
  const names = dated.flatMap((condition) => columnsOf(condition).filter((column) => guessTimeType(column.name, [condition])));
  return [...new Set(names.map((column) => column.name))];
}

/** What the measures over one set of rows have in common. */
type Times = Omit<Series, 'usage' | 'column' | 'measure'>;

export function seriesOf(frame: WindowFrame, usage: Usage): Series[] {
  const { facts, labels, query } = usage;
  const { subject } = frame;
  const subjects = [subject];
  const shown = labels.map(({ expr }) => expr);
  const locale = frame.localeIn(query.step.dialect);
  const measured = eachMeasure(usage, (measure, column) => {
    const { sources, joined } = sourcesOf(facts, measure, subjects, shown);
    // A branch from another table, which is dated by a column of its own, says nothing of this one.
    const datedOtherwise = ({ mentioned, conditions, scan }: Source): boolean =>
      !mentioned &&
      sources.every(
        (other) => !other.mentioned || !sameTable(facts.scans[other.scan]?.table ?? [], facts.scans[scan]?.table ?? []),
      ) &&
      otherDateColumns(conditions, subject.name).length > 0;
    const own = sources.some(({ mentioned }) => mentioned) ? sources.filter((source) => !datedOtherwise(source)) : sources;
    return (joined ? own.map((source) => [source]) : own.length > 0 ? [own] : []).map((group) => {
      const read = measure.guards.concat(...group.map(({ conditions }) => conditions));
      const time = { packedDates: storageOf(subject.name, read).packedDates, holdsMonths: frame.axis.unit === 'month' };
      return evaluate(frame, { facts, subjects, locale, time }, usage, column, measure, group);
    });
  });
  const series: Series[] = [];
  for (const { column, measure, found } of measured)
    for (const { sources, whole, branches, undated, keyed, pieces, doubt, open } of found)
      series.push({ usage, column, measure, sources, whole, branches, undated, keyed, pieces, doubt, open });
  return series;
}

interface Admitted extends Finding {
  readonly covers: readonly Cover[] | undefined;
  readonly doubt: string | undefined;
}

const admissions = new Recall<Admitted>();

function admittedOn(timeline: Timeline): Admitted {
  const covers = timeline.covers();
  const relative = timeline.scenarios.some(({ evaluator }) => evaluator.scope.relative);
  return { covers, doubt: timeline.doubt, fleeting: relative || !covers?.every(({ possible }) => possible.length <= MOST_KEPT) };
}

function evaluate(
  frame: WindowFrame,
  question: Question,
  usage: Usage,
  column: UsedColumn,
  measure: Measure,
  sources: readonly Source[],
): Times {
  const { name } = frame.subject;
  const splitters = (measure.keys ?? []).concat(usage.labels.map(({ expr }) => expr));
  const scenarios: Scenario[] = [];
  for (const source of sources)
    for (const arm of armsOf(source, name))
      scenarios.push(...scenariosOf(question, arm, measure.choices, measure.guards.concat(splitters)));
  const gists = scenarios.map((scenario) => gistOf(scenario, measure.guards, [name]));
  let built: Timeline | undefined;
  const timeline = (): Timeline => {
    built ??= new Timeline(gists, frame.axis, frame.anchors);
    return built;
  };
  const admitted = admissions.get(jointKey([frame.key, ...gists.map(({ key }) => key)]), () => admittedOn(timeline()));
  const branches = admitted.covers?.map((cover) => frame.untilNow(cover));
  const keyed =
    scenarios.length > 1 || scenarios.some(({ evaluator }) => splitters.some((expr) => evaluator.slotsIn(expr) !== 0));
  const { window } = measure;
  const shifts = window?.name === 'lag' || window?.name === 'lead';
  let open = sources.find((source) => source.open)?.open;
  if (window && !shifts && window.order.length > 0) open = `the frame of the window function ${window.name}`;

  const whole = branches && uniteCovers(branches);
  let known: Split | undefined;
  const split = (): Split => {
    known ??=
      whole && splitters.length === 0 && !window
        ? { pieces: [{ cover: whole }] }
        : splitTimes(frame, timeline(), usage, column, measure);
    return known;
  };
  return {
    sources,
    whole,
    branches: branches ?? [],
    undated: gists.some((gist) => keepsUndated(gist, measure, name)),
    keyed,
    pieces: () => split().pieces,
    doubt: () => (branches ? (built?.doubt ?? admitted.doubt) : TOO_MANY),
    open: () => open ?? split().open,
  };
}

const SPARES_NULL = /^(?:is-null|is-false|coalesce|ifnull|nvl|isnull)$/;
const sparingIn: (condition: Expr) => readonly Expr[] = memoized((condition) =>
  nodesOf(condition).filter((node) => node.kind === 'call' && SPARES_NULL.test(node.name)),
);

/** As `or paid_on is null` and `coalesce(paid_on, created_on)` do. On an outer join's optional side that only keeps the unmatched. */
function keepsUndated({ scenario: { evaluator, source }, conditions }: Gist, { inputs }: Measure, name: string): boolean {
  const bounds = conditions.filter((condition) => mentions(condition, name));
  return (
    bounds.some((bound) => sparingIn(bound).some((node) => mentions(node, name))) &&
    !admissionOf(inputs, source.holders[0] ?? source.scan)?.optional &&
    evaluator.fresh().all(bounds)([null]) !== NEVER
  );
}

const MOST_ARMS = 8;

/** An OR that gives each kind of row bounds of its own is judged arm by arm, as a union is. */
function armsOf(source: Source, name: string): Source[] {
  const isMixed = (arm: Expr): boolean => mentions(arm, name) && columnsOf(arm).some((column) => column.name !== name);
  const mixed = source.conditions.find((condition) => argsOf(condition, 'or')?.every(isMixed));
  const arms = argsOf(mixed, 'or') ?? [];
  if (arms.length === 0 || arms.length > MOST_ARMS) return [source];
  return arms.map((arm) => ({
    ...source,
    conditions: source.conditions.map((condition) => (condition === mixed ? arm : condition)),
  }));
}
