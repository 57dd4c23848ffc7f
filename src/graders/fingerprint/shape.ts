/** What a grade line keeps of a trial for consistency. Type aliases, since it must be plain JSON. */

/** What a measure's rows must meet in one column, or a condition that cannot be put that way. */
export type Condition = {
  /** The columns that it is about. */
  readonly on: string;
  /** For people, and for comparing. */
  readonly is: string;
  /** Other forms that mean the same here: a relative date unresolved, or only the rows that the answer read off. */
  readonly or?: readonly string[];
  /** What stands behind each row that the answer read off a result that is grouped by this column. */
  readonly parts?: readonly string[];
  readonly with_null?: true;
  /** It could not be evaluated, so another form may mean the same. This names its constants. */
  readonly opaque?: string;
};

/** An aggregate, or a value of each row. */
export type Quantity = {
  /** For people: `count(distinct user_id)`. */
  readonly text: string;
  /** The same for every spelling; a mean has those of its sum and its count. */
  readonly keys: readonly string[];
};

/** Rows that the answer rests on, and what was computed from them. */
export type Basis = {
  readonly tables: readonly string[];
  readonly where: readonly Condition[];
  readonly of: readonly Quantity[];
};

/** A column of an evidence result. */
export type ResultColumn = {
  /** The same for the same formula, keys and conditions. */
  readonly id: string;
  readonly name: string;
  readonly rows: number;
  /** Its greatest few values. */
  readonly top: readonly string[];
  /** Of all its values, when there are more, after their decimal places. */
  readonly digest?: string;
  /** Of what labels its rows, and of those labels in the order of its values. */
  readonly labels?: readonly [of: string, order: string];
  /** A LIMIT or the tool cut its rows. */
  readonly cut?: true;
};

/** What may be true of a stated figure, as bits. `tied` is to the evidence. */
export const MARKS = { tied: 1, rate: 2, up: 4, down: 8 } as const;

/** A list, since the names of its fields would be half of a fingerprint. The label is a hash of the words that say what it measures, or 0. */
export type StatedFigure = readonly [text: string, unsigned: number, precision: number, label: number, marks: number];

export type Fingerprint = {
  readonly tables: readonly string[];
  readonly bases: readonly Basis[];
  readonly results: readonly ResultColumn[];
  readonly figures: readonly StatedFigure[];
  /** The answer tells only of rises, or only of falls. */
  readonly direction?: 'up' | 'down';
  /** Steps, SQL or a result are missing, so a difference could be hidden. */
  readonly gaps?: true;
};
