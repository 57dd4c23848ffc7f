import { argsOf, call, column, type Expr, opaque } from '../expr.js';
import { parseName } from '../names.js';
import { bodyOf, type Identifier, type Node, textOf } from '../parse/ast.js';
import { Unreadable } from './context.js';
import { lowerExpr } from './expression.js';
import { readName } from './from.js';
import { field, grouping, NONE, oneRow, type Relation, relation } from './relation.js';
import { partOf, type Scope } from './scope.js';
import { unite } from './set-operations.js';

const UNNESTS = new Set(['unnest', 'explode', 'explode_outer', 'arrayjoin']);
const SERIES = new Set(['generate_series', 'generate_date_array', 'generate_array', 'generate_timestamp_array', 'sequence']);
const TABLE_NAMERS = new Set(['table', 'identifier', 'query_table']);
/** These run SQL that is held in a string, so they may read any table. */
const REMOTE_QUERIES =
  /^(?:query|external_query|openquery|openrowset|dblink|result_scan|remote|(?:postgres|mysql|sqlite)_(?:query|scan))$/;
const FILE_READERS = /^(?:read_\w+|parquet_scan|delta_scan|iceberg_scan|file|s3|url)$/;

/** A function in FROM. */
export function lowerTableFunction(node: Node, scope: Scope, alias?: string): Relation {
  const outermost = lowerExpr(node, scope);
  const wrapped = argsOf(outermost, 'table')?.[0];
  const expr = wrapped?.kind === 'call' ? wrapped : outermost;
  if (expr.kind !== 'call') return relation([field('*', opaque('a table function', [expr]))]);
  const { name, args } = expr;
  const [first = opaque('a table function')] = args;
  if (REMOTE_QUERIES.test(name)) throw new Unreadable(`it reads through ${name}(), which hides its tables`);
  if (TABLE_NAMERS.has(name)) {
    if (first.kind !== 'literal') throw new Unreadable('it names a table through an expression');
    return readName(parseName(first.text), alias, scope);
  }
  if (FILE_READERS.test(name)) {
    const path = [first.kind === 'literal' ? first.text.toLowerCase() : name];
    return scope.context.scan({ written: path, table: path });
  }
  if (SERIES.has(name)) return unnested(expr, alias ?? name, scope);
  if (name === 'flatten') return relation([field('value', elementOf(first)), field('*', opaque('FLATTEN', args))]);
  if (!UNNESTS.has(name) || args.length > 1) return relation([field('*', opaque(`${name}()`, args))]);
  const elements = unnested(first, alias ?? name, scope);
  const { offset_alias: offset } = node.kind === 'unnest' ? bodyOf<{ offset_alias?: Identifier }>(node) : {};
  return offset ? { ...elements, fields: [...elements.fields, field(textOf(offset), opaque('an array offset'))] } : elements;
}

/** One row for each element of an array. The element goes by `label`, and its own fields by their names. */
export function unnested(array: Expr, label: string, scope: Scope): Relation {
  const listed = argsOf(array, 'array');
  if (listed?.length && listed.every(({ kind }) => kind === 'literal' || kind === 'cast')) {
    return unite(
      listed.map((value) => oneRow([field(label, value)])),
      scope.context,
    );
  }
  const element = elementOf(array);
  if (argsOf(element, 'generate_series')) return relation([field(label, element)], NONE, NONE, [grouping([element], NONE)]);
  return relation([field(label, element), field('*', partOf(element, '*'))]);
}

/** What a value was before it was parsed as JSON, or cast to a type that has parts. */
function unparsed(value: Expr): Expr {
  if (value.kind === 'cast' && /^(?:variant|array|object|jsonb?|super)$/.test(value.to)) return unparsed(value.arg);
  const [text, another] = argsOf(value, 'parse_json') ?? argsOf(value, 'try_parse_json') ?? [];
  return text && !another ? unparsed(text) : value;
}

function elementOf(value: Expr): Expr {
  const array = unparsed(value);
  if (array.kind === 'column') return column(`${array.name}[]`, array.scans);
  if (array.kind === 'one-of') return { ...array, branches: array.branches.map(elementOf) };
  if (array.kind === 'call' && SERIES.has(array.name)) return call('generate_series', ...array.args);
  return opaque('the elements of an array', [array]);
}
