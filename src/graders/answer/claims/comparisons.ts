import type { NamedPeriod } from '../../../text/periods.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { is, type Token } from '../../../text/tokens.js';

const YEARLY = /^(?:yoy|y|year|同)$/;
const QUARTERLY = /^(?:qoq|quarter|环)$/;
const SHORTER = /^(?:mom|qoq|wow|m|month|quarter|week|环)$/;

function opens(tokens: readonly Token[], pattern: RegExp): boolean {
  return tokens.some((token) => is(token, 'changes') && pattern.test(token.text));
}

/** Whether some words say over what time a change is: "year over year", 环比. */
export function namesComparison(tokens: readonly Token[]): boolean {
  return opens(tokens, YEARLY) || opens(tokens, SHORTER);
}

/** "Year over year" is not about April and May, nor 环比 about two Mays, or March and May. */
export function fitsComparison(tokens: readonly Token[], earlier: NamedPeriod, later: NamedPeriod, { text }: Reading): boolean {
  if (!namesComparison(tokens)) return true;
  if (earlier.relative && !earlier.days) {
    const written = text.slice(earlier.span.start, earlier.span.end);
    return (
      opens(tokens, /year|年/i.test(written) ? YEARLY : /quarter|季/i.test(written) ? QUARTERLY : SHORTER) && !namesBoth(tokens)
    );
  }
  const years = (later.year ?? 0) - (earlier.year ?? 0);
  const hasYears = later.year !== undefined && earlier.year !== undefined;
  if (earlier.days?.[0] === later.days?.[0]) return !opens(tokens, SHORTER) && (!hasYears || years <= 1);
  if (opens(tokens, YEARLY)) return false;
  if (!earlier.days || !later.days) return true;
  const months = Math.floor(later.days[0] / 100) - Math.floor(earlier.days[1] / 100);
  if (hasYears) return years * 12 + months <= 1;
  // A year that is spelled out only for the baseline, as in "May beat April 2025", is likely another year.
  const isOtherYear = earlier.year !== undefined && earlier.span.start > later.span.start;
  return months === -11 || (months <= 1 && !isOtherYear);
}

function namesBoth(tokens: readonly Token[]): boolean {
  return opens(tokens, YEARLY) && opens(tokens, SHORTER);
}

/** Whether the dates of two figures show that they are the ends of the comparison that some words name. */
export function spansPair(tokens: readonly Token[], baseline: Figure, level: Figure, reading: Reading): boolean {
  const [from, to] = [baseline.period, level.period];
  return from !== undefined && (to ?? from.relative) !== undefined && fitsComparison(tokens, from, to ?? from, reading);
}
