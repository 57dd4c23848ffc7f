import { call, type Expr, opaque } from '../expr.js';
import type { TableName } from '../facts.js';
import { parseName } from '../names.js';
import {
  bodyOf,
  emptySelect,
  isQuery,
  type Join,
  labelOf,
  type Node,
  nameOf,
  nodesIn,
  pathOf,
  type Select,
  type TableRef,
  textOf,
  withoutParentheses,
} from '../parse/ast.js';
import { PARAMETER } from '../parse/prepare.js';
import { shared } from '../shared.js';
import { checkLength, Unreadable } from './context.js';
import { lowerExpr } from './expression.js';
import { type JoinKind, joinAll, type Link } from './joins.js';
import { definitionOf, qualify } from './names.js';
import { lowerQuery, useDefinition } from './query.js';
import { both, type Field, field, NONE, ONE_ROW, obscure, type Relation, rename, restrict, thin } from './relation.js';
import { Scope } from './scope.js';
import { conditionsOf } from './select.js';
import { lowerSubqueriesIn } from './subqueries.js';
import { lowerTableFunction, unnested } from './table-functions.js';

/** The items of FROM. Whether an outer join stays one depends on WHERE, so they are joined only once that is known. */
export interface From {
  readonly first: Relation;
  readonly links: readonly Link[];
}

const JOIN_KINDS: Readonly<Record<string, JoinKind>> = {
  Left: 'left',
  NaturalLeft: 'left',
  LeftLateral: 'left',
  LeftArray: 'left',
  OuterApply: 'left',
  AsOfLeft: 'left',
  Right: 'right',
  NaturalRight: 'right',
  AsOfRight: 'right',
  Full: 'full',
  Outer: 'full',
  NaturalFull: 'full',
  Semi: 'semi',
  LeftSemi: 'semi',
  Anti: 'anti',
  LeftAnti: 'anti',
};
const UNFOLLOWED_JOINS = new Set(['RightSemi', 'RightAnti', 'Paste', 'Positional']);

/** Lowers the items of FROM, and names them in the scope. */
export function lowerFrom(select: Select, scope: Scope): From {
  const items = select.from?.expressions;
  if (!items) return { first: ONE_ROW, links: NONE };
  const firstSource = scope.sources.length;
  const first = lowerItem(items[0] as Node, scope);
  if (items.length === 1 && !select.joins && !select.lateral_views) return { first, links: NONE };
  const listed = items.slice(1).map((node): Join => ({ this: node, kind: 'Implicit' }));
  const joins = both(listed, select.joins ?? NONE);
  checkLength(joins, 250, 'joins in one SELECT');
  const links = joins.map((join) => lowerJoin(join, firstSource, scope));
  for (const view of select.lateral_views ?? []) {
    const right = rename(lowerTableFunction(view.this, scope), view.column_aliases?.map(textOf));
    scope.sources.push({ name: view.table_alias ? [nameOf(view.table_alias)] : [], fields: right.fields });
    links.push({ kind: 'inner', right, on: [] });
  }
  if (!joins.some((join) => join.pivots)) return { first, links };
  lowerSubqueriesIn(
    joins.map(({ pivots }) => pivots),
    scope,
  );
  const pivoted = obscure(joinAll(first, links, []), 'PIVOT');
  scope.sources.splice(firstSource, Infinity, { name: [], fields: pivoted.fields });
  return { first: pivoted, links: NONE };
}

/** An item of FROM and its joins, where no WHERE follows. */
export function lowerJoined(item: Node, joins: readonly Join[] | undefined, scope: Scope): Relation {
  const { first, links } = lowerFrom({ ...emptySelect(), from: { expressions: [item] }, joins }, scope);
  return joinAll(first, links, NONE);
}

function lowerJoin(join: Join, firstSource: number, scope: Scope): Link {
  const kind = JOIN_KINDS[join.kind] ?? 'inner';
  const before = scope.sources.length;
  const right = join.kind.endsWith('Array')
    ? lowerArrayJoin(join.this, scope)
    : lowerItem(join.this, scope, kind === 'left' || kind === 'full');
  let on = conditionsOf(join.on, scope, 'from');
  const natural = join.kind.startsWith('Natural');
  if (natural || join.using?.length) {
    const lefts = [...scope.merged, ...scope.sources.slice(firstSource, before).flatMap(({ fields }) => fields)];
    const names = natural ? sharedNames(lefts, right.fields) : (join.using ?? []).map(nameOf);
    if (natural && [...lefts, ...right.fields].some(({ name }) => name === '*')) on = [...on, opaque('NATURAL JOIN')];
    on = on.concat(names.map((name) => mergeColumn(name, lefts, right.fields, kind, scope)));
  }
  if (UNFOLLOWED_JOINS.has(join.kind)) return { kind, right, on: [opaque(`a ${join.kind} join`, on)] };
  if (kind === 'semi' || kind === 'anti') scope.sources.length = before;
  return { kind, right, on };
}

function sharedNames(lefts: readonly Field[], rights: readonly Field[]): string[] {
  return rights.map(({ name }) => name).filter((name) => name !== '*' && name !== '' && lefts.some((left) => left.name === name));
}

function mergeColumn(name: string, lefts: readonly Field[], rights: readonly Field[], kind: JoinKind, scope: Scope): Expr {
  const [left, right] = [scope.columnAmong(lefts, name), scope.columnAmong(rights, name)];
  if (!left || !right) return opaque(`the unknown name ${name}`);
  const merged = field(name, kind === 'full' ? shared(call('coalesce', left, right)) : kind === 'right' ? right : left);
  const earlier = scope.merged.findIndex((own) => own.name === name);
  scope.merged[earlier < 0 ? scope.merged.length : earlier] = merged;
  return shared(call('=', left, right));
}

function lowerArrayJoin(node: Node, scope: Scope): Relation {
  const alias = node.kind === 'alias' ? bodyOf(node).alias : labelOf(node);
  const relation = unnested(lowerExpr(node, scope), alias ? textOf(alias) : '', scope);
  scope.sources.push({ name: [], fields: relation.fields });
  return relation;
}

/** One item of FROM, added to the scope under its alias. */
function lowerItem(node: Node, scope: Scope, optional = false): Relation {
  const { kind } = node;
  const body = bodyOf(node);
  if (kind === 'paren' || kind === 'annotated') return lowerItem(body.this, scope, optional);
  if (kind === 'table_sample') return thin(lowerItem(body.this, scope, optional), 'TABLESAMPLE');
  if (kind === 'joined_table' && !body.alias) return lowerNested(node, scope);
  const alias = body.alias && textOf(body.alias);
  const relation = rename(lowerUnnamed(node, alias, scope), body.column_aliases?.map(textOf));
  // A constant on the optional side is NULL wherever no row matches.
  const fields = optional
    ? relation.fields.map((own) =>
        own.expr.kind === 'literal' ? { ...own, expr: opaque('whether an outer join matched', [own.expr]) } : own,
      )
    : relation.fields;
  scope.sources.push({ name: alias ? [alias.toLowerCase()] : ownName(node, scope), fields });
  return relation;
}

function lowerNested(node: Node, scope: Scope): Relation {
  const { left, joins } = bodyOf<{ left: Node; joins?: readonly Join[] }>(node);
  return lowerJoined(left, joins, scope);
}

function unwrapped(item: Node): Node {
  const node = withoutParentheses(item);
  return node.kind === 'alias' || node.kind === 'lateral' ? unwrapped(bodyOf(node).this) : node;
}

/** What columns call an item that has no alias. */
function ownName(item: Node, scope: Scope): TableName {
  const node = unwrapped(item);
  return node.kind === 'table' ? tableName(bodyOf(node), scope) : (pathOf(node) ?? NONE);
}

function lowerUnnamed(item: Node, alias: string | undefined, scope: Scope): Relation {
  const node = unwrapped(item);
  const { kind } = node;
  if (kind === 'table') return lowerTable(bodyOf(node), alias, scope);
  // A subquery in FROM may be lateral, so it can see the items before it.
  if (isQuery(node)) return lowerQuery(node, scope.context, scope.names, scope);
  if (kind === 'joined_table') return lowerNested(node, new Scope(scope.context, scope.names, scope.outer));
  const path = pathOf(node);
  if (path) return readName(path, alias, scope);
  if (!['pivot', 'unpivot', 'match_recognize', 'summarize', 'pipe_operator'].includes(kind))
    return lowerTableFunction(node, scope, alias);
  const [source, ...parts] = nodesIn(node.body);
  lowerSubqueriesIn(parts, scope);
  return obscure(source ? lowerItem(source, new Scope(scope.context, scope.names, scope.outer)) : ONE_ROW, kind.toUpperCase());
}

function lowerTable(table: TableRef, alias: string | undefined, scope: Scope): Relation {
  const relation = readName(tableName(table, scope), alias, scope);
  if (table.table_sample) return thin(relation, 'TABLESAMPLE');
  return table.partitions ? restrict(relation, [opaque('PARTITION')]) : relation;
}

function tableName(table: TableRef, scope: Scope): TableName {
  if (table.identifier_func) {
    const spelt = lowerExpr(table.identifier_func, scope);
    if (spelt.kind !== 'literal') throw new Unreadable('it names a table through an expression');
    return parseName(spelt.text);
  }
  table.path ??= /\.(?:csv|tsv|parquet|jsonl?|xlsx)(?:\.gz)?$/i.test(table.name.name)
    ? [nameOf(table.name)]
    : parseName(`${table.catalog?.name ?? ''}.${table.schema?.name ?? ''}.${table.name.name}`);
  return table.path;
}

/** What a name in FROM stands for: a CTE, a table that the trace created, an array of an earlier item, or a physical table. */
export function readName(name: TableName, alias: string | undefined, scope: Scope): Relation {
  for (const part of name) if (part.includes(PARAMETER)) throw new Unreadable('it names a table through a parameter');
  const definition = definitionOf(scope.names, name);
  if (definition) return useDefinition(definition, scope.context);
  if (name.length === 1 && name[0] === 'dual') return ONE_ROW;
  const { parser } = scope.context.dialect;
  if (name.length > 1 && (parser === 'bigquery' || parser === 'redshift') && scope.hasAlias(name[0] ?? '')) {
    return unnested(scope.resolve(name), alias ?? name.at(-1) ?? '', scope);
  }
  return scope.context.scan({ written: name, table: qualify(name, scope.names.schema) });
}
