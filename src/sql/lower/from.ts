import { call, type Expr, opaque } from '../expr.js';
import type { TableName } from '../facts.js';
import { parseName } from '../names.js';
import {
  type Body,
  bodyOf,
  isQuery,
  type Join,
  kindOf,
  type Node,
  nameOf,
  nodesIn,
  type Select,
  type TableRef,
  textOf,
  withoutParentheses,
} from '../parse/ast.js';
import { PARAMETER } from '../parse/prepare.js';
import { conjunctsOf } from '../walk.js';
import { checkLength, qualify, Unreadable } from './context.js';
import { lowerExpr, pathOf } from './expression.js';
import { type JoinKind, joinAll, type Link } from './joins.js';
import { lowerQuery, useDefinition } from './query.js';
import { type Field, field, ONE_ROW, obscure, type Relation, rename, restrict, thin } from './relation.js';
import { Scope } from './scope.js';
import { lowerSubqueriesIn } from './subqueries.js';
import { lowerTableFunction, unnested } from './table-functions.js';

/** The items of FROM. Whether an outer join stays one depends on WHERE, so they are joined only once that is known. */
export interface From {
  joined(where: readonly Expr[]): Relation;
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
  const items = select.from?.expressions ?? [];
  const head = items[0];
  if (!head) return { joined: () => ONE_ROW };
  const firstSource = scope.sources.length;
  const first = lowerItem(head, scope);
  const joins = items
    .slice(1)
    .map((node): Join => ({ this: node, kind: 'Implicit' }))
    .concat(select.joins ?? []);
  checkLength(joins, 250, 'joins in one SELECT');
  const links = joins.map((join) => lowerJoin(join, firstSource, scope));
  for (const view of select.lateral_views ?? []) {
    const right = rename(lowerTableFunction(view.this, scope), view.column_aliases.map(textOf));
    scope.sources.push({ name: view.table_alias ? [nameOf(view.table_alias)] : [], fields: right.fields });
    links.push({ kind: 'inner', right, on: [] });
  }
  if (!joins.some((join) => join.pivots?.length)) return { joined: (where) => joinAll(first, links, where) };
  lowerSubqueriesIn(
    joins.map(({ pivots }) => pivots),
    scope,
  );
  const pivoted = obscure(joinAll(first, links, []), 'PIVOT');
  scope.sources.splice(firstSource, Infinity, { name: [], fields: pivoted.fields });
  return { joined: () => pivoted };
}

function lowerJoin(join: Join, firstSource: number, scope: Scope): Link {
  const kind = JOIN_KINDS[join.kind] ?? 'inner';
  const before = scope.sources.length;
  const right = join.kind.endsWith('Array')
    ? lowerArrayJoin(join.this, scope)
    : lowerItem(join.this, scope, kind === 'left' || kind === 'full');
  const on = join.on ? conjunctsOf(lowerExpr(join.on, scope)) : [];
  const natural = join.kind.startsWith('Natural');
  if (natural || join.using?.length) {
    const lefts = [...scope.merged, ...scope.sources.slice(firstSource, before).flatMap(({ fields }) => fields)];
    const names = natural ? sharedNames(lefts, right.fields) : (join.using ?? []).map(nameOf);
    if (natural && [...lefts, ...right.fields].some(({ name }) => name === '*')) on.push(opaque('NATURAL JOIN'));
    on.push(...names.flatMap((name) => mergeColumn(name, lefts, right.fields, kind, scope)));
  }
  if (UNFOLLOWED_JOINS.has(join.kind)) return { kind, right, on: [opaque(`a ${join.kind} join`, on)] };
  if (kind === 'semi' || kind === 'anti') scope.sources.length = before;
  return { kind, right, on };
}

function sharedNames(lefts: readonly Field[], rights: readonly Field[]): string[] {
  return rights.map(({ name }) => name).filter((name) => name !== '*' && name !== '' && lefts.some((left) => left.name === name));
}

function mergeColumn(name: string, lefts: readonly Field[], rights: readonly Field[], kind: JoinKind, scope: Scope): Expr[] {
  const [left, right] = [scope.columnAmong(lefts, name), scope.columnAmong(rights, name)];
  if (!left || !right) return [opaque(`the unknown name ${name}`)];
  const merged = field(name, kind === 'full' ? call('coalesce', left, right) : kind === 'right' ? right : left);
  const earlier = scope.merged.findIndex((own) => own.name === name);
  scope.merged[earlier < 0 ? scope.merged.length : earlier] = merged;
  return [call('=', left, right)];
}

function lowerArrayJoin(node: Node, scope: Scope): Relation {
  const alias = kindOf(node) === 'alias' ? bodyOf(node).alias : pathOf(node)?.at(-1);
  const relation = unnested(lowerExpr(node, scope), alias ? textOf(alias) : '', scope);
  scope.sources.push({ name: [], fields: relation.fields });
  return relation;
}

/** One item of FROM, added to the scope under its alias. */
function lowerItem(node: Node, scope: Scope, optional = false): Relation {
  const kind = kindOf(node);
  const body = node[kind] as Body;
  if (kind === 'paren' || kind === 'annotated') return lowerItem(body.this, scope, optional);
  if (kind === 'table_sample') return thin(lowerItem(body.this, scope, optional), 'TABLESAMPLE');
  if (kind === 'joined_table' && !body.alias) return lowerNested(node, scope);
  const { name, relation: plain } = lowerUnnamed(node, scope);
  const relation = rename(plain, body.column_aliases?.map(textOf) ?? []);
  // A constant on the optional side is NULL wherever no row matches.
  const fields = optional
    ? relation.fields.map((own) =>
        own.expr.kind === 'literal' ? { ...own, expr: opaque('whether an outer join matched', [own.expr]) } : own,
      )
    : relation.fields;
  scope.sources.push({ name: body.alias ? [nameOf(body.alias)] : name, fields });
  return relation;
}

function lowerNested(node: Node, scope: Scope): Relation {
  const { left, joins } = bodyOf<{ left: Node; joins: readonly Join[] }>(node);
  return lowerFrom({ expressions: [], from: { expressions: [left] }, joins }, scope).joined([]);
}

function lowerUnnamed(wrapped: Node, scope: Scope, alias = bodyOf(wrapped).alias): { name: TableName; relation: Relation } {
  const node = withoutParentheses(wrapped);
  const kind = kindOf(node);
  const unnamed = (relation: Relation): { name: TableName; relation: Relation } => ({ name: [], relation });
  if (kind === 'table') return lowerTable(bodyOf(node), alias ? textOf(alias) : undefined, scope);
  if (kind === 'alias' || kind === 'lateral') return lowerUnnamed(bodyOf(node).this, scope, alias);
  if (kind === 'joined_table') return unnamed(lowerNested(node, new Scope(scope.context, scope.names, scope.outer)));
  // A subquery in FROM may be lateral, so it can see the items before it.
  if (isQuery(node)) return unnamed(lowerQuery(node, scope.context, scope.names, scope));
  const path = pathOf(node)?.map(nameOf);
  if (path) return { name: path, relation: readName(path, alias ? textOf(alias) : undefined, scope) };
  if (['pivot', 'unpivot', 'match_recognize', 'summarize', 'pipe_operator'].includes(kind)) {
    const [source, ...parts] = nodesIn(bodyOf(node));
    lowerSubqueriesIn(parts, scope);
    const inner = source ? lowerItem(source, new Scope(scope.context, scope.names, scope.outer)) : ONE_ROW;
    return unnamed(obscure(inner, kind.toUpperCase()));
  }
  return unnamed(lowerTableFunction(node, scope, alias ? textOf(alias) : undefined));
}

function lowerTable(table: TableRef, alias: string | undefined, scope: Scope): { name: TableName; relation: Relation } {
  const spelt = table.identifier_func ? lowerExpr(table.identifier_func, scope) : undefined;
  if (spelt && spelt.kind !== 'literal') throw new Unreadable('it names a table through an expression');
  const text = spelt?.text ?? `${table.catalog?.name ?? ''}.${table.schema?.name ?? ''}.${table.name.name}`;
  const name = /\.(?:csv|tsv|parquet|jsonl?|xlsx)(?:\.gz)?$/i.test(table.name.name) ? [nameOf(table.name)] : parseName(text);
  const relation = readName(name, alias, scope);
  if (table.table_sample) return { name, relation: thin(relation, 'TABLESAMPLE') };
  return { name, relation: table.partitions?.length ? restrict(relation, [opaque('PARTITION')]) : relation };
}

/** What a name in FROM stands for: a CTE, a table that the trace created, an array of an earlier item, or a physical table. */
export function readName(name: TableName, alias: string | undefined, scope: Scope): Relation {
  if (name.some((part) => part.includes(PARAMETER))) throw new Unreadable('it names a table through a parameter');
  const definition = scope.names.definitionOf(name);
  if (definition) return useDefinition(definition, scope.context);
  if (name.length === 1 && name[0] === 'dual') return ONE_ROW;
  const { parser } = scope.context.dialect;
  if (name.length > 1 && (parser === 'bigquery' || parser === 'redshift') && scope.hasAlias(name[0] ?? '')) {
    return unnested(scope.resolve(name), alias ?? name.at(-1) ?? '', scope);
  }
  return scope.context.scan({ written: name, table: qualify(name, scope.names.schema) });
}
