import { type Cell, cellNumber, type Table } from '../core/table.js';
import type { Lexicon } from '../text/lexicon.js';
import { NameIndex } from '../text/names.js';
import { type NamedPeriod, periodKey } from '../text/periods.js';
import { scanPhrase } from '../text/scan.js';

/** A text that stands in one column, and the rows that have it. */
export interface RowLabel {
  readonly column: number;
  readonly text: string;
  readonly rows: readonly number[];
}

type When = Omit<NamedPeriod, 'span'>;

const MOST_LABEL_LENGTH = 120;
const ISO_DATE = /^(\d{4})-(\d\d)(?:-(\d\d)(?:[ T]00:00(?::00(?:\.0+)?)?(?:Z|[+-]\d\d(?::?\d\d)?| UTC)?)?)?$/;
const MAY_BE_PERIOD =
  /^(?:\d{4}\D|\d\d?\W\d{4}$|[qh][1-4]\b|fy|\d\d?月|第?[一二三四]季|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;

/** The ways in which text can name a result's rows: by their labels, and by their periods. */
export class RowKeys {
  readonly names: NameIndex<RowLabel>;
  /** The period of each row, where its cells spell one. */
  readonly periods: readonly (When | undefined)[];
  /** By column, for those that have any. */
  readonly #labels: (Map<string, RowLabel & { rows: number[] }> | undefined)[];
  readonly #table: Table;
  readonly #distinct: number[] = [];
  #within: Map<string, readonly number[]> | undefined;
  #byFirstDay: Map<number, number[]> | undefined;

  /** `isKey` says which columns of numbers label their rows. Text always does. */
  constructor(table: Table, lexicon: Lexicon, isKey: (column: number) => boolean) {
    this.#table = table;
    const periods: (When | undefined)[] = [];
    const names: [string, RowLabel][] = [];
    this.#labels = table.columns.map((name, column) => {
      const keyed = isKey(column);
      let grain: number | undefined;
      let labels: Map<string, RowLabel & { rows: number[] }> | undefined;
      table.rows.forEach((cells, row) => {
        const cell = cells[column];
        if (cell === null || cell === undefined || typeof cell === 'boolean' || (!keyed && cellNumber(cell))) return;
        const text = String(cell);
        if (ISO_DATE.test(text)) grain ??= grainOf(table, column);
        const when = periodOfCell(cell, name, grain ?? 0, lexicon);
        if (when) periods[row] = merged(periods[row], when);
        if (text.length > MOST_LABEL_LENGTH || (when && /^\d{4}/.test(text))) return;
        labels ??= new Map();
        if (labels.get(text)?.rows.push(row)) return;
        const label = { column, text, rows: [row] };
        labels.set(text, label);
        names.push([text, label]);
      });
      return labels;
    });
    this.periods = periods;
    this.names = new NameIndex(names);
  }

  labelsOf(row: number): RowLabel[] {
    const cells = this.#table.rows[row];
    return this.#labels.map((labels, column) => labels?.get(String(cells?.[column]))).filter((label) => label !== undefined);
  }

  /** How many different labels a column has or, with none, how many different cells. */
  distinctIn(column: number): number {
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

/** A row that has only a year lies within any part of that year that is named: the query may have kept that part alone. */
export function liesWithin(row: When | undefined, named: When): boolean {
  if (!row || (named.year === undefined && !named.days)) return false;
  if (row.year !== undefined && named.year !== undefined && row.year !== named.year) return false;
  if (!row.days || !named.days) return row.year !== undefined && named.year !== undefined;
  const last =
    named.days[1] % 100 >= 28 && named.days[0] !== named.days[1] ? named.days[1] - (named.days[1] % 100) + 31 : named.days[1];
  return row.days[0] >= named.days[0] && row.days[1] <= last;
}

function merged(known: When | undefined, more: When): When {
  if (!known) return more;
  const length = ({ days }: When): number => (days ? days[1] - days[0] : Number.POSITIVE_INFINITY);
  const finer = (known.year === undefined || more.year === undefined) && length(more) < length(known);
  return { year: known.year ?? more.year, days: finer ? more.days : (known.days ?? more.days) };
}

/** How many months each date of a column stands for, since `date_trunc` names a month by its first day; 0 for days. */
function grainOf({ columns, rows }: Table, column: number): number {
  const dates = rows.slice(0, 40).flatMap((cells) => {
    const cell = cells[column];
    return typeof cell === 'string' && /^\d{4}-\d\d-\d\d/.test(cell) ? [cell.slice(5, 10)] : [];
  });
  if (dates.length === 0 || !dates.every((date) => date.endsWith('-01'))) return 0;
  const name = columns[column] ?? '';
  if (/year|yr|年/i.test(name) && dates.every((date) => date === '01-01')) return 12;
  if (/month|月/i.test(name)) return 1;
  if (/quarter|qtr|季|^q$/i.test(name)) return 3;
  if (dates.length === 1 || /day|日$/i.test(name)) return 0;
  if (dates.every((date) => date === '01-01')) return 12;
  return dates.every((date) => /^(?:01|04|07|10)/.test(date)) ? 3 : 1;
}

function periodOfCell(cell: Exclude<Cell, null | boolean>, name: string, grain: number, lexicon: Lexicon): When | undefined {
  const months = (month: number, count: number): When['days'] => [month * 100 + 1, (month + count - 1) * 100 + 31];
  const number = cellNumber(cell)?.approx;
  if (number !== undefined) {
    if (/quarter|qtr|季|^q$/i.test(name) && number >= 1 && number <= 4) return { days: months(number * 3 - 2, 3) };
    if (/month|^mo?n?$|月/i.test(name) && number >= 1 && number <= 12) return { days: months(number, 1) };
    if (/month|ym|月/i.test(name) && number > 190_000) return { year: Math.floor(number / 100), days: months(number % 100, 1) };
    return /year|yr|^f?y$|年|^$/i.test(name) && number >= 1900 && number <= 2200 ? { year: number } : undefined;
  }
  const text = String(cell);
  const { 1: year, 2: month, 3: day } = ISO_DATE.exec(text) ?? [];
  if (year) {
    const date = Number(month) * 100 + Number(day);
    const days = day && grain === 0 ? ([date, date] as const) : months(Number(month), grain || 1);
    return { year: Number(year), days: grain === 12 ? undefined : days };
  }
  if (text.length > 24 || !MAY_BE_PERIOD.test(text)) return undefined;
  const [period] = scanPhrase(text, lexicon).periods;
  return period && period.span.end - period.span.start >= text.length - 1 ? period : undefined;
}
