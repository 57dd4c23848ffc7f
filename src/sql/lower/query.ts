import { column, opaque } from '../expr.js';
import { unwrapped } from '../formula/free-forms.js';
import { formatName } from '../names.js';
import {
  type Body,
  bodyOf,
  isQuery,
  type Node,
  nameOf,
  type QueryBody,
  type Select,
  textOf,
  type With,
  withoutParentheses,
} from '../parse/ast.js';
import { type Context, checkLength } from './context.js';
import { lowerAll } from './expression.js';
import { lowerJoined } from './from.js';
import { type Definition, type Names, withCte } from './names.js';
import {
  both,
  field,
  grouping,
  NONE,
  obscure,
  oneRow,
  type Relation,
  relation,
  rename,
  restrict,
  rowScans,
  thin,
} from './relation.js';
import { Scope } from './scope.js';
import { lowerSelect } from './select.js';
import { lowerSetOperation, unite } from './set-operations.js';
import { lowerSubqueriesIn, subqueryInputs } from './subqueries.js';

/** A query takes about as much stack as this many nested expressions. */
const QUERY_WEIGHT = 4;
/** Past either of these a CTE is not expanded again, since chained reuse doubles the work at each link. */
const MAX_SCANS = 150;
const MAX_WORK = 30_000;
const RECURSIVE_WITHOUT_KEYWORD = new Set(['tsql', 'oracle', 'sqlite', 'snowflake']);

/** Lowers any query. The outermost one's LIMIT cuts the result, and is no condition on the rows behind it. */
export function lowerQuery(wrapped: Node, context: Context, outerNames: Names, outer?: Scope, outermost = false): Relation {
  context.enter(QUERY_WEIGHT);
  const node = withoutParentheses(wrapped);
  const body = bodyOf<QueryBody>(node);
  const scope = new Scope(context, body.with ? bindAll(body.with, outerNames, context, outer) : outerNames, outer);
  const rows = lowerBody(node, scope, outermost);
  context.leave(QUERY_WEIGHT);
  if (outermost || !cutsRows(body) || rows.groupings[0]?.keys?.length === 0) return rows;
  if (!rows.groupings[0]?.keys) noteCut(rows, body, context);
  return thin(rows, 'LIMIT');
}

/** Notes which of the tables' own rows an inner LIMIT keeps. */
function noteCut(rows: Relation, body: QueryBody, context: Context): void {
  if (!body.order_by && (rows.limit ?? 0) > 1) context.sampled.push(...rowScans(rows));
  const key = rows.order && unwrapped(rows.order.expr);
  if (key?.kind !== 'column') return;
  context.cutBy ??= new Map();
  for (const scan of rowScans(rows)) context.cutBy.set(scan, key.name);
}

function cutsRows(body: QueryBody): boolean {
  return Boolean(body.limit ?? body.offset ?? body.fetch ?? body.top);
}

function lowerBody(node: Node, scope: Scope, outermost: boolean): Relation {
  if (node.kind === 'select') return lowerSelect(bodyOf<Select>(node), scope);
  const rows = lowerOther(node, scope, outermost);
  const { order_by: order, limit } = bodyOf<QueryBody>(node);
  lowerSubqueriesIn(order, scope);
  lowerSubqueriesIn(limit, scope);
  return scope.subqueries.length > 0 ? { ...rows, inputs: both(rows.inputs, subqueryInputs(scope, NONE)) } : rows;
}

function lowerOther(node: Node, scope: Scope, outermost: boolean): Relation {
  switch (node.kind) {
    case 'union':
    case 'intersect':
    case 'except':
      return lowerSetOperation(node, scope);
    case 'subquery':
      return lowerQuery(bodyOf(node).this, scope.context, scope.names, scope.outer, outermost);
    case 'values':
      return lowerValues(
        bodyOf<{ expressions?: readonly Body[] }>(node).expressions?.map((row) => row.expressions ?? []) ?? [],
        scope,
      );
    default:
      return lowerJoined(node, undefined, scope);
  }
}

export function lowerValues(rows: readonly (readonly Node[])[], scope: Scope): Relation {
  const label = (at: number): string => (scope.context.dialect.family === 'duckdb' ? `col${at}` : `column${at + 1}`);
  const branches = rows.map((row) => oneRow(lowerAll(row, scope).map((expr, at) => field(label(at), expr))));
  return unite(branches, scope.context);
}

/** A use of a CTE, or of a table that the trace created. */
export function useDefinition(definition: Definition, context: Context): Relation {
  const earlier = context.expanded?.get(definition);
  if (earlier && (context.scans.length > MAX_SCANS || context.work > MAX_WORK)) {
    const reused = opaque('a CTE that is reused too often to follow');
    const sites = new Map(context.scans.slice(earlier.first, earlier.end).map((site) => [formatName(site.written), site]));
    const inputs = [...sites.values()].flatMap((site) => context.scan(site).inputs);
    const value = opaque(reused.what, [
      column(
        '*',
        inputs.map(({ scan }) => scan),
      ),
    ]);
    const fields = earlier.fields.map(({ label }) => field(label, value));
    return restrict(relation(fields, inputs, NONE, [grouping([reused], NONE)]), [reused]);
  }
  const first = context.scans.length;
  const rows = definition.expand(context);
  context.expanded ??= new Map();
  if (!earlier) context.expanded.set(definition, { fields: rows.fields, first, end: context.scans.length });
  return rows;
}

function bindAll(clause: With, outerNames: Names, context: Context, outer: Scope | undefined): Names {
  checkLength(clause.ctes, 2000, 'CTEs');
  let names = outerNames;
  for (const cte of clause.ctes) {
    const visible = names;
    const name = nameOf(cte.alias);
    const labels = cte.columns?.map(textOf);
    const scalar = context.dialect.family === 'clickhouse' && !cte.alias_first ? cte.this : undefined;
    const mayRecur =
      withoutParentheses(cte.this).kind === 'union' &&
      (clause.recursive || RECURSIVE_WITHOUT_KEYWORD.has(context.dialect.family));
    const expand = (): Relation =>
      mayRecur
        ? lowerRecursive(cte.this, name, labels, new Scope(context, visible, outer))
        : rename(lowerQuery(cte.this, context, visible, outer), labels);
    names = withCte(names, name, !scalar || isQuery(scalar) ? { expand } : undefined, scalar);
  }
  return names;
}

/** A UNION whose later branches may read the CTE itself. If one does, only its tables and its columns' names are known. */
function lowerRecursive(node: Node, name: string, labels: readonly string[] | undefined, scope: Scope): Relation {
  const what = 'a recursive CTE';
  let recurs = false;
  const self: Definition = {
    expand: () => {
      recurs = true;
      return relation([field('*', opaque(what))]);
    },
  };
  const later = withCte(scope.names, name, self);
  const union = withoutParentheses(node);
  const clause = bodyOf<QueryBody>(union).with;
  const within = (names: Names): Names => (clause ? bindAll(clause, names, scope.context, scope.outer) : names);
  const united = lowerSetOperation(union, new Scope(scope.context, within(scope.names), scope.outer), within(later));
  const rows = rename(cutsRows(bodyOf(union)) ? thin(united, 'LIMIT') : united, labels);
  if (!recurs) return rows;
  return { ...obscure(rows, what), fields: rows.fields.map(({ label, expr }) => field(label, opaque(what, [expr]))) };
}
