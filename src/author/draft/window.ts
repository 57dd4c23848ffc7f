import { periodOf } from '../../core/period.js';
import { admittedDays, admittedTimes, guessTimeType } from '../../sql/conditions/days.js';
import type { Locale } from '../../sql/conditions/term.js';
import type { Column, Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { columnsIn, conjunctsOf, nodesOf } from '../../sql/walk.js';
import type { ColumnConditions } from './conditions.js';
import type { DraftWindow } from './entry.js';
import type { Speller } from './spelling.js';

const MAX_PERIODS = 24;

/** A window that a query might mean, and the conditions that it would state. */
export interface WindowCandidate {
  readonly window: DraftWindow;
  readonly states?: ColumnConditions;
  /** Those of them that are also about other columns, and are left to a filter. */
  readonly rest?: ColumnConditions;
}

interface Subject extends ColumnConditions, Omit<WindowCandidate, 'window'> {}

/** The likeliest first: periods that conditional aggregates or separate reads set apart, and then those of the whole read. */
export function windowCandidates(
  facts: QueryFacts,
  groups: readonly ColumnConditions[],
  speller: Speller,
  locale: Locale,
): WindowCandidate[] {
  const guards = guardsIn(facts);
  const subjects: Subject[] = [
    ...groups.map((states) => ({ states, variants: states.variants })),
    ...groups.flatMap(boundsWithin),
    ...guards.map((guard) => ({ variants: [guard] })),
  ];
  return subjects.flatMap(({ states, rest, variants }) => {
    const column = onlyColumnOf(variants.flat());
    const type = column && guessTimeType(column.name, variants.flat());
    if (!column || !type) return [];
    const own = guards.filter((guard) => onlyColumnOf(guard)?.name === column.name);
    const guarded = states ? variants.flatMap((variant) => own.map((guard) => [...variant, ...guard])) : own;
    // A query that loses the last day of a timestamp is right if the column is a date after all.
    return [guarded, ...(states ? [variants] : [])].flatMap((readings) =>
      [...new Set([type, 'date' as const])].flatMap((tried): WindowCandidate[] => {
        const periods = periodsOf(readings, column.name, tried, locale);
        return periods
          ? [
              {
                window: { column: speller.column(column), type: tried === 'timestamp' ? tried : undefined, periods },
                states,
                rest,
              },
            ]
          : [];
      }),
    );
  });
}

/** Each column's own conditions, where a comparison such as `ended_at > started_at` ties them to another's. */
function boundsWithin(states: ColumnConditions): Subject[] {
  const [conditions, another] = states.variants;
  if (!conditions || another || onlyColumnOf(conditions)) return [];
  return byColumn(conditions).map((own) => ({
    states,
    variants: [own],
    rest: { variants: [conditions.filter((condition) => !own.includes(condition))] },
  }));
}

/** The conditions that are about one column each, sorted by it. */
function byColumn(conditions: readonly Expr[]): Expr[][] {
  const names = new Set(conditions.flatMap((condition) => onlyColumnOf([condition])?.name ?? []));
  return [...names].map((name) => conditions.filter((condition) => onlyColumnOf([condition])?.name === name));
}

/** The conditions of the CASE and FILTER guards inside a query's aggregates, column by column. */
function guardsIn(facts: QueryFacts): Expr[][] {
  const aggregates = facts.outputs.flatMap(({ expr }) => nodesOf(expr)).filter((node) => node.kind === 'aggregate');
  const tests = aggregates.flatMap((aggregate) => [
    ...(aggregate.filter ? [aggregate.filter] : []),
    ...aggregate.args
      .flatMap((arg) => nodesOf(arg))
      .flatMap((node) => (node.kind === 'case' ? node.branches.map(({ when }) => when) : [])),
  ]);
  return [...new Set(tests)].flatMap((test) => byColumn(conjunctsOf(test)));
}

function onlyColumnOf(conditions: readonly Expr[]): Column | undefined {
  const columns = conditions.flatMap(columnsIn);
  return columns.every(({ name }) => name === columns[0]?.name) ? columns[0] : undefined;
}

function periodsOf(
  readings: readonly (readonly Expr[])[],
  name: string,
  type: 'date' | 'timestamp',
  locale: Locale,
): string[] | undefined {
  const periods = new Set<string>();
  for (const conditions of readings.slice(0, MAX_PERIODS)) {
    const days = admittedDays(conditions, name, type, locale);
    if ('unknown' in days || admittedTimes(conditions, name, type, locale).relative || !days.known.flat().every(Number.isFinite))
      return undefined;
    for (const [start, end] of days.known) periods.add(periodOf(start, end).text);
  }
  return periods.size > 0 && periods.size <= MAX_PERIODS ? [...periods] : undefined;
}
