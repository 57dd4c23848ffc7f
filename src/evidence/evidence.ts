import type { Stance } from '../core/grade.js';
import type { Known } from '../core/known.js';
import type { Step } from '../core/trace.js';
import type { QueryFacts, TableName } from '../sql/facts.js';
import type { Figure, Reading } from '../text/reading.js';

export interface CellRef {
  readonly step: Step;
  readonly row: number;
  readonly column: number;
}

/** Where a figure came from. */
export interface Tie {
  /** `cell`, `question`, `row-count`, `total`, `difference`, `ratio` and so on. */
  readonly op: string;
  /** For people: "(1,523,016 − 1,410,200) / 1,410,200". */
  readonly formula: string;
  readonly cells: readonly CellRef[];
}

export interface TiedFigure {
  readonly figure: Figure;
  /** `undecided`: the cells lie too thick to tell, or a result was not recorded. `exempt`: it restates the SQL. */
  readonly status: 'tied' | 'untied' | 'undecided' | 'exempt';
  readonly tie?: Tie;
}

/** A step that ran a query. Its SQL is parsed on first use, with the tables and views that the trace had created by then. */
export interface Query {
  readonly step: Step;
  tables(): Known<readonly TableName[]>;
  facts(): Known<QueryFacts>;
}

export interface EvidenceQuery extends Query {
  /** The result's columns that the answer drew on; undefined when that cannot be narrowed down, so all count. */
  readonly usedColumns?: readonly number[];
  /** The cells that the answer drew on. */
  readonly usedCells: readonly CellRef[];
}

/** What graders know of a trial. Read-only, and worked out once. */
export interface Evidence {
  /** The trace records its steps. */
  readonly recorded: boolean;
  /** Undefined for a data-only agent. */
  readonly reading?: Reading;
  readonly stance: Stance;
  readonly figures: readonly TiedFigure[];
  /** Every data query, in order, whether it succeeded or not. */
  readonly attempts: readonly Query[];
  /** Every data query that succeeded. */
  readonly successes: readonly Query[];
  /** The queries that the answer rests on, in order. */
  readonly queries: readonly EvidenceQuery[];
  /** The columns that the trace shows a table to have, from look-ups and previews; undefined when it shows none. */
  columnsOf(table: TableName): ReadonlySet<string> | undefined;
}
