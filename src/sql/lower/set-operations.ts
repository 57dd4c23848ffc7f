import { callOf, type Expr, NULL, opaque } from '../expr.js';
import { columnOfStar } from '../outputs.js';
import { bodyOf, type Node, type SetOperation } from '../parse/ast.js';
import type { Context } from './context.js';
import type { Names } from './names.js';
import { lowerQuery } from './query.js';
import { type Field, grouping, inRole, ONE_ROW, type Relation, relation, restrict, rowScans } from './relation.js';
import type { Scope } from './scope.js';

/** UNION, INTERSECT or EXCEPT. Branches after the first see `laterNames`, where a recursive CTE can see itself. */
export function lowerSetOperation(node: Node, scope: Scope, laterNames: Names = scope.names): Relation {
  const { all, by_name: byName } = bodyOf<SetOperation>(node);
  const branches = branchesOf(node).map((branch, at) =>
    lowerQuery(branch, scope.context, at === 0 ? scope.names : laterNames, scope.outer),
  );
  const [first = ONE_ROW, ...others] = branches;
  if (node.kind !== 'union') {
    const left = restrict(first, [opaque(node.kind.toUpperCase())]);
    const right = others.flatMap(({ inputs }) => inputs.map((input) => inRole('apart', input)));
    return { ...left, inputs: [...left.inputs, ...right] };
  }
  const united = unite(branches, scope.context, byName);
  if (all || united.groupings.every(({ keys }) => keys)) return united;
  return {
    ...united,
    groupings: [
      grouping(
        united.fields.map(({ expr }) => expr),
        united.holds,
      ),
    ],
  };
}

/** The operands of a chain of one operator, without recursion, since generated SQL chains thousands. */
function branchesOf(node: Node): Node[] {
  const { all, by_name: byName, right, left: first } = bodyOf<SetOperation>(node);
  const branches = [right];
  let left = first;
  while (left.kind === node.kind) {
    const inner = bodyOf<SetOperation>(left);
    if (inner.all !== all || inner.by_name !== byName || inner.with || inner.limit) break;
    branches.push(inner.right);
    left = inner.left;
  }
  return [...branches, left].reverse();
}

/** All the rows of several relations. */
export function unite(branches: readonly Relation[], context: Context, byName = false): Relation {
  const [first = ONE_ROW] = branches;
  if (branches.length < 2) return first;
  const id = context.nextUnionId();
  const scans = branches.map(rowScans);
  const heads = byName
    ? [...new Map(branches.flatMap(({ fields }) => fields).map((head) => [head.name, head])).values()]
    : first.fields;
  const fields = heads.map((head, at): Field => {
    const values = branches.map((branch) => (byName ? namedIn(branch, head.name) : placedIn(branch, first, at)));
    return { ...head, expr: { kind: 'one-of', id, branches: values, scans } };
  });
  const restricted = branches.every(({ holds }) => holds.length > 0);
  return relation(
    fields,
    branches.flatMap(({ inputs }) => inputs),
    restricted
      ? [
          callOf(
            'or',
            branches.map(({ holds }) => callOf('and', holds)),
          ),
        ]
      : [],
    branches.flatMap(({ groupings }) => groupings),
    branches.some(({ totals }) => totals),
  );
}

function namedIn({ fields }: Relation, name: string): Expr {
  const star = fields.find((candidate) => candidate.name === '*');
  return fields.find((candidate) => candidate.name === name)?.expr ?? (star ? columnOfStar(star.expr, name) : NULL);
}

/** Stars at the same place are taken to list the same columns, as they must for the union to make sense. */
function placedIn(branch: Relation, first: Relation, at: number): Expr {
  const aligned =
    branch.fields.length === first.fields.length &&
    branch.fields.every(({ name }, index) => (name === '*') === (first.fields[index]?.name === '*'));
  const own = branch.fields[at];
  return aligned && own
    ? own.expr
    : opaque(
        'a UNION of * with named columns',
        branch.fields.map(({ expr }) => expr),
      );
}
