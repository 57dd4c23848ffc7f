import { isDigit } from '../core/words.js';
import { FORMS, type Form, JOINED_DIGITS } from './date-forms.js';
import type { NamedPeriod } from './periods.js';
import type { Sentence } from './reading.js';
import type { Token } from './tokens.js';

/** No date, with what its form looks at beside it, reaches further than this from its heart. */
const REACH = 40;
const THROUGH = /^\s{0,3}(?:[-–—~]|\.\.|through|thru|(to|until|and|至|到))\s{0,3}$/;

function formsWhere(test: (form: Form) => boolean): number {
  return FORMS.reduce((bits, form, at) => (test(form) ? bits | (1 << at) : bits), 0);
}

const DIGIT_FORMS = formsWhere(({ heart }) => heart === JOINED_DIGITS);

/** A bit for each form of date that a token can be the heart of. */
function formsAt({ kind, word, end }: Token, folded: string): number {
  if (kind === 'number')
    return end + 1 < folded.length && isDigit(folded.charCodeAt(end + 1)) && '-–/.'.includes(folded.charAt(end))
      ? DIGIT_FORMS
      : 0;
  return word.dateForms ?? noteForms(word);
}

function noteForms(word: Token['word']): number {
  word.dateForms = formsWhere(({ heart }) => heart !== JOINED_DIGITS && heart.test(word.text));
  return word.dateForms;
}

/**
 * The dates and periods in a text, in order, which it also notes on their tokens. Each form is looked for only near its hearts.
 * A year that stands alone is left to the scanner, which can tell it from a count.
 */
export function findDates(sentences: readonly Sentence[], text: string, folded: string): NamedPeriod[] {
  const found: NamedPeriod[] = [];
  let forms = 0;
  let start = 0;
  let end = 0;
  for (const { tokens } of sentences) {
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      const own = formsAt(token, folded);
      if (own === 0) continue;
      if (forms === 0 || token.start - end > 2 * REACH) {
        addDates(found, forms, start, end, text, folded);
        forms = 0;
        start = token.start;
      }
      forms |= own;
      end = token.end;
    }
  }
  addDates(found, forms, start, end, text, folded);
  const periods = found.length > 1 ? joinRanges(found, folded) : found;
  notePeriods(sentences, periods);
  return periods;
}

/** Adds the dates of some forms whose hearts lie from `first` to `last`. */
function addDates(found: NamedPeriod[], forms: number, first: number, last: number, text: string, folded: string): void {
  const offset = Math.max(first - REACH, 0);
  const near = folded.slice(offset, last + REACH);
  const dates: NamedPeriod[] = [];
  for (let form = 0; forms >> form !== 0; form++) {
    if ((forms & (1 << form)) === 0) continue;
    const { pattern, read } = FORMS[form] as Form;
    const earlier = dates.length;
    let next = 0;
    pattern.lastIndex = 0;
    while (offset + pattern.lastIndex < last) {
      const match = pattern.exec(near);
      if (!match) break;
      const start = offset + match.index;
      const end = start + match[0].length - (match[0].endsWith(',') ? 1 : 0);
      while (next < earlier && (dates[next] as NamedPeriod).span.end <= start) next++;
      if (end <= first || start >= last || holdsAnEnd(dates, next, earlier, start, end)) continue;
      const parts = read(match.slice(1), text.slice(start, end));
      if (parts) dates.push({ span: { start, end }, year: parts.year, days: parts.days, relative: parts.relative });
    }
    if (earlier > 0 && dates.length > earlier) dates.sort(byStart);
  }
  for (const date of dates) found.push(date);
}

/** Whether one of the ordered dates from `from` up to `to` holds the first or the last character of a span. */
function holdsAnEnd(dates: readonly NamedPeriod[], from: number, to: number, start: number, end: number): boolean {
  for (let at = from; at < to && (dates[at] as NamedPeriod).span.start < end; at++) {
    const { span } = dates[at] as NamedPeriod;
    if ((span.start <= start && start < span.end) || span.end >= end) return true;
  }
  return false;
}

export function byStart(a: NamedPeriod, b: NamedPeriod): number {
  return a.span.start - b.span.start;
}

function notePeriods(sentences: readonly Sentence[], periods: readonly NamedPeriod[]): void {
  let sentence = 0;
  let at = 0;
  for (const period of periods) {
    const { start, end } = period.span;
    while (sentence < sentences.length) {
      const { tokens, end: stop } = sentences[sentence] as Sentence;
      for (; stop > start && at < tokens.length && (tokens[at] as Token).start < end; at++)
        if ((tokens[at] as Token).start >= start) (tokens[at] as Token).period = period;
      if (stop > start && at < tokens.length) break;
      sentence++;
      at = 0;
    }
  }
}

/** "July 1 to September 30" is one period. "August to September" is as often a comparison, and stays two. */
function joinRanges(periods: readonly NamedPeriod[], folded: string): NamedPeriod[] {
  const joined: NamedPeriod[] = [];
  for (const period of periods) {
    const last = joined.at(-1);
    const link =
      last?.days &&
      period.days &&
      period.span.start - last.span.end < 14 &&
      THROUGH.exec(folded.slice(last.span.end, period.span.start));
    if (
      !link ||
      !last.days ||
      !period.days ||
      (link[1] && last.days[0] !== last.days[1]) ||
      (last.year && period.year && last.year !== period.year)
    ) {
      joined.push(period);
      continue;
    }
    const span = { start: last.span.start, end: period.span.end };
    joined[joined.length - 1] = {
      span,
      year: last.year ?? period.year,
      days: [last.days[0], period.days[1]],
      relative: last.relative,
    };
  }
  return joined;
}
