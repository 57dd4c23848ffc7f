import type { Known } from '../../core/known.js';
import { NULL, opaque } from '../expr.js';
import { bodyOf, type Identifier, isQuery, Node, nameOf, nodesIn, textOf, type With } from '../parse/ast.js';
import { type Context, Unreadable } from './context.js';
import type { Definition, Names } from './names.js';
import { lowerQuery, lowerValues, useDefinition } from './query.js';
import { field, type Relation, relation, rename, restrict } from './relation.js';
import { Scope } from './scope.js';
import { unite } from './set-operations.js';

interface Filling {
  readonly columns?: readonly (Identifier | { readonly name: Identifier })[];
  readonly as_select?: Node;
  readonly query?: Node;
  readonly values?: readonly (readonly Node[])[];
  readonly with?: With;
  readonly with_cte?: With;
  readonly clone_source?: object;
  readonly overwrite?: boolean;
}

const EMPTY = 'a table with no rows';

/** What a table holds after a statement that creates or changes it. `before` is what it held until then. */
export function defineBy(parse: () => Known<Node>, names: Names, before: Definition | undefined): Definition {
  let parsed: Known<Node> | undefined;
  return {
    expand(context) {
      parsed ??= parse();
      if ('unknown' in parsed)
        throw new Unreadable(`the statement that built one of its tables could not be read: ${parsed.unknown}`);
      const node = parsed.known;
      if (isQuery(node)) return lowerQuery(node, context, names);
      if (!before) return created(node, context, names);
      const held = useDefinition(before, context);
      return node.kind === 'insert' ? inserted(bodyOf(node), held, context, names) : changed(node, held, context, names);
    },
  };
}

function labelsOf({ columns = [] }: Filling): string[] {
  return columns.map(({ name }) => textOf(name));
}

function filledBy(filling: Filling, context: Context, names: Names): Relation | undefined {
  const query = filling.as_select ?? filling.query;
  const clause = filling.with ?? filling.with_cte;
  if (query) return lowerQuery(clause ? new Node('subquery', { this: query, with: clause }) : query, context, names);
  return filling.values?.length ? lowerValues(filling.values, new Scope(context, names)) : undefined;
}

function created(node: Node, context: Context, names: Names): Relation {
  const filling = bodyOf<Filling>(node);
  if (filling.clone_source) return lowerQuery(new Node('table', filling.clone_source), context, names);
  if (!node.kind.startsWith('create_') && node.kind !== 'cache')
    throw new Unreadable('the statement that built one of its tables is not understood');
  const labels = labelsOf(filling);
  const rows = filledBy(filling, context, names);
  return rows ? rename(rows, labels) : relation((labels.length > 0 ? labels : ['*']).map((label) => field(label, opaque(EMPTY))));
}

function inserted(filling: Filling, held: Relation, context: Context, names: Names): Relation {
  const rows = filledBy(filling, context, names);
  if (!rows) return held;
  const listed = labelsOf(filling);
  const labels = held.fields.map(({ label }) => label);
  const named = labels.includes('*') && listed.length === 0 ? rows : rename(rows, listed.length > 0 ? listed : labels);
  const fields = labels.includes('*')
    ? named.fields
    : labels.map((label) => named.fields.find(({ name }) => name === nameOf(label)) ?? field(label, NULL));
  const wasEmpty = held.fields.every(({ expr }) => expr.kind === 'opaque' && expr.what === EMPTY);
  return wasEmpty || filling.overwrite ? { ...named, fields } : unite([held, { ...named, fields }], context);
}

/** After UPDATE, DELETE, MERGE or ALTER, the table still comes from its sources, and from any that the change read. */
function changed(node: Node, held: Relation, context: Context, names: Names): Relation {
  const what = `a table that was changed by ${node.kind.split('_')[0]?.toUpperCase()}`;
  const visit = (piece: unknown): void => {
    for (const inner of nodesIn(piece)) {
      if (isQuery(inner) || inner.kind === 'table') lowerQuery(inner, context, names);
      else visit(inner.body);
    }
  };
  visit(bodyOf(node));
  const rows = restrict(held, [opaque(what)]);
  return node.kind === 'delete'
    ? rows
    : { ...rows, fields: held.fields.map(({ label, expr }) => field(label, opaque(what, [expr]))) };
}
