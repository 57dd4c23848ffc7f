import type { Admission, TableName } from './facts.js';

/**
 * A SQL expression over physical columns, with aliases, CTEs and subqueries inlined. It is plain data in which
 * equal parts may be one shared object, so a walk must remember what it has seen: as a tree it can be exponential.
 */
export type Expr = Column | Literal | Cast | Interval | Call | Case | Aggregate | Windowed | OneOf | Subquery | Opaque;

interface Part {
  /** Only `shared` reads and sets this. A copy may carry it to no effect. */
  slot?: number;
}

export interface Column extends Part {
  readonly kind: 'column';
  /**
   * Lower-cased and unquoted. A part of a nested column is a column too: `device.os`, or `hits[].page` for an array's
   * elements. `*` stands for all the columns that the SQL does not name.
   */
  readonly name: string;
  /** Only in a contract's expression, which has no scans: the qualifier, if one is written. */
  readonly table?: TableName;
  /** The scans that it may belong to: one where the SQL settles it, several for a bare name in a join. */
  readonly scans: readonly number[];
}

export interface Literal extends Part {
  readonly kind: 'literal';
  readonly type: 'number' | 'string' | 'boolean' | 'null';
  /** A number's digits, a string's content, `true`, `false` or `null`. */
  readonly text: string;
}

/** Also a typed literal, such as `DATE '2026-09-01'`. */
export interface Cast extends Part {
  readonly kind: 'cast';
  readonly arg: Expr;
  /** Lower-cased, with no precision: `date`, `timestamp`, `timestamptz`, `varchar`, `decimal`, `int`… */
  readonly to: string;
  /** The 7 of `varchar(7)`. */
  readonly length?: number;
}

/** `INTERVAL '1 month'` has no unit and a string for its amount. */
export interface Interval extends Part {
  readonly kind: 'interval';
  readonly amount: Expr;
  readonly unit?: string;
}

/**
 * An operator or a scalar function, by lower-cased name, with the arguments in the order in which they were written.
 * Operators: `and`, `or` (any number of arguments), `not`, `=`, `<>`, `<`, `<=`, `>`, `>=`, `<=>` (not distinct),
 * `in` (the value, then the list or a subquery), `between`, `like`, `ilike`, `is-null`, `is-true`, `is-false`, `exists`,
 * `+`, `-`, `*`, `/`, `%`, `div`, `||`, `neg` and `at-time-zone`. A negated form is `not` around the plain one.
 * A date part written as a keyword is a string literal: `extract(year from d)` is `extract('year', d)`.
 * `current_date` and its kin are calls with no argument.
 */
export interface Call extends Part {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expr[];
}

/** A searched CASE. The simple form, IF and IIF become this. */
export interface Case extends Part {
  readonly kind: 'case';
  readonly branches: readonly { readonly when: Expr; readonly value: Expr }[];
  readonly otherwise: Expr;
}

export interface Aggregate extends Part {
  readonly kind: 'aggregate';
  readonly name: string;
  /** Empty for `count(*)`. */
  readonly args: readonly Expr[];
  readonly distinct: boolean;
  /** FILTER (WHERE …), or the condition of `count_if`, `sumIf` and their kin. */
  readonly filter?: Expr;
  /** The GROUP BY keys of the SELECT that computes it. */
  readonly keys: readonly Expr[];
  /** The scans in that SELECT's FROM, however deep. */
  readonly scans: readonly number[];
  /** The rows that it is computed over are one for each combination of these, where the SQL says so. */
  readonly rowKeys?: readonly Expr[];
  /** That holds only if a table that is joined to the keyed rows repeats none of them. */
  readonly keysAssumed?: boolean;
}

export interface Windowed extends Part {
  readonly kind: 'windowed';
  readonly name: string;
  readonly args: readonly Expr[];
  readonly partition: readonly Expr[];
  readonly order: readonly Expr[];
  /** The first key of `order` is DESC. */
  readonly descending?: boolean;
  readonly distinct: boolean;
  /** The rows that it reads: conditions applied after it, by QUALIFY or an outer query, are not among these. */
  readonly inputs: readonly Admission[];
}

/** A column of a set operation: each row takes it from one of the branches. */
export interface OneOf extends Part {
  readonly kind: 'one-of';
  /** Columns of one use of a set operation or VALUES list share it, and a row takes the same branch in all of them. */
  readonly id: number;
  readonly branches: readonly Expr[];
  /** The scans under each branch. */
  readonly scans: readonly (readonly number[])[];
}

/** A subquery used as a value or a list, which depends on the data. */
export interface Subquery extends Part {
  readonly kind: 'subquery';
  readonly value: Expr;
  readonly scans: readonly number[];
  /** What holds of each of its rows, correlations included. */
  readonly conditions: readonly Expr[];
}

/** Something that is not understood, or not known from the text, such as a parameter. */
export interface Opaque extends Part {
  readonly kind: 'opaque';
  /** Names the construct, for a reason: "a parameter", "PIVOT". */
  readonly what: string;
  readonly args: readonly Expr[];
}

export const NULL: Literal = { kind: 'literal', type: 'null', text: 'null', slot: 0 };

export function literal(type: Literal['type'], text: string): Literal {
  return { kind: 'literal', type, text, slot: 0 };
}

export function call(name: string, ...args: Expr[]): Call {
  return callOf(name, args);
}

export function callOf(name: string, args: readonly Expr[]): Call {
  return { kind: 'call', name, args, slot: 0 };
}

export function column(name: string, scans: readonly number[], table?: TableName): Column {
  return { kind: 'column', name, scans, table, slot: 0 };
}

export function cast(arg: Expr, to: string, length?: number): Cast {
  return { kind: 'cast', arg, to, length, slot: 0 };
}

export function opaque(what: string, args: readonly Expr[] = []): Opaque {
  return { kind: 'opaque', what, args };
}

/** The arguments of an expression that is a call of this name, and otherwise undefined. */
export function argsOf(expr: Expr | undefined, name: string): readonly Expr[] | undefined {
  return expr?.kind === 'call' && expr.name === name ? expr.args : undefined;
}
