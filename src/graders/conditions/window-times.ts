import { type Gist, gistOf } from '../../sql/conditions/gist.js';
import { admissionOf } from '../../sql/conditions/measured-scans.js';
import { type Measure, shifts } from '../../sql/conditions/measures.js';
import { columnsOf, mentions } from '../../sql/conditions/mentions.js';
import { common, type Ranges } from '../../sql/conditions/ranges.js';
import { byKindOfRow, readsSeveral } from '../../sql/conditions/row-kinds.js';
import { type Question, scenariosOf } from '../../sql/conditions/scenarios.js';
import type { Source } from '../../sql/conditions/sources.js';
import { storageOf } from '../../sql/conditions/storage.js';
import { type Admitted, admittedBy, type Cover, Timeline, uniteCovers } from '../../sql/conditions/timeline.js';
import { NEVER } from '../../sql/conditions/values.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { memoized, nodesOf } from '../../sql/walk.js';
import { evaluatedBeside, type Usage, type UsedColumn } from './usage.js';
import type { WindowFrame } from './window-frame.js';
import { type Piece, type Split, splitTimes, TOO_MANY } from './window-pieces.js';

export interface Extent {
  readonly source: Source;
  readonly sources: readonly Source[];
  /** All that it admits; undefined past the limit on witnesses. */
  readonly whole: Cover | undefined;
  /** What each branch of a union admits. */
  readonly branches: readonly Cover[];
  /** The result may keep some of its times apart from others. */
  readonly keyed: boolean;
}

interface KindTimes {
  readonly own: Ranges;
  readonly all: Ranges;
}

/** What the measures over one set of rows have in common. What few verdicts ask for is worked out on first use. */
export class Times implements Extent {
  readonly source: Source;
  readonly whole: Cover | undefined;
  readonly branches: readonly Cover[];
  readonly keyed: boolean;
  readonly #question: Question;
  readonly #gists: Gist[] = [];
  readonly #admitted: Admitted;
  #timeline: Timeline | undefined;
  #split: Split | undefined;

  constructor(
    private readonly frame: WindowFrame,
    private readonly usage: Usage,
    private readonly column: UsedColumn,
    private readonly measure: Measure,
    readonly sources: readonly Source[],
  ) {
    const { subject, times } = frame;
    const { guards, keys, choices } = measure;
    this.source = sources[0] as Source;
    const read =
      sources.length + guards.length > 1 ? guards.concat(...sources.map(({ conditions }) => conditions)) : this.source.conditions;
    const time = storageOf(subject.name, read, times.axis.unit === 'month');
    this.#question = { facts: usage.facts, subjects: [subject], locale: frame.localeIn(usage.query.step.dialect), time };
    const others = evaluatedBeside(measure, usage.shown);
    let keyed = false;
    for (const source of sources) {
      for (const arm of armsOf(source, subject.name)) {
        for (const scenario of scenariosOf(this.#question, arm, choices, others)) {
          this.#gists.push(gistOf(scenario, guards, [subject.name]));
          keyed ||= scenario.evaluator.readsAny(usage.shown) || (keys !== undefined && scenario.evaluator.readsAny(keys));
        }
      }
    }
    this.keyed = keyed || this.#gists.length > 1;
    this.#admitted = admittedBy(this.#gists, times);
    const { covers } = this.#admitted;
    this.branches = covers?.map((cover) => frame.untilNow(cover)) ?? [];
    this.whole = covers && uniteCovers(this.branches);
  }

  /** Its times, as the result keeps them apart. */
  pieces(): readonly Piece[] {
    return this.#splitUp().pieces;
  }

  /** The construct that leaves its times open, if one does. */
  doubt(): string | undefined {
    return this.whole ? (this.#timeline?.doubt ?? this.#admitted.doubt) : TOO_MANY;
  }

  /** Its pieces may be finer or other than they seem, so they prove no failure. */
  open(): string | undefined {
    const { window } = this.measure;
    if (window && !shifts(window) && window.order.length > 0) return `the frame of the window function ${window.name}`;
    return this.sources.find(({ open }) => open)?.open ?? this.#splitUp().open;
  }

  /** A condition on its times makes room for rows that have none. */
  isUndated(): boolean {
    for (const gist of this.#gists) if (keepsUndated(gist, this.measure, this.frame.subject.name)) return true;
    return false;
  }

  /** Where an OR treats some kinds of row otherwise than others: the times of each kind, beside those of all its branch's rows. */
  byKind(): KindTimes[] {
    let mixed = this.measure.guards.some(readsSeveral);
    for (const { conditions } of this.sources) mixed ||= conditions.some(readsSeveral);
    return mixed ? this.#byKind() : [];
  }

  #byKind(): KindTimes[] {
    const { guards, choices } = this.measure;
    const scenarios = this.sources.flatMap((source) => scenariosOf(this.#question, source, choices, guards));
    return scenarios.flatMap((scenario) => {
      const timesOf = (conditions: readonly Expr[]): Ranges => {
        const gist = { scenario: { ...scenario, evaluator: scenario.evaluator.fresh() }, conditions, key: undefined };
        return new Timeline([gist], this.frame.times).covers()?.[0]?.possible ?? [];
      };
      const conditions = scenario.conditions.concat(guards);
      const kinds = byKindOfRow(conditions, scenario.evaluator);
      const all = kinds.length > 0 ? timesOf(conditions) : [];
      return kinds.map((kind) => ({ all, own: common(all, timesOf([kind])) }));
    });
  }

  /** The result's keys and labels are all other columns, so they keep no times apart. */
  #staysWhole(): boolean {
    const { keys = [], window } = this.measure;
    const names = [this.frame.subject.name];
    const isAside = (expr: Expr): boolean => !this.keyed && this.#gists[0]?.scenario.evaluator.ignores(expr, names) === true;
    return !window && keys.every(isAside) && this.usage.shown.every(isAside);
  }

  #splitUp(): Split {
    const { frame, usage, column, measure, whole } = this;
    if (!this.#split && whole && this.#staysWhole()) this.#split = { pieces: [{ cover: whole }] };
    if (this.#split) return this.#split;
    this.#timeline = new Timeline(this.#gists, frame.times);
    this.#split = splitTimes(frame, this.#timeline, usage, column, measure);
    return this.#split;
  }
}

const SPARES_NULL = /^(?:is-null|is-false|coalesce|ifnull|nvl|isnull)$/;
const sparingIn: (condition: Expr) => readonly Expr[] = memoized((condition) =>
  nodesOf(condition).filter((node) => node.kind === 'call' && SPARES_NULL.test(node.name)),
);

/** As `or paid_on is null` and `coalesce(paid_on, created_on)` do. On an outer join's optional side that only keeps the unmatched. */
function keepsUndated({ scenario: { evaluator, source }, conditions }: Gist, { inputs }: Measure, name: string): boolean {
  return (
    conditions.some((condition) => sparingIn(condition).some((node) => mentions(node, name))) &&
    !admissionOf(inputs, source.holders[0] ?? source.scan)?.optional &&
    evaluator.fresh().all(conditions.filter((condition) => mentions(condition, name)))([null]) !== NEVER
  );
}

const MOST_ARMS = 8;

/** An OR that gives each kind of row bounds of its own is judged arm by arm, as a union is. */
function armsOf(source: Source, name: string): Source[] {
  if (!source.conditions.some(readsSeveral)) return [source];
  const isMixed = (arm: Expr): boolean => mentions(arm, name) && columnsOf(arm).some((column) => column.name !== name);
  const mixed = source.conditions.find((condition) => argsOf(condition, 'or')?.every(isMixed));
  const arms = argsOf(mixed, 'or') ?? [];
  if (arms.length === 0 || arms.length > MOST_ARMS) return [source];
  return arms.map((arm) => ({
    ...source,
    conditions: source.conditions.map((condition) => (condition === mixed ? arm : condition)),
  }));
}
