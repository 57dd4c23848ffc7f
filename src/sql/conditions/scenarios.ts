import { argsOf, type Column, type Expr } from '../expr.js';
import type { QueryFacts } from '../facts.js';
import { sameTable } from '../names.js';
import { childrenOf } from '../walk.js';
import { type Bindings, columnsOf, Evaluator } from './evaluator.js';
import { moved } from './functions/time-terms.js';
import { type Choices, summarises } from './measures.js';
import { choicesIn, type Source, type Subject } from './sources.js';
import { constant, constantOf, type Locale, type Scope, type Term } from './term.js';
import { parseSpan } from './units.js';
import { compareValues, LIKELY, MAYBE, Span, SURE, type Sure, toTime, Unsure } from './values.js';

/** What is asked of a source's rows. */
export interface Question {
  readonly facts: QueryFacts;
  readonly subjects: readonly Subject[];
  readonly locale: Locale;
  /** Set when the one subject is a date or a timestamp. */
  readonly time?: Pick<Scope, 'packedDates' | 'holdsMonths'>;
}

/** One way for a source's rows to pass through the query's unions, lists of constants and series. */
export interface Scenario {
  readonly source: Source;
  readonly evaluator: Evaluator;
  /** Without the equalities that only say what another column stands for. */
  readonly conditions: readonly Expr[];
  /** Equalities that pair each time with one from another read of the column, which then takes slot 1. */
  readonly pairing: readonly (readonly [own: Expr, other: Expr])[];
}

const CALENDAR =
  /calendar|^(?:dim_?|d_)?(?:fiscal_|accounting_|reporting_)?(?:dates?|days?|time|periods?|weeks?|months?|quarters?)(?:_?(?:dim\w*|spine|table))?$|日历|日期维/;
const CALENDAR_FIELD = /fiscal|year|quarter|month|week|period/;
/** A script's variable reads like a column of the table. */
const BOUND_NAME = /(?:^|_)(?:start|end|begin|from|to|since|until|cutoff)(?:_|$)|^.$/;
const MOST_SCENARIOS = 400;

const OWN_COLUMN = new Unsure('another column', SURE, SURE);
const JOINED_COLUMN = new Unsure("another column's values", SURE, LIKELY);
const LOOKED_UP = new Unsure('values that are looked up in another table', LIKELY, LIKELY);
const CALENDAR_COLUMN = new Unsure('a calendar table', MAYBE, MAYBE);

function sameColumn(a: Column, b: Column): boolean {
  return a.name === b.name && a.scans.some((scan) => b.scans.includes(scan));
}

/** The scenarios of a source. `others` are further expressions that will be evaluated in them. */
export function scenariosOf(question: Question, source: Source, taken: Choices, others: readonly Expr[]): Scenario[] {
  const choices = [...source.conditions, ...others].flatMap(choicesIn);
  const settled = new Map<number | Expr, number | Term>(taken);
  const open = new Map<number | Expr, readonly (number | Term)[]>();
  for (const node of choices) {
    if (node.kind !== 'one-of') {
      const values = seriesOf(node, question.locale);
      if (values)
        open.set(
          node,
          values.map((value) => constant(value, typeof value === 'number')),
        );
    } else if (!settled.has(node.id)) {
      const branch = node.scans.findIndex((scans) => [source.scan, ...source.holders].some((scan) => scans.includes(scan)));
      if (branch >= 0) settled.set(node.id, branch);
      else if (node.scans.every(({ length }) => length === 0))
        open.set(
          node.id,
          node.branches.map((_, index) => index),
        );
    }
  }
  let ways = [settled];
  for (const [node, options] of open) {
    if (ways.length * options.length <= MOST_SCENARIOS)
      ways = ways.flatMap((way) => options.map((option) => new Map(way).set(node, option)));
  }
  return ways.map((way) =>
    scenarioOf(question, source, (expr) => {
      const chosen = way.size === 0 ? undefined : way.get(expr.kind === 'one-of' ? expr.id : expr);
      if (typeof chosen === 'number') return expr.kind === 'one-of' ? expr.branches[chosen] : undefined;
      return chosen;
    }),
  );
}

/** The values of `generate_series`, if its arguments are constants and they are few. */
function seriesOf(series: Expr, locale: Locale): Sure[] | undefined {
  const evaluator = new Evaluator(locale, { column: () => OWN_COLUMN });
  const [start, stop, step = 1] = (argsOf(series, 'generate_series') ?? []).map((arg) => constantOf(evaluator.term(arg)));
  if (start === undefined || start === null || start instanceof Unsure || !stop || stop instanceof Unsure) return undefined;
  const time = typeof start === 'number' ? undefined : toTime(start);
  const by = typeof step === 'string' ? parseSpan(step) : step;
  const values: Sure[] = [];
  while (values.length <= MOST_SCENARIOS && (typeof by === 'number' || by instanceof Span)) {
    const value = time ? moved(time, by, values.length) : Number(start) + Number(by) * values.length;
    const order = value === undefined ? undefined : compareValues(value, stop);
    if (value === undefined || order === undefined) return undefined;
    if (order > 0) return values;
    values.push(value);
  }
  return undefined;
}

/** Follows the equi-joins from the columns in question, and says what is known of every other column. */
function scenarioOf(
  { facts, subjects, locale, time }: Question,
  source: Source,
  choose: NonNullable<Bindings['choose']>,
): Scenario {
  const { holders } = source;
  const resolve = (expr: Expr): Expr => {
    const chosen = expr.kind === 'one-of' ? choose(expr) : undefined;
    return chosen && 'kind' in chosen ? resolve(chosen) : expr;
  };
  const within = (expr: Expr): readonly Column[] =>
    choicesIn(expr).length === 0
      ? columnsOf(expr)
      : resolve(expr) === expr
        ? childrenOf(expr).flatMap(within)
        : within(resolve(expr));
  const slotOf = (column: Column): number =>
    subjects.findIndex(({ name }, slot) => column.name === name && column.scans.includes(holders[slot] ?? -1));
  const equal: [Column, Expr][] = [];
  const isBound = (column: Column): boolean => slotOf(column) >= 0 || equal.some(([known]) => sameColumn(known, column));
  const follows = (expr: Expr): boolean => !summarises(expr) && within(expr).length > 0 && within(expr).every(isBound);
  const isElsewhere = (column: Column): boolean => !isBound(column) && !column.scans.every((scan) => holders.includes(scan));
  const sidesOf = (condition: Expr): [own: Expr, other: Expr] | undefined => {
    const [left, right] = argsOf(condition, '=') ?? [];
    if (!left || !right) return undefined;
    return follows(left) ? [left, resolve(right)] : follows(right) ? [right, resolve(left)] : undefined;
  };

  let conditions = source.conditions;
  for (let found = source.mentioned; found; ) {
    found = false;
    conditions = conditions.filter((condition) => {
      const [own, other] = sidesOf(condition) ?? [];
      if (!own || other?.kind !== 'column' || !isElsewhere(other)) return true;
      equal.push([other, own]);
      found = true;
      return false;
    });
  }

  let partner: Column | undefined;
  const pairing = (time && source.mentioned ? conditions : []).flatMap((condition) => {
    const sides = sidesOf(condition);
    const columns = sides && !summarises(sides[1]) ? within(sides[1]) : [];
    const first = partner ?? columns.find((column) => isElsewhere(column) && column.name === subjects[0]?.name);
    if (!sides || !first || columns.length === 0 || !columns.every((column) => sameColumn(column, first))) return [];
    partner = first;
    return [sides];
  });

  const column = (other: Column): number | Expr | Unsure => {
    const slot = slotOf(other);
    if (slot >= 0) return slot;
    if (partner && sameColumn(partner, other)) return 1;
    const same = equal.find(([known]) => sameColumn(known, other));
    if (same) return same[1];
    const tables = other.scans.map((scan) => facts.scans[scan]?.table ?? []);
    const isCalendar = (table: readonly string[]): boolean => CALENDAR.test(table.at(-1) ?? '');
    if (time && tables.some(isCalendar) && (tables.every(isCalendar) || CALENDAR_FIELD.test(other.name))) return CALENDAR_COLUMN;
    if (other.scans.some((scan) => holders.includes(scan))) return BOUND_NAME.test(other.name) ? JOINED_COLUMN : OWN_COLUMN;
    const ownTable = facts.scans[source.scan]?.table ?? [];
    const linked = equal.some(([known]) => known.scans.some((scan) => other.scans.includes(scan)));
    return linked && !tables.some((table) => sameTable(table, ownTable)) ? LOOKED_UP : JOINED_COLUMN;
  };
  return { source, conditions, pairing, evaluator: new Evaluator(locale, { column, choose }, time) };
}
