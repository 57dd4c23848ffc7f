import type { Known } from '../../core/known.js';
import { uniqueExprs } from '../equality.js';
import type { Expr } from '../expr.js';
import type { Admission, QueryFacts, TableName } from '../facts.js';
import { distinctTables } from '../names.js';
import { memoizedBriefly, nodesOf } from '../walk.js';
import { type Context, Unreadable } from './context.js';
import { admissionOf, type Input, type Relation } from './relation.js';

export interface Lowered {
  readonly facts: QueryFacts;
  readonly tables: readonly TableName[];
  readonly writtenTables: readonly TableName[];
}

const MAX_MERGED_GROUPINGS = 64;

/** Runs a lowering. Whatever stops it, a tree of a shape that was not foreseen included, is an unknown and never a guess. */
export function attempt<T>(lower: () => T): Known<T> {
  try {
    return { known: lower() };
  } catch (error) {
    if (error instanceof Unreadable) return { unknown: error.message };
    if (error instanceof RangeError) return { unknown: 'its expressions or CTEs are chained too deeply' };
    if (error instanceof TypeError) return { unknown: 'it uses syntax that is not understood' };
    throw error;
  }
}

export function finish(relation: Relation, context: Context, limited: boolean): Lowered {
  // A scan that no relation kept, such as one in a subquery of ORDER BY, is read with no known condition.
  const byScan = context.scans.map((_, scan): Input => ({ scan, conditions: [], role: 'apart' }));
  for (const input of relation.inputs) byScan[input.scan] = input;
  const inputs = byScan.map(admissionOf);
  const { groupings } = relation;
  const keyed = groupings.length <= MAX_MERGED_GROUPINGS && groupings.every(({ keys }) => keys);
  const aggregated = memoizedBriefly(aggregatedScans);
  const facts: QueryFacts = {
    scans: context.scans.map(({ table }, scan) => (context.sampled.includes(scan) ? { table, sampled: true } : { table })),
    reads: byScan.map((input) => readOf(input, aggregated)),
    outputs: relation.fields.map(({ label, expr, except }) => ({ name: label, expr, except, inputs })),
    keys: keyed ? uniqueExprs(([] as Expr[]).concat(...groupings.map(({ keys }) => keys ?? []))) : undefined,
    groupings,
    totals: relation.totals ?? false,
    limited,
    limit: relation.limit,
    order: relation.order,
  };
  return {
    facts,
    tables: distinctTables(context.scans.map(({ table }) => table)),
    writtenTables: distinctTables(context.scans.map(({ written }) => written)),
  };
}

/** A condition on an aggregate of a scan's rows is met only after they have all been read. */
function readOf(input: Input, aggregated: (condition: Expr) => readonly number[]): Admission {
  const conditions = input.conditions.slice(0, input.sealedAt).filter((condition) => !aggregated(condition).includes(input.scan));
  return admissionOf({ scan: input.scan, conditions, optional: input.optional });
}

function aggregatedScans(condition: Expr): readonly number[] {
  let scans: readonly number[] = [];
  for (const node of nodesOf(condition, ({ kind }) => kind !== 'aggregate'))
    if (node.kind === 'aggregate') scans = scans.concat(node.scans);
  return scans;
}
