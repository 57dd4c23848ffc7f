import { Decimal } from '../../core/decimal.js';
import { type Call, type Case, type Column, call, type Expr, type Literal } from '../expr.js';
import { amongConstants, compare, isComparison, like, likeByName } from './comparisons.js';
import { cast } from './functions/casts.js';
import { FUNCTIONS } from './functions/index.js';
import { interval } from './functions/time-terms.js';
import { jointKey, type Key, textKey } from './keys.js';
import { columnsOf } from './mentions.js';
import { outlineOf } from './outline.js';
import { equality, isTextAgainstNumber, respelt } from './spellings.js';
import { constant, type Locale, type Row, type Scope, type Storage, sample, slotsOf, type Term, unreadable } from './term.js';
import { every, some, type Test } from './tests.js';
import { unitNamed } from './units.js';
import { type Level, LIKELY, MAYBE, NEVER, numberValue, SURE, toBoolean, Unsure, type Value } from './values.js';

/** What the columns and unions of an expression stand for. */
export interface Bindings {
  /** A slot of the row, for a column in question; or another expression that it equals; or what is known of it. */
  column(column: Column): number | Expr | Unsure;
  /** What to take a union's column or a series for, if that is settled. */
  choose?(expr: Expr): Expr | Term | undefined;
}

/** In SQL, a condition that is not true may be false or NULL. */
type Outcome = 'true' | 'false' | 'not-true' | 'not-false';

const OPPOSITE: Record<Outcome, Outcome> = { true: 'false', false: 'true', 'not-true': 'not-false', 'not-false': 'not-true' };
const CONNECTIVES = new Set(['and', 'or', 'not', 'between', 'in', 'is-true', 'is-false', '<=>']);

/** The most operations in one evaluator's expressions, whose shared parts can make them exponential as trees. */
const MOST_NODES = 20_000;
const PLAIN_STORAGE: Storage = { packedDates: false, holdsMonths: false };

/**
 * Evaluates conditions for chosen values of some columns, by SQL's three-valued logic. Of any other column it asks
 * whether some value would do, and what it does not understand is `MAYBE`.
 */
export class Evaluator {
  /** The construct behind the least sure result so far. */
  doubt: Unsure | undefined;
  readonly #locale: Locale;
  readonly #bindings: Bindings;
  readonly #storage: Storage;
  #scope: Scope | undefined;
  #nodes = 0;

  constructor(locale: Locale, bindings: Bindings, storage: Storage = PLAIN_STORAGE) {
    this.#locale = locale;
    this.#bindings = bindings;
    this.#storage = storage;
  }

  /** Made on first use, since most evaluators are only asked for keys. */
  get scope(): Scope {
    if (this.#scope) return this.#scope;
    const { key, family, zone, storedIn, now } = this.#locale;
    const { packedDates, holdsMonths } = this.#storage;
    this.#scope = {
      key,
      family,
      zone,
      storedIn,
      now,
      packedDates,
      holdsMonths,
      bounds: [],
      steps: [],
      relative: false,
      testsNull: false,
    };
    return this.#scope;
  }

  /** Equal for evaluators that read dates and functions alike. */
  get key(): Key {
    const { packedDates, holdsMonths } = this.#storage;
    return packedDates || holdsMonths ? jointKey(this.#locale.key, textKey(`${packedDates} ${holdsMonths}`)) : this.#locale.key;
  }

  /** An evaluator of the same columns that has seen no condition. */
  fresh(): Evaluator {
    return new Evaluator(this.#locale, this.#bindings, this.#storage);
  }

  /** Whether a condition is on other columns than those with these names, and some row surely meets it. */
  ignores(condition: Expr, names: readonly string[]): boolean {
    const outline = outlineOf(condition);
    if (!outline?.meetable) return false;
    for (const column of outline.columns) {
      const bound = names.includes(column.name) ? undefined : this.#bindings.column(column);
      if (!(bound instanceof Unsure) || bound.level !== SURE) return false;
    }
    return true;
  }

  /** Equal for conditions that evaluators of one `key` evaluate alike; undefined where that is not simple to say. */
  keyOf(condition: Expr, names: readonly string[]): Key | undefined {
    const outline = outlineOf(condition);
    if (!outline) return undefined;
    let { key } = outline;
    for (const column of outline.columns) {
      const bound = this.#bindings.column(column);
      // Another table's column of the same name takes no slot, yet it says something of the type.
      if (bound instanceof Unsure)
        key = jointKey(key, textKey(`${names.indexOf(column.name)} ${bound.level} ${bound.against} ${bound.what}`));
      else if (typeof bound !== 'number') return undefined;
      else if (bound > 0 || outline.columns.length > 1) key = jointKey(key, textKey(`slot ${bound}`));
    }
    return key;
  }

  /** A test of whether all the conditions are true. */
  all(conditions: readonly Expr[]): Test {
    return every(conditions.map((condition) => this.#test(condition, 'true')));
  }

  term(expr: Expr): Term {
    if (expr.kind === 'literal') return literalTerm(expr);
    if (++this.#nodes > MOST_NODES) return constant(new Unsure('a condition that is too large to evaluate'));
    const { scope } = this;
    const chosen = this.#bindings.choose?.(expr);
    if (chosen) return 'kind' in chosen ? this.term(chosen) : chosen;
    switch (expr.kind) {
      case 'column': {
        const bound = this.#bindings.column(expr);
        if (typeof bound === 'number')
          return { run: (row) => row[bound] ?? null, slots: 1 << bound, slot: bound, monotone: true, whole: scope.packedDates };
        return bound instanceof Unsure ? constant(bound) : this.term(bound);
      }
      case 'cast': {
        const arg = this.term(expr.arg);
        return cast(scope, arg, expr.to, expr.length) ?? unreadable(`a cast to ${expr.to}`, [arg]);
      }
      case 'interval': {
        const amount = this.term(expr.amount);
        const span = expr.unit ? interval(scope, amount, unitNamed(expr.unit, scope.family)) : cast(scope, amount, 'interval');
        return span ?? unreadable('an interval', [amount]);
      }
      case 'call':
        return CONNECTIVES.has(expr.name) ? this.#truth(expr) : this.#call(expr);
      case 'case':
        return this.#case(expr);
      case 'aggregate': {
        // One value for each group, such as a customer's first day, is no bound on them all.
        const against = expr.keys.length > 0 ? LIKELY : MAYBE;
        return constant(new Unsure(`the value of ${expr.name}(…)`, this.slotsIn(expr) ? LIKELY : SURE, against));
      }
      case 'windowed': {
        const picks = [...expr.args, ...expr.order].some((part) => this.slotsIn(part));
        return constant(new Unsure(`the window function ${expr.name}`, picks ? LIKELY : SURE));
      }
      case 'subquery':
        return constant(new Unsure("a subquery's value", expr.conditions.some((inner) => this.slotsIn(inner)) ? LIKELY : SURE));
      case 'one-of':
        return constant(new Unsure("a union's column", this.slotsIn(expr) ? MAYBE : SURE));
      case 'opaque':
        return expr.args.length > 0
          ? unreadable(
              expr.what,
              expr.args.map((arg) => this.term(arg)),
            )
          : constant(new Unsure(expr.what, expr.what === 'LIMIT' ? LIKELY : MAYBE));
    }
  }

  /** The slots that an expression depends on, as bits. */
  slotsIn(expr: Expr): number {
    let slots = 0;
    for (const column of columnsOf(expr)) {
      const bound = this.#bindings.column(column);
      if (typeof bound === 'number') slots |= 1 << bound;
      else if (!(bound instanceof Unsure)) slots |= this.slotsIn(bound);
    }
    return slots;
  }

  /** Whether one of some expressions depends on a column in question. */
  readsAny(exprs: readonly Expr[]): boolean {
    for (const expr of exprs) if (this.slotsIn(expr) !== 0) return true;
    return false;
  }

  #call(expr: Call): Term {
    const { scope } = this;
    const { name } = expr;
    const plainer = respelt(expr, scope.family);
    if (plainer) return this.term(plainer);
    const args = expr.args.map((arg) => this.term(arg));
    const [first, second] = args;
    if (first && !second && (name === 'is-null' || name === 'isnull')) return this.#isNull(first);
    if (first && second && isComparison(name)) return compare(scope, name, first, second);
    const isLike = first && second && args.length === 2 && (name === 'like' || name === 'ilike');
    const built = isLike
      ? like(scope, first, second, name === 'ilike')
      : (FUNCTIONS.get(name)?.(scope, args, name) ?? likeByName(scope, name, args));
    return built ?? unreadable(/^\w/.test(name) ? `the function ${name}` : `the operator ${name}`, args);
  }

  #isNull(arg: Term): Term {
    if (arg.slots) this.scope.testsNull = true;
    const run = (row: Row): Value => {
      const value = arg.run(row);
      return value instanceof Unsure ? value : value === null;
    };
    return { run, slots: arg.slots };
  }

  #case({ branches, otherwise }: Case): Term {
    const arms = branches.map(({ when, value }) => ({ when: this.term(when), value: this.term(value) }));
    const fallback = this.term(otherwise);
    const values = [...arms.map(({ value }) => value), fallback];
    const slots = slotsOf([...values, ...arms.map(({ when }) => when)]);
    for (const value of values) sample(this.scope, value);
    const run = (row: Row): Value => {
      for (const { when, value } of arms) {
        const truth = when.run(row);
        if (truth instanceof Unsure) return slots ? new Unsure(truth.what, Math.min(truth.level, LIKELY) as Level) : truth;
        if (truth !== null && toBoolean(truth)) return value.run(row);
      }
      return fallback.run(row);
    };
    return slots ? { run, slots } : constant(run([]));
  }

  /** A condition as a value. */
  #truth(expr: Expr): Term {
    const [isTrue, isFalse] = [this.#test(expr, 'true'), this.#test(expr, 'false')];
    const run = (row: Row): Value => {
      const [yes, no] = [isTrue(row), isFalse(row)];
      if (yes === NEVER && no === NEVER) return null;
      if (yes === NEVER || no === NEVER) return no === NEVER;
      return new Unsure(this.doubt?.what ?? 'another column', Math.min(yes, no) as Level);
    };
    return { run, slots: this.slotsIn(expr) };
  }

  #test(expr: Expr, outcome: Outcome): Test {
    if (expr.kind === 'case' && ++this.#nodes <= MOST_NODES) return this.#testCase(expr, outcome);
    if (expr.kind !== 'call' || !CONNECTIVES.has(expr.name) || ++this.#nodes > MOST_NODES)
      return this.#atom(this.term(expr), outcome);
    const [first = expr, ...rest] = expr.args;
    const [second = first, third = first] = rest;
    const wantsTrue = outcome === 'true' || outcome === 'not-false';
    switch (expr.name) {
      case 'not':
        return this.#test(first, OPPOSITE[outcome]);
      case 'is-true':
        return this.#test(first, wantsTrue ? 'true' : 'not-true');
      case 'is-false':
        return this.#test(first, wantsTrue ? 'false' : 'not-false');
      case 'between':
        return this.#test(call('and', call('>=', first, second), call('<=', first, third)), outcome);
      case '<=>': {
        const bothNull = call('and', call('is-null', first), call('is-null', second));
        return this.#test(call('or', bothNull, call('is-true', call('=', first, second))), outcome);
      }
      case 'in': {
        const plain =
          rest.length > 1 &&
          rest.every((item) => item.kind === 'literal') &&
          !isTextAgainstNumber(first, second, this.scope.family);
        const listed =
          plain &&
          amongConstants(
            this.scope,
            this.term(first),
            rest.map((item) => this.term(item)),
          );
        return listed
          ? this.#atom(listed, outcome)
          : this.#test(call('or', ...rest.map((item) => equality(first, item))), outcome);
      }
      default:
        return ((expr.name === 'and') === wantsTrue ? every : some)(expr.args.map((arg) => this.#test(arg, outcome)));
    }
  }

  #testCase({ branches, otherwise }: Case, outcome: Outcome): Test {
    return branches.reduceRight(
      (later, { when, value }) =>
        some([every([this.#test(when, 'true'), this.#test(value, outcome)]), every([this.#test(when, 'not-true'), later])]),
      this.#test(otherwise, outcome),
    );
  }

  #atom(term: Term, outcome: Outcome): Test {
    // A bare column, as a condition, is held against true.
    if (term.slot !== undefined) this.scope.bounds.push({ side: term, value: true, by: 'equality' });
    const wanted = outcome === 'true' || outcome === 'not-false';
    const onNull = outcome.startsWith('not') ? SURE : NEVER;
    return (row) => {
      const value = term.run(row);
      if (value === null) return onNull;
      const truth = value instanceof Unsure ? undefined : toBoolean(value);
      if (truth !== undefined) return truth === wanted ? SURE : NEVER;
      const unsure = value instanceof Unsure ? value : NOT_A_CONDITION;
      if (unsure.level < (this.doubt?.level ?? SURE)) this.doubt = unsure;
      return unsure.level;
    };
  }
}

const NOT_A_CONDITION = new Unsure('a value that is used as a condition');

function literalTerm({ type, text }: Literal): Term {
  if (type !== 'number') return constant(type === 'string' ? text : type === 'null' ? null : text === 'true');
  const exact = Decimal.parse(text);
  return constant(exact ? numberValue(exact) : new Unsure(`the number ${text.slice(0, 20)}`), /^-?\d+$/.test(text));
}
