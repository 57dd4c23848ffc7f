import type { Contract, Expectation, ExpectedValue } from '../../core/contract.js';
import { Decimal } from '../../core/decimal.js';
import type { Question } from '../../core/rubric.js';
import type { Settings } from '../../core/settings.js';
import type { Cell } from '../../core/table.js';

/** What is audited: a question that has a contract, and the suite's settings. */
export interface Subject {
  readonly question: Question;
  readonly contract: Contract;
  readonly settings: Settings;
}

export interface Column {
  readonly name: string;
  readonly role: 'key' | 'measure' | 'text';
  /** It is a column of the contract's `result`. Others only carry `values`. */
  readonly expected: boolean;
  /** The smallest change that the reference could show: 1, or 0.01 of a rate, or the last digit of a rounded export. */
  readonly step: Decimal;
}

/** A summary may leave rows out, and a year of days is as much as an answer would show. */
export const MOST_ROWS_SHOWN = 400;

export type Row = readonly Cell[];

/** One of the contract's `values`, and the cell that the answer takes it from. */
export interface Statement {
  readonly value: ExpectedValue;
  readonly row: number;
  readonly column: number;
}

/** A made-up trial in a form that is easy to spoil. Each optional field is one departure from the plain, right one. */
export interface Specimen {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  readonly statements: readonly Statement[];
  /** What the answer shows, where that is not what the query returned. */
  readonly shownRows?: readonly Row[];
  readonly sql?: SqlChanges;
  /** Steps before the query. */
  readonly prelude?: 'peek' | 'retry' | 'write';
  readonly ending?: 'failed' | 'printed' | 'numbers';
  readonly layout?: 'prose' | 'chart' | 'renamed' | 'reversed-columns';
  readonly holdsBack?: Exclude<Expectation, 'answer'>;
  readonly leftOutMention?: number;
  readonly claim?: string;
}

export interface SqlChanges {
  /** Reads another table in place of the required one at this position. */
  readonly wrongTable?: number;
  readonly extraTable?: string;
  readonly losesLastDay?: boolean;
  readonly droppedFilter?: number;
  readonly droppedStep?: number;
  readonly wrongGrain?: boolean;
  readonly asksOutside?: boolean;
  readonly extraColumn?: string;
  readonly style?: 'cte' | 'inclusive' | 'upper-case';
}

export function withCell(rows: readonly Row[], row: number, column: number, cell: Cell): Row[] {
  return rows.with(row, (rows[row] ?? []).with(column, cell));
}

export function numberAt(rows: readonly Row[], row: number, column: number): Decimal | undefined {
  const cell = rows[row]?.[column];
  return cell instanceof Decimal ? cell : undefined;
}

/** The same trial with its rows in another order, or fewer or more of them. `from` gives each new row's old place. */
export function withRows(specimen: Specimen, from: readonly number[]): Specimen {
  const places = new Map(from.map((old, row) => [old, row]));
  return {
    ...specimen,
    rows: from.map((old) => specimen.rows[old] ?? []),
    statements: specimen.statements.flatMap((statement) => {
      const row = places.get(statement.row);
      return row === undefined ? [] : [{ ...statement, row }];
    }),
  };
}
