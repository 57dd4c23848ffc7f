import { argsOf, type Cast, call, cast, type Expr, literal, NULL, opaque } from '../expr.js';
import { bodyOf, type ColumnRef, type DataType, type Identifier, isQuery, type Node, nameOf } from '../parse/ast.js';
import { PARAMETER } from '../parse/prepare.js';
import { shared } from '../shared.js';
import { lowerFunction, lowerWindow } from './functions.js';
import { scalarOf } from './names.js';
import { lowerPredicate } from './predicates.js';
import { lowerRaw } from './raw.js';
import { NONE } from './relation.js';
import { partOf, type Scope } from './scope.js';
import { lowerSubquery } from './subqueries.js';

const OPERATORS = new Map(
  Object.entries({ add: '+', sub: '-', mul: '*', div: '/', mod: '%', concat: '||', int_div: 'div', mod_func: '%' }),
);

const TYPE_NAMES = new Map(
  Object.entries({
    timestampntz: 'timestamp_ntz',
    timestampltz: 'timestamp_ltz',
    timestamp_tz: 'timestamptz',
    int64: 'bigint',
    float64: 'double',
    number: 'decimal',
    numeric: 'decimal',
    integer: 'int',
    bool: 'boolean',
  }),
);

export function lowerExpr(node: Node, scope: Scope): Expr {
  scope.context.enter(1);
  const expr = shared(lowerNode(node, scope));
  scope.context.leave(1);
  return expr;
}

export function lowerAll(nodes: readonly Node[] | undefined, scope: Scope): readonly Expr[] {
  return nodes ? nodes.map((node) => lowerExpr(node, scope)) : NONE;
}

function lowerNode(node: Node, scope: Scope): Expr {
  const { kind } = node;
  const body = bodyOf(node);
  switch (kind) {
    case 'column':
      return lowerName(bodyOf(node), scope);
    case 'literal':
      return lowerLiteral(bodyOf(node));
    case 'boolean':
      return literal('boolean', bodyOf<{ value?: true }>(node).value ? 'true' : 'false');
    case 'dot':
      return partOf(lowerExpr(body.this, scope), nameOf(bodyOf<{ field: Identifier }>(node).field));
    case 'null':
      return NULL;
    case 'var':
      return literal('string', bodyOf<{ this: string }>(node).this.toLowerCase());
    case 'parameter':
    case 'placeholder':
    case 'session_parameter':
      return opaque('a parameter');
    case 'paren':
    case 'alias':
    case 'annotated':
    case 'ordered':
    case 'ignore_nulls':
    case 'respect_nulls':
      return lowerExpr(body.this, scope);
    case 'join_mark':
      return opaque('an outer join that is written with (+)', [lowerExpr(body.this, scope)]);
    case 'named_argument':
      return lowerExpr(bodyOf<{ value: Node }>(node).value, scope);
    case 'neg':
      return negated(lowerExpr(body.this, scope));
    case 'cast':
    case 'try_cast':
    case 'safe_cast': {
      const { to, format } = bodyOf<{ to: DataType; format?: Node }>(node);
      const arg = lowerExpr(body.this, scope);
      if (format) return opaque('CAST with a format', [arg]);
      to.plain ??= typeOf(to);
      return cast(arg, to.plain.to, to.plain.length);
    }
    case 'data_type': {
      const { to, length } = typeOf(bodyOf(node));
      return literal('string', length === undefined ? to : `${to}(${length})`);
    }
    case 'interval': {
      const { unit } = bodyOf<{ unit?: { unit?: string } }>(node);
      if (!body.this || (unit && typeof unit.unit !== 'string')) return opaque('an interval of several units');
      return { kind: 'interval', amount: lowerExpr(body.this, scope), unit: unit?.unit?.toLowerCase(), slot: 0 };
    }
    case 'case':
      return lowerCase(bodyOf(node), scope);
    case 'window_function':
      return lowerWindow(bodyOf(node), scope);
    case 'raw':
      return lowerRaw(bodyOf<{ sql: string }>(node).sql, scope);
    case 'j_s_o_n_extract':
      return lowerPath(node, scope);
  }
  const operator = OPERATORS.get(kind);
  if (operator) return call(operator, lowerExpr(body.left ?? body.this, scope), lowerExpr(body.right ?? body.expression, scope));
  if (isQuery(node) || kind === 'table') return lowerSubquery(node, scope);
  return lowerPredicate(node, scope) ?? lowerFunction(node, scope);
}

const CLOCKS = new Set(['sysdate', 'systimestamp', 'current_date', 'current_timestamp', 'localtimestamp']);

function lowerName({ path, quoted }: ColumnRef, scope: Scope): Expr {
  const first = path[0] as string;
  if (first === PARAMETER) return opaque('a parameter');
  if (path.length > 1) return scope.resolve(path);
  const { family } = scope.context.dialect;
  if (!quoted && CLOCKS.has(first)) return call(first);
  if (!quoted && first === 'rownum' && family === 'oracle') return opaque('ROWNUM');
  const scalar = family === 'clickhouse' ? scalarOf(scope.names, first) : undefined;
  return scalar ? lowerExpr(scalar, scope) : scope.resolve(path);
}

function lowerLiteral({ literal_type: type, value }: { literal_type: string; value: string }): Expr {
  switch (type) {
    case 'string':
      return literal('string', value);
    case 'number':
      if (!/^[\d._]+(?:e[+-]?\d+)?$/i.test(value)) return opaque(`the number ${value}`);
      return literal('number', value.includes('_') ? value.replaceAll('_', '') : value);
    case 'date':
    case 'time':
    case 'timestamp':
    case 'datetime':
      return cast(shared(literal('string', value)), type);
    // Its value is a pair: the text and the kind of quote.
    case 'triple_quoted_string':
      return literal('string', value[0] as string);
    // The parser keeps the prefix of an escape string and the tag of a dollar-quoted one.
    case 'escape_string':
      return value.includes('\\') ? opaque('a string with escapes') : literal('string', value.replace(/^e:/i, ''));
    default:
      return /hex|bit|byte/.test(type) ? opaque('a binary literal') : literal('string', value.slice(value.indexOf('\0') + 1));
  }
}

function negated(arg: Expr): Expr {
  const isPositive = arg.kind === 'literal' && arg.type === 'number' && !arg.text.startsWith('-');
  return isPositive ? literal('number', `-${arg.text}`) : call('neg', arg);
}

function typeOf(type: DataType): Pick<Cast, 'to' | 'length'> {
  if (type.data_type === 'nullable' && type.inner) return typeOf(type.inner);
  if (type.data_type === 'timestamp') return { to: type.timezone ? 'timestamptz' : 'timestamp' };
  const written =
    type.data_type === 'custom' ? (type.name ?? '').toLowerCase().replace(/ collate .*/, '') : type.data_type.replaceAll('_', '');
  const [, name = written, size] = /^(\w+)\s*\((\d+)\)$/.exec(written) ?? [];
  const length = type.length ?? (size && name.endsWith('char') ? Number(size) : undefined);
  return { to: TYPE_NAMES.get(name) ?? name, length };
}

function lowerCase(body: { operand?: Node; whens: readonly [Node, Node][]; else_?: Node }, scope: Scope): Expr {
  const operand = body.operand && lowerExpr(body.operand, scope);
  const branches = body.whens.map(([when, value]) => ({
    when: operand ? call('=', operand, lowerExpr(when, scope)) : lowerExpr(when, scope),
    value: lowerExpr(value, scope),
  }));
  return { kind: 'case', branches, otherwise: body.else_ ? lowerExpr(body.else_, scope) : NULL, slot: 0 };
}

/** Snowflake's and Databricks' `payload:a.b`. */
function lowerPath(node: Node, scope: Scope): Expr {
  const expr = lowerFunction(node, scope);
  const [whole, path] = argsOf(expr, 'json_extract') ?? [];
  if (!whole || path?.kind !== 'literal' || !bodyOf<{ variant_extract?: Node }>(node).variant_extract) return expr;
  return partOf(whole, path.text.toLowerCase());
}
