import type { Decimal } from '../core/decimal.js';
import type { Stance } from '../core/grade.js';
import type { TableName } from '../sql/facts.js';
import type { SqlQuery } from '../sql/session.js';
import type { Figure, Reading } from '../text/reading.js';
import type { Step } from '../trace/trace.js';
import type { Output } from './ties/output.js';
import type { Target } from './ties/target.js';

export interface CellRef {
  readonly step: Step;
  readonly row: number;
  readonly column: number;
}

export type TieOp =
  | 'cell'
  | 'question'
  | 'row-count'
  | 'total'
  | 'running-total'
  | 'share'
  | 'mean'
  | 'sum'
  | 'difference'
  | 'product'
  | 'ratio'
  | 'change';

/** Where a figure came from. */
export interface Tie {
  readonly op: TieOp;
  /** Exact, and on the scale of the figure. A cell keeps its sign. */
  readonly value: Decimal;
  /** The step that it was read from, unless it was worked out from other numbers or is the question's. */
  readonly step?: Step;
  /** The column there, if it was read from one. */
  readonly column?: number;
  /** For people: "(1,523,016 − 1,410,200) / 1,410,200". */
  readonly formula: string;
  /** Every cell behind it. A share's own cell comes before the rest of its column. */
  readonly cells: readonly CellRef[];
}

export interface TiedFigure {
  readonly figure: Figure;
  /** The numbers that it can stand for. */
  readonly target: Target;
  /** `undecided`: the cells lie too thick to tell, a result was not recorded, or there were too many to try. `exempt`: it restates the SQL. */
  readonly status: 'tied' | 'untied' | 'undecided' | 'exempt';
  readonly tie?: Tie;
  /** Why it is undecided. */
  readonly doubt?: 'thick' | 'unrecorded' | 'untried';
  /** For an untied figure, the cell that it seems to misquote, as a tie's formula would give it. */
  readonly misquotes?: string;
}

/** A step that ran a query. Its SQL is parsed on first use, with the tables and views that the trace had created by then. */
export interface Query extends SqlQuery {
  readonly step: Step;
}

export interface EvidenceQuery extends Query {
  /** The result's columns that the answer drew on; undefined when that cannot be narrowed down, so all count. */
  readonly usedColumns?: readonly number[];
  /** The cells that the answer drew on; none where `usedColumns` is undefined. */
  readonly usedCells: readonly CellRef[];
  /** Its result's numbers, where the answer's figures were held against them. */
  readonly output?: Output;
}

/** What graders know of a trial. Read-only, and worked out once. */
export interface Evidence {
  /** The trace records its steps. */
  readonly recorded: boolean;
  /** Undefined for a data-only agent. */
  readonly reading?: Reading;
  /** The answer has more figures than are read, so it has no `reading` and the trial cannot be judged. */
  readonly flooded?: boolean;
  readonly stance: Stance;
  readonly figures: readonly TiedFigure[];
  /** Every data query of this turn, in order, whether it succeeded or not. */
  readonly attempts: readonly Query[];
  /** Every data query that succeeded. */
  readonly successes: readonly Query[];
  /** This turn's reads whose rows no result shows, such as an export. */
  readonly asides: readonly Query[];
  /** The queries that the answer rests on, in order. Some may be an earlier turn's. */
  readonly queries: readonly EvidenceQuery[];
  /** The columns that the trace shows a table to have, from look-ups and previews; undefined when it shows none. */
  columnsOf(table: TableName): ReadonlySet<string> | undefined;
}
