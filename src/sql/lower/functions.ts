import { aggregateNamed } from '../aggregates.js';
import { argsOf, call, type Expr, literal, NULL, opaque } from '../expr.js';
import { bodyOf, type Identifier, isNode, kindOf, type Node, nameOf, nodesIn, type Over } from '../parse/ast.js';
import { lowerAll, lowerExpr, pathOf } from './expression.js';
import type { Scope } from './scope.js';
import { lowerSubqueriesIn } from './subqueries.js';

/** A function as it was written, whichever kind of node the parser gave it. A string argument is a keyword. */
interface Written {
  readonly name: string;
  readonly args: readonly (Node | string)[];
  readonly distinct?: boolean;
  readonly filter?: Node;
}

interface FunctionBody {
  readonly name?: unknown;
  readonly original_name?: string;
  readonly args?: readonly Node[];
  readonly this?: Node;
  readonly expression?: Node;
  readonly expressions?: readonly Node[];
  readonly distinct?: boolean;
  readonly filter?: Node;
  readonly order_by?: unknown;
  readonly unit?: unknown;
  readonly field?: string | { Custom: string } | { WeekWithModifier: string };
  readonly position?: unknown;
  readonly method?: Identifier;
}

const RENAMED = new Map(Object.entries({ at_time_zone: 'at-time-zone', n_tile: 'ntile', list_agg: 'listagg' }));
const NOT_ARGUMENTS = new Set(['filter', 'order_by', 'limit', 'inferred_type', 'variant_extract', 'safe', 'having_max']);
const UNIT_FIRST = /^(?:(?:date|time|timestamp)_?(?:add|diff|sub)|date_?(?:part|name|trunc)|date_?bucket)$/;
const UNIT =
  /^(?:(?:year|quarter|month|week|day|hour|minute|second|millisecond)s?|yy|yyyy|qq|q|mm|m|wk|ww|dd|d|hh|mi|ss|dow|doy|weekday|dayofweek|dayofyear|epoch)$/;

/** Any node that is not an operator: a scalar function, an aggregate, or syntax that is known only by its parts. */
export function lowerFunction(node: Node, scope: Scope): Expr {
  const written = writtenOf(node);
  lowerSubqueriesIn(bodyOf<FunctionBody | null>(node)?.order_by, scope);
  const aggregate = aggregateNamed(written.name);
  // SQLite's min and max are scalar when they have several arguments.
  const scalar = (written.name === 'min' || written.name === 'max') && written.args.length > 1;
  if (!aggregate || scalar) return scalarOf(written.name, lowerArguments(written, scope));
  const wasInside = scope.insideAggregate;
  scope.insideAggregate = true;
  const { name, args, distinct, filter } = aggregateParts(written, scope);
  const expr = { kind: 'aggregate' as const, name, args, distinct, filter, keys: [], scans: [], rowKeys: undefined };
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
  lowerSubqueriesIn([bodyOf<FunctionBody | null>(node)?.order_by, ...specs.map(({ frame }) => frame)], scope);
  scope.windowCount++;
  return {
    kind: 'windowed',
    name,
    args: (filter && args.length === 0 ? [literal('number', '1')] : args).map(guard),
    partition: specs.flatMap((spec) => lowerAll(spec.partition_by, scope)),
    order: specs.flatMap((spec) => spec.order_by.map((item) => lowerExpr(item.this, scope))),
    descending: specs.flatMap((spec) => spec.order_by)[0]?.desc,
    distinct,
    inputs: scope.windowInputs,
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
  const takesUnit =
    scope.context.dialect.family !== 'bigquery' && UNIT_FIRST.test(name) && (args.length === 3 || !/add|diff|sub/.test(name));
  const lowered = args.map((arg, at) => {
    if (typeof arg === 'string') return literal('string', arg.toLowerCase());
    const row = PACKS_ROW.test(name) ? wholeRow(arg, scope) : undefined;
    if (row || kindOf(arg) === 'star') return row;
    const word = at === 0 && takesUnit ? pathOf(arg)?.map(nameOf).join('.') : undefined;
    // Doris writes date_trunc(day, 'month'), where `day` is a column.
    const isUnit = word && UNIT.test(word) && !args.slice(1).some((other) => typeof other === 'string' || isUnitNode(other));
    return isUnit ? literal('string', word) : lowerExpr(arg, scope);
  });
  return lowered.filter((arg) => arg !== undefined);
}

const PACKS_ROW = /^(?:row_to_json|to_jsonb?|to_json_string|jsonb?_agg|object_construct\w*|struct|hstore)$/;

/** `*`, or the alias of a table, as an argument that stands for all its columns. */
function wholeRow(arg: Node, scope: Scope): Expr | undefined {
  const path = pathOf(arg)
    ?.map(nameOf)
    .filter((part) => part !== '*');
  const sources = kindOf(arg) === 'star' ? scope.sources : [path && scope.sourceNamed(path)];
  const columns = sources.flatMap((source) => source?.fields.map(({ expr }) => expr) ?? []);
  return columns.length > 0 ? call('tuple', ...columns) : undefined;
}

function isUnitNode(node: Node): boolean {
  return kindOf(node) === 'var' || (kindOf(node) === 'literal' && UNIT.test(bodyOf<{ value: string }>(node).value.toLowerCase()));
}

function writtenOf(node: Node): Written {
  const kind = kindOf(node);
  const body = (node[kind] ?? {}) as FunctionBody;
  const { distinct, filter } = body;
  switch (kind) {
    case 'function':
    case 'aggregate_function':
      return {
        name: String(body.name)
          .toLowerCase()
          .replace(/^safe\./, ''),
        args: body.args ?? [],
        distinct,
        filter,
      };
    case 'within_group': {
      const inner = writtenOf(body.this as Node);
      return inner.name.startsWith('percentile') || inner.name === 'mode'
        ? { ...inner, args: [...nodesIn(body.order_by), ...inner.args] }
        : inner;
    }
    case 'filter':
      return { ...writtenOf(body.this as Node), filter: body.expression };
    case 'ignore_nulls':
    case 'respect_nulls':
      return writtenOf(body.this as Node);
    case 'combined_parameterized_agg':
      return { name: nameOf(bodyOf<Identifier>(body.this as Node)), args: body.expressions ?? [] };
    case 'method_call':
      return { name: nameOf(body.method as Identifier), args: nodesIn(body) };
    case 'extract':
      return { name: kind, args: [fieldOf(body.field), body.this as Node] };
    case 'date_diff':
      if (typeof body.unit === 'string')
        return { name: 'datediff', args: [body.unit, body.expression as Node, body.this as Node] };
      return { name: 'datediff', args: nodesIn(body) };
    case 'trim':
      return {
        name: body.position === 'Leading' ? 'ltrim' : body.position === 'Trailing' ? 'rtrim' : 'trim',
        args: nodesIn(body),
      };
  }
  const args: (Node | string)[] = [];
  for (const key in body) {
    const value: unknown = body[key as keyof FunctionBody];
    if (key === 'unit' && typeof value === 'string') args.push(value);
    else if (typeof value !== 'object' || value === null || NOT_ARGUMENTS.has(key)) continue;
    else if (isNode(value)) args.push(value);
    else for (const inner of nodesIn(value)) args.push(inner);
  }
  const name =
    body.original_name?.toLowerCase() ??
    RENAMED.get(kind) ??
    (kind.includes('_') ? kind.replace(/_func$/, '').replace('j_s_o_n', 'json') : kind);
  return { name, args, distinct, filter };
}

function fieldOf(field: FunctionBody['field']): string {
  if (typeof field !== 'object') return String(field);
  return 'Custom' in field ? field.Custom : `week(${field.WeekWithModifier})`;
}

function scalarOf(name: string, args: readonly Expr[]): Expr {
  const [first] = args;
  if (['if', 'iff', 'iif', 'multiif'].includes(name) && args.length > 1) return choice(args, (when) => when);
  if (name === 'decode' && first && args.length > 2) return choice(args.slice(1), (when) => call('<=>', first, when));
  if (name === 'week' && first?.kind === 'literal' && /^[a-z]+day$/.test(first.text))
    return literal('string', `week(${first.text})`);
  if (name === 'lambda') return opaque('a lambda', args);
  return { kind: 'call', name, args };
}

/** Pairs of a test and a value, and then perhaps a default. */
function choice(args: readonly Expr[], test: (when: Expr) => Expr): Expr {
  const branches = args.flatMap((value, at) => (at % 2 === 1 ? [{ when: test(args[at - 1] as Expr), value }] : []));
  return { kind: 'case', branches, otherwise: args.length % 2 === 1 ? (args.at(-1) as Expr) : NULL };
}
