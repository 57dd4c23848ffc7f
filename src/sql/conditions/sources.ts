import { argsOf, type Column, type Expr } from '../expr.js';
import type { QueryFacts, TableName } from '../facts.js';
import { holdersOf, meet, passedOver } from './holders.js';
import { admissionOf } from './measured-scans.js';
import type { Measure } from './measures.js';
import { columnsOf, mentions } from './mentions.js';
import { withAntiJoins, withSemiJoins } from './subquery-joins.js';

/** A column in question, and which tables' column of that name is meant. */
export interface Subject {
  readonly name: string;
  /** The table is known to have it. Of one that neither has nor is excluded, the SQL's use of the name decides. */
  isIn(table: TableName): boolean;
  /** The table's column of that name is another one. */
  excludes(table: TableName): boolean;
  /** Many tables have a column of this name, each with a meaning of its own. */
  readonly common: boolean;
}

/** Rows of one scan that reach a measure, with the scans that hold the columns in question. */
export interface Source {
  readonly scan: number;
  /** For each subject, the scan that holds it. */
  readonly holders: readonly number[];
  readonly conditions: readonly Expr[];
  /** Something that bears on these rows mentions a column in question. */
  readonly mentioned: boolean;
  /** Why the SQL leaves open whether other conditions apply too. */
  readonly open?: string;
}

/** The mentions of the columns in question, in any table. */
function mentionsIn(exprs: readonly Expr[], subjects: readonly Subject[]): Column[] {
  const found: Column[] = [];
  for (const expr of exprs)
    for (const column of columnsOf(expr)) if (subjects.some(({ name }) => name === column.name)) found.push(column);
  return found;
}

/** Sources that are `joined` each see the same rows from one side; others are the branches of a union. */
export interface Sources {
  readonly sources: readonly Source[];
  readonly joined: boolean;
}

/** Where a measure's rows come from. `shown` are the result's labels, which may mention a column that no condition does. */
export function sourcesOf(facts: QueryFacts, measure: Measure, subjects: readonly Subject[], shown: readonly Expr[]): Sources {
  const only = loneSource(facts, measure, subjects, shown);
  return only ? { sources: [only], joined: false } : searchSources(facts, measure, subjects, shown);
}

function conditionsOn(scan: number, { inputs }: Measure, subjects: readonly Subject[]): readonly Expr[] {
  return withAntiJoins(withSemiJoins(admissionOf(inputs, scan)?.conditions ?? [], subjects), inputs, subjects);
}

/** Most measures read one scan, and no other has a claim to a column in question. Then there is no holder to search for. */
function loneSource(
  facts: QueryFacts,
  measure: Measure,
  subjects: readonly Subject[],
  shown: readonly Expr[],
): Source | undefined {
  const { scans, optional } = measure.read;
  const scan = scans[0];
  if (scan === undefined || scans.length > 1 || optional.length > 0) return undefined;
  const conditions = conditionsOn(scan, measure, subjects);
  const holders: number[] = [];
  let mentioned = false;
  for (const subject of subjects) {
    const { name } = subject;
    const claims =
      claimsIn(conditions, name, scan) | claimsIn(measure.guards, name, scan) | claimsIn(measure.keys ?? shown, name, scan);
    if (claims & BY_OTHER || (claims && subject.excludes(facts.scans[scan]?.table ?? []))) return undefined;
    mentioned ||= claims !== 0;
    holders.push(scan);
  }
  return { scan, holders, conditions, mentioned, open: undefined };
}

const [BY_SCAN, BY_OTHER] = [1, 2];

/** Whose column of a name some expressions mention, as bits. */
function claimsIn(exprs: readonly Expr[], name: string, scan: number): number {
  let claims = 0;
  for (const expr of exprs)
    for (const column of columnsOf(expr))
      if (column.name === name) claims |= column.scans.length === 1 && column.scans[0] === scan ? BY_SCAN : BY_OTHER;
  return claims;
}

function searchSources(facts: QueryFacts, measure: Measure, subjects: readonly Subject[], shown: readonly Expr[]): Sources {
  const { scans, optional, counted } = measure.read;
  const conditionsOf = (scan: number): readonly Expr[] =>
    withSemiJoins(admissionOf(measure.inputs, scan)?.conditions ?? [], subjects);
  const isAbout = (condition: Expr, scan?: number): boolean => subjects.some(({ name }) => mentions(condition, name, scan));
  const around = mentionsIn(measure.guards.concat(measure.keys ?? shown), subjects);
  const sources: Source[] = [];
  const seen: { used: Column[]; count: number }[] = [];

  for (const scan of scans) {
    const own = conditionsOn(scan, measure, subjects);
    const columns = mentionsIn(own, subjects).concat(around);
    const found = subjects.map((subject) => holdersOf(facts, subject, { scan, conditions: own }, columns, counted ? scans : []));
    const candidates = found.map((holders) => holders ?? []);
    // Another measured scan holds the column itself, and speaks for these rows.
    if (candidates[0]?.some((holder) => holder !== scan && scans.includes(holder))) continue;
    const mentioned = candidates.some(({ length }) => length > 0);
    const missed = optional.some((one) => conditionsOf(one).some((other) => !own.includes(other) && isAbout(other)));
    const owners = subjects.map((subject, slot) =>
      found[slot]?.length === 0 ? passedOver(facts, subject, { scan, conditions: own }, columns) : undefined,
    );
    const open =
      found.includes(undefined) || owners.some((owner) => owner !== undefined)
        ? 'a column that two of its tables have'
        : missed
          ? 'a column that names no table, in an outer join'
          : undefined;

    const ways = candidates.reduce((most, { length }) => Math.max(most, length), 1);
    for (let choice = 0; choice < ways; choice++) {
      const holders = candidates.map((list, slot) => list[choice] ?? list[0] ?? owners[slot] ?? scan);
      // A holder that is a union's branch, or is named only by a guard or a key, brings its own conditions.
      const distant = holders.filter(
        (holder) => holder !== scan && !own.some((one) => isAbout(one, holder) && !argsOf(one, 'or')),
      );
      const conditions = distant.length > 0 ? [...new Set([...own, ...distant.flatMap(conditionsOf)])] : own;
      const used = columns.filter((column) =>
        subjects.some(({ name }, slot) => column.name === name && column.scans.includes(holders[slot] ?? scan)),
      );
      // A bare name in a join gives each of its possible owners the same conditions.
      const repeats = (other: (typeof seen)[number]): boolean =>
        other.count === conditions.length &&
        other.used.length === used.length &&
        used.every((column) => other.used.includes(column));
      if (used.length === 0 || !seen.some(repeats)) sources.push({ scan, holders, conditions, mentioned, open });
      seen.push({ used, count: conditions.length });
    }
  }
  return { sources, joined: subjects.length > 0 && sources.some((a) => sources.some((b) => meet(a, b))) };
}
