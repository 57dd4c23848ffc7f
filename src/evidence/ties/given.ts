import { Decimal } from '../../core/decimal.js';
import { split } from '../../text/clauses.js';
import { type NamedPeriod, resolvePeriod } from '../../text/periods.js';
import type { Figure } from '../../text/reading.js';
import type { Passage } from '../../text/scan.js';
import { isContent } from '../../text/terms.js';
import type { Token } from '../../text/tokens.js';
import type { Operand } from './arithmetic.js';
import type { Derivation } from './derivation.js';
import type { Target } from './target.js';

const PER_DAY = /(?:per|a|each) day|daily|日 均|每 [天日]/;
const COMMON_YEAR = 2001;
const MOST_DAYS = 366;
const OTHERS_AFTER = /^(?:others?|more)$/;
const OTHERS_BEFORE = /another$|另 外|其 [他余]/;
const OPENS_LIST = /^(?::|include|includes|including|are|were|括)$/;
const PARTS_ITEMS = /^(?:[,、&和及与]|and|plus|among)$/;
const MOST_LISTED_TOKENS = 200;

/** The figure as a number that the question gives: one of its figures, or the days of a period that it names. */
export function givenBy(question: Passage, target: Target): Derivation | undefined {
  const { unit, sentence, to } = target.figure;
  for (const asked of question.figures)
    if ((asked.unit === unit || !target.isRate) && target.fits(asked.value)) return ofAsked(asked);
  const countsDays = unit === 'plain' && target.size <= MOST_DAYS && sentence.tokens.slice(to, to + 2).some(isDays);
  if (!countsDays) return undefined;
  for (const period of question.periods) {
    const days = daysOf(period, question);
    if (days?.value.approx === target.size) return days;
  }
  return undefined;
}

function ofAsked({ value, text }: Figure): Derivation {
  return { op: 'question', value, formula: () => `${text} in the question`, parts: [] };
}

function isDays({ text }: Token): boolean {
  return text === 'days' || text === 'day' || text === '天';
}

/** Operands that are no figures: the constants of a formula that is written out, and the days behind a daily average. */
export function givenOperands(question: Passage, { labels, sentence, from }: Figure): Operand[] {
  const period = question.periods[0];
  const isDaily = period && PER_DAY.test((labels[0]?.tokens ?? []).map(({ text }) => text).join(' '));
  const days = isDaily ? daysOf(period, question)?.value : undefined;
  const formula = /^[=≈]$/.test(sentence.tokens[from - 1]?.text ?? '') ? sentence.tokens.slice(Math.max(0, from - 8), from) : [];
  const constants = formula.map(({ text, inFigure }, at) =>
    !inFigure && /^[×*/÷]$/.test(formula[at - 1]?.text ?? '') ? Decimal.parse(text) : undefined,
  );
  return [days, ...constants].filter((exact) => exact !== undefined).map((exact) => ({ exact, isRate: false }));
}

/** How many names are listed before the count of the rest, as in "Ann, Bo and 98 others"; 0 for any other figure. */
export function listedBefore({ sentence: { tokens }, from, to, unit }: Figure): number {
  const words = (start: number, end: number): string =>
    tokens
      .slice(Math.max(0, start), end)
      .map(({ text }) => text)
      .join(' ');
  if (unit !== 'plain' || !(OTHERS_AFTER.test(words(to, to + 1)) || OTHERS_BEFORE.test(words(from - 2, from)))) return 0;
  const before = tokens.slice(Math.max(0, from - MOST_LISTED_TOKENS), from);
  const opens = before.findLastIndex(({ text }) => OPENS_LIST.test(text));
  const items = split({ tokens: before }, ({ text }) => PARTS_ITEMS.test(text), { from: opens + 1, to: before.length });
  // What follows the last name only leads up to the count: "among", "and", 另外.
  const names = items.filter((item) => item.to < before.length && before.slice(item.from, item.to).some(isContent));
  return names.length;
}

function daysOf(period: NamedPeriod, { text }: Passage): Derivation | undefined {
  const days = resolvePeriod(period, COMMON_YEAR);
  const formula = (): string => `the days of ${text.slice(period.span.start, period.span.end)}`;
  return days && { op: 'question', value: Decimal.of(days.end - days.start), formula, parts: [] };
}
