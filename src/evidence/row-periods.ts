import type { Table } from '../core/table.js';
import { appended, distinct } from '../text/few.js';
import type { Lexicon } from '../text/lexicon.js';
import type { NamedPeriod } from '../text/periods.js';
import { scanPhrase } from '../text/scan.js';
import type { Token } from '../text/tokens.js';

/** The period that a result's row is for. */
export type When = Omit<NamedPeriod, 'span'>;

const ISO_DATE = /^(\d{4})-(\d\d)(?:-(\d\d)(?:[ T]00:00(?::00(?:\.0+)?)?(?:Z|[+-]\d\d(?::?\d\d)?| UTC)?)?)?$/;
export const MAY_BE_PERIOD =
  /^(?:\d{4}\D|\d\d?\W\d{4}$|[qh][1-4]\b|fy|\d\d?月|第?[一二三四]季|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;

/** The periods that some words name, each once. */
export function periodsAmong(tokens: readonly Token[]): readonly NamedPeriod[] {
  let periods: NamedPeriod[] | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const { period } = tokens[at] as Token;
    if (period && period !== periods?.at(-1)) periods = appended(periods, period);
  }
  return distinct(periods);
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

export function merged(known: When | undefined, more: When): When {
  if (!known) return more;
  const length = ({ days }: When): number => (days ? days[1] - days[0] : Number.POSITIVE_INFINITY);
  const finer = (known.year === undefined || more.year === undefined) && length(more) < length(known);
  return { year: known.year ?? more.year, days: finer ? more.days : (known.days ?? more.days) };
}

/** How many months each date of a column stands for, since `date_trunc` names a month by its first day; 0 for days. */
export function grainOf({ columns, rows }: Table, column: number): number {
  const dates: string[] = [];
  for (const cells of rows.slice(0, 40)) {
    const cell = cells[column];
    if (typeof cell !== 'string' || !/^\d{4}-\d\d-\d\d/.test(cell)) continue;
    if (!cell.startsWith('-01', 7)) return 0;
    dates.push(cell.slice(5, 10));
  }
  if (dates.length === 0) return 0;
  const name = columns[column] ?? '';
  if (/year|yr|年/i.test(name) && dates.every((date) => date === '01-01')) return 12;
  if (/month|月/i.test(name)) return 1;
  if (/quarter|qtr|季|^q$/i.test(name)) return 3;
  if (dates.length === 1 || /day|日$/i.test(name)) return 0;
  if (dates.every((date) => date === '01-01')) return 12;
  return dates.every((date) => /^(?:01|04|07|10)/.test(date)) ? 3 : 1;
}

function months(first: number, count: number): When['days'] {
  return [first * 100 + 1, (first + count - 1) * 100 + 31];
}

export function periodOfNumber(number: number, name: string): When | undefined {
  if (number >= 1 && number <= 4 && /quarter|qtr|季|^q$/i.test(name)) return { year: undefined, days: months(number * 3 - 2, 3) };
  if (number >= 1 && number <= 12 && /month|^mo?n?$|月/i.test(name)) return { year: undefined, days: months(number, 1) };
  if (number > 190_000 && /month|ym|月/i.test(name)) return { year: Math.floor(number / 100), days: months(number % 100, 1) };
  return number >= 1900 && number <= 2200 && /year|yr|^f?y$|年|^$/i.test(name) ? { year: number, days: undefined } : undefined;
}

export function periodOfText(text: string, grain: number, lexicon: Lexicon): When | undefined {
  const iso = ISO_DATE.exec(text);
  if (iso) {
    const month = Number(iso[2]);
    const date = month * 100 + Number(iso[3]);
    const days = iso[3] && grain === 0 ? ([date, date] as const) : months(month, grain || 1);
    return { year: Number(iso[1]), days: grain === 12 ? undefined : days };
  }
  const period = text.length > 24 ? undefined : scanPhrase(text, lexicon).periods[0];
  return period && period.span.end - period.span.start >= text.length - 1 ? period : undefined;
}
