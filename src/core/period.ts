/** A calendar day, counted from 1970-01-01. */
export type Day = number;

export const DAY_MS = 86_400_000;

/** Whole days from `start` up to, but not including, `end`. */
export interface Period {
  readonly text: string;
  readonly start: Day;
  readonly end: Day;
}

/** A month or day past its range rolls over, so month 13 is next January. */
export function dayOf(year: number, month: number, day: number): Day {
  return new Date(0).setUTCFullYear(year, month - 1, day) / DAY_MS;
}

/** The day, unless the calendar has none such. */
export function validDay(year: number, month: number, day: number): Day | undefined {
  const found = dayOf(year, month, day);
  return month >= 1 && month <= 12 && day >= 1 && found < dayOf(year, month + 1, 1) ? found : undefined;
}

export function formatDay(day: Day): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

/** Reads `2026`, `2026-Q1`, `2026-09`, `2026-09-30`, or two of them joined by `..` with both ends included. */
export function parsePeriod(text: string): Period | undefined {
  const parts = text.split('..').map((part) => parseSpan(part.trim()));
  const [first, last] = [parts[0], parts.at(-1)];
  if (parts.length > 2 || !first || !last || first.start > last.start || first.end > last.end) return undefined;
  return { text: text.trim(), start: first.start, end: last.end };
}

/** The shortest spelling of the days from `start` up to, but not including, `end`. */
export function periodOf(start: Day, end: Day): Period {
  const first = formatDay(start);
  const [year, month] = [first.slice(0, 4), first.slice(0, 7)];
  const quarter = `${year}-Q${Math.ceil(Number(first.slice(5, 7)) / 3)}`;
  const whole = [year, quarter, month, first].find((text) => {
    const span = parseSpan(text);
    return span?.start === start && span.end === end;
  });
  return { text: whole ?? `${first}..${formatDay(end - 1)}`, start, end };
}

function parseSpan(text: string): { start: Day; end: Day } | undefined {
  const match = /^(\d{4})(?:[- ]?Q([1-4])|[-/](\d{1,2})(?:[-/](\d{1,2}))?)?$/i.exec(text);
  if (!match) return undefined;
  const [, yearText, quarter, monthText, day] = match;
  const year = Number(yearText);
  const month = quarter ? Number(quarter) * 3 - 2 : Number(monthText ?? 1);
  const start = validDay(year, month, Number(day ?? 1));
  if (start === undefined) return undefined;
  return { start, end: day ? start + 1 : dayOf(year, month + (quarter ? 3 : monthText ? 1 : 12), 1) };
}
