import { cellNumber, type Table } from '../core/table.js';
import type { Lexicon } from '../text/lexicon.js';
import { NameIndex } from '../text/names.js';
import { type NamedPeriod, periodKey } from '../text/periods.js';
import { grainOf, liesWithin, MAY_BE_PERIOD, merged, periodOfNumber, periodOfText, type When } from './row-periods.js';

/** A text that stands in one column, and the rows that have it. */
export interface RowLabel {
  readonly column: number;
  readonly text: string;
  readonly rows: readonly number[];
}

const MOST_LABEL_LENGTH = 120;

/** The ways in which text can name a result's rows: by their labels, and by their periods. */
export class RowKeys {
  readonly names = new NameIndex<RowLabel>();
  /** The period of each row, where its cells spell one. */
  readonly periods: (When | undefined)[] = [];
  /** The columns of numbers that label rows. Text always does. */
  readonly keyed: readonly number[];
  /** By column, for those that have any. */
  readonly #labels: (Map<string, RowLabel & { rows: number[] }> | undefined)[] = [];
  readonly #table: Table;
  #distinct: number[] | undefined;
  #within: Map<string, readonly number[]> | undefined;
  #byFirstDay: Map<number, number[]> | undefined;

  constructor(table: Table, lexicon: Lexicon, keyed: readonly number[]) {
    this.#table = table;
    this.keyed = keyed;
    for (let column = 0; column < table.columns.length; column++) this.#readColumn(column, lexicon);
  }

  #readColumn(column: number, lexicon: Lexicon): void {
    const { rows, columns } = this.#table;
    const isKeyed = this.keyed.includes(column);
    let grain: number | undefined;
    let labels: Map<string, RowLabel & { rows: number[] }> | undefined;
    for (let row = 0; row < rows.length; row++) {
      const cell = rows[row]?.[column];
      if (cell === null || cell === undefined || typeof cell === 'boolean') continue;
      const number = cellNumber(cell);
      if (number && !isKeyed) continue;
      const text = typeof cell === 'string' ? cell : cell.text;
      let when: When | undefined;
      if (number) when = periodOfNumber(number.approx, columns[column] ?? '');
      else if (MAY_BE_PERIOD.test(text)) {
        grain ??= grainOf(this.#table, column);
        when = periodOfText(text, grain, lexicon);
      }
      if (when) this.periods[row] = merged(this.periods[row], when);
      if (text.length > MOST_LABEL_LENGTH || (when && /^\d{4}/.test(text))) continue;
      labels ??= new Map();
      if (labels.get(text)?.rows.push(row)) continue;
      const label = { column, text, rows: [row] };
      labels.set(text, label);
      this.names.add(text, label);
    }
    this.#labels.push(labels);
  }

  labelsOf(row: number): RowLabel[] {
    const found: RowLabel[] = [];
    const cells = this.#table.rows[row];
    for (let column = 0; cells && column < this.#labels.length; column++) {
      const label = this.#labels[column]?.get(String(cells[column]));
      if (label) found.push(label);
    }
    return found;
  }

  /** How many different labels a column has or, with none, how many different cells. */
  distinctIn(column: number): number {
    this.#distinct ??= [];
    this.#distinct[column] ??= this.#labels[column]?.size ?? new Set(this.#table.rows.map((cells) => String(cells[column]))).size;
    return this.#distinct[column];
  }

  /** The rows whose period is this one, or lies within it. */
  rowsWithin(period: NamedPeriod): readonly number[] {
    const key = periodKey(period);
    this.#within ??= new Map();
    let rows = this.#within.get(key);
    if (!rows) {
      const isDay = period.days !== undefined && period.days[0] === period.days[1];
      const candidates = isDay ? this.#startingOn(period.days[0]) : [...this.periods.keys()];
      rows = candidates.filter((row) => liesWithin(this.periods[row], period));
      this.#within.set(key, rows);
    }
    return rows;
  }

  #startingOn(day: number): readonly number[] {
    if (!this.#byFirstDay) {
      const byDay = new Map<number, number[]>();
      this.periods.forEach((when, row) => {
        const first = when?.days?.[0] ?? 0;
        if (!byDay.get(first)?.push(row)) byDay.set(first, [row]);
      });
      this.#byFirstDay = byDay;
    }
    return this.#byFirstDay.get(day) ?? [];
  }
}
