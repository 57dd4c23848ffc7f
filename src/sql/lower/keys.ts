import { includesExpr, uniqueExprs } from '../equality.js';
import { type Expr, opaque, type Windowed } from '../expr.js';
import { bodyOf, type Node, type Select, withoutParentheses } from '../parse/ast.js';
import { isConstant, nodesOf } from '../walk.js';
import { lowerExpr } from './expression.js';
import { type Field, grouping, holdsBehind, NONE, type Relation, relation, thin } from './relation.js';
import type { Scope } from './scope.js';

const MAX_GROUPINGS = 64;

/** An item of GROUP BY or DISTINCT ON, which may be a position in the select list. */
export function lowerKey(node: Node, fields: readonly Field[], scope: Scope): Expr {
  const key = lowerExpr(node, scope);
  if (node.kind !== 'literal' || key.kind !== 'literal' || key.type !== 'number') return key;
  const position = Math.min(Number(key.text), fields.length);
  for (let at = 0; at < position; at++) if (fields[at]?.name === '*') return opaque('a position among the columns of *');
  return fields[position - 1]?.expr ?? key;
}

/**
 * GROUP BY, whose keys it leaves in the scope. ROLLUP and CUBE give their finest rows and flag the totals; each of the
 * GROUPING SETS is a grouping of its own.
 */
export function groupRows(
  clause: NonNullable<Select['group_by']>,
  rows: Relation,
  fields: readonly Field[],
  scope: Scope,
): Relation {
  const nodes = clause.expressions ?? NONE;
  const sets = nodes.some(setKindOf)
    ? product(nodes, fields, scope)
    : [
        clause.all && nodes.length === 0
          ? plainValues(fields, scope)
          : nodes.map((node) => lowerKey(withoutParentheses(node), fields, scope)),
      ];
  const holds = holdsBehind(rows);
  const groupings = sets.map((keys) => grouping(uniqueExprs(keys), holds));
  scope.keys = groupings.length === 1 ? (groupings[0]?.keys ?? NONE) : uniqueExprs(sets.flat());
  return relation(rows.fields, rows.inputs, rows.holds, groupings, clause.totals === true || nodes.some(hasTotals));
}

/** What GROUP BY ALL groups by. */
function plainValues(fields: readonly Field[], scope: Scope): Expr[] {
  const isOwnSummary = (node: Expr): boolean =>
    scope.aggregates.some((own) => own === node) || (node.kind === 'windowed' && node.inputs === scope.windowInputs);
  return fields.map(({ expr }) => expr).filter((expr) => !nodesOf(expr).some(isOwnSummary));
}

/** Which of the ways to list several keys an item of GROUP BY is, if any. */
function setKindOf(wrapped: Node): string | undefined {
  const node = withoutParentheses(wrapped);
  const kind = node.kind === 'function' ? bodyOf<{ name: string }>(node).name.toLowerCase().replace(' ', '_') : node.kind;
  return kind === 'rollup' || kind === 'cube' || kind === 'grouping_sets' || kind === 'tuple' ? kind : undefined;
}

function membersOf(set: Node): readonly Node[] {
  const { args, expressions } = bodyOf<{ args?: Node[]; expressions?: Node[] }>(withoutParentheses(set));
  return args ?? expressions ?? NONE;
}

function hasTotals(node: Node): boolean {
  const kind = setKindOf(node);
  return kind === 'tuple' ? membersOf(node).some(hasTotals) : kind !== undefined;
}

function setsOf(node: Node, fields: readonly Field[], scope: Scope): Expr[][] {
  const kind = setKindOf(node);
  if (kind === 'grouping_sets') return membersOf(node).flatMap((member) => setsOf(member, fields, scope));
  return kind ? product(membersOf(node), fields, scope) : [[lowerKey(withoutParentheses(node), fields, scope)]];
}

/** Each way to take one set of keys from every item. */
function product(nodes: readonly Node[], fields: readonly Field[], scope: Scope): Expr[][] {
  let sets: Expr[][] = [[]];
  for (const node of nodes) {
    const longer: Expr[][] = [];
    for (const set of setsOf(node, fields, scope))
      for (const keys of sets) if (longer.length < MAX_GROUPINGS) longer.push(keys.concat(set));
    sets = longer;
  }
  return sets;
}

/** Keeping the first row of each partition gives one row for each. */
export function pickOne(rows: Relation, conditions: readonly Expr[]): Relation {
  for (const condition of conditions) {
    const window = firstRowOf(condition);
    if (window) return withKeys(rows, window.partition, window.name !== 'row_number');
  }
  return rows;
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
export function distinctOn(rows: Relation, keys: readonly Expr[], select: Select): Relation {
  if (!select.limit_by) return withKeys(thin(rows, 'DISTINCT ON'), keys, false);
  const count = select.limit && bodyOf<{ value?: string }>(select.limit.this as Node).value;
  return count === '1' ? withKeys(thin(rows, 'LIMIT BY'), keys, false) : thin(rows, 'LIMIT BY');
}

export function distinctRows(rows: Relation): Relation {
  const values = rows.fields.map(({ expr }) => expr);
  if (rows.groupings.every(({ keys }) => keys?.every((key) => includesExpr(values, key)))) return rows;
  return withKeys(rows, values.flatMap(determinersOf), false);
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

function withKeys(rows: Relation, keys: readonly Expr[], assumed: boolean): Relation {
  return { ...rows, groupings: [grouping(uniqueExprs(keys), holdsBehind(rows), assumed)] };
}
