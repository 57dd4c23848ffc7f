import { aggregateNamed } from '../aggregates.js';
import { argsOf, call, callOf, type Expr, literal, NULL, opaque } from '../expr.js';
import { bodyOf, type Node, nameOf, type Over, pathOf } from '../parse/ast.js';
import { wordSet } from '../traits.js';
import { lowerAll, lowerExpr } from './expression.js';
import { NONE } from './relation.js';
import type { Scope } from './scope.js';
import { lowerSubqueriesIn } from './subqueries.js';
import { type Written, writtenOf } from './written.js';

const UNIT_FIRST = /^(?:(?:date|time|timestamp)_?(?:add|diff|sub)|date_?(?:part|name|trunc)|date_?bucket)$/;
const UNIT =
  /^(?:(?:year|quarter|month|week|day|hour|minute|second|millisecond)s?|yy|yyyy|qq|q|mm|m|wk|ww|dd|d|hh|mi|ss|dow|doy|weekday|dayofweek|dayofyear|epoch)$/;

/** Any node that is not an operator: a scalar function, an aggregate, or syntax that is known only by its parts. */
export function lowerFunction(node: Node, scope: Scope): Expr {
  const written = writtenOf(node);
  lowerSubqueriesIn(bodyOf<{ order_by?: unknown }>(node).order_by, scope);
  const aggregate = aggregateNamed(written.name);
  // SQLite's min and max are scalar when they have several arguments.
  const scalar = (written.name === 'min' || written.name === 'max') && written.args.length > 1;
  if (!aggregate || scalar) return scalarOf(written.name, lowerArguments(written, scope));
  const wasInside = scope.insideAggregate;
  scope.insideAggregate = true;
  const { name, args, distinct, filter } = aggregateParts(written, scope);
  const expr = {
    kind: 'aggregate' as const,
    name,
    args,
    distinct,
    filter,
    keys: NONE,
    scans: NONE,
    rowKeys: undefined,
    keysAssumed: undefined,
  };
  scope.insideAggregate = wasInside;
  scope.aggregates.push(expr);
  return expr;
}

export function lowerWindow({ this: node, over }: { this: Node; over: Over }, scope: Scope): Expr {
  const specs = [over];
  for (let spec: Over | undefined = over; spec?.window_name && specs.length < 10; ) {
    const name = nameOf(spec.window_name);
    spec = scope.windows?.find((window) => nameOf(window.name) === name)?.spec;
    if (spec) specs.push(spec);
  }
  const { name, args, distinct, filter } = aggregateParts(writtenOf(node), scope);
  const guard = (value: Expr): Expr => (filter ? { kind: 'case', branches: [{ when: filter, value }], otherwise: NULL } : value);
  lowerSubqueriesIn([bodyOf<{ order_by?: unknown }>(node).order_by, ...specs.map(({ frame }) => frame)], scope);
  scope.windowInputs ??= [];
  const inputs = scope.windowInputs;
  const order = specs.flatMap((spec) => spec.order_by ?? []);
  return {
    kind: 'windowed',
    name,
    args: (filter && args.length === 0 ? [literal('number', '1')] : args).map(guard),
    partition: specs.flatMap((spec) => lowerAll(spec.partition_by, scope)),
    order: order.map((item) => lowerExpr(item.this, scope)),
    descending: order[0]?.desc,
    distinct,
    inputs,
  };
}

function aggregateParts(
  written: Written,
  scope: Scope,
): { name: string; args: readonly Expr[]; distinct: boolean; filter?: Expr } {
  const named = aggregateNamed(written.name);
  const args = lowerArguments(written, scope);
  const distinct = Boolean(written.distinct || named?.distinct);
  const condition = named?.conditional ? args.pop() : undefined;
  const clause = written.filter ? lowerExpr(written.filter, scope) : undefined;
  const filter = condition && clause ? call('and', condition, clause) : (condition ?? clause);
  return { name: named?.name ?? written.name, args: (args.length === 1 && argsOf(args[0], 'tuple')) || args, distinct, filter };
}

function lowerArguments({ name, args }: Written, scope: Scope): Expr[] {
  const packsRow = PACKS_ROW.has(name);
  const lowered: Expr[] = [];
  for (const arg of args) {
    const expr =
      typeof arg === 'string'
        ? literal('string', arg.toLowerCase())
        : ((packsRow ? wholeRow(arg, scope) : undefined) ?? (arg === args[0] ? unitOf(arg, name, args, scope) : undefined));
    if (expr) lowered.push(expr);
    else if (typeof arg !== 'string' && arg.kind !== 'star') lowered.push(lowerExpr(arg, scope));
  }
  return lowered;
}

/** A first argument that looks like a column and is a date part. */
function unitOf(first: Node, name: string, args: Written['args'], scope: Scope): Expr | undefined {
  const path = args.length > 1 ? pathOf(first) : undefined;
  if (path?.length !== 1 || !UNIT_FIRST.test(name) || !UNIT.test(path[0] as string)) return undefined;
  if (scope.context.dialect.family === 'bigquery' || (args.length !== 3 && /add|diff|sub/.test(name))) return undefined;
  // Doris writes date_trunc(day, 'month'), where `day` is a column.
  return args.slice(1).some((other) => typeof other === 'string' || isUnitNode(other))
    ? undefined
    : literal('string', path[0] as string);
}

const PACKS_ROW = wordSet(
  'row_to_json to_json to_jsonb to_json_string json_agg jsonb_agg object_construct object_construct_keep_null struct hstore',
);

/** `*`, or the alias of a table, as an argument that stands for all its columns. */
export function wholeRow(arg: Node, scope: Scope): Expr | undefined {
  const path = pathOf(arg)?.filter((part) => part !== '*');
  const sources = arg.kind === 'star' ? scope.sources : [path && scope.sourceNamed(path)];
  const columns = sources.flatMap((source) => source?.fields.map(({ expr }) => expr) ?? []);
  return columns.length > 0 ? call('tuple', ...columns) : undefined;
}

function isUnitNode(node: Node): boolean {
  return node.kind === 'var' || (node.kind === 'literal' && UNIT.test(bodyOf<{ value: string }>(node).value.toLowerCase()));
}

function scalarOf(name: string, args: readonly Expr[]): Expr {
  const first = args.length > 0 ? args[0] : undefined;
  if ((name === 'if' || name === 'iff' || name === 'iif' || name === 'multiif') && args.length > 1)
    return choice(args, (when) => when);
  if (name === 'decode' && first && args.length > 2) return choice(args.slice(1), (when) => call('<=>', first, when));
  if (name === 'week' && first?.kind === 'literal' && /^[a-z]+day$/.test(first.text))
    return literal('string', `week(${first.text})`);
  if (name === 'lambda') return opaque('a lambda', args);
  return callOf(name, args);
}

/** Pairs of a test and a value, and then perhaps a default. */
function choice(args: readonly Expr[], test: (when: Expr) => Expr): Expr {
  const branches = args.flatMap((value, at) => (at % 2 === 1 ? [{ when: test(args[at - 1] as Expr), value }] : []));
  return { kind: 'case', branches, otherwise: args.length % 2 === 1 ? (args.at(-1) as Expr) : NULL };
}
