import { admissionOf } from '../../sql/conditions/measured-scans.js';
import type { Measure } from '../../sql/conditions/measures.js';
import { columnsOf, mentions } from '../../sql/conditions/mentions.js';
import { mayJoin } from '../../sql/conditions/scenario-columns.js';
import type { Source } from '../../sql/conditions/sources.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { formatName } from '../../sql/names.js';
import type { Basis, Join } from './shape.js';

const MOST_NOTED = 12;

interface Owned {
  readonly name: string;
  readonly scan: number;
  readonly table: string;
}

/** Undefined for anything but a column whose table the SQL settles. */
function ownedIn({ scans }: QueryFacts, expr: Expr | undefined): Owned | undefined {
  if (expr?.kind !== 'column' || expr.scans.length !== 1) return undefined;
  const scan = expr.scans[0] as number;
  return { name: expr.name, scan, table: formatName(scans[scan]?.table ?? []) };
}

/** The equi-joins between different tables under a measure's aggregate; undefined when there is none. */
export function joinsOf(facts: QueryFacts, { aggregate, inputs }: Measure, { conditions: own }: Source): Join[] | undefined {
  const scans = aggregate?.scans ?? inputs.map(({ scan }) => scan);
  if (scans.length < 2) return undefined;
  const joins: (Join & { keys: string[] })[] = [];
  for (const scan of scans.slice(0, MOST_NOTED)) {
    for (const condition of admissionOf(inputs, scan)?.conditions ?? []) {
      const [left, right] = mayJoin(condition) ? (argsOf(condition, '=') ?? []).map((side) => ownedIn(facts, side)) : [];
      if (!left || !right || left.table === right.table || !scans.includes(left.scan) || !scans.includes(right.scan)) continue;
      const [first, second] = lastPart(left.table) < lastPart(right.table) ? [left, right] : [right, left];
      const key = `${first.name} = ${second.name}`;
      const known = joins.find(({ tables }) => tables[0] === first.table && tables[1] === second.table);
      if (!known)
        joins.push({ tables: [first.table, second.table], keys: [key], outer: own.includes(condition) ? undefined : true });
      else if (!known.keys.includes(key)) known.keys.push(key);
    }
  }
  return joins.length > 0 ? joins : undefined;
}

/** Two repeats may qualify one table differently. */
function lastPart(table: string): string {
  return table.slice(table.lastIndexOf('.') + 1);
}

/** The tables of the columns that conditions are on. A join's key is alike in both its tables, and so is left out. */
export function ownersOf(facts: QueryFacts, conditions: readonly Expr[]): Basis['owners'] {
  const owners: [string, string][] = [];
  const joins = conditions.filter(mayJoin);
  for (const condition of conditions) {
    const columns = columnsOf(condition);
    const owned = columns.length === 1 ? ownedIn(facts, columns[0]) : undefined;
    if (!owned || joins.some((join) => mentions(join, owned.name)) || owners.length === MOST_NOTED) continue;
    if (!owners.some(([name, table]) => name === owned.name && table === owned.table)) owners.push([owned.name, owned.table]);
  }
  return owners.length > 0 ? owners : undefined;
}
