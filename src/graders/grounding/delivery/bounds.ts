import { DAY_MS, type Day, dayOf, type Period, parsePeriod } from '../../../core/period.js';
import type { Step } from '../../../core/trace.js';
import { lastTokens } from '../../../evidence/steps.js';
import { type Token, unquote } from '../../../sql/tokens.js';
import { remembering } from '../../../text/remembering.js';

/** The days on which the periods that a query spells out begin or end, in order. */
export type Bounds = readonly Day[];

interface SpeltDate {
  readonly period: Pick<Period, 'start' | 'end'>;
  /** What comes before it. */
  readonly operator: string;
  /** `read`: it is truncated to or moved by whole months, and `period` allows for that. `unread`: it is moved in another way. */
  readonly moved?: 'read' | 'unread';
}

/** With any of these, the dates that a query spells out are not the ones that bound it. */
const MOVES_DATES =
  /\b(?:interval|dateadd|date_add|date_sub|datediff|date_diff|add_months|last_day|current_\w+|now|today|getdate|sysdate|date_trunc|trunc|tostartof\w+|fiscal\w*|fy\w*)\b/gi;
const MONTHS: Readonly<Record<string, number>> = { month: 1, quarter: 3, year: 12 };
const TRUNCATES = /\bdate_trunc \( (?:(month|quarter|year) , [\w .]+|[\w .]+ , (month|quarter|year)) \) =$/;
const ADDS = /^\+ interval (\d{1,2}) (month|quarter|year)s?\b(?! [-+\d])/;

const dateIn = remembering((literal: string): { period?: Period } => ({
  period: parsePeriod(/^\d{4}-(?:Q\d|\d\d(?:-\d\d)?)/i.exec(unquote(literal))?.[0] ?? ''),
}));

/** Undefined unless the query is plainly bounded on both sides. The window grader reads every other spelling. */
export function readBounds(step: Step): Bounds | undefined {
  const tokens = lastTokens(step);
  const spelt = (word: RegExp): number[] => partsSpelt(tokens, word);
  const dates = datesSpelt(tokens);
  const moves = step.sql?.match(MOVES_DATES)?.length ?? 0;
  if (dates.some(({ moved }) => moved === 'unread') || moves > dates.filter(({ moved }) => moved).length) return undefined;
  if (dates.length > 0) {
    const opens = dates.some(({ operator }) => !operator.startsWith('<'));
    const closes = dates.some(({ operator }) => !operator.startsWith('>'));
    // One day may be a snapshot's, which can stand for any period that it ends or opens.
    const isSnapshot = dates.every(
      ({ period, operator }) => period.end - period.start === 1 && !/^[<>]|between|and/.test(operator),
    );
    const parts = spelt(/./).length > 0 && tokens.some(({ text }) => /^(?:month|quarter|year|extract)$/.test(text));
    if (!opens || !closes || isSnapshot || parts) return undefined;
    const bounds = dates.map(({ period }) => period.start);
    for (const { period, operator } of dates) if (operator !== '<' && operator !== '>=') bounds.push(period.end);
    return bounds.sort((a, b) => a - b);
  }
  const [[year, otherYear], [month, otherMonth], [quarter]] = [spelt(/year/), spelt(/month/), spelt(/quarter/)];
  if (year === undefined || year < 1900 || otherYear || otherMonth) return undefined;
  const narrows = tokens.filter(({ text }) => /month|quarter|week|day/.test(text)).length;
  if (narrows > (month || quarter ? 1 : 0)) return undefined;
  const first = month ?? (quarter ? quarter * 3 - 2 : 1);
  return [dayOf(year, first, 1), dayOf(year, first + (month ? 1 : quarter ? 3 : 12), 1)];
}

/** The numbers that a date's part is set equal to, as in `month(paid_at) = 9`. */
function partsSpelt(tokens: readonly Token[], part: RegExp): number[] {
  const numbers: number[] = [];
  tokens.forEach(({ kind, text }, at) => {
    if (kind !== 'number' || tokens[at - 1]?.text !== '=') return;
    const compared = tokens.slice(Math.max(0, at - 7), at).findLast((token) => /year|month|quarter/.test(token.text));
    if (compared && part.test(compared.text)) numbers.push(Number(text));
  });
  return numbers;
}

function datesSpelt(tokens: readonly Token[]): SpeltDate[] {
  const dates: SpeltDate[] = [];
  tokens.forEach(({ kind, text }, at) => {
    const period = kind === 'string' && /\d/.test(text) ? dateIn(text).period : undefined;
    if (!period) return;
    const before = at - (/^(?:date|timestamp)$/.test(tokens[at - 1]?.text ?? '') ? 2 : 1);
    const operator = tokens[before]?.text ?? '';
    if (/^[-+]$/.test(tokens[at + 1]?.text ?? '')) {
      const { 1: count, 2: unit = '' } = ADDS.exec(wordsOf(tokens.slice(at + 1, at + 6))) ?? [];
      const start = addMonths(period.start, Number(count) * (MONTHS[unit] ?? 0));
      const isRead = count !== undefined && period.end - period.start === 1;
      dates.push(isRead ? { period: { start, end: start + 1 }, operator, moved: 'read' } : { period, operator, moved: 'unread' });
      return;
    }
    const truncated =
      operator === '=' && tokens[before - 1]?.text === ')'
        ? TRUNCATES.exec(wordsOf(tokens.slice(Math.max(0, before - 10), before + 1)))
        : null;
    const months = MONTHS[truncated?.[1] ?? truncated?.[2] ?? ''];
    const { start } = period;
    dates.push(months ? { period: { start, end: addMonths(start, months) }, operator, moved: 'read' } : { period, operator });
  });
  return dates;
}

/** Engines differ in whether a unit and a count are quoted. */
function wordsOf(tokens: readonly Token[]): string {
  return tokens.map(({ kind, text }) => (kind === 'string' || kind === 'name' ? unquote(text).toLowerCase() : text)).join(' ');
}

function addMonths(day: Day, months: number): Day {
  const date = new Date(day * DAY_MS);
  return dayOf(date.getUTCFullYear(), date.getUTCMonth() + 1 + months, date.getUTCDate());
}
