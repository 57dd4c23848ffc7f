import { type Expr, opaque } from '../expr.js';
import { bodyOf, labelOf, type Node, nameOf, pathOf, type Star, textOf, withoutParentheses } from '../parse/ast.js';
import { lowerExpr } from './expression.js';
import { wholeRow } from './functions.js';
import { both, type Field, field, NONE } from './relation.js';
import { partOf, type Scope } from './scope.js';

/** The columns of a select list. Those with an alias are added to the scope as they come. */
export function lowerItems(items: readonly Node[], scope: Scope): Field[] {
  const fields: Field[] = [];
  for (let item of items) {
    while (item.kind === 'annotated') item = bodyOf(item).this;
    if (item.kind === 'star') for (const own of lowerStar(bodyOf(item), scope)) fields.push(own);
    else addItem(item, fields, scope);
  }
  return fields;
}

function addItem(item: Node, fields: Field[], scope: Scope): void {
  const { kind } = item;
  const body = bodyOf(item);
  // T-SQL writes `total = a + b`.
  const assigned = kind === 'eq' && scope.context.dialect.family === 'tsql' ? labelOf(body.left) : undefined;
  const alias = assigned ?? (kind === 'alias' || kind === 'subquery' ? body.alias : undefined);
  if (alias) {
    const named = field(textOf(alias), lowerValue(assigned ? body.right : kind === 'alias' ? body.this : item, scope));
    scope.items.push(named);
    fields.push(named);
    return;
  }
  const plain = withoutParentheses(kind === 'cast' ? body.this : item);
  const path = pathOf(plain);
  const name = path ? path[path.length - 1] : '';
  if (path && name === '*') for (const own of starOf(path.slice(0, -1), scope)) fields.push(own);
  else fields.push(field(labelOf(plain) ?? '', lowerValue(item, scope), name));
}

/** An item that is only a table's alias, as in `select o from orders o`, gives its whole row. */
function lowerValue(node: Node, scope: Scope): Expr {
  const named = node.kind === 'cast' ? bodyOf(node).this : node;
  const path = pathOf(named);
  return (path?.length === 1 && scope.meansRow(path) ? wholeRow(named, scope) : undefined) ?? lowerExpr(node, scope);
}

function starOf(qualifier: readonly string[], scope: Scope): readonly Field[] {
  if (qualifier.length > 0) return scope.sourceNamed(qualifier)?.fields ?? [field('*', partOf(scope.resolve(qualifier), '*'))];
  const merged = scope.merged.map(({ name }) => name);
  let all: readonly Field[] = scope.merged;
  for (const { fields } of scope.sources) all = both(all, without(fields, merged));
  return all;
}

function lowerStar(star: Star, scope: Scope): readonly Field[] {
  const all = starOf(star.table ? nameOf(star.table).split('.') : NONE, scope);
  if (!(star.replace ?? star.rename ?? star.except)) return all;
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
