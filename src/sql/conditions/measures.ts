import { includesExpr } from '../equality.js';
import { type Aggregate, type Case, call, type Expr, literal, type Windowed } from '../expr.js';
import type { Admission, Output } from '../facts.js';
import { childrenOf, memoized } from '../walk.js';
import { isComparison } from './comparisons.js';
import { outlineOf } from './outline.js';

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
}

/** Something that is computed from the rows of tables: an innermost aggregate, or a value of each row. */
export interface Measure extends Path {
  readonly aggregate?: Aggregate;
  /** The values that a row adds, without their guards. */
  readonly values: readonly Expr[];
}

const MOST_VISITS = 2000;
const MOST_MEASURES = 64;
const DIVISIONS = new Set(['/', 'div', 'divide', 'safe_divide', 'try_divide', 'div0', 'div0null']);
const [TRUE, FALSE] = [literal('boolean', 'true'), literal('boolean', 'false')];
const ONE = literal('number', '1');
export const NO_CHOICES: Choices = new Map();

/** The parts that give an expression its value, as opposed to those that choose among values. */
export function valueParts(expr: Expr): readonly Expr[] {
  if (expr.kind === 'case') return [...expr.branches.map(({ value }) => value), expr.otherwise];
  if (expr.kind === 'aggregate' || expr.kind === 'windowed') return expr.args;
  return expr.kind === 'call' && expr.name === 'nullif' ? expr.args.slice(0, 1) : childrenOf(expr);
}

function isSummary({ kind }: Expr): boolean {
  return kind === 'aggregate' || kind === 'windowed' || kind === 'subquery';
}

/** Its value comes from an aggregate, a window function or a subquery. */
export const summarises: (expr: Expr) => boolean = memoized((expr) => isSummary(expr) || valueParts(expr).some(summarises));

const hasRowValue: (expr: Expr) => boolean = memoized(
  (expr) => expr.kind === 'column' || (!isSummary(expr) && valueParts(expr).some(hasRowValue)),
);

/** The measures behind a result column; undefined when there are too many to follow. */
export function measuresOf(output: Output): Measure[] | undefined {
  const measures: Measure[] = [];
  let visits = 0;

  const visit = (expr: Expr, path: Path): void => {
    if (++visits > MOST_VISITS) return;
    if (expr.kind === 'one-of') {
      const chosen = path.choices.get(expr.id);
      expr.branches.forEach((branch, index) => {
        if (chosen === undefined || chosen === index)
          visit(branch, { ...path, choices: new Map(path.choices).set(expr.id, index) });
      });
    } else if (!summarises(expr)) {
      if (path.around.length === 0 && hasRowValue(expr)) measures.push(guarded(expr, 'sum', path));
    } else if (expr.kind === 'aggregate') visitAggregate(expr, path);
    else if (expr.kind === 'windowed') visitWindow(expr, path);
    else if (expr.kind === 'subquery') visit(expr.value, summarises(expr.value) ? path : { ...path, around: [] });
    else if (expr.kind === 'case') {
      valueParts(expr).forEach((value, arm) => {
        visit(value, { ...path, guards: [...path.guards, ...takesArm(expr, arm).filter((when) => !summarises(when))] });
      });
    } else {
      valueParts(expr).forEach((part, index) => {
        const divides = expr.kind === 'call' && DIVISIONS.has(expr.name);
        visit(
          part,
          divides ? { ...path, ratios: [...path.ratios, { division: expr, side: index === 0 ? 'top' : 'bottom' }] } : path,
        );
      });
    }
  };

  const visitAggregate = (aggregate: Aggregate, outer: Path): void => {
    const guards = aggregate.filter ? [...outer.guards, aggregate.filter] : outer.guards;
    const { inputs, choices, around, window, shownWhen, ratios } = outer;
    const path = { guards, keys: outer.keys ?? aggregate.keys, inputs, choices, around, window, shownWhen, ratios };
    const [arg = ONE] = aggregate.args;
    if (!summarises(arg) || hasRowValue(arg)) measures.push(guarded(arg, aggregate.name, path, aggregate));
    if (summarises(arg)) visit(arg, { ...path, around: [...path.around, aggregate.name] });
  };

  const visitWindow = (window: Windowed, outer: Path): void => {
    const [arg] = window.args;
    const shifts = window.name === 'lag' || window.name === 'lead';
    const keys = shifts ? undefined : window.partition;
    const path: Path = {
      ...outer,
      window,
      inputs: inputsOf(window, outer.inputs),
      keys,
      guards: [],
      shownWhen: outer.guards,
      around: [],
    };
    if (arg && (summarises(arg) || hasRowValue(arg))) visit(arg, path);
    else if (window.name === 'count') measures.push(guarded(arg ?? ONE, 'count', path));
    // A rank is a figure of whatever it ranks by.
    else for (const by of window.order) visit(by, outer);
  };

  visit(output.expr, { guards: [], inputs: output.inputs, choices: NO_CHOICES, around: [], ratios: [] });
  return visits > MOST_VISITS || measures.length > MOST_MEASURES ? undefined : measures;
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
export function rowsOf({ inputs }: Output): Measure {
  return { values: [ONE], guards: [], inputs, choices: NO_CHOICES, around: [], ratios: [] };
}

export function readsRows({ aggregate, values }: Measure): boolean {
  return aggregate ? aggregate.scans.length > 0 : values.some(hasRowValue);
}

/** The conditions under which a CASE takes one of its arms; the last is ELSE. */
function takesArm({ branches }: Case, arm: number): Expr[] {
  return branches.slice(0, arm + 1).map(({ when }, index) => (index === arm ? when : call('not', call('is-true', when))));
}

/** Splits what is aggregated into the rows that count and the values that they add. */
function guarded(arg: Expr, adds: string, path: Path, aggregate?: Aggregate): Measure {
  const values: Expr[] = [];
  let budget = 200;
  const counts = (expr: Expr, zeroIsNothing: boolean): Expr => {
    if (--budget > 0) {
      if (expr.kind === 'literal' && (expr.type === 'null' || (zeroIsNothing && isZero(expr)))) return FALSE;
      if (expr.kind === 'cast') return counts(expr.arg, zeroIsNothing);
      if (expr.kind === 'case') {
        const branches = expr.branches.map(({ when, value }) => ({ when, value: counts(value, zeroIsNothing) }));
        const otherwise = counts(expr.otherwise, zeroIsNothing);
        return [otherwise, ...branches.map(({ value }) => value)].every((arm) => arm === TRUE)
          ? TRUE
          : { kind: 'case', branches, otherwise };
      }
      if (zeroIsNothing && isCondition(expr)) return expr;
      const [first, second] = expr.kind === 'call' ? expr.args : [];
      const name = expr.kind === 'call' ? expr.name : '';
      // `count(x or null)` and `count(nullif(x, false))` count the rows in which x holds.
      if (adds === 'count' && first && isCondition(first) && second?.kind === 'literal') {
        if (name === 'or' ? second.type === 'null' : name === 'nullif' && (isZero(second) || second.text === 'false'))
          return first;
      }
      if (first && /^(?:coalesce|ifnull|nvl|isnull)$/.test(name) && zeroIsNothing && isZero(second)) return counts(first, true);
      if (first && second && (name === '*' || name === '/') && hasGuard(expr)) {
        return call('and', counts(first, zeroIsNothing), name === '*' ? counts(second, zeroIsNothing) : TRUE);
      }
    }
    values.push(expr);
    return TRUE;
  };
  // The mean of ones and zeros is the share of the ones; in any other mean a zero counts.
  const guard = counts(arg, adds === 'sum' || adds === 'max' || (adds === 'avg' && isIndicator(arg)));
  const { keys, inputs, choices, around, window, shownWhen, ratios } = path;
  const guards = guard === TRUE ? path.guards : [...path.guards, guard];
  return {
    guards,
    keys,
    inputs,
    choices,
    around,
    window,
    shownWhen,
    ratios,
    aggregate,
    values: values.length > 0 ? values : [ONE],
  };
}

function isZero(expr: Expr | undefined): boolean {
  return expr?.kind === 'literal' && expr.type === 'number' && Number(expr.text) === 0;
}

function isCondition(expr: Expr): boolean {
  return expr.kind === 'call' && (isComparison(expr.name) || /^(?:and|or|not|in|between|i?like|is-\w+)$/.test(expr.name));
}

const hasGuard: (expr: Expr) => boolean = memoized(
  (expr) => expr.kind === 'case' || isCondition(expr) || (!isSummary(expr) && childrenOf(expr).some(hasGuard)),
);

const isIndicator: (expr: Expr) => boolean = memoized(
  (expr) => expr.kind === 'literal' || isCondition(expr) || (expr.kind !== 'column' && valueParts(expr).every(isIndicator)),
);
