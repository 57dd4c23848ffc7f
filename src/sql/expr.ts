/**
 * A SQL expression over physical columns, with aliases, CTEs and subqueries inlined. It is plain data in which
 * equal parts may be one shared object, so a walk must remember what it has seen: as a tree it can be exponential.
 */
export type Expr = Column | Literal | Cast | Interval | Call | Case | Aggregate | Windowed | OneOf | Subquery | Opaque;

export interface Column {
  readonly kind: 'column';
  /** Lower-cased and unquoted. */
  readonly name: string;
  /** The scans that it may belong to: one where the SQL settles it, several for a bare name in a join. */
  readonly scans: readonly number[];
}

export interface Literal {
  readonly kind: 'literal';
  readonly type: 'number' | 'string' | 'boolean' | 'null';
  /** A number's digits, a string's content, `true`, `false` or `null`. */
  readonly text: string;
}

/** Also a typed literal, such as `DATE '2026-09-01'`. */
export interface Cast {
  readonly kind: 'cast';
  readonly arg: Expr;
  /** Lower-cased, with no precision: `date`, `timestamp`, `timestamptz`, `varchar`, `decimal`, `int`… */
  readonly to: string;
}

/** `INTERVAL '1 month'` has no unit and a string for its amount. */
export interface Interval {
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
export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expr[];
}

/** A searched CASE. The simple form, IF and IIF become this. */
export interface Case {
  readonly kind: 'case';
  readonly branches: readonly { readonly when: Expr; readonly value: Expr }[];
  readonly otherwise: Expr;
}

export interface Aggregate {
  readonly kind: 'aggregate';
  readonly name: string;
  /** Empty for `count(*)`. */
  readonly args: readonly Expr[];
  readonly distinct: boolean;
  /** FILTER (WHERE …), or the condition of `count_if`, `sumIf` and their kin. */
  readonly filter?: Expr;
  /** The GROUP BY keys of the SELECT that computes it. */
  readonly keys: readonly Expr[];
  /** The scans whose rows it is computed over. */
  readonly scans: readonly number[];
}

export interface Windowed {
  readonly kind: 'windowed';
  readonly name: string;
  readonly args: readonly Expr[];
  readonly partition: readonly Expr[];
  readonly order: readonly Expr[];
}

/** A column of a set operation: each row takes it from one of the branches. */
export interface OneOf {
  readonly kind: 'one-of';
  readonly branches: readonly Expr[];
}

/** A subquery used as a value or a list, which depends on the data. */
export interface Subquery {
  readonly kind: 'subquery';
  readonly value: Expr;
  readonly scans: readonly number[];
}

/** Something that is not understood, or not known from the text, such as a parameter. */
export interface Opaque {
  readonly kind: 'opaque';
  /** Names the construct, for a reason: "a parameter", "PIVOT". */
  readonly what: string;
  readonly args: readonly Expr[];
}
