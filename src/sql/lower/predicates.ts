import { argsOf, call, callOf, type Expr, literal, NULL, opaque } from '../expr.js';
import { type Body, bodyOf, type Node, pathOf } from '../parse/ast.js';
import { Unreadable } from './context.js';
import { lowerAll, lowerExpr } from './expression.js';
import type { Scope } from './scope.js';
import { lowerSubquery } from './subqueries.js';

const COMPARISONS = new Map(
  Object.entries({ eq: '=', neq: '<>', lt: '<', lte: '<=', gt: '>', gte: '>=', null_safe_eq: '<=>', is: '<=>' }),
);

const TESTS = { is_null: 'is-null', is_true: 'is-true', is_false: 'is-false' };

/** A comparison or a logical operator; undefined for any other node. */
export function lowerPredicate(node: Node, scope: Scope): Expr | undefined {
  const { kind } = node;
  const body = bodyOf(node);
  if (kind === 'is' && scope.context.dialect.family !== 'sqlite' && pathOf(body.right))
    throw new Unreadable('it has IS before a name');
  const comparison = COMPARISONS.get(kind);
  if (comparison) return compare(comparison, lowerExpr(body.left, scope), lowerExpr(body.right, scope));
  switch (kind) {
    case 'and':
    case 'or':
      return callOf(kind, lowerAll(body.expressions, scope));
    case 'not':
      return call('not', lowerExpr(body.this, scope));
    case 'null_safe_neq':
      return call('not', call('<=>', lowerExpr(body.left, scope), lowerExpr(body.right, scope)));
    case 'is_null':
    case 'is_true':
    case 'is_false':
      return negatedIf(body.not, call(TESTS[kind], lowerExpr(body.this, scope)));
    case 'between': {
      const { low, high, symmetric } = bodyOf<{ low: Node; high: Node; symmetric?: boolean }>(node);
      const [value, from, to] = [lowerExpr(body.this, scope), lowerExpr(low, scope), lowerExpr(high, scope)];
      const between = call('between', value, from, to);
      return negatedIf(body.not, symmetric ? call('or', between, call('between', value, to, from)) : between);
    }
    case 'like':
    case 'i_like':
      return lowerLike(node, kind.replace('_', ''), scope);
    case 'in': {
      const { query, unnest, is_field: isField } = bodyOf<{ query?: Node; unnest?: Node; is_field?: boolean }>(node);
      const value = lowerExpr(body.this, scope);
      if (isField) {
        // ClickHouse's `x IN db.table`.
        const lowerSet = (set: Node): Expr =>
          scope.context.dialect.family === 'clickhouse' && pathOf(set) ? lowerSubquery(set, scope) : lowerExpr(set, scope);
        return opaque('IN with a table or an array', [value, ...(body.expressions ?? []).map(lowerSet)]);
      }
      const list = query
        ? membersOf(lowerSubquery(query, scope))
        : unnest
          ? elementsOf(lowerExpr(unnest, scope))
          : lowerAll(body.expressions, scope);
      return negatedIf(body.not, among(value, list));
    }
    case 'any':
    case 'all': {
      const { subquery, op } = bodyOf<{ subquery: Node; op?: string }>(node);
      const [value, set] = [lowerExpr(body.this, scope), lowerExpr(subquery, scope)];
      if (op !== (kind === 'any' ? 'Eq' : 'Neq')) return opaque(`a comparison with ${kind.toUpperCase()}`, [value, set]);
      return negatedIf(kind === 'all', among(value, elementsOf(set)));
    }
    case 'exists':
      return negatedIf(body.not, call('exists', lowerSubquery(body.this, scope, false)));
    default:
      return undefined;
  }
}

function negatedIf(negated: boolean | undefined, expr: Expr): Expr {
  return negated ? call('not', expr) : expr;
}

function compare(operator: string, left: Expr, right: Expr): Expr {
  const lefts = argsOf(left, 'tuple');
  const rights = argsOf(right, 'tuple');
  if (!lefts && !rights) return call(operator, left, right);
  if (operator !== '=' || !lefts || lefts.length !== rights?.length) return opaque('a comparison of rows', [left, right]);
  return call('and', ...lefts.map((part, at) => call('=', part, rights[at] as Expr)));
}

function among(value: Expr, list: readonly Expr[]): Expr {
  if (argsOf(value, 'tuple'))
    return callOf(
      'or',
      list.map((row) => compare('=', value, row)),
    );
  return callOf('in', [value, ...list]);
}

function membersOf(set: Expr): readonly Expr[] {
  return set.kind === 'one-of' && set.scans.every((scans) => scans.length === 0) ? set.branches : [set];
}

function elementsOf(array: Expr): readonly Expr[] {
  if (array.kind === 'subquery') return [array];
  if (array.kind === 'cast') return elementsOf(array.arg);
  const listed = array.kind === 'literal' ? /^\{([^{}"\\]+)\}$/.exec(array.text)?.[1]?.split(',') : undefined;
  if (listed) return listed.map((item) => (/^null$/i.test(item.trim()) ? NULL : literal('string', item.trim())));
  return argsOf(array, 'array') ?? [opaque('the elements of an array', [array])];
}

function lowerLike(node: Node, name: string, scope: Scope): Expr {
  const { left, right, quantifier, escape: escapeNode } = bodyOf<Body & { quantifier?: string; escape?: Node }>(node);
  const [value, pattern] = [lowerExpr(left, scope), lowerExpr(right, scope)];
  if (escapeNode) return opaque('LIKE with ESCAPE', [value, pattern, lowerExpr(escapeNode, scope)]);
  if (!quantifier) return call(name, value, pattern);
  const patterns = argsOf(pattern, 'tuple') ?? argsOf(pattern, 'array') ?? [pattern];
  return call(quantifier.toLowerCase() === 'all' ? 'and' : 'or', ...patterns.map((each) => call(name, value, each)));
}
