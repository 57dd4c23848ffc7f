import type { Dialect } from '../dialects.js';
import type { TableName } from '../facts.js';
import type { Node } from '../parse/ast.js';
import { field, type Relation, UNGROUPED } from './relation.js';

/** Stops a lowering. Its message completes the sentence "The SQL could not be read: …". */
export class Unreadable extends Error {}

/** A name that stands for a query: a CTE, or a table or view that the trace created. */
export interface Definition {
  /** Lowers it afresh, so that each use has scans of its own. */
  expand(context: Context): Relation;
}

/** What names mean at one place in a query. */
export interface Names {
  /** The schema that a bare name resolves through, with its database if that is known. */
  readonly schema: TableName;
  definitionOf(written: TableName): Definition | undefined;
  /** ClickHouse's `WITH 5 AS k`. */
  scalarOf(name: string): Node | undefined;
}

export interface ScanSite {
  readonly table: TableName;
  readonly written: TableName;
}

/** Whether the trace shows a table to have a column; undefined when it shows none of the table's columns. */
export type HasColumn = (table: TableName, column: string) => boolean | undefined;

/** Refuses a list so long that the work on it, which grows with its square, would stall grading. */
export function checkLength(list: readonly unknown[], most: number, what: string): void {
  if (list.length > most) throw new Unreadable(`it has more than ${most} ${what}`);
}

const MAX_DEPTH = 2400;

/** The state of one query's lowering. */
export class Context {
  readonly dialect: Dialect;
  readonly hasColumn: HasColumn;
  readonly scans: ScanSite[] = [];
  /** The scans under an inner LIMIT that has no ORDER BY. */
  readonly sampled: number[] = [];
  /** For each definition that has been expanded, its columns and the range of its scans on the first use. */
  readonly expanded = new Map<
    Definition,
    { readonly fields: Relation['fields']; readonly first: number; readonly end: number }
  >();
  /** The nodes lowered so far. */
  work = 0;
  #depth = 0;
  #unions = 0;

  constructor(dialect: Dialect, hasColumn: HasColumn) {
    this.dialect = dialect;
    this.hasColumn = hasColumn;
  }

  scan(site: ScanSite): Relation {
    const scan = this.scans.push(site) - 1;
    return {
      fields: [field('*', { kind: 'column', name: '*', scans: [scan] })],
      inputs: [{ scan, conditions: [], role: 'rows' }],
      holds: [],
      groupings: UNGROUPED,
    };
  }

  nextUnionId(): number {
    return this.#unions++;
  }

  /** Counts depth, so that the point of giving up does not depend on the size of the machine's stack. */
  enter(weight: number): void {
    this.work++;
    this.#depth += weight;
    if (this.#depth > MAX_DEPTH) throw new Unreadable('its expressions or CTEs are chained too deeply');
  }

  leave(weight: number): void {
    this.#depth -= weight;
  }
}

/** A name with the parts that it leaves out taken from the current schema. */
export function qualify(written: TableName, schema: TableName): TableName {
  return written.length === 1 && schema.length > 0 ? [...schema, ...written] : written;
}
