import { Decimal } from '../../core/decimal.js';
import { type NamedPeriod, resolvePeriod } from '../../text/periods.js';
import type { Figure } from '../../text/reading.js';
import type { Passage } from '../../text/scan.js';
import type { Token } from '../../text/tokens.js';
import type { Operand } from './arithmetic.js';
import type { Derivation } from './derivation.js';
import type { Target } from './target.js';

const PER_DAY = /(?:per|a|each) day|daily|日 均|每 [天日]/;
const COMMON_YEAR = 2001;
const MOST_DAYS = 366;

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

function daysOf(period: NamedPeriod, { text }: Passage): Derivation | undefined {
  const days = resolvePeriod(period, COMMON_YEAR);
  const formula = (): string => `the days of ${text.slice(period.span.start, period.span.end)}`;
  return days && { op: 'question', value: Decimal.of(days.end - days.start), formula, parts: [] };
}
