import { argsOf, call, type Expr, NULL, opaque } from '../expr.js';
import { isQuery, type Node, nodesIn } from '../parse/ast.js';
import { nodesOf } from '../walk.js';
import { checkLength } from './context.js';
import { lowerQuery } from './query.js';
import { holdsBehind, type Input, inRole, NONE, rowScans, tie } from './relation.js';
import type { Scope } from './scope.js';

/** A subquery used as a value or a list. One that only names constants is inlined, unless `inline` is false. */
export function lowerSubquery(node: Node, scope: Scope, inline = true): Expr {
  const [before, clause] = [scope.references, scope.clause];
  const relation = lowerQuery(node, scope.context, scope.names, scope);
  scope.clause = clause;
  const values = relation.fields.map(({ expr }) => expr);
  const value = values.length > 1 ? call('tuple', ...values) : (values[0] ?? NULL);
  if (inline && relation.inputs.length === 0) {
    const plain =
      relation.holds.length === 0 && !nodesOf(value).some((part) => part.kind === 'aggregate' && part.scans.length === 0);
    return plain ? value : opaque('a subquery', [value]);
  }
  const conditions = holdsBehind(relation);
  const expr: Expr = { kind: 'subquery', value, scans: rowScans(relation), conditions };
  scope.subqueries.push({ expr, relation, correlated: scope.references > before });
  return expr;
}

/** Registers the tables that subqueries read in a part of the tree that is otherwise of no interest. */
export function lowerSubqueriesIn(piece: unknown, scope: Scope): void {
  if (!piece) return;
  for (const node of nodesIn(piece)) {
    if (isQuery(node)) lowerSubquery(node, scope);
    else if (node.kind !== 'column' && node.kind !== 'literal') lowerSubqueriesIn(node.body, scope);
  }
}

/** The scans of a SELECT's subqueries. One that is tied to the outer row is confined by what holds of that row. */
export function subqueryInputs(scope: Scope, holds: readonly Expr[]): readonly Input[] {
  if (scope.subqueries.length === 0) return NONE;
  checkLength(scope.subqueries, 500, 'subqueries in one SELECT');
  return scope.subqueries.flatMap(({ expr, relation, correlated }) => {
    const membership = holds.map((condition) => argsOf(condition, 'in')).find((args) => args?.length === 2 && args[1] === expr);
    if (!correlated && !membership) return relation.inputs.map((input) => inRole('apart', input));
    const outer = holds.filter((condition) => !nodesOf(condition).includes(expr));
    if (membership?.[0] && expr.kind === 'subquery') outer.push(call('=', membership[0], expr.value));
    return tie(relation.inputs, outer);
  });
}
