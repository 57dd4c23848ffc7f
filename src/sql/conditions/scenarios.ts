import { argsOf, type Expr } from '../expr.js';
import type { QueryFacts } from '../facts.js';
import { type Bindings, Evaluator } from './evaluator.js';
import { moved } from './functions/time-terms.js';
import type { Choices } from './measures.js';
import { choicesIn, hasChoices } from './mentions.js';
import { mayJoin, OWN_COLUMN, ScenarioColumns } from './scenario-columns.js';
import type { Source, Subject } from './sources.js';
import { constant, constantOf, type Locale, type Storage, type Term } from './term.js';
import { parseSpan } from './units.js';
import { compareValues, Span, type Sure, toTime, Unsure } from './values.js';

/** What is asked of a source's rows. */
export interface Question {
  readonly facts: QueryFacts;
  readonly subjects: readonly Subject[];
  readonly locale: Locale;
  /** Set when the one subject is a date or a timestamp. */
  readonly time?: Storage;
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

const MOST_SCENARIOS = 400;
const UNPAIRED: Scenario['pairing'] = [];

/** The scenarios of a source. `others` are further expressions that will be evaluated in them. */
export function scenariosOf(question: Question, source: Source, taken: Choices, others: readonly Expr[]): Scenario[] {
  const isOneWay = taken.size === 0 && !source.conditions.some(hasChoices) && !others.some(hasChoices);
  return isOneWay ? [scenarioOf(question, source)] : eachWay(question, source, taken, others);
}

function eachWay(question: Question, source: Source, taken: Choices, others: readonly Expr[]): Scenario[] {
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

function scenarioOf(question: Question, source: Source, choose?: Bindings['choose']): Scenario {
  const columns = new ScenarioColumns(question, source, choose);
  const joins = source.mentioned && source.conditions.some(mayJoin);
  const conditions = joins ? columns.followJoins(source.conditions) : source.conditions;
  const pairing = joins && question.time ? columns.pair(conditions) : UNPAIRED;
  return { source, conditions, pairing, evaluator: new Evaluator(question.locale, columns, question.time) };
}
