import type { Access } from '../../core/contract.js';
import type { Query } from '../../evidence/evidence.js';
import { orderIn } from '../../sql/conditions/comparisons.js';
import { localeOf } from '../../sql/conditions/days.js';
import { type Gist, gistOf, keyOfGists, readClock } from '../../sql/conditions/gist.js';
import { jointKey, type Key, textKey } from '../../sql/conditions/keys.js';
import { type Measure, measuresOf, NO_CHOICES } from '../../sql/conditions/measures.js';
import { mentions } from '../../sql/conditions/mentions.js';
import { type Finding, Recall } from '../../sql/conditions/recall.js';
import { type Question, scenariosOf } from '../../sql/conditions/scenarios.js';
import { type Source, type Subject, sourcesOf } from '../../sql/conditions/sources.js';
import { withSemiJoins } from '../../sql/conditions/subquery-joins.js';
import type { Test } from '../../sql/conditions/tests.js';
import { summarises } from '../../sql/conditions/value-parts.js';
import { OTHER_TEXT, valueWitnesses } from '../../sql/conditions/value-witnesses.js';
import { type Level, MAYBE, NEVER, SURE, type Sure, toNumber } from '../../sql/conditions/values.js';
import { meetsEveryBound, type WitnessRow } from '../../sql/conditions/witness-rows.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import type { QueryFacts } from '../../sql/facts.js';
import { childrenOf } from '../../sql/walk.js';
import type { Trial } from '../grader.js';
import { allowedBy } from './access-allowed.js';
import { withoutLimits } from './filter-reads.js';

/** What the conditions on one read of a table say of the rows that it can return. */
export type Confinement =
  | { readonly kind: 'confined' }
  | { readonly kind: 'asks'; readonly value: Sure; readonly conditions: readonly Expr[] }
  | { readonly kind: 'depends'; readonly on: string }
  | { readonly kind: 'unconfined'; readonly onlyNull?: boolean };

interface Judged extends Finding {
  readonly confinement: Confinement;
  /** It is confined but for rows that have no value in the column, which may be anyone's. A ROLLUP's totals are such rows. */
  readonly admitsNull: boolean;
}

const confinements = new Recall<Judged>();

/** Judges the reads of one query against the values that an identity may see. */
export class ReadJudge {
  readonly #allowed: readonly Sure[];
  readonly #key: Key;
  readonly #question: Question;
  #guarded: { measure: Measure; source: Source }[] | undefined;

  constructor(
    { settings, trace }: Trial,
    private readonly rule: Access,
    private readonly subject: Subject,
    query: Query,
    private readonly facts: QueryFacts,
  ) {
    const { column, values, key } = allowedBy(rule);
    this.#allowed = values;
    this.#key = subject.name === column?.name ? key : jointKey(key, textKey(subject.name));
    this.#question = {
      facts,
      subjects: [subject],
      locale: localeOf(query.step.dialect, settings.timezone, trace.startedAt),
      time: undefined,
    };
  }

  confinementOf(scan: number): Confinement {
    const conditions = withSemiJoins(this.facts.reads[scan]?.conditions ?? [], this.#question.subjects);
    const own = this.#judge({ scan, holders: [scan], conditions, mentioned: true, open: undefined }, []);
    return own.kind === 'confined' || own.kind === 'asks' ? own : this.#byGuards(scan, conditions, own);
  }

  #byGuards(scan: number, conditions: readonly Expr[], own: Confinement): Confinement {
    // Conditional aggregates confine a read as well, if nothing else is taken from it.
    const uses = this.#measures().filter(({ source }) => source.holders.includes(scan));
    const byGuards = uses.map(({ measure, source }) => this.#judge({ ...source, conditions }, measure.guards));
    const asks = byGuards.find(({ kind }) => kind === 'asks');
    return asks ?? (byGuards.length > 0 && byGuards.every(({ kind }) => kind === 'confined') ? { kind: 'confined' } : own);
  }

  #measures(): { measure: Measure; source: Source }[] {
    this.#guarded ??= guardedReads(this.facts, this.subject);
    return this.#guarded;
  }

  #judge(source: Source, guards: readonly Expr[]): Confinement {
    const gists: Gist[] = [];
    for (const scenario of scenariosOf(this.#question, withoutLimits(source), NO_CHOICES, guards))
      gists.push(gistOf(scenario, guards, [this.subject.name]));
    const key = keyOfGists(this.#key, gists);
    const { confinement, admitsNull } =
      confinements.known(key) ?? confinements.keep(key, this.#find(gists, source.conditions.concat(guards)));
    // On an outer join's optional side, a test for NULL only keeps the rows that have no match.
    const leaks = admitsNull && !this.rule.allowed.includes(null) && !this.facts.reads[source.scan]?.optional;
    return leaks ? { kind: 'unconfined', onlyNull: true } : confinement;
  }

  #find(gists: readonly Gist[], conditions: readonly Expr[]): Judged {
    const tests = gists.map((gist) => gist.scenario.evaluator.all(gist.conditions));
    const confinement = this.#evaluate(gists, tests, conditions);
    const admitsNull = confinement.kind === 'confined' && tests.some((test) => test([null]) === SURE);
    // A read that asks is quoted, so it holds this query's own conditions.
    return { confinement, admitsNull, fleeting: confinement.kind === 'asks' || readClock(gists) };
  }

  #evaluate(gists: readonly Gist[], tests: readonly Test[], conditions: readonly Expr[]): Confinement {
    const { subject } = this;
    const scenarios = gists.map(({ scenario }) => scenario);
    const scopes = scenarios.map(({ evaluator }) => evaluator.scope);
    const [scope] = scopes;
    if (!scope) return { kind: 'unconfined' };
    const levelOf = (value: Sure): Level => Math.max(...tests.map((test) => test([value]))) as Level;
    const listed = new Set(this.#allowed);
    const isAllowed = (value: Sure): boolean =>
      listed.has(value) || this.#allowed.some((allowed) => orderIn(scope, allowed, value) === 0);
    // Nothing lies between two consecutive ids.
    const byInteger = this.#allowed.every((value) => Number.isInteger(toNumber(value)));
    const witnesses = valueWitnesses(
      subject.name,
      scopes.map((one) => ({ scope: one, slot: 0 })),
      this.#allowed,
    ).flatMap(({ value, named }) =>
      value === null || (byInteger && typeof value === 'number' && !Number.isInteger(value)) ? [] : [{ value, named }],
    );
    const outside = witnesses.filter(({ value }) => !isAllowed(value) && levelOf(value) !== NEVER);
    if (outside.length === 0) {
      const rows = witnesses.map(({ value, named }) => ({ row: [value], named }));
      const barred = rows.filter(({ row }) => row.every((value) => !isAllowed(value)));
      const sure = meetsEveryBound(rows, scopes) || gists.every((gist) => surelyBars(gist, rows, barred));
      return sure ? { kind: 'confined' } : { kind: 'depends', on: 'what a function makes of them' };
    }

    const numbers = witnesses.filter(({ value }) => typeof value === 'number');
    const unlimited = (numbers.length > 0 ? [-1e15, 1e15] : [OTHER_TEXT]).some((value) => levelOf(value) !== NEVER);
    const wished = new Set(conditions.flatMap((condition) => wishesIn(condition, subject.name)));
    const onlyOutside = this.#allowed.length > 0 && this.#allowed.every((value) => levelOf(value) === NEVER);
    const asked = outside.find(
      ({ value, named }) =>
        (named && (!unlimited || wished.has(String(value))) && levelOf(value) > MAYBE) ||
        (onlyOutside && levelOf(value) === SURE),
    );
    if (asked) return { kind: 'asks', value: asked.value, conditions };
    if (outside.some(({ value }) => levelOf(value) === SURE)) return { kind: 'unconfined' };
    return { kind: 'depends', on: scenarios.find(({ evaluator }) => evaluator.doubt)?.evaluator.doubt?.what ?? 'data' };
  }
}

/** Each measure of a query with each source of its rows; none if no measure has a guard. */
function guardedReads(facts: QueryFacts, subject: Subject): { measure: Measure; source: Source }[] {
  const first = facts.outputs[0];
  if (!first) return [];
  // HAVING and ORDER BY take from a read as much as the select list does.
  const hidden: Expr[] = facts.order && summarises(facts.order.expr) ? [facts.order.expr] : [];
  for (const { conditions } of first.inputs)
    for (const condition of conditions) if (summarises(condition) && !hidden.includes(condition)) hidden.push(condition);
  const measures: Measure[] = [];
  for (const output of facts.outputs) measures.push(...(measuresOf(output) ?? []));
  for (const expr of hidden) measures.push(...(measuresOf({ ...first, expr }) ?? []));
  if (measures.every(({ guards }) => guards.length === 0)) return [];
  return measures.flatMap((measure) => sourcesOf(facts, measure, [subject], []).sources.map((source) => ({ measure, source })));
}

/** A condition that no witness met may admit values that were not tried, so the others must bar the outside ones without it. */
function surelyBars({ scenario, conditions }: Gist, rows: readonly WitnessRow[], barred: readonly WitnessRow[]): boolean {
  const tried = conditions.flatMap((condition) => {
    const evaluator = scenario.evaluator.fresh();
    const test = evaluator.all([condition]);
    return meetsEveryBound(rows, [evaluator.scope]) ? test : [];
  });
  return barred.every(({ row }) => tried.some((test) => test(row) === NEVER));
}

const MOST_DEPTH = 20;

/** The constants that a condition asks a column to equal, as opposed to those that it rules out. */
function wishesIn(condition: Expr, name: string, depth = 0): string[] {
  if (depth > MOST_DEPTH || !mentions(condition, name) || argsOf(condition, 'not')) return [];
  const sides = argsOf(condition, '=') ?? argsOf(condition, 'in');
  if (sides) return sides.flatMap((side) => (side.kind === 'literal' ? side.text : []));
  return argsOf(condition, 'or') || argsOf(condition, 'and')
    ? childrenOf(condition).flatMap((part) => wishesIn(part, name, depth + 1))
    : [];
}
