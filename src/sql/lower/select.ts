import { type Expr, opaque } from '../expr.js';
import {
  type Body,
  bodyOf,
  kindOf,
  type Node,
  nameOf,
  type Select,
  type Star,
  textOf,
  withoutParentheses,
} from '../parse/ast.js';
import { conjunctsOf } from '../walk.js';
import { checkLength } from './context.js';
import { lowerExpr, pathOf } from './expression.js';
import { lowerFrom } from './from.js';
import { distinctOn, distinctRows, groupRows, lowerKey, pickOne } from './keys.js';
import { admissionOf, amend, type Field, field, holdsBehind, type Relation, restrict, rowScans, seal, thin } from './relation.js';
import { type Clause, partOf, type Scope } from './scope.js';
import { lowerSubqueriesIn, subqueryInputs } from './subqueries.js';

/** Applies a SELECT's clauses in the order in which SQL does. */
export function lowerSelect(select: Select, scope: Scope): Relation {
  checkLength(select.expressions, 5000, 'columns in one SELECT');
  scope.windows = select.windows;
  const from = lowerFrom(select, scope);
  scope.clause = 'select';
  const fields: Field[] = [];
  for (const item of select.expressions) for (const lowered of lowerItem(item, scope)) fields.push(lowered);
  const where = conditionsOf(select.prewhere, scope, 'where').concat(conditionsOf(select.where_clause?.this, scope, 'where'));
  let rows = pickOne(restrict(from.joined(where), where), where);
  if (select.sample) rows = thin(rows, 'TABLESAMPLE');
  if (select.connect) rows = thin(rows, 'CONNECT BY');
  const { holds } = rows;

  scope.clause = 'group';
  const grouped = select.group_by && groupRows(select.group_by, rows, fields, scope);
  scope.keys = grouped?.keys ?? [];
  const having = conditionsOf(select.having?.this, scope, 'after');
  const qualify = conditionsOf(select.qualify?.this, scope, 'after');
  const picked = (select.distinct_on ?? []).concat(select.limit_by ?? []).map((key) => lowerKey(key, fields, scope));
  const lead = select.order_by?.expressions[0];
  const later = select.order_by?.expressions.slice(1);
  const order = lead && { expr: lowerKey(lead.this, fields, scope), descending: Boolean(lead.desc) };
  lowerSubqueriesIn(
    [later, select.limit, select.offset, select.top, select.fetch, select.connect, select.sort_by, select.distribute_by],
    scope,
  );
  finishAggregates(scope, rows);
  rows = restrict(grouped?.relation ?? (scope.aggregates.length > 0 ? oneRow(rows) : rows), having);

  const inputs = rows.inputs.concat(subqueryInputs(scope, holds));
  rows = { fields, inputs, holds: rows.holds, groupings: rows.groupings, totals: rows.totals, order, limit: limitOf(select) };
  if (scope.windowCount > 0) {
    for (const input of rows.inputs) scope.windowInputs.push(admissionOf(input));
    rows = seal(rows);
  }
  rows = pickOne(restrict(rows, qualify), qualify);
  if (picked.length > 0) return distinctOn(rows, picked, select);
  return select.distinct ? distinctRows(rows) : rows;
}

function limitOf({ limit, top, fetch, offset }: Select): number | undefined {
  const clause = limit ?? top ?? fetch;
  const count = clause && !offset && !clause.percent ? ((clause.this ?? clause.count) as Node | undefined) : undefined;
  return count && kindOf(count) === 'literal' ? Number(bodyOf<{ value: string }>(count).value) : undefined;
}

function conditionsOf(node: Node | undefined, scope: Scope, clause: Clause): Expr[] {
  scope.clause = clause;
  return node ? conjunctsOf(lowerExpr(node, scope)) : [];
}

function finishAggregates(scope: Scope, rows: Relation): void {
  const scans = rowScans(rows);
  const [only, another] = rows.groupings;
  for (const aggregate of scope.aggregates) {
    aggregate.keys = scope.keys;
    aggregate.scans = scans;
    if (only?.keys && !another) aggregate.rowKeys = only.keys;
  }
}

/** An aggregate with no GROUP BY gives its row whatever its conditions admit, so it restricts nothing that is joined to it. */
function oneRow(rows: Relation): Relation {
  const holds = holdsBehind(rows);
  return amend(rows, { holds: [], groupings: [{ keys: [], holds }], totals: false });
}

function lowerItem(item: Node, scope: Scope): Field[] {
  const kind = kindOf(item);
  const body = item[kind] as Body;
  if (kind === 'annotated') return lowerItem(body.this, scope);
  if (kind === 'star') return lowerStar(bodyOf(item), scope);
  // T-SQL writes `total = a + b`.
  const assigned = kind === 'eq' && scope.context.dialect.family === 'tsql' ? pathOf(body.left)?.[0] : undefined;
  const alias = assigned ?? (kind === 'alias' || kind === 'subquery' ? body.alias : undefined);
  const path = alias ? undefined : pathOf(withoutParentheses(kind === 'cast' ? body.this : item));
  if (path?.at(-1)?.name === '*') return starOf(path.slice(0, -1).map(nameOf), scope);
  const lowered = field(textOf(alias ?? path?.at(-1) ?? ''), lowerExpr(assigned ? body.right : item, scope));
  if (alias) scope.items.push(lowered);
  return [lowered];
}

function starOf(qualifier: readonly string[], scope: Scope): Field[] {
  if (qualifier.length === 0) {
    const merged = scope.merged.map(({ name }) => name);
    return scope.merged.concat(...scope.sources.map(({ fields }) => without(fields, merged)));
  }
  const source = scope.sourceNamed(qualifier);
  return source ? [...source.fields] : [field('*', partOf(scope.resolve(qualifier), '*'))];
}

function lowerStar(star: Star, scope: Scope): Field[] {
  const all = starOf(star.table ? nameOf(star.table).split('.') : [], scope);
  if (!star.replace?.length && !star.rename?.length && !star.except?.length) return all;
  const changed = [
    ...(star.replace ?? []).map(({ alias, this: node }) => ({
      from: nameOf(alias),
      to: field(textOf(alias), lowerExpr(node, scope)),
    })),
    ...(star.rename ?? []).map(([from, to]) => ({
      from: nameOf(from),
      to: field(textOf(to), scope.columnAmong(all, nameOf(from)) ?? opaque(`the unknown name ${nameOf(from)}`)),
    })),
  ];
  const inPlace = all.map((own) => changed.find(({ from }) => from === own.name)?.to ?? own);
  const fromStars = changed.filter(({ to }) => !inPlace.includes(to));
  return [
    ...without(inPlace, [...(star.except ?? []).map(nameOf), ...fromStars.map(({ from }) => from)]),
    ...fromStars.map(({ to }) => to),
  ];
}

function without(fields: readonly Field[], names: readonly string[]): readonly Field[] {
  if (names.length === 0) return fields;
  return fields
    .filter(({ name }) => !names.includes(name))
    .map((own) => (own.name === '*' ? { ...own, except: [...(own.except ?? []), ...names] } : own));
}
