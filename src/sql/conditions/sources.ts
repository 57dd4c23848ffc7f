import { argsOf, type Column, call, type Expr, type Subquery } from '../expr.js';
import type { Admission, QueryFacts, TableName } from '../facts.js';
import { sameTable } from '../names.js';
import { type Measure, summarises } from './measures.js';
import { choicesIn, columnsOf, mentions } from './mentions.js';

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

export function admissionOf(inputs: readonly Admission[], scan: number): Admission | undefined {
  return inputs[scan]?.scan === scan ? inputs[scan] : inputs.find((input) => input.scan === scan);
}

const MOST_NESTED = 8;

/** The subquery of an IN, an EXISTS or an equality with a value that is looked up; and what it is held against. */
function semiJoinOf(condition: Expr): { member?: Expr; subquery: Subquery } | undefined {
  if (condition.kind !== 'call' || condition.args.length > 2) return undefined;
  const { name } = condition;
  const args = name === '=' && condition.args[0]?.kind === 'subquery' ? condition.args.toReversed() : condition.args;
  const subquery = args.at(-1);
  if (subquery?.kind !== 'subquery') return undefined;
  const joins = name === 'in' || ((name === 'exists' || name === '=') && !summarises(subquery.value));
  return joins ? { member: args.length === 2 ? args[0] : undefined, subquery } : undefined;
}

/** Conditions, with those over a subquery taken as the joins that they are. */
export function withSemiJoins(conditions: readonly Expr[], subjects: readonly Subject[], depth = 0): readonly Expr[] {
  if (depth > MOST_NESTED || !conditions.some(semiJoinOf)) return conditions;
  return conditions.flatMap((condition) => {
    const { member, subquery } = semiJoinOf(condition) ?? {};
    if (!subquery) return condition;
    const inner = withSemiJoins(subquery.conditions, subjects, depth + 1);
    // An EXISTS that looks at no outer row holds for all of them or for none. Of two bare names, either may be the outer row's.
    const looksOut = (own: Expr): boolean =>
      new Set(columnsOf(own).map(({ name }) => name)).size > 1 ||
      columnsOf(own).some(({ scans }) => scans.some((one) => !subquery.scans.includes(one)));
    if (!member) return inner.some(looksOut) ? inner : [];
    // A list of the values in question is data, unless its own conditions say which they are; and one of them always is.
    const listsSubject = subjects.some(({ name }) => mentions(member, name));
    const confined = columnsOf(subquery.value).some(({ name, scans }) => inner.some((own) => mentions(own, name, scans[0])));
    return listsSubject && (!confined || argsOf(condition, '=')) ? condition : [call('=', member, subquery.value), ...inner];
  });
}

/** Leaving out the rows whose partner meets a condition, by NOT IN, NOT EXISTS or an outer join, keeps those whose partner does not. */
function withAntiJoins(conditions: readonly Expr[], inputs: readonly Admission[], subjects: readonly Subject[]): readonly Expr[] {
  if (!conditions.some((condition) => argsOf(condition, 'not') ?? argsOf(condition, 'is-null'))) return conditions;
  const isAbout = (condition: Expr): boolean => subjects.some(({ name }) => mentions(condition, name));
  const isJoin = (condition: Expr): boolean => argsOf(condition, '=')?.every(({ kind }) => kind === 'column') ?? false;
  return conditions.flatMap((condition) => {
    const [negated] = argsOf(condition, 'not') ?? [];
    const subquery = (argsOf(negated, 'in') ?? argsOf(negated, 'exists'))?.at(-1);
    const [absent] = argsOf(condition, 'is-null') ?? [];
    const partner = absent?.kind === 'column' && !isAbout(absent) ? admissionOf(inputs, absent.scans[0] ?? -1) : undefined;
    const inner = subquery?.kind === 'subquery' ? subquery.conditions : partner?.optional ? partner.conditions : [];
    const own = inner.filter((one) => !isJoin(one) && !conditions.includes(one));
    if (own.length === 0 || !own.every(isAbout)) return condition;
    // The keys stay, since they show when the partner is the row itself.
    const [member] = argsOf(negated, 'in') ?? [];
    const keys = member && subquery?.kind === 'subquery' ? [call('=', member, subquery.value)] : inner.filter(isJoin);
    return [call('not', call('is-true', call('and', ...own))), ...keys.filter((key) => !isAbout(key))];
  });
}

/** The scans whose rows a measure adds up. A row that an outer join lacks removes nothing from the others. */
function measuredScans(measure: Measure): { scans: number[]; optional: number[]; counted: boolean } {
  const isKept = (scan: number): boolean => !admissionOf(measure.inputs, scan)?.optional;
  const all: number[] = [];
  const optional: number[] = [];
  let counted = true;
  for (const value of measure.values) {
    for (const { scans } of columnsOf(value)) {
      counted = false;
      for (const scan of scans) {
        if (!all.includes(scan)) all.push(scan);
        if (!isKept(scan) && scans.some(isKept)) optional.push(scan);
      }
    }
  }
  const read = counted ? [...new Set(measure.aggregate?.scans ?? measure.inputs.map(({ scan }) => scan))] : all;
  const kept = read.filter(isKept);
  return { scans: kept.length > 0 ? kept : read, optional, counted };
}

function sameItems<T>(a: readonly T[] | undefined, b: readonly T[] | undefined): boolean {
  return a === b || (a !== undefined && a.length === b?.length && a.every((item, place) => item === b[place]));
}

/** Whether two measures are computed over the very same rows, kept apart alike, as most aggregates of one SELECT are. */
export function overSameRows(a: Measure, b: Measure): boolean {
  if (a.inputs !== b.inputs || a.window || b.window || a.choices.size + b.choices.size > 0) return false;
  if (!sameItems(a.guards, b.guards) || !sameItems(a.keys, b.keys)) return false;
  const own = measuredScans(a);
  const other = measuredScans(b);
  return own.counted === other.counted && sameItems(own.scans, other.scans) && sameItems(own.optional, other.optional);
}

/**
 * Where a measure's rows come from. Sources that are `joined` each see the same rows from one side; others are the
 * branches of a union. `shown` are the result's labels, which may mention a column that no condition does.
 */
export function sourcesOf(
  facts: QueryFacts,
  measure: Measure,
  subjects: readonly Subject[],
  shown: readonly Expr[],
): { sources: Source[]; joined: boolean; counted: boolean } {
  const { scans, optional, counted } = measuredScans(measure);
  const conditionsOf = (scan: number): readonly Expr[] =>
    withSemiJoins(admissionOf(measure.inputs, scan)?.conditions ?? [], subjects);
  const isAbout = (condition: Expr, scan?: number): boolean => subjects.some(({ name }) => mentions(condition, name, scan));
  const around = mentionsIn(measure.guards.concat(measure.keys ?? shown), subjects);
  const sources: Source[] = [];
  const seen: { used: Column[]; count: number }[] = [];

  for (const scan of scans) {
    const own = withAntiJoins(conditionsOf(scan), measure.inputs, subjects);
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
  return { sources, joined: subjects.length > 0 && sources.some((a) => sources.some((b) => meet(a, b))), counted };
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
  return others.length > 0 && subject.common && subject.isIn(table) ? undefined : others;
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
