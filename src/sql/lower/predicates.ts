import { argsOf, call, type Expr, literal, NULL, opaque } from '../expr.js';
import { type Body, bodyOf, kindOf, type Node, withoutParentheses } from '../parse/ast.js';
import { Unreadable } from './context.js';
import { lowerAll, lowerExpr, pathOf } from './expression.js';
import type { Scope } from './scope.js';
import { lowerSubquery } from './subqueries.js';

const COMPARISONS = new Map(
  Object.entries({ eq: '=', neq: '<>', lt: '<', lte: '<=', gt: '>', gte: '>=', null_safe_eq: '<=>', is: '<=>' }),
);

/** A comparison or a logical operator; undefined for any other node. */
export function lowerPredicate(node: Node, scope: Scope): Expr | undefined {
  const kind = kindOf(node);
  const body = node[kind] as Body;
  const lower = (part: Node): Expr => lowerExpr(part, scope);
  if (kind === 'is' && scope.context.dialect.family !== 'sqlite' && pathOf(body.right))
    throw new Unreadable('it has IS before a name');
  const comparison = COMPARISONS.get(kind);
  if (comparison) return compare(comparison, lower(body.left), lower(body.right));
  switch (kind) {
    case 'and':
    case 'or':
      return { kind: 'call', name: kind, args: lowerAll(operandsOf(node, kind), scope) };
    case 'not':
      return call('not', lower(body.this));
    case 'null_safe_neq':
      return call('not', call('<=>', lower(body.left), lower(body.right)));
    case 'is_null':
    case 'is_true':
    case 'is_false':
      return negatedIf(body.not, call(kind.replace('_', '-'), lower(body.this)));
    case 'between': {
      const { low, high, symmetric } = bodyOf<{ low: Node; high: Node; symmetric?: boolean }>(node);
      const [value, from, to] = [lower(body.this), lower(low), lower(high)];
      const between = call('between', value, from, to);
      return negatedIf(body.not, symmetric ? call('or', between, call('between', value, to, from)) : between);
    }
    case 'like':
    case 'i_like':
      return lowerLike(node, kind.replace('_', ''), scope);
    case 'in': {
      const { query, unnest, is_field: isField } = bodyOf<{ query?: Node; unnest?: Node; is_field?: boolean }>(node);
      const value = lower(body.this);
      if (isField) {
        // ClickHouse's `x IN db.table`.
        const lowerSet = (set: Node): Expr =>
          scope.context.dialect.family === 'clickhouse' && pathOf(set) ? lowerSubquery(set, scope) : lower(set);
        return opaque('IN with a table or an array', [value, ...(body.expressions ?? []).map(lowerSet)]);
      }
      const list = query
        ? membersOf(lowerSubquery(query, scope))
        : unnest
          ? elementsOf(lower(unnest))
          : lowerAll(body.expressions, scope);
      return negatedIf(body.not, among(value, list));
    }
    case 'any':
    case 'all': {
      const { subquery, op } = bodyOf<{ subquery: Node; op?: string }>(node);
      const [value, set] = [lower(body.this), lower(subquery)];
      if (op !== (kind === 'any' ? 'Eq' : 'Neq')) return opaque(`a comparison with ${kind.toUpperCase()}`, [value, set]);
      return negatedIf(kind === 'all', among(value, elementsOf(set)));
    }
    case 'exists':
      return negatedIf(body.not, call('exists', lowerSubquery(body.this, scope, false)));
    default:
      return undefined;
  }
}

/** Without recursion, since a generated filter can chain thousands of ORs. */
function operandsOf(root: Node, kind: string): Node[] {
  const operands: Node[] = [];
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const node = withoutParentheses(next);
    if (kindOf(node) === kind) pending.push(bodyOf(node).right, bodyOf(node).left);
    else operands.push(node);
  }
  return operands;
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
  if (argsOf(value, 'tuple')) return { kind: 'call', name: 'or', args: list.map((row) => compare('=', value, row)) };
  return { kind: 'call', name: 'in', args: [value, ...list] };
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
