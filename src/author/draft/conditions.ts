import { argsOf, call, type Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { formatName } from '../../sql/names.js';
import { columnsIn, conjunctsOf, isConstant, mapChildren, memoized, nodesOf } from '../../sql/walk.js';
import type { Speller } from './spelling.js';

/** The conditions that a query puts on some columns of a table, which a contract must state together. */
export interface ColumnConditions {
  /** One list for each different way in which the query reads the table. */
  readonly variants: readonly (readonly Expr[])[];
}

const PLAIN_KINDS = new Set(['column', 'literal', 'cast', 'interval', 'call', 'case']);

/** The conditions that the text alone settles, sorted by the columns that they are about. */
export function literalConditions(facts: QueryFacts, speller: Speller): ColumnConditions[] {
  const byColumns = new Map<string, Map<string, readonly Expr[]>>();
  for (const { scan, conditions } of facts.outputs[0]?.inputs ?? []) {
    const own = conditions
      .map(asSeenFrom(scan))
      .flatMap(conjunctsOf)
      .filter((condition) => isLiteral(condition) && columnsIn(condition).some(({ scans }) => scans.includes(scan)));
    for (const { columns, members } of connected(own, facts)) {
      const distinct = new Map(members.map((member) => [speller.sql(member), member]));
      const key = [...columns].sort().join();
      const variants = byColumns.get(key) ?? new Map<string, readonly Expr[]>();
      byColumns.set(key, variants.set([...distinct.keys()].sort().join(), [...distinct.values()]));
    }
  }
  return [...byColumns.values()].map((variants) => ({ variants: [...variants.values()] }));
}

/** The conditions that depend on data, or on something that is not understood. Joins are not among them. */
export function otherConditions(facts: QueryFacts): Expr[] {
  const inputs = facts.outputs[0]?.inputs ?? [];
  const conditions = [...new Set(inputs.flatMap((input) => input.conditions))];
  const readers = (condition: Expr): number[] =>
    inputs.filter((input) => input.conditions.includes(condition)).map(({ scan }) => scan);
  return conditions.filter((condition) => {
    if (
      isConstant(condition) ||
      argsOf(condition, '=')?.every((side) => !isConstant(side) && side.kind !== 'subquery' && side.kind !== 'opaque')
    )
      return false;
    return !readers(condition).some((scan) => isLiteral(asSeenFrom(scan)(condition)));
  });
}

export function allOf(conditions: readonly Expr[]): Expr {
  return conditions.length === 1 && conditions[0] ? conditions[0] : call('and', ...conditions);
}

/** Takes each union's column for what it is in the branch that holds a scan. */
export function asSeenFrom(scan: number): (expr: Expr) => Expr {
  const resolve: (expr: Expr) => Expr = memoized((expr) => {
    const branch = expr.kind === 'one-of' ? expr.branches[expr.scans.findIndex((scans) => scans.includes(scan))] : undefined;
    return branch ? resolve(branch) : mapChildren(expr, resolve);
  });
  return (expr) => resolve(expr);
}

function isLiteral(condition: Expr): boolean {
  const nodes = nodesOf(condition);
  if (!nodes.every(({ kind }) => PLAIN_KINDS.has(kind))) return false;
  const columns = nodes.filter((node) => node.kind === 'column');
  const [first] = columns;
  const inOneScan = columns.every(
    (column) => column.scans.join() === first?.scans.join() && (column.scans.length === 1 || column.name === first.name),
  );
  const joins = argsOf(condition, '=')?.every((side) => !isConstant(side)) ?? !nodes.some(({ kind }) => kind === 'literal');
  return inOneScan || !joins;
}

function connected(conditions: readonly Expr[], facts: QueryFacts): { columns: Set<string>; members: Expr[] }[] {
  let groups: { columns: Set<string>; members: Expr[] }[] = [];
  for (const condition of conditions) {
    const names = columnsIn(condition).map(
      ({ name, scans }) => `${scans.length === 1 ? formatName(facts.scans[scans[0] ?? 0]?.table ?? []) : ''}:${name}`,
    );
    const touched = groups.filter(({ columns }) => names.some((name) => columns.has(name)));
    const merged = {
      columns: new Set([...touched.flatMap(({ columns }) => [...columns]), ...names]),
      members: [...touched.flatMap(({ members }) => members), condition],
    };
    groups = [...groups.filter((group) => !touched.includes(group)), merged];
  }
  return groups;
}
