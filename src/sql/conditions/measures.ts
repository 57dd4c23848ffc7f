import { includesExpr } from '../equality.js';
import { type Aggregate, type Case, call, type Expr, type OneOf, type Windowed } from '../expr.js';
import type { Admission, Output } from '../facts.js';
import { childrenOf } from '../walk.js';
import { ONE, splitGuard } from './guards.js';
import { type MeasuredScans, measuredScans } from './measured-scans.js';
import { outlineOf } from './outline.js';
import { hasRowValue, summarises, valueParts } from './value-parts.js';

/** The branch that a row takes in each union, by the union's id. */
export type Choices = ReadonlyMap<number, number>;

/** What stands between a measure and the result column that it feeds. */
interface Path {
  /** A row counts only where these hold. */
  readonly guards: readonly Expr[];
  /** What keeps rows apart in the result; undefined when nothing aggregates them. */
  readonly keys?: readonly Expr[];
  readonly inputs: readonly Admission[];
  readonly choices: Choices;
  /** The aggregates around it, outermost first. */
  readonly around: readonly string[];
  /** The window function that reads it from other rows than the one that shows it. */
  readonly window?: Windowed;
  /** The guards outside that function, which choose among the rows that show it. */
  readonly shownWhen?: readonly Expr[];
  /** The divisions that it is under, and on which side. */
  readonly ratios: readonly { readonly division: Expr; readonly side: 'top' | 'bottom' }[];
  /** It is subtracted, not added. */
  readonly negated: boolean;
}

/** Something that is computed from the rows of tables: an innermost aggregate, or a value of each row. */
export interface Measure extends Path {
  readonly aggregate?: Aggregate;
  /** The values that a row adds, without their guards. */
  readonly values: readonly Expr[];
  readonly read: MeasuredScans;
}

const MOST_VISITS = 2000;
const MOST_MEASURES = 64;
const DIVISIONS = new Set(['/', 'div', 'divide', 'safe_divide', 'try_divide', 'div0', 'div0null']);
const NONE: readonly never[] = [];
export const NO_CHOICES: Choices = new Map();

/** The measures behind a result column; undefined when there are too many to follow. */
export function measuresOf(output: Output): Measure[] | undefined {
  const finder = new MeasureFinder();
  finder.visit(output.expr, pathTo(output));
  return finder.visits > MOST_VISITS || finder.measures.length > MOST_MEASURES ? undefined : finder.measures;
}

function pathTo({ inputs }: Output): Path {
  return {
    guards: NONE,
    keys: undefined,
    inputs,
    choices: NO_CHOICES,
    around: NONE,
    window: undefined,
    shownWhen: undefined,
    ratios: NONE,
    negated: false,
  };
}

class MeasureFinder {
  readonly measures: Measure[] = [];
  visits = 0;

  visit(expr: Expr, path: Path): void {
    if (++this.visits > MOST_VISITS) return;
    if (expr.kind === 'aggregate') this.#visitAggregate(expr, path);
    else if (expr.kind === 'one-of') this.#visitBranches(expr, path);
    else if (!summarises(expr)) {
      if (path.around.length === 0 && hasRowValue(expr)) this.measures.push(guarded(expr, 'sum', path));
    } else if (expr.kind === 'windowed') this.#visitWindow(expr, path);
    else if (expr.kind === 'subquery') this.visit(expr.value, summarises(expr.value) ? path : { ...path, around: NONE });
    else {
      const parts = valueParts(expr);
      for (let at = 0; at < parts.length; at++) this.visit(parts[at] as Expr, pathInto(expr, at, path));
    }
  }

  #visitBranches({ id, branches }: OneOf, path: Path): void {
    const chosen = path.choices.get(id);
    branches.forEach((branch, index) => {
      if (chosen === undefined || chosen === index)
        this.visit(branch, { ...path, choices: new Map(path.choices).set(id, index) });
    });
  }

  #visitAggregate(aggregate: Aggregate, outer: Path): void {
    const path = aggregate.filter ? { ...outer, guards: [...outer.guards, aggregate.filter] } : outer;
    const arg = aggregate.args[0] ?? ONE;
    const nests = summarises(arg);
    if (!nests || hasRowValue(arg)) this.measures.push(guarded(arg, aggregate.name, path, aggregate));
    if (nests) this.visit(arg, { ...path, keys: path.keys ?? aggregate.keys, around: [...path.around, aggregate.name] });
  }

  #visitWindow(window: Windowed, outer: Path): void {
    const [arg] = window.args;
    const keys = shifts(window) ? undefined : window.partition;
    const inputs = inputsOf(window, outer.inputs);
    const path: Path = { ...outer, window, inputs, keys, guards: NONE, shownWhen: outer.guards, around: NONE };
    if (arg && (summarises(arg) || hasRowValue(arg))) this.visit(arg, path);
    else if (window.name === 'count') this.measures.push(guarded(arg ?? ONE, 'count', path));
    // A rank is a figure of whatever it ranks by.
    else for (const by of window.order) this.visit(by, outer);
  }
}

/** The path to one of an expression's value parts. */
function pathInto(expr: Expr, place: number, path: Path): Path {
  if (expr.kind === 'case')
    return { ...path, guards: [...path.guards, ...takesArm(expr, place).filter((when) => !summarises(when))] };
  if (expr.kind !== 'call') return path;
  if (expr.name === 'neg' || (expr.name === '-' && place > 0)) return { ...path, negated: !path.negated };
  if (!DIVISIONS.has(expr.name)) return path;
  return { ...path, ratios: [...path.ratios, { division: expr, side: place === 0 ? 'top' : 'bottom' }] };
}

/** The rows that a window function reads. A later condition on its partition's columns drops whole partitions, so it counts too. */
function inputsOf({ inputs, partition }: Windowed, later: readonly Admission[]): readonly Admission[] {
  const isByPartition = (expr: Expr): boolean =>
    expr.kind === 'column'
      ? includesExpr(partition, expr)
      : expr.kind === 'literal' || ((expr.kind === 'call' || expr.kind === 'cast') && childrenOf(expr).every(isByPartition));
  if (partition.length === 0) return inputs;
  return inputs.map((input) => {
    const all = later.find(({ scan }) => scan === input.scan)?.conditions ?? [];
    const added = all.filter((one) => outlineOf(one) && !input.conditions.includes(one) && isByPartition(one));
    return added.length > 0 ? { ...input, conditions: input.conditions.concat(added) } : input;
  });
}

/** The rows that reach a result column, as a measure. */
export function rowsOf(output: Output): Measure {
  return guarded(ONE, 'count', pathTo(output));
}

export function readsRows({ aggregate, values }: Measure): boolean {
  return aggregate ? aggregate.scans.length > 0 : values.some(hasRowValue);
}

/** The conditions under which a CASE takes one of its arms; the last is ELSE. */
function takesArm({ branches }: Case, arm: number): Expr[] {
  return branches.slice(0, arm + 1).map(({ when }, index) => (index === arm ? when : call('not', call('is-true', when))));
}

function guarded(arg: Expr, adds: string, path: Path, aggregate?: Aggregate): Measure {
  const { guard, values } = splitGuard(arg, adds);
  const { inputs, choices, around, window, shownWhen, ratios, negated } = path;
  const guards = guard ? [...path.guards, guard] : path.guards;
  const keys = path.keys ?? aggregate?.keys;
  const read = measuredScans(values, inputs, aggregate);
  return { guards, keys, inputs, choices, around, window, shownWhen, ratios, negated, aggregate, values, read };
}

/** It is LAG or LEAD, which shows in each row a value of another. */
export function shifts(window: Windowed | undefined): boolean {
  return window?.name === 'lag' || window?.name === 'lead';
}
