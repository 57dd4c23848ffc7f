import { includesExpr, uniqueExprs } from '../equality.js';
import { type Expr, opaque, type Windowed } from '../expr.js';
import type { Grouping } from '../facts.js';
import { bodyOf, kindOf, type Node, type Select, withoutParentheses } from '../parse/ast.js';
import { isConstant, nodesOf } from '../walk.js';
import { lowerExpr } from './expression.js';
import { amend, type Field, holdsBehind, type Relation, thin } from './relation.js';
import type { Scope } from './scope.js';

const MAX_GROUPINGS = 64;

/** An item of GROUP BY or DISTINCT ON, which may be a position in the select list. */
export function lowerKey(node: Node, fields: readonly Field[], scope: Scope): Expr {
  const key = lowerExpr(node, scope);
  if (kindOf(node) !== 'literal' || key.kind !== 'literal' || key.type !== 'number') return key;
  const upTo = fields.slice(0, Number(key.text));
  return upTo.some(({ name }) => name === '*') ? opaque('a position among the columns of *') : (upTo.at(-1)?.expr ?? key);
}

/** GROUP BY. ROLLUP and CUBE give their finest rows and flag the totals; each of the GROUPING SETS is a grouping of its own. */
export function groupRows(
  clause: NonNullable<Select['group_by']>,
  rows: Relation,
  fields: readonly Field[],
  scope: Scope,
): { relation: Relation; keys: Expr[] } {
  let totals = Boolean(clause.totals);
  const product = (nodes: readonly Node[]): Expr[][] =>
    nodes.reduce<Expr[][]>(
      (sets, node) => {
        const longer: Expr[][] = [];
        for (const set of setsOf(node)) for (const keys of sets) if (longer.length < MAX_GROUPINGS) longer.push(keys.concat(set));
        return longer;
      },
      [[]],
    );
  const setsOf = (wrapped: Node): Expr[][] => {
    const node = withoutParentheses(wrapped);
    const { name = '', args, expressions } = bodyOf<{ name?: unknown; args?: Node[]; expressions?: Node[] } | null>(node) ?? {};
    const kind = kindOf(node) === 'function' ? String(name).toLowerCase().replace(' ', '_') : kindOf(node);
    const parts = args ?? expressions ?? [];
    totals ||= kind === 'rollup' || kind === 'cube' || kind === 'grouping_sets';
    if (kind === 'grouping_sets') return parts.flatMap(setsOf);
    return kind === 'rollup' || kind === 'cube' || kind === 'tuple' ? product(parts) : [[lowerKey(node, fields, scope)]];
  };
  const isPlain = (expr: Expr): boolean =>
    !nodesOf(expr).some(
      (node) => scope.aggregates.some((own) => own === node) || (node.kind === 'windowed' && node.inputs === scope.windowInputs),
    );
  const everything = clause.all && clause.expressions.length === 0;
  const sets = (everything ? [fields.map(({ expr }) => expr).filter(isPlain)] : product(clause.expressions)).map(uniqueExprs);
  const holds = holdsBehind(rows);
  const groupings = sets.map((keys) => ({ keys, holds }));
  return { relation: amend(rows, { groupings, totals }), keys: uniqueExprs(([] as Expr[]).concat(...sets)) };
}

/** Keeping the first row of each partition gives one row for each. */
export function pickOne(relation: Relation, conditions: readonly Expr[]): Relation {
  const window = conditions.map(firstRowOf).find(Boolean);
  if (!window) return relation;
  return withKeys(relation, window.partition, window.name !== 'row_number');
}

/** The ranking whose first row a condition keeps, if it is such a condition. */
export function firstRowOf(condition: Expr): Windowed | undefined {
  if (condition.kind !== 'call' || condition.args.length !== 2) return undefined;
  const flipped = condition.args[0]?.kind === 'literal';
  const window = condition.args[flipped ? 1 : 0];
  const bound = condition.args[flipped ? 0 : 1];
  if (window?.kind !== 'windowed' || !['row_number', 'rank', 'dense_rank'].includes(window.name) || bound?.kind !== 'literal')
    return undefined;
  const firsts = flipped ? ['= 1', '>= 1', '> 2'] : ['= 1', 'in 1', '<= 1', '< 2'];
  return firsts.includes(`${condition.name} ${bound.text}`) ? window : undefined;
}

/** DISTINCT ON, and ClickHouse's LIMIT n BY. */
export function distinctOn(relation: Relation, keys: readonly Expr[], select: Select): Relation {
  if (!select.limit_by) return withKeys(thin(relation, 'DISTINCT ON'), keys, false);
  const count = select.limit && bodyOf<{ value?: string }>(select.limit.this as Node).value;
  return count === '1' ? withKeys(thin(relation, 'LIMIT BY'), keys, false) : thin(relation, 'LIMIT BY');
}

export function distinctRows(relation: Relation): Relation {
  const values = relation.fields.map(({ expr }) => expr);
  if (relation.groupings.every(({ keys }) => keys?.every((key) => includesExpr(values, key)))) return relation;
  return withKeys(relation, values.flatMap(determinersOf), false);
}

/** What a selected value depends on: a total over a partition is the same for all its rows. */
function determinersOf(value: Expr): readonly Expr[] {
  const nodes = nodesOf(value, (node) => node.kind !== 'windowed' && node.kind !== 'subquery');
  const windows = nodes.filter((node) => node.kind === 'windowed');
  const perPartition = windows.every(
    ({ name, order }) => (order.length === 0 && name !== 'row_number') || name === 'first_value',
  );
  if (windows.length > 0 && perPartition && !nodes.some(({ kind }) => kind === 'column'))
    return windows.flatMap(({ partition }) => partition);
  return isConstant(value) ? [] : [value];
}

function withKeys(relation: Relation, keys: readonly Expr[], assumed: boolean): Relation {
  const holds = holdsBehind(relation);
  const grouping: Grouping = { keys: uniqueExprs(keys), holds, assumed };
  return amend(relation, { groupings: [grouping] });
}
