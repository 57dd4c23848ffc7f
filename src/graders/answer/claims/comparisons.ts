import type { NamedPeriod } from '../../../text/periods.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { is, type Token } from '../../../text/tokens.js';

const YEARLY = /^(?:yoy|y|year|同)$/;
const SHORTER = /^(?:mom|qoq|wow|m|month|quarter|week|环)$/;

function opens(tokens: readonly Token[], pattern: RegExp): boolean {
  return tokens.some((token) => is(token, 'changes') && pattern.test(token.text));
}

/** Whether some words say over what time a change is: "year over year", 环比. */
export function namesComparison(tokens: readonly Token[]): boolean {
  return opens(tokens, YEARLY) || opens(tokens, SHORTER);
}

/** "Year over year" is not about April and May, nor 环比 about two Mays. */
export function fitsComparison(tokens: readonly Token[], earlier: NamedPeriod, later: NamedPeriod, { text }: Reading): boolean {
  const yearApart =
    earlier.relative && !earlier.days
      ? /year|年/i.test(text.slice(earlier.span.start, earlier.span.end))
      : earlier.days?.[0] === later.days?.[0];
  return !opens(tokens, yearApart ? SHORTER : YEARLY);
}

/** Whether the dates of two figures show that they are the ends of the comparison that some words name. */
export function spansPair(tokens: readonly Token[], baseline: Figure, level: Figure, reading: Reading): boolean {
  const [from, to] = [baseline.period, level.period];
  if (!from || (!to && !from.relative) || !fitsComparison(tokens, from, to ?? from, reading)) return false;
  if (!to || (from.relative && !from.days)) return true;
  const months = Math.floor((to.days?.[0] ?? 0) / 100) - Math.floor((from.days?.[1] ?? 0) / 100);
  return months <= 1 && (to.year ?? 0) - (from.year ?? to.year ?? 0) <= 1;
}
