import type { TableName } from '../facts.js';
import { sameTable } from '../names.js';
import type { Node } from '../parse/ast.js';
import type { Context } from './context.js';
import type { Relation } from './relation.js';

/** A name that stands for a query: a CTE, or a table or view that the trace created. */
export interface Definition {
  /** Lowers it afresh, so that each use has scans of its own. */
  expand(context: Context): Relation;
}

/** What names mean at one place in a query. */
export interface Names {
  /** The schema that a bare name resolves through, with its database if that is known. */
  readonly schema: TableName;
  /** The innermost of the CTEs in sight. */
  readonly cte: Cte | undefined;
  /** The latest of the tables and views that the trace created. */
  readonly created: Created | undefined;
}

export interface Cte {
  readonly name: string;
  readonly definition: Definition | undefined;
  /** ClickHouse's `WITH 5 AS k`. */
  readonly scalar: Node | undefined;
  readonly earlier: Cte | undefined;
}

export interface Created {
  readonly name: TableName;
  /** Undefined once it has been dropped. */
  readonly definition: Definition | undefined;
  readonly earlier: Created | undefined;
}

export function namesIn(schema: TableName, created?: Created): Names {
  return { schema, cte: undefined, created };
}

export function withCte({ schema, cte, created }: Names, name: string, definition?: Definition, scalar?: Node): Names {
  return { schema, cte: { name, definition, scalar, earlier: cte }, created };
}

export function definitionOf(names: Names, written: TableName): Definition | undefined {
  for (let cte = written.length === 1 ? names.cte : undefined; cte; cte = cte.earlier)
    if (cte.definition && cte.name === written[0]) return cte.definition;
  for (let entry = names.created; entry; entry = entry.earlier) {
    const isBare = entry.name.length === 1;
    // A temporary `revenue` hides no `finance.revenue`.
    if (isBare && written.length > 1 && !/temp|^main$|session$/.test(written.at(-2) ?? '')) continue;
    if (sameTable(entry.name, isBare ? written : qualify(written, names.schema))) return entry.definition;
  }
  return undefined;
}

export function scalarOf(names: Names, name: string): Node | undefined {
  for (let { cte } = names; cte; cte = cte.earlier) if (cte.scalar && cte.name === name) return cte.scalar;
  return undefined;
}

/** A name with the parts that it leaves out taken from the current schema. */
export function qualify(written: TableName, schema: TableName): TableName {
  return written.length === 1 && schema.length > 0 ? [...schema, ...written] : written;
}
