import { guessTimeType } from '../../sql/conditions/days.js';
import { columnsOf } from '../../sql/conditions/evaluator.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { type Part, rowFinder, Sorter } from '../../sql/conditions/parts.js';
import { type Question, type Scenario, scenariosOf } from '../../sql/conditions/scenarios.js';
import { admissionOf, mentions, type Source, sourcesOf } from '../../sql/conditions/sources.js';
import type { Term } from '../../sql/conditions/term.js';
import type { Test } from '../../sql/conditions/tests.js';
import { type Cover, literalsOf, storageOf, Timeline, uniteCovers } from '../../sql/conditions/timeline.js';
import { NEVER, Time } from '../../sql/conditions/values.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { sameTable } from '../../sql/names.js';
import type { Usage, UsedColumn } from './usage.js';
import type { WindowFrame } from './window-frame.js';

/** The times behind some cells of a result column. */
export interface Piece {
  readonly cover: Cover;
  /** The rows that show it; undefined when the result does not say. */
  readonly rows?: readonly number[];
}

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

export function seriesOf(frame: WindowFrame, usage: Usage): Series[] {
  const { facts, labels, query } = usage;
  const { subject } = frame;
  const shown = labels.map(({ expr }) => expr);
  const locale = frame.localeIn(query.step.dialect);
  return usage.columns.flatMap((column) =>
    column.measures.flatMap((measure) => {
      const { sources, joined } = sourcesOf(facts, measure, [subject], shown);
      // A branch from another table, which is dated by a column of its own, says nothing of this one.
      const datedOtherwise = ({ mentioned, conditions, scan }: Source): boolean =>
        !mentioned &&
        sources.every(
          (other) => !other.mentioned || !sameTable(facts.scans[other.scan]?.table ?? [], facts.scans[scan]?.table ?? []),
        ) &&
        otherDateColumns(conditions, subject.name).length > 0;
      const own = sources.some(({ mentioned }) => mentioned) ? sources.filter((source) => !datedOtherwise(source)) : sources;
      return (joined ? own.map((source) => [source]) : own.length > 0 ? [own] : []).map((group) => {
        const read = [...group.flatMap(({ conditions }) => conditions), ...measure.guards];
        const time = { ...storageOf(subject.name, read), holdsMonths: frame.axis.unit === 'month' };
        return evaluate(frame, { facts, subjects: [subject], locale, time }, usage, column, measure, group);
      });
    }),
  );
}

function evaluate(
  frame: WindowFrame,
  question: Question,
  usage: Usage,
  column: UsedColumn,
  measure: Measure,
  sources: readonly Source[],
): Series {
  const splitters = [...(measure.keys ?? []), ...usage.labels.map(({ expr }) => expr)];
  const scenarios = sources
    .flatMap((source) => armsOf(source, frame.subject.name))
    .flatMap((source) => scenariosOf(question, source, measure.choices, [...measure.guards, ...splitters]));
  const timeline = new Timeline(scenarios, measure.guards, frame.axis, frame.anchors);
  const branches = timeline.covers()?.map((cover) => frame.untilNow(cover));
  const keyed =
    scenarios.length > 1 || scenarios.some(({ evaluator }) => splitters.some((expr) => evaluator.slotsIn(expr) !== 0));
  const { window } = measure;
  const shifts = window?.name === 'lag' || window?.name === 'lead';
  let open = sources.find((source) => source.open)?.open;
  if (window && !shifts && window.order.length > 0) open = `the frame of the window function ${window.name}`;

  const split = (): Piece[] => {
    const sorter = new Sorter(scenarios, measure, usage.labels);
    const shows = window && new Map(scenarios.map((scenario) => [scenario, showsTest(scenario, column, measure)]));
    const coverOf = timeline.walk((...admitted) => sorter.add(...admitted));
    open ??= coverOf ? sorter.doubt : 'more distinct times than can be tried';
    if (!coverOf) return [];
    const parts = [...sorter.parts.values()];
    const findRows = rowFinder(usage.table, usage.labels);
    const pairs = shifts ? shifted(parts, measure) : parts.map((part): [Part, Part] => [part, part]);
    const pieces = pairs
      .filter(([, shownBy]) => shows?.get(shownBy.scenario)?.(shownBy.row) !== NEVER)
      .map(([part, shownBy]) => ({ cover: frame.untilNow(coverOf(part.members)), rows: findRows(shownBy) }));
    // Labels that match no row at all may be printed in some way that is not understood.
    const matched = pieces.some(({ rows }) => rows?.length) || usage.table?.rows.length === 0;
    if (matched) return pieces;
    if (!usage.facts.limited || pieces.length < 2) return pieces.map(({ cover }) => ({ cover }));
    open ??= 'which rows its LIMIT keeps';
    return pieces.map(({ cover: { possible } }) => ({ cover: { sure: [], likely: [], possible } }));
  };
  let pieces: Piece[] | undefined;
  const whole = branches && uniteCovers(branches);
  const series: Series = {
    usage,
    column,
    measure,
    sources,
    whole,
    branches: branches ?? [],
    keyed,
    pieces() {
      pieces ??= whole && splitters.length === 0 && !window ? [{ cover: whole }] : split();
      return pieces;
    },
    doubt: () => (branches ? timeline.doubt : 'more distinct times than can be tried'),
    open: () => series.pieces() && open,
  };
  return series;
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

/** Which rows still show a window function's value after the conditions outside it. */
function showsTest({ evaluator, source }: Scenario, { output }: UsedColumn, measure: Measure): Test {
  return evaluator.all([...(admissionOf(output.inputs, source.scan)?.conditions ?? []), ...(measure.shownWhen ?? [])]);
}

/** For LAG and LEAD: each part, with the part whose row shows its value. */
function shifted(parts: readonly Part[], { window }: Measure): [read: Part, shownBy: Part][] {
  const offset = window?.args[1]?.kind === 'literal' ? Number(window.args[1].text) : 1;
  const back = (window?.name === 'lag') === !window?.descending ? offset : -offset;
  const wallOf = ({ row: [time] }: Part): number => (time instanceof Time ? time.wall : 0);
  const partitions = new Map<string, Part[]>();
  const terms = new Map<Scenario, Term[]>();
  for (const part of parts.toSorted((a, b) => wallOf(a) - wallOf(b))) {
    const { scenario, row } = part;
    if (!terms.has(scenario))
      terms.set(scenario, window?.partition.map((expr) => scenario.evaluator.term(expr)).filter(({ slots }) => slots) ?? []);
    const key = JSON.stringify(terms.get(scenario)?.map((term) => term.run(row)));
    if (!partitions.get(key)?.push(part)) partitions.set(key, [part]);
  }
  return [...partitions.values()].flatMap((list) =>
    list.flatMap((part, place): [Part, Part][] => {
      const read = list[place - back];
      return read ? [[read, part]] : [];
    }),
  );
}
