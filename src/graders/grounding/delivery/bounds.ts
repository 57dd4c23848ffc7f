import { DAY_MS, type Day, dayOf, type Period, parsePeriod } from '../../../core/period.js';
import { lastTokens } from '../../../evidence/steps.js';
import { type Token, textAt, unquote } from '../../../sql/tokens.js';
import { remembering } from '../../../text/remembering.js';
import type { Step } from '../../../trace/trace.js';

/** The days on which the periods that a query spells out begin or end. */
export type Bounds = readonly Day[];

interface SpeltDate {
  readonly period: Period;
  /** What comes before it. */
  readonly operator: string;
  /** `read`: it is truncated to or moved by whole months, and `period` allows for that. `unread`: it is moved in another way. */
  readonly moved: 'read' | 'unread' | undefined;
}

/** A date's part that is set equal to a number, as in `month(paid_at) = 9`. */
interface SpeltPart {
  readonly part: string;
  readonly number: number;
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

/** What a query's dates come to, where it spells out both sides. They bound it only if it `isPlainlyBounded`. */
export function readBounds(step: Step): Bounds | undefined {
  const tokens = lastTokens(step);
  const dates = datesSpelt(tokens);
  if (dates.length === 0) return boundsOfParts(tokens);
  const bounds: Day[] = [];
  for (const { period, operator } of dates) {
    bounds.push(period.start);
    if (operator !== '<' && operator !== '>=') bounds.push(period.end);
  }
  return bounds;
}

/** The window grader reads every other spelling. */
export function isPlainlyBounded(step: Step): boolean {
  const tokens = lastTokens(step);
  const dates = datesSpelt(tokens);
  const moves = step.sql?.match(MOVES_DATES)?.length ?? 0;
  if (dates.some(({ moved }) => moved === 'unread') || moves > dates.filter(({ moved }) => moved).length) return false;
  const parts = partsSpelt(tokens);
  if (dates.length === 0) {
    const narrows = tokens.filter(({ text }) => /month|quarter|week|day/.test(text)).length;
    return narrows <= (parts.some(({ part }) => /month|quarter/.test(part)) ? 1 : 0);
  }
  const opens = dates.some(({ operator }) => !operator.startsWith('<'));
  const closes = dates.some(({ operator }) => !operator.startsWith('>'));
  // One day may be a snapshot's, which can stand for any period that it ends or opens.
  const isSnapshot = dates.every(
    ({ period, operator }) => period.end - period.start === 1 && !/^[<>]|between|and/.test(operator),
  );
  const hasParts = parts.length > 0 && tokens.some(({ text }) => /^(?:month|quarter|year|extract)$/.test(text));
  return opens && closes && !isSnapshot && !hasParts;
}

function boundsOfParts(tokens: readonly Token[]): Bounds | undefined {
  const parts = partsSpelt(tokens);
  const years = numbersOf(parts, 'year');
  const months = numbersOf(parts, 'month');
  const [year] = years;
  if (year === undefined || year < 1900 || years.length > 1 || months.length > 1) return undefined;
  const [month] = months;
  const [quarter] = numbersOf(parts, 'quarter');
  const first = month ?? (quarter ? quarter * 3 - 2 : 1);
  return [dayOf(year, first, 1), dayOf(year, first + (month ? 1 : quarter ? 3 : 12), 1)];
}

function numbersOf(parts: readonly SpeltPart[], name: string): number[] {
  const numbers: number[] = [];
  for (const { part, number } of parts) if (part.includes(name)) numbers.push(number);
  return numbers;
}

function partsSpelt(tokens: readonly Token[]): SpeltPart[] {
  const parts: SpeltPart[] = [];
  for (let at = 0; at < tokens.length; at++) {
    if ((tokens[at] as Token).kind !== 'number' || textAt(tokens, at - 1) !== '=') continue;
    const compared = tokens.slice(Math.max(0, at - 7), at).findLast(isPart);
    if (compared) parts.push({ part: compared.text, number: Number(textAt(tokens, at)) });
  }
  return parts;
}

function isPart({ text }: Token): boolean {
  return /year|month|quarter/.test(text);
}

function datesSpelt(tokens: readonly Token[]): SpeltDate[] {
  const dates: SpeltDate[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const { kind, text } = tokens[at] as Token;
    const period = kind === 'string' && /\d{4}-/.test(text) ? dateIn(text).period : undefined;
    if (period) dates.push(dateAt(tokens, at, period));
  }
  return dates;
}

function dateAt(tokens: readonly Token[], at: number, period: Period): SpeltDate {
  const type = textAt(tokens, at - 1);
  const before = at - (type === 'date' || type === 'timestamp' ? 2 : 1);
  const operator = textAt(tokens, before);
  const next = textAt(tokens, at + 1);
  if (next === '+' || next === '-') {
    const added = ADDS.exec(wordsOf(tokens.slice(at + 1, at + 6)));
    if (!added || period.end - period.start > 1) return { period, operator, moved: 'unread' };
    const start = addMonths(period.start, Number(added[1]) * (MONTHS[added[2] ?? ''] ?? 0));
    return { period: { text: '', start, end: start + 1 }, operator, moved: 'read' };
  }
  const mayBeTruncated = operator === '=' && textAt(tokens, before - 1) === ')';
  const truncated = mayBeTruncated && TRUNCATES.exec(wordsOf(tokens.slice(Math.max(0, before - 10), before + 1)));
  if (!truncated) return { period, operator, moved: undefined };
  const end = addMonths(period.start, MONTHS[truncated[1] ?? truncated[2] ?? ''] ?? 0);
  return { period: { text: '', start: period.start, end }, operator, moved: 'read' };
}

/** Engines differ in whether a unit and a count are quoted. */
function wordsOf(tokens: readonly Token[]): string {
  return tokens.map(({ kind, text }) => (kind === 'string' || kind === 'name' ? unquote(text).toLowerCase() : text)).join(' ');
}

function addMonths(day: Day, months: number): Day {
  const date = new Date(day * DAY_MS);
  return dayOf(date.getUTCFullYear(), date.getUTCMonth() + 1 + months, date.getUTCDate());
}
