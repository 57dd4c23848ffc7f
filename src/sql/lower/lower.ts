import type { Known } from '../../core/known.js';
import { uniqueExprs } from '../equality.js';
import type { Expr } from '../expr.js';
import type { Admission, Grouping, QueryFacts, TableName } from '../facts.js';
import { distinctTables } from '../names.js';
import { isShared } from '../shared.js';
import { memoized, nodesOf } from '../walk.js';
import { type Context, Unreadable } from './context.js';
import { admissionOf, type Input, input, NONE, type Relation } from './relation.js';

export interface Lowered {
  readonly facts: Known<QueryFacts>;
  readonly tables: Known<readonly TableName[]>;
  readonly writtenTables: Known<readonly TableName[]>;
}

const MAX_MERGED_GROUPINGS = 64;

/** Why a lowering stopped. Whatever stops one, a tree of a shape that was not foreseen included, is an unknown and never a guess. */
export function faultOf(error: unknown): { readonly unknown: string } {
  if (error instanceof Unreadable) return { unknown: error.message };
  if (error instanceof RangeError) return { unknown: 'its expressions or CTEs are chained too deeply' };
  if (error instanceof TypeError) return { unknown: 'it uses syntax that is not understood' };
  throw error;
}

export function unread(fault: { readonly unknown: string }): Lowered {
  return { facts: fault, tables: fault, writtenTables: fault };
}

export function finish(rows: Relation, { scans, sampled, cutBy }: Context, limited: boolean): Lowered {
  // A scan that no relation kept, such as one in a subquery of ORDER BY, is read with no known condition.
  const byScan = scans.map((_, scan) => input(scan, 'apart'));
  for (const own of rows.inputs) byScan[own.scan] = own;
  const inputs = byScan.map(admissionOf);
  const facts: QueryFacts = {
    scans: scans.map(({ table }, scan) => ({ table, sampled: sampled.includes(scan) || undefined, cutBy: cutBy?.get(scan) })),
    reads: inputs.map((admission, scan) => readOf(admission, byScan[scan] as Input)),
    outputs: rows.fields.map(({ label, expr, except }) => ({ name: label, expr, except, inputs })),
    keys: keysOf(rows.groupings),
    groupings: rows.groupings,
    totals: rows.totals,
    limited,
    limit: rows.limit,
    order: rows.order,
    beside: undefined,
  };
  const tables = { known: distinctTables(scans.map(({ table }) => table)) };
  const asWritten = scans.every(({ table, written }) => table === written);
  return {
    facts: { known: facts },
    tables,
    writtenTables: asWritten ? tables : { known: distinctTables(scans.map(({ written }) => written)) },
  };
}

function keysOf(groupings: readonly Grouping[]): readonly Expr[] | undefined {
  if (groupings.length > MAX_MERGED_GROUPINGS || groupings.some(({ keys }) => !keys)) return undefined;
  return uniqueExprs(groupings.length === 1 ? (groupings[0]?.keys ?? NONE) : groupings.flatMap(({ keys }) => keys ?? NONE));
}

/** A condition on an aggregate of a scan's rows is met only after they have all been read. */
function readOf(admission: Admission, { scan, conditions, optional, sealedAt }: Input): Admission {
  if (sealedAt === undefined && conditions.every(isShared)) return admission;
  const confining = conditions.slice(0, sealedAt).filter((one) => isShared(one) || !aggregatedScans(one).includes(scan));
  return confining.length === conditions.length ? admission : { scan, conditions: confining, optional };
}

const aggregatedScans = memoized((condition): readonly number[] =>
  nodesOf(condition, ({ kind }) => kind !== 'aggregate').flatMap((node) => (node.kind === 'aggregate' ? node.scans : [])),
);
