import { type Expr, opaque } from '../expr.js';
import type { Admission, Grouping, QueryFacts } from '../facts.js';

export interface Field {
  /** Lower-cased; '' for none, and `*` for columns that the SQL does not name. */
  readonly name: string;
  /** The name as written. */
  readonly label: string;
  readonly expr: Expr;
  readonly except: readonly string[] | undefined;
}

export interface Input extends Admission {
  /** `rows`: in FROM. `tied`: in a subquery that depends on the outer row. `apart`: in one that does not, so outer conditions pass it by. */
  readonly role: 'rows' | 'tied' | 'apart';
  /** How many of the conditions came before a window function or a LIMIT; only those confine the read. */
  readonly sealedAt: number | undefined;
}

/** A table, a subquery or a join of them, in terms of physical tables. */
export interface Relation {
  readonly fields: readonly Field[];
  readonly inputs: readonly Input[];
  /** What is true of each row, and so restricts whatever is joined to it. */
  readonly holds: readonly Expr[];
  readonly groupings: readonly Grouping[];
  readonly totals: boolean;
  readonly order: QueryFacts['order'];
  readonly limit: number | undefined;
}

/** An empty list, made as filled ones are so that the engine takes them all for one type. */
export const NONE: readonly never[] = [undefined].slice(1) as never[];

/** One list and then another. Either is given back as it is if the other is empty. */
export function both<T>(first: readonly T[], second: readonly T[]): readonly T[] {
  if (second.length === 0) return first;
  return first.length === 0 ? second : first.concat(second);
}

export function grouping(keys: readonly Expr[] | undefined, holds: readonly Expr[], assumed?: boolean): Grouping {
  return { keys, assumed, holds };
}

const UNGROUPED: readonly Grouping[] = [grouping(undefined, NONE)];

export function relation(
  fields: readonly Field[],
  inputs: readonly Input[] = NONE,
  holds: readonly Expr[] = NONE,
  groupings = UNGROUPED,
  totals = false,
  order?: Relation['order'],
  limit?: number,
): Relation {
  return { fields, inputs, holds, groupings, totals, order, limit };
}

/** A single row that comes from no table. */
export function oneRow(fields: readonly Field[]): Relation {
  return relation(fields, NONE, NONE, [grouping(NONE, NONE)]);
}

export const ONE_ROW = oneRow(NONE);

export function field(label: string, expr: Expr, name = label.toLowerCase()): Field {
  return { name, label, expr, except: undefined };
}

export function input(
  scan: number,
  role: Input['role'],
  conditions: readonly Expr[] = NONE,
  optional?: boolean,
  sealedAt?: number,
): Input {
  return { scan, conditions, optional, role, sealedAt };
}

export function inRole(role: Input['role'], { scan, conditions, optional, sealedAt }: Input): Input {
  return input(scan, role, conditions, optional, sealedAt);
}

export function admit(inputs: readonly Input[], conditions: readonly Expr[]): readonly Input[] {
  if (conditions.length === 0) return inputs;
  return inputs.map((own) =>
    own.role === 'apart' ? own : input(own.scan, own.role, both(own.conditions, conditions), own.optional, own.sealedAt),
  );
}

/** The inputs of a subquery that depends on the outer row, of which some conditions hold. */
export function tie(inputs: readonly Input[], conditions: readonly Expr[]): Input[] {
  return admit(inputs, conditions).map((own) => (own.role === 'rows' ? inRole('tied', own) : own));
}

export function restrict(rows: Relation, conditions: readonly Expr[]): Relation {
  if (conditions.length === 0) return rows;
  const groupings = rows.groupings.map(({ keys, assumed, holds }) => grouping(keys, both(holds, conditions), assumed));
  const holds = both(rows.holds, conditions);
  return relation(rows.fields, admit(rows.inputs, conditions), holds, groupings, rows.totals, rows.order, rows.limit);
}

/** Conditions that come later no longer confine what is read. */
export function seal(rows: Relation): Relation {
  const inputs = rows.inputs.map(({ scan, role, conditions, optional, sealedAt }) =>
    input(scan, role, conditions, optional, sealedAt ?? conditions.length),
  );
  return { ...rows, inputs };
}

/** The relation after a construct that drops rows in a way that no condition describes. */
export function thin(rows: Relation, what: string): Relation {
  return restrict(seal(rows), [opaque(what)]);
}

/** The relation after a construct that is not understood: its tables are still read, and nothing else is known. */
export function obscure(rows: Relation, what: string): Relation {
  const hidden = rows.fields.map(({ expr }) => expr);
  const fields = [field('*', opaque(what, hidden))];
  return { ...thin(rows, what), fields, holds: [opaque(what)], groupings: [grouping([opaque(what)], NONE)] };
}

/** Applies a list of column names, as in `t(a, b)`. */
export function rename(rows: Relation, labels: readonly string[] | undefined): Relation {
  if (!labels?.length) return rows;
  const firstStar = rows.fields.findIndex(({ name }) => name === '*');
  const placed = firstStar < 0 ? rows.fields : rows.fields.slice(0, firstStar);
  const star = rows.fields[firstStar]?.expr;
  const unplaced = star?.kind === 'opaque' ? star : opaque('a column list over *', star ? [star] : []);
  const renamed = labels.map((label, at) => field(label, placed[at]?.expr ?? unplaced));
  return { ...rows, fields: renamed.concat(rows.fields.slice(Math.min(labels.length, placed.length))) };
}

export function rowScans({ inputs }: Relation): number[] {
  const scans: number[] = [];
  for (const { role, scan } of inputs) if (role === 'rows') scans.push(scan);
  return scans;
}

export function admissionOf({ scan, conditions, optional }: Admission): Admission {
  return { scan, conditions, optional };
}

/** What holds of the rows behind a relation, even where it gives a row whatever they are. */
export function holdsBehind({ groupings, holds }: Relation): readonly Expr[] {
  return groupings.length === 1 ? (groupings[0] as Grouping).holds : holds;
}
