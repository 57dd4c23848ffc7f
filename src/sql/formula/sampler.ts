import { includesExpr, sameExpr } from '../equality.js';
import { type Aggregate, argsOf, type Call, type Case, type Column, type Expr, NULL, type Windowed } from '../expr.js';
import { childrenOf, conjunctsOf, isConstant, memoized, type memoizedBriefly, nodesOf } from '../walk.js';
import { dateOf, isBlank, isNullGuard, SYNONYMS, unguardedDivisor, unwrapped, wrappedBy } from './free-forms.js';
import { flagOf, isOfRow, isSummary, openKeysOf, plainAggregate, takesDistinct } from './groups.js';
import {
  arbitrary,
  constantSample,
  minus,
  ONE,
  over,
  plus,
  type Sample,
  sameSample,
  times,
  total,
  uniform,
  ZERO,
} from './sample.js';
import { all, truthOf } from './truth.js';

/** What may differ between two spellings of one formula. */
export interface Leeway {
  /** The name by which a column is compared. The default is its own. */
  readonly nameOf?: (column: Column) => string;
  /** A guard that does not change what is measured, such as one for a period. */
  readonly isFree?: (guard: Expr) => boolean;
  /** Conditions from WHERE that count as guards of an aggregate. */
  readonly guardsOn?: (aggregate: Aggregate) => readonly Expr[];
  readonly neverNull?: (column: Column) => boolean;
  /** Taking a timestamp's date is a cast like any other. */
  readonly freeDates?: boolean;
  /** Of the keys of the rows that an aggregate reads, those that really tell them apart; undefined takes them for plain rows. */
  readonly keysThatCount?: (keys: readonly Expr[]) => readonly Expr[] | undefined;
}

const ARITHMETIC: Readonly<Record<string, (a: Sample, b: Sample) => Sample>> = { '+': plus, '-': minus, '*': times, '/': over };
const EXTREMES = new Set(['min', 'max']);
const UNORDERED = new Set(['greatest', 'least']);

/** Evaluates expressions on the made-up table. */
export class Sampler {
  readonly #leeway: Leeway;
  readonly value: (expr: Expr) => Sample;
  /** The share of each row on which an expression is not NULL. */
  readonly presence: (expr: Expr) => Sample;
  /** For sums and counts, what each underlying row adds to them; undefined for whatever does not add up across groups. */
  readonly #density: (expr: Expr) => Sample | undefined;

  /** A sampler that serves a single query remembers with `memoizedBriefly`. */
  constructor(leeway: Leeway = {}, remember: typeof memoizedBriefly = memoized) {
    this.#leeway = leeway;
    this.value = remember((expr) => this.#value(expr));
    this.presence = remember((expr) => this.#presence(expr));
    this.#density = remember((expr) => this.#densityOf(expr));
  }

  /** It is a sum or a count, so its value for a whole is the sum of its values for the parts. */
  addsUp(expr: Expr): boolean {
    return this.#density(expr) !== undefined;
  }

  #value(expr: Expr): Sample {
    const timestamp = dateOf(expr);
    if (timestamp)
      return this.#leeway.freeDates || isConstant(timestamp) ? this.value(timestamp) : arbitrary('date', [this.value(timestamp)]);
    const wrapped = wrappedBy(expr);
    if (wrapped) return this.value(wrapped);
    switch (expr.kind) {
      case 'column':
        return arbitrary(`column ${this.#leeway.nameOf?.(expr) ?? expr.name}`);
      case 'literal':
        if (expr.type === 'string') return uniform(arbitrary(`text ${expr.text}`)[0]);
        return expr.type === 'number' ? constantSample(expr.text) : uniform(Number(expr.text === 'true'));
      case 'call':
        return truthOf(expr, this) ?? this.#call(expr);
      case 'case':
        return this.#choose(expr, this.value) ?? ZERO;
      case 'aggregate':
        return this.#aggregate(plainAggregate(expr));
      case 'windowed':
        return this.#windowed(expr);
      case 'one-of':
        return this.#alike(expr.branches.filter((branch) => !isBlank(branch)).map(this.value), 'one-of');
      default:
        return arbitrary(
          expr.kind === 'opaque' ? expr.what : `${expr.kind} ${'unit' in expr && expr.unit}`,
          childrenOf(expr).map(this.value),
        );
    }
  }

  #alike(samples: readonly Sample[], name: string): Sample {
    const [first = ZERO] = samples;
    return samples.every((sample) => sameSample(sample, first)) ? first : arbitrary(name, samples);
  }

  #call(expr: Call): Sample {
    const name = SYNONYMS.get(expr.name) ?? expr.name;
    const args = expr.args.map((arg, at) => this.value(name === '/' && at === 1 ? unguardedDivisor(arg) : arg));
    const [first = ZERO, second] = args;
    if (name === 'neg') return minus(ZERO, first);
    if (name === 'power' && second && isConstant(expr)) return uniform(first[0] ** second[0]);
    if (name === 'coalesce')
      return this.#alike(
        args.filter((_, at) => !isBlank(expr.args[at] as Expr)),
        name,
      );
    if (second && Object.hasOwn(ARITHMETIC, name)) return ARITHMETIC[name]?.(first, second) ?? ZERO;
    return arbitrary(name, UNORDERED.has(name) ? args.toSorted((a, b) => a[0] - b[0]) : args);
  }

  /** The share of each row that meets some conditions, leaving out those that are free. */
  #guard(conditions: readonly Expr[]): Sample {
    const binding = conditions.flatMap(conjunctsOf).filter((condition) => !this.#leeway.isFree?.(condition));
    return all(binding.map(this.value));
  }

  /** A CASE, as the sum of its branches, each on the rows that reach it. */
  #choose(expr: Case, sampleOf: (value: Expr) => Sample | undefined): Sample | undefined {
    const values = [...expr.branches.map(({ value }) => value), expr.otherwise].filter((value) => !isBlank(value));
    let sum = ZERO;
    let rest = ONE;
    for (const { when, value } of [...expr.branches, { when: undefined, value: expr.otherwise }]) {
      const sample = sampleOf(value);
      if (!sample) return undefined;
      const conditions = when ? conjunctsOf(when).filter((condition) => !isNullGuard(condition, values)) : [];
      // A free guard goes the way of the value that it guards, so it must be the only one.
      const truth = values.length > 1 ? (when ? this.value(when) : ONE) : this.#guard(conditions);
      if (when && isBlank(value) && sameSample(truth, ONE)) continue;
      sum = plus(sum, times(times(rest, truth), sample));
      rest = times(rest, minus(ONE, truth));
    }
    return sum;
  }

  #presence(expr: Expr): Sample {
    if (expr.kind === 'literal') return expr.type === 'null' ? ZERO : ONE;
    if (expr.kind === 'column' && this.#leeway.neverNull?.(expr)) return ONE;
    if (expr.kind === 'aggregate') return ONE;
    if (expr.kind === 'case') return this.#choose(expr, this.presence) ?? ONE;
    if (expr.kind === 'one-of') return this.#alike(expr.branches.map(this.presence), 'one-of');
    const wrapped = wrappedBy(expr);
    if (wrapped && !argsOf(expr, 'nullif')) return this.presence(wrapped);
    if (expr.kind !== 'call' || expr.name === 'nullif')
      return arbitrary('present', [this.value(expr), uniform(Number(expr.kind === 'call'))]);
    if (truthOf(expr, this) || expr.name.endsWith('like')) return ONE;
    return all(expr.args.map(this.presence));
  }

  #guardOf(expr: Aggregate): Sample {
    const candidates = this.#leeway.guardsOn?.(expr) ?? [];
    if (!expr.filter && candidates.length === 0) return ONE;
    const spelt = (guard: Expr): boolean =>
      nodesOf(expr).some((node) => node !== expr && sameSample(this.value(node), this.value(guard)));
    const fromWhere = candidates.filter((guard) => !spelt(guard));
    return this.#guard([...(expr.filter ? [expr.filter] : []), ...fromWhere]);
  }

  #densityOf(expr: Expr): Sample | undefined {
    if (isBlank(expr)) return ZERO;
    const wrapped = wrappedBy(expr);
    if (wrapped) return this.#density(wrapped);
    if (expr.kind === 'case') return this.#choose(expr, this.#density);
    if (expr.kind === 'one-of') {
      const parts = expr.branches.filter((branch) => !isBlank(branch)).map(this.#density);
      return parts.every((part) => part !== undefined) ? this.#alike(parts, 'one-of') : undefined;
    }
    if (expr.kind === 'call') {
      const [a, b] = expr.args;
      if (!a || !b || !Object.hasOwn(ARITHMETIC, expr.name)) return undefined;
      // A sum times a constant, or times a value that all its rows have, still adds up.
      const isFactor = (factor: Expr, other: Expr): boolean => isConstant(factor) || (isOfRow(factor) && isSummary(other));
      const scales = expr.name === '*' || expr.name === '/';
      const leads = expr.name === '*' && isFactor(a, b);
      const left = leads ? this.value(a) : this.#density(a);
      const right = scales && !leads ? (isFactor(b, a) ? this.value(b) : undefined) : this.#density(b);
      return left && right && ARITHMETIC[expr.name]?.(left, right);
    }
    if (expr.kind !== 'aggregate' || expr.distinct || (expr.name !== 'sum' && expr.name !== 'count')) return undefined;
    const [arg] = expr.args;
    if (this.#countsGroups(expr) || takesDistinct(expr, this.#openKeys(expr))) return undefined;
    if (expr.name === 'count') return times(this.#guardOf(expr), arg ? this.presence(arg) : ONE);
    const each = arg && (isSummary(arg) ? (this.#density(arg) ?? this.#densityBehind(arg)) : this.value(arg));
    return each && times(this.#guardOf(expr), each);
  }

  #openKeys(expr: Aggregate): readonly Expr[] | undefined {
    const open = openKeysOf(expr);
    return open && (this.#leeway.keysThatCount ? this.#leeway.keysThatCount(open) : open);
  }

  #countsGroups(expr: Aggregate): boolean {
    const counts = expr.name === 'count' || (expr.name === 'sum' && expr.args.some(flagOf));
    return counts && !expr.distinct && Boolean(this.#openKeys(expr)?.length);
  }

  #aggregate(expr: Aggregate): Sample {
    const density = this.#density(expr);
    if (density) return total(density);
    const [arg] = expr.args;
    const open = this.#openKeys(expr);
    const guard = this.#guardOf(expr);
    // An aggregate of one row, as in a pivot of periods, is that row's value.
    if (arg && open?.length === 0 && expr.name !== 'count' && isSummary(arg)) return times(guard, this.value(arg));
    if (open && this.#countsGroups(expr)) {
      const flag = arg && expr.name === 'sum' ? flagOf(arg) : undefined;
      const counted = flag ? this.value(flag) : arg && !includesExpr(open, arg) ? this.presence(arg) : ONE;
      return this.#ofRows('count', true, open, times(guard, counted));
    }
    if (takesDistinct(expr, open)) return this.#ofRows(expr.name, true, expr.args, guard);
    const inner = arg && unwrapped(arg);
    // The greatest of the groups' greatest is the greatest of all.
    if (EXTREMES.has(expr.name) && inner?.kind === 'aggregate' && inner.name === expr.name && sameSample(guard, ONE))
      return this.value(inner);
    if (expr.name === 'avg' && !expr.distinct)
      return over(this.value({ ...expr, name: 'sum' }), this.value({ ...expr, name: 'count' }));
    return this.#ofRows(expr.name, expr.distinct, expr.args, guard);
  }

  /** A mean times its weight adds up, since it is one of the sums that it was made from. */
  #densityBehind(expr: Expr): Sample | undefined {
    const sum = nodesOf(expr)
      .flatMap((node) => (node.kind !== 'aggregate' ? [] : node.name === 'avg' ? { ...node, name: 'sum' } : node))
      .find((node) => sameSample(this.value(node), this.value(expr)));
    return sum && this.#density(sum);
  }

  /** An aggregate that is known only by its name, the rows that it takes and their values. */
  #ofRows(name: string, distinct: boolean, args: readonly Expr[], guard: Sample): Sample {
    let rows = guard;
    // ELSE 0 hardly changes a greatest value, but it is one more distinct value, and likely the least.
    const isLeftOut = (value: Expr): boolean => isBlank(value) && (name === 'max' || sameExpr(unwrapped(value), NULL));
    const values = args.map((arg) => {
      const plain = arg.kind === 'case' ? arg : unwrapped(arg);
      const taken =
        plain.kind === 'case'
          ? [...plain.branches.map(({ value }) => value), plain.otherwise].filter((value) => !isLeftOut(value))
          : [];
      const [only] = taken;
      if (plain.kind !== 'case' || !only || taken.length > 1) return this.value(arg);
      rows = times(rows, this.#choose(plain, (value) => (value === only ? ONE : ZERO)) ?? ONE);
      return this.value(only);
    });
    const sorted = name === 'count' ? values.toSorted((a, b) => a[0] - b[0]) : values;
    return arbitrary(`${name} ${distinct && !EXTREMES.has(name)}`, [
      total(times(rows, arbitrary('values', [...sorted, WOBBLE]))),
    ]);
  }

  #windowed(expr: Windowed): Sample {
    const { name, args, distinct, order } = expr;
    if (order.length > 0 || args.some(isSummary)) return arbitrary(`window ${name}`, [...args, ...order].map(this.value));
    return this.value({ kind: 'aggregate', name, args, distinct, keys: [], scans: [] });
  }
}

/** Keeps the values of an aggregate's argument from being the same on every row. */
const WOBBLE = arbitrary('row');
