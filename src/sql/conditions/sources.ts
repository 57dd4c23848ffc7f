import { argsOf, type Column, type Expr } from '../expr.js';
import type { Admission, QueryFacts, TableName } from '../facts.js';
import { sameTable } from '../names.js';
import { scansOf } from '../walk.js';
import { admissionOf } from './measured-scans.js';
import type { Measure } from './measures.js';
import { choicesIn, columnsOf, mentions } from './mentions.js';
import { outlineOf } from './outline.js';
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

/**
 * The scans that hold a subject for one scan's rows, given the columns that bear on them; undefined when that is ambiguous.
 * `counted` are the scans whose joined rows the measure counts, if it only counts.
 */
function holdersOf(
  facts: QueryFacts,
  subject: Subject,
  { scan, conditions }: Admission,
  columns: readonly Column[],
  counted: readonly number[],
): number[] | undefined {
  const tableOf = (one: number): TableName => facts.scans[one]?.table ?? [];
  const named: number[] = [];
  for (const { name, scans } of columns)
    if (name === subject.name) for (const one of scans) if (!named.includes(one)) named.push(one);
  const holders = named.filter((holder) => !subject.excludes(tableOf(holder)));
  if (holders.includes(scan)) return [scan];
  const table = tableOf(scan);
  const others = holders.filter(
    (holder) => counted.includes(holder) || !sameTable(tableOf(holder), table) || joinsByKey(conditions, table, scan, holder),
  );
  if (counted.length > 0) return others;
  // A cross join pairs a row with every row of the other table, so conditions on that table keep all the rows or none.
  if (others.every((holder) => isCrossed(conditions, holder))) return [];
  return others.length > 0 && subject.common && subject.isIn(table) ? undefined : others;
}

/** Some of the conditions are on the other scan, and none could join it to anything. */
function isCrossed(conditions: readonly Expr[], other: number): boolean {
  const links = (condition: Expr): boolean =>
    !outlineOf(condition) || columnsOf(condition).length > 1 || scansOf(condition).size > 1;
  return conditions.some((condition) => scansOf(condition).has(other)) && !conditions.some(links);
}

/** The scan of the table that is meant, where the SQL joins it and yet uses a namesake in `scan`. */
function passedOver(
  facts: QueryFacts,
  subject: Subject,
  { scan, conditions }: Admission,
  columns: readonly Column[],
): number | undefined {
  if (!columns.some(({ name, scans }) => name === subject.name && scans.includes(scan))) return undefined;
  const joined = conditions
    .filter((condition) => !isUnionOf(condition))
    .flatMap(columnsOf)
    .flatMap(({ scans }) => scans);
  return joined.find((one) => one !== scan && subject.isIn(facts.scans[one]?.table ?? []));
}

function meet(a: Source, b: Source): boolean {
  const reaches = (condition: Expr): boolean =>
    !isUnionOf(condition) && columnsOf(condition).some(({ scans }) => scans.includes(b.scan));
  return a !== b && (a.scan === b.scan || a.conditions.some(reaches));
}

/** It reads a union's column, and so mentions the scans of every branch. */
function isUnionOf(condition: Expr): boolean {
  return choicesIn(condition).some((node) => node.kind === 'one-of' && node.scans.some((scans) => scans.length > 0));
}

/** Two reads of one table that are joined on its own id see the same rows. */
function joinsByKey(conditions: readonly Expr[], table: TableName, a: number, b: number): boolean {
  const thing = table.at(-1)?.replace(/^(?:fa?ct|dim)_|s$/g, '');
  const keys = ['id', 'uuid', ...['_id', 'id', '_key', '_no', '_number'].map((suffix) => thing + suffix)];
  return conditions.some(
    (condition) => argsOf(condition, '=') && keys.some((key) => mentions(condition, key, a) && mentions(condition, key, b)),
  );
}
