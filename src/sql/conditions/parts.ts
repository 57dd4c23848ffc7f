import { Decimal } from '../../core/decimal.js';
import { DAY_MS } from '../../core/period.js';
import type { Table } from '../../core/table.js';
import type { Expr } from '../expr.js';
import { type Measure, shifts } from './measures.js';
import type { Scenario } from './scenarios.js';
import { type Row, sample, type Term } from './term.js';
import { cellValue, type Level, parseTime, SURE, Time, toText, Unsure, type Value } from './values.js';

/** A column of the result that says which rows a result row stands for. */
export interface Label {
  readonly column: number;
  readonly expr: Expr;
}

/** Witnesses that the query keeps together, and apart from all others. */
export interface Part {
  /** The level at which each witness is admitted, by its place in the list of witnesses. */
  readonly members: Map<number, Level>;
  /** One for each label; undefined where it does not follow from the columns in question. */
  readonly labels: readonly (string | undefined)[];
  /** A witness of it. */
  readonly row: Row;
  readonly scenario: Scenario;
}

/** One spelling of a value, in which a label and the cell that shows it agree. */
function spelling(value: Value): string | undefined {
  if (value instanceof Unsure) return undefined;
  if (value === null) return '';
  // A data frame writes a date as its milliseconds from 1970.
  if (typeof value === 'number' && value > 1e11 && value % DAY_MS === 0) return `day ${value / DAY_MS}`;
  const time = typeof value === 'string' && value.includes('-') ? parseTime(value) : value;
  if (time instanceof Time) {
    // A driver may show a local midnight in UTC.
    const shifted = typeof value === 'string' && time.zone !== undefined && time.wall % 1_800_000 === 0;
    return `day ${(shifted ? Math.round : Math.floor)(time.wall / DAY_MS)}`;
  }
  const text =
    toText(typeof value === 'boolean' ? Number(value) : value)
      ?.trim()
      .toLowerCase() ?? '';
  return text === 'true' ? '1' : text === 'false' ? '0' : (Decimal.parse(text)?.canonical ?? text);
}

/** Sorts the witnesses that a measure admits by the keys and labels of the result. */
export class Sorter {
  readonly parts = new Map<string, Part>();
  /** A key that follows the columns in question in a way that is not understood. */
  doubt: string | undefined;
  readonly #terms = new Map<Scenario, { keys: Term[]; labels: (Term | undefined)[] }>();

  /** Builds the terms, which must come before witnesses are chosen. */
  constructor(scenarios: readonly Scenario[], measure: Measure, labels: readonly Label[]) {
    const { window, aggregate } = measure;
    const spans = window && !shifts(window);
    // MySQL and SQLite show some row's value of a column beside an aggregate of all the rows.
    const isStray = (label: Expr): boolean =>
      label.kind === 'column' && aggregate?.keys.length === 0 && label.scans.every((scan) => aggregate.scans.includes(scan));
    const keepsApart = (label: Expr): boolean => (spans ? window.partition.includes(label) : !isStray(label));
    for (const scenario of scenarios) {
      const { evaluator } = scenario;
      const built = new Map<Expr, Term>();
      const termOf = (expr: Expr): Term => {
        const term = built.get(expr) ?? evaluator.term(expr);
        if (!built.has(expr)) sample(evaluator.scope, term);
        built.set(expr, term);
        return term;
      };
      this.#terms.set(scenario, {
        keys: (measure.keys ?? []).map(termOf),
        labels: labels.map(({ expr }) => (keepsApart(expr) ? termOf(expr) : undefined)),
      });
    }
  }

  add(scenario: Scenario, witness: number, row: Row, level: Level): void {
    const terms = this.#terms.get(scenario);
    const keys = (terms?.keys ?? []).map((term) => {
      const value = term.run(row);
      if (value instanceof Unsure && (term.slots || value.level < SURE)) this.doubt = value.what;
      return value instanceof Time ? value.wall : spelling(value);
    });
    const labels = (terms?.labels ?? []).map((term) => term && spelling(term.run(row)));
    const key = [...keys, ...labels].join('\n');
    const part = this.parts.get(key) ?? { members: new Map<number, Level>(), labels, row, scenario };
    this.parts.set(key, part);
    if (level > (part.members.get(witness) ?? 0)) part.members.set(witness, level);
  }
}

/** Finds the rows of a result that show a part's labels; undefined where the part has no label to look for. */
export function rowFinder(
  table: Table | undefined,
  labels: readonly Label[],
): (part: Pick<Part, 'labels'>) => number[] | undefined {
  const indexes = new Map<string, Map<string, number[]>>();
  return (part) => {
    const columns = labels.filter((_, place) => part.labels[place] !== undefined).map(({ column }) => column);
    if (!table || columns.length === 0) return undefined;
    let index = indexes.get(columns.join());
    if (!index) {
      const rows = new Map<string, number[]>();
      table.rows.forEach((cells, row) => {
        const key = columns.map((column) => spelling(cellValue(cells[column] ?? null))).join('\n');
        const same = rows.get(key);
        if (same) same.push(row);
        else rows.set(key, [row]);
      });
      index = rows;
      indexes.set(columns.join(), rows);
    }
    return index.get(part.labels.filter((label) => label !== undefined).join('\n')) ?? [];
  };
}
