/** What a grade line keeps of a trial for consistency. */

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

/** How two tables are joined under an aggregate. */
export type Join = {
  readonly tables: readonly [string, string];
  /** Each as `customer_id = id`, in the order of the tables. */
  readonly keys: readonly string[];
  /** A measured row that has no match is kept. */
  readonly outer?: true;
};

/** Rows that the answer rests on, and what was computed from them. */
export type Basis = {
  readonly tables: readonly string[];
  readonly where: readonly Condition[];
  readonly of: readonly Quantity[];
  readonly joins?: readonly Join[];
  /** Where there are several tables: whose column each condition is on. */
  readonly owners?: readonly (readonly [column: string, table: string])[];
};

/** How a trial read its question. */
export type Interpretation = {
  readonly tables: readonly string[];
  readonly bases: readonly Basis[];
};

/** A column of an evidence result. Its hashes are 0 where there is nothing to hash. */
export interface ResultColumn {
  /** The same for the same formula and keys. */
  readonly id: number;
  readonly name: string;
  readonly rows: number;
  /** Its greatest few values. */
  readonly top: readonly string[];
  /** When there are more: a hash of all its values, and their most decimal places. */
  readonly digest: number;
  readonly places: number;
  /** Hashes of what labels its rows, and of those labels in the order of its values. */
  readonly labelledBy: number;
  readonly labels: number;
  /** A LIMIT or the tool cut its rows. */
  readonly cut: boolean;
}

/** What may be true of a stated figure, as bits. `tied` is to the evidence. */
export const MARKS = { tied: 1, rate: 2, up: 4, down: 8 } as const;

/** Its numbers are written from their digits, and read back as doubles. */
export interface StatedFigure<Size = number> {
  readonly text: string;
  readonly value: Size;
  /** The worth of its last digit. */
  readonly precision: Size;
  /** A hash of the words that say what it measures, or 0. */
  readonly label: number;
  readonly marks: number;
}

/** Its parts are lines of text, which are cheap to store and to tell apart. Only those that differ are ever unpacked. */
export type Fingerprint = {
  /** An Interpretation, as JSON. */
  readonly reading: string;
  readonly results: string;
  readonly figures: string;
  /** The answer tells only of rises, or only of falls. */
  readonly direction?: 'up' | 'down';
  /** Steps, SQL or a result are missing, so a difference could be hidden. */
  readonly gaps?: true;
};
