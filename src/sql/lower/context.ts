import type { Dialect } from '../dialects.js';
import { column } from '../expr.js';
import type { TableName } from '../facts.js';
import { makeRoom, shared } from '../shared.js';
import type { Definition } from './names.js';
import { field, input, type Relation, relation } from './relation.js';

/** Stops a lowering. Its message completes the sentence "The SQL could not be read: …". */
export class Unreadable extends Error {}

export interface ScanSite {
  readonly table: TableName;
  readonly written: TableName;
}

/** The lower-cased columns that the trace shows a table to have; undefined when it shows none. */
export type ColumnsOf = (table: TableName) => ReadonlySet<string> | undefined;

/** A definition's columns and the range of its scans, on its first use. */
interface Expansion {
  readonly fields: Relation['fields'];
  readonly first: number;
  readonly end: number;
}

/** Refuses a list so long that the work on it, which grows with its square, would stall grading. */
export function checkLength(list: readonly unknown[], most: number, what: string): void {
  if (list.length > most) throw new Unreadable(`it has more than ${most} ${what}`);
}

const MAX_DEPTH = 2400;

/** The state of one query's lowering. */
export class Context {
  readonly dialect: Dialect;
  readonly columnsOf: ColumnsOf | undefined;
  readonly scans: ScanSite[] = [];
  /** The scans under an inner LIMIT that has no ORDER BY. */
  readonly sampled: number[] = [];
  /** For the scans under one that has, the column that it sorts by. */
  cutBy: Map<number, string> | undefined;
  expanded: Map<Definition, Expansion> | undefined;
  /** The nodes lowered so far. */
  work = 0;
  #depth = 0;
  #unions = 0;

  constructor(dialect: Dialect, columnsOf?: ColumnsOf) {
    this.dialect = dialect;
    this.columnsOf = columnsOf;
    makeRoom();
  }

  scan(site: ScanSite): Relation {
    const scan = this.scans.push(site) - 1;
    return relation([field('*', shared(column('*', [scan])), '*')], [input(scan, 'rows')]);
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
