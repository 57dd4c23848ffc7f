import { type Expr, opaque } from '../expr.js';
import type { Admission, Grouping, QueryFacts } from '../facts.js';

export interface Field {
  /** Lower-cased; '' for none, and `*` for columns that the SQL does not name. */
  readonly name: string;
  /** The name as written. */
  readonly label: string;
  readonly expr: Expr;
  readonly except?: readonly string[];
}

export interface Input extends Admission {
  /** `rows`: in FROM. `tied`: in a subquery that depends on the outer row. `apart`: in one that does not, so outer conditions pass it by. */
  readonly role: 'rows' | 'tied' | 'apart';
  /** How many of the conditions came before a window function or a LIMIT; only those confine the read. */
  readonly sealedAt?: number;
}

/** A table, a subquery or a join of them, in terms of physical tables. */
export interface Relation {
  readonly fields: readonly Field[];
  readonly inputs: readonly Input[];
  /** What is true of each row, and so restricts whatever is joined to it. */
  readonly holds: readonly Expr[];
  readonly groupings: readonly Grouping[];
  readonly totals?: boolean;
  readonly order?: QueryFacts['order'];
  readonly limit?: number;
}

/** A relation with some parts replaced. Spreading would do the same, but is slow for objects that come in many shapes. */
export function amend(relation: Relation, parts: Partial<Relation>): Relation {
  return {
    fields: parts.fields ?? relation.fields,
    inputs: parts.inputs ?? relation.inputs,
    holds: parts.holds ?? relation.holds,
    groupings: parts.groupings ?? relation.groupings,
    totals: parts.totals ?? relation.totals,
    order: relation.order,
    limit: relation.limit,
  };
}

export const UNGROUPED: readonly Grouping[] = [{ holds: [] }];

export const ONE_ROW: Relation = { fields: [], inputs: [], holds: [], groupings: [{ keys: [], holds: [] }] };

export function field(label: string, expr: Expr): Field {
  return { name: label.toLowerCase(), label, expr };
}

/** Rows that come from no table. */
export function generated(fields: readonly Field[]): Relation {
  return { fields, inputs: [], holds: [], groupings: UNGROUPED };
}

export function admit(inputs: readonly Input[], conditions: readonly Expr[]): readonly Input[] {
  if (conditions.length === 0) return inputs;
  return inputs.map((input) => {
    const { scan, role, optional, sealedAt } = input;
    return role === 'apart' ? input : { scan, conditions: input.conditions.concat(conditions), role, optional, sealedAt };
  });
}

export function restrict(relation: Relation, conditions: readonly Expr[]): Relation {
  if (conditions.length === 0) return relation;
  return amend(relation, {
    inputs: admit(relation.inputs, conditions),
    holds: relation.holds.concat(conditions),
    groupings: relation.groupings.map(({ keys, assumed, holds }) => ({ keys, assumed, holds: holds.concat(conditions) })),
  });
}

/** Conditions that come later no longer confine what is read. */
export function seal(relation: Relation): Relation {
  const inputs = relation.inputs.map((input) => ({ ...input, sealedAt: input.sealedAt ?? input.conditions.length }));
  return amend(relation, { inputs });
}

/** The relation after a construct that drops rows in a way that no condition describes. */
export function thin(relation: Relation, what: string): Relation {
  return restrict(seal(relation), [opaque(what)]);
}

/** The relation after a construct that is not understood: its tables are still read, and nothing else is known. */
export function obscure(relation: Relation, what: string): Relation {
  const fields = [
    field(
      '*',
      opaque(
        what,
        relation.fields.map(({ expr }) => expr),
      ),
    ),
  ];
  return { ...thin(relation, what), fields, holds: [opaque(what)], groupings: [{ keys: [opaque(what)], holds: [] }] };
}

/** Applies a list of column names, as in `t(a, b)`. */
export function rename(relation: Relation, labels: readonly string[]): Relation {
  if (labels.length === 0) return relation;
  const firstStar = relation.fields.findIndex(({ name }) => name === '*');
  const placed = firstStar < 0 ? relation.fields : relation.fields.slice(0, firstStar);
  const star = relation.fields[firstStar]?.expr;
  const unplaced = star?.kind === 'opaque' ? star : opaque('a column list over *', star ? [star] : []);
  const renamed = labels.map((label, at) => field(label, placed[at]?.expr ?? unplaced));
  return amend(relation, { fields: renamed.concat(relation.fields.slice(Math.min(labels.length, placed.length))) });
}

export function rowScans(relation: Relation): number[] {
  return relation.inputs.filter(({ role }) => role === 'rows').map(({ scan }) => scan);
}

export function admissionOf({ scan, conditions, optional }: Admission): Admission {
  return optional ? { scan, conditions, optional } : { scan, conditions };
}

/** What holds of the rows behind a relation, even where it gives a row whatever they are. */
export function holdsBehind({ groupings, holds }: Relation): readonly Expr[] {
  return groupings.length === 1 ? (groupings[0]?.holds ?? []) : holds;
}
