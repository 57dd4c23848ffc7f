import type { Contract } from '../../core/contract.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { guessTimeType } from '../../sql/conditions/days.js';
import { includesExpr } from '../../sql/equality.js';
import { type Aggregate, argsOf, type Column, type Expr } from '../../sql/expr.js';
import { lowerExpression } from '../../sql/expression.js';
import type { QueryFacts, TableName } from '../../sql/facts.js';
import { dateOf, unwrapped } from '../../sql/formula/free-forms.js';
import { type Sample, sameSample } from '../../sql/formula/sample.js';
import { Sampler } from '../../sql/formula/sampler.js';
import { firstRowOf } from '../../sql/lower/keys.js';
import { formatName, parseColumn, sameTable } from '../../sql/names.js';
import { columnsIn, conjunctsOf, isConstant, memoizedBriefly, nodesOf } from '../../sql/walk.js';
import { fixedExprs } from './fixed.js';
import { namesSameThing } from './grain-keys.js';

const TIME_WORDS = /year|quarter|month|week|date|extract|yyyy|strftime|to_char|^yr$|^dt$|年|月/;

/**
 * `picked` takes rows that were picked one to a key for the table's own rows, as they are once duplicates are dropped.
 * `lenient` forgives what only the data could tell apart.
 */
export type FormulaReading = 'strict' | 'picked' | 'lenient';

/** One accepted expression of a decomposition step, ready to be held against queries. */
export class Formula {
  readonly expr: Expr;
  /** Its canonical key, where nothing else about a query bears on whether an expression is this one. */
  readonly key: string | undefined;
  /** It divides by a count of rows, or adds one, without saying of which table. */
  readonly #countsSameRows: boolean;
  readonly #columns: readonly Column[];
  readonly #guards: readonly Sample[];
  readonly #guardsTime: boolean;
  readonly #takesDates: boolean;
  /** The columns of the contract's window and filters. */
  readonly #freeColumns: ReadonlySet<string>;
  readonly #hasWindow: boolean;
  /** Each of the formula's columns, as it is written. */
  readonly #names: ReadonlyMap<Column, string>;

  constructor(expr: Expr, contract: Contract, dialect: string) {
    const nodes = nodesOf(expr);
    const filters = (contract.filters ?? []).map((filter) => lowerExpression(filter, dialect));
    const filterColumns = filters.flatMap((filter) => ('known' in filter ? columnsIn(filter.known).map(({ name }) => name) : []));
    this.expr = expr;
    this.#columns = nodes.filter((node) => node.kind === 'column');
    this.#takesDates = nodes.some(dateOf);
    this.#hasWindow = contract.window !== undefined;
    this.#freeColumns = new Set([...filterColumns, ...(contract.window ? [parseColumn(contract.window.column).column] : [])]);
    const guards = nodes.flatMap(guardsOf);
    const aggregates = nodes.filter((node) => node.kind === 'aggregate');
    this.#guards = guards.map(PLAIN.value);
    this.#guardsTime = guards.some(isAboutTime);
    this.#countsSameRows = aggregates.length > 1 && aggregates.some(countsRows);
    const isPlain = guards.length === 0 && !this.#countsSameRows && this.#columns.every(({ table }) => !table);
    this.key = isPlain ? canonicalExpr(expr) : undefined;
    this.#names = new Map(this.#columns.map((column) => [column, formatName([...(column.table ?? []), column.name])]));
  }

  /** Samples the formula's parts and a query's expressions alike. */
  samplerFor(facts: QueryFacts, reading: FormulaReading = 'strict'): Sampler {
    const lenient = reading === 'lenient';
    const isOwn = (guard: Expr): boolean => this.#guards.some((own) => sameSample(own, PLAIN.value(guard)));

    return new Sampler(
      {
        freeDates: !this.#takesDates,
        nameOf: (column) => this.#nameOf(column, facts),
        isFree: (guard) => (lenient && this.#guardsTime && isAboutTime(guard)) || (this.#isFree(guard) && !isOwn(guard)),
        guardsOn: ({ scans }) =>
          this.#guards.length === 0
            ? []
            : scans.flatMap((scan) => facts.outputs[0]?.inputs[scan]?.conditions.filter(isOwn) ?? []),
        neverNull: (column) => lenient || isOwnKey(column, facts),
        keysThatCount: (keys) => this.#keysThatCount(keys, facts, reading),
      },
      memoizedBriefly,
    );
  }

  /** Whether a query's expression counts the rows of a table other than the one that the rest of it measures. */
  countsElsewhere(expr: Expr, facts: QueryFacts): boolean {
    if (!this.#countsSameRows) return false;
    const aggregates = nodesOf(expr, ({ kind }) => kind !== 'aggregate').filter((node) => node.kind === 'aggregate');
    const tablesOf = ({ scans }: Aggregate): TableName[] => scans.map((scan) => facts.scans[scan]?.table ?? []);
    const meet = (a: Aggregate, b: Aggregate): boolean =>
      tablesOf(a).some((own) => tablesOf(b).some((other) => sameTable(own, other)));
    return aggregates.some(
      (count) => countsRows(count) && count.scans.length > 0 && !aggregates.every((other) => meet(count, other)),
    );
  }

  #keysThatCount(keys: readonly Expr[], facts: QueryFacts, reading: FormulaReading): readonly Expr[] | undefined {
    const conditions = conditionsOf(facts);
    if (reading === 'picked' && conditions.some(picksRows)) return undefined;
    const fixed = fixedExprs(conditions);
    const isOwn = (key: Expr): boolean => key.kind === 'column' && this.#columns.some(({ name }) => name === key.name);
    const own = keys.filter(isOwn).filter((key) => key.kind === 'column');
    const open = keys.filter(
      (key) =>
        !includesExpr(fixed, key) && (isOwn(key) || key.kind !== 'column' || !own.some((id) => namesSameThing(id, key, facts))),
    );
    // Further columns may only describe the one that the formula counts; a date hardly does.
    const maySplit = (key: Expr): boolean =>
      isOwn(key) || key.kind !== 'column' || TIME_WORDS.test(key.name) || guessTimeType(key.name, []) !== undefined;
    return reading === 'lenient' && own.length > 0 ? open.filter(maySplit) : open;
  }

  #isFree(guard: Expr): boolean {
    const columns = columnsIn(guard);
    return columns.every(({ name }) => this.#freeColumns.has(name)) || (!this.#hasWindow && isAboutTime(guard));
  }

  /** A query's column goes by the formula's name for it, or for a column that a join makes equal to it. */
  #nameOf(column: Column, facts: QueryFacts): string {
    const ownName = this.#names.get(column) ?? this.#nameFor(column, facts);
    if (ownName !== undefined) return ownName;
    for (const condition of conditionsOf(facts)) {
      const pair = argsOf(condition, '=');
      const joined =
        pair && includesExpr(pair, column) ? pair.map((side) => this.#nameFor(side, facts)).find(Boolean) : undefined;
      if (joined) return joined;
    }
    return `other ${column.name}`;
  }

  #nameFor(used: Expr, facts: QueryFacts): string | undefined {
    if (used.kind !== 'column') return undefined;
    const own = this.#columns.find((column) => {
      const { name, table } = column;
      if (used.name === this.#names.get(column)) return true;
      return table && used.name === name && used.scans.some((scan) => sameTable(table, facts.scans[scan]?.table ?? []));
    });
    return own && this.#names.get(own);
  }
}

function conditionsOf({ outputs }: QueryFacts): readonly Expr[] {
  const inputs = outputs[0]?.inputs ?? [];
  return inputs.length > 1 ? [...new Set(inputs.flatMap(({ conditions }) => conditions))] : (inputs[0]?.conditions ?? []);
}

const PLAIN = new Sampler({ freeDates: true });

function countsRows({ name, args }: Aggregate): boolean {
  return name === 'count' && args.every(isConstant);
}

function picksRows(condition: Expr): boolean {
  return (
    firstRowOf(condition) !== undefined || (condition.kind === 'opaque' && ['DISTINCT ON', 'LIMIT BY'].includes(condition.what))
  );
}

function guardsOf(expr: Expr): readonly Expr[] {
  if (expr.kind === 'case') return expr.branches.flatMap(({ when }) => conjunctsOf(when));
  if (expr.kind !== 'aggregate') return [];
  // `sum(status = 'paid')` is guarded by its argument.
  const tests = expr.args
    .map(unwrapped)
    .filter((arg) => arg.kind === 'call' && /^(?:[<=>]+|in|not|and|or|between|like|is-.*)$/.test(arg.name));
  return [...tests, ...(expr.filter ? [expr.filter] : [])].flatMap(conjunctsOf);
}

/** A condition that holds one column against a date, a year or the like. */
function isAboutTime(guard: Expr): boolean {
  if (new Set(columnsIn(guard).map(({ name }) => name)).size !== 1) return false;
  return nodesOf(guard).some((node) => {
    if (node.kind === 'literal') return node.type === 'string' && /^\d{4}-(?:\d\d|Q\d)/.test(node.text);
    return (node.kind === 'call' || node.kind === 'column') && TIME_WORDS.test(node.name) && nodesOf(guard).some(isConstant);
  });
}

/** `id`, or `order_id` in `orders`: counting it counts the rows, unless an outer join can leave it NULL. */
function isOwnKey({ name, scans }: Column, facts: QueryFacts): boolean {
  const entity = /^(?:(.+)_)?id$/.exec(name);
  if (!entity) return false;
  const isKeyOf = (scan: number): boolean => {
    const table = facts.scans[scan]?.table.at(-1) ?? '';
    return (
      !facts.reads[scan]?.optional && (!entity[1] || new RegExp(`(?:^|_)${entity[1].replace(/\W/g, '.')}(?:e?s)?$`).test(table))
    );
  };
  // A bare name in a join, or in the formula, is the key of whichever table it is named after.
  return (scans.length > 0 ? scans : [...facts.scans.keys()]).some(isKeyOf);
}
