import { callOf, type Expr } from '../expr.js';
import { bodyOf, type Node, type Select } from '../parse/ast.js';
import { conjunctsOf } from '../walk.js';
import { checkLength } from './context.js';
import { lowerAll, lowerExpr } from './expression.js';
import { lowerFrom } from './from.js';
import { lowerItems } from './items.js';
import { joinAll } from './joins.js';
import { distinctOn, distinctRows, groupRows, lowerKey, pickOne } from './keys.js';
import {
  admissionOf,
  both,
  type Field,
  grouping,
  holdsBehind,
  NONE,
  type Relation,
  relation,
  restrict,
  rowScans,
  seal,
  thin,
} from './relation.js';
import type { Clause, Scope } from './scope.js';
import { lowerSubqueriesIn, subqueryInputs } from './subqueries.js';

/** Applies a SELECT's clauses in the order in which SQL does. */
export function lowerSelect(select: Select, scope: Scope): Relation {
  checkLength(select.expressions, 5000, 'columns in one SELECT');
  scope.windows = select.windows;
  const { first, links } = lowerFrom(select, scope);
  scope.clause = 'select';
  const fields = lowerItems(select.expressions, scope);
  const where = both(conditionsOf(select.prewhere, scope, 'where'), conditionsOf(select.where_clause?.this, scope, 'where'));
  let rows = pickOne(restrict(links.length > 0 ? joinAll(first, links, where) : first, where), where);
  if (select.sample) rows = thin(rows, 'TABLESAMPLE');
  if (select.connect) rows = thin(rows, 'CONNECT BY');
  const read = rows;

  scope.clause = 'group';
  if (select.group_by) rows = groupRows(select.group_by, rows, fields, scope);
  const having = conditionsOf(select.having?.this, scope, 'after');
  const qualify = conditionsOf(select.qualify?.this, scope, 'after');
  const picking = both(select.distinct_on ?? NONE, select.limit_by ?? NONE);
  const picked = picking.length > 0 ? picking.map((key) => lowerKey(key, fields, scope)) : undefined;
  const order = lowerOrder(select, fields, scope);
  if (scope.aggregates.length > 0) {
    finishAggregates(scope, read);
    // With no GROUP BY there is a row whatever the conditions admit, so it restricts nothing that is joined to it.
    if (!select.group_by) rows = relation(rows.fields, rows.inputs, NONE, [grouping(NONE, holdsBehind(rows))]);
  }
  rows = restrict(rows, having);

  const inputs = both(rows.inputs, subqueryInputs(scope, read.holds));
  rows = relation(fields, inputs, rows.holds, rows.groupings, rows.totals, order, limitOf(select));
  if (scope.windowInputs) {
    for (const input of inputs) scope.windowInputs.push(admissionOf(input));
    rows = seal(rows);
  }
  rows = pickOne(restrict(rows, qualify), qualify);
  if (picked) return distinctOn(rows, picked, select);
  return select.distinct ? distinctRows(rows) : rows;
}

/** The first key of ORDER BY. The rest, and the clauses that cut or spread the rows, matter only for the tables that they read. */
function lowerOrder(select: Select, fields: readonly Field[], scope: Scope): Relation['order'] {
  const keys = select.order_by?.expressions;
  const lead = keys?.[0];
  const order = lead && { expr: lowerKey(lead.this, fields, scope), descending: lead.desc === true };
  if (keys && keys.length > 1) lowerSubqueriesIn(keys.slice(1), scope);
  if (select.limit?.this?.kind !== 'literal') lowerSubqueriesIn(select.limit, scope);
  const { offset, top, fetch, connect, sort_by: sort, distribute_by: spread } = select;
  if (offset ?? top ?? fetch ?? connect ?? sort ?? spread) lowerSubqueriesIn([offset, top, fetch, connect, sort, spread], scope);
  return order;
}

function limitOf({ limit, top, fetch, offset }: Select): number | undefined {
  const clause = limit ?? top ?? fetch;
  const count = clause && !offset && !clause.percent ? (clause.this ?? clause.count) : undefined;
  return count?.kind === 'literal' ? Number(bodyOf<{ value: string }>(count).value) : undefined;
}

/** A condition split at AND. */
export function conditionsOf(node: Node | undefined, scope: Scope, clause: Clause): readonly Expr[] {
  scope.clause = clause;
  if (!node) return NONE;
  // The whole of a WHERE seldom recurs, so it is kept out of the shared expressions.
  return conjunctsOf(node.kind === 'and' ? callOf('and', lowerAll(bodyOf(node).expressions, scope)) : lowerExpr(node, scope));
}

function finishAggregates(scope: Scope, rows: Relation): void {
  const scans = rowScans(rows);
  const rowKeys = rows.groupings.length === 1 ? rows.groupings[0]?.keys : undefined;
  for (const aggregate of scope.aggregates) {
    aggregate.keys = scope.keys;
    aggregate.scans = scans;
    aggregate.rowKeys = rowKeys;
    aggregate.keysAssumed = rows.groupings[0]?.assumed;
  }
}
