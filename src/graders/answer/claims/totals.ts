import { Decimal } from '../../../core/decimal.js';
import { says } from '../../../text/clauses.js';
import { isMetric } from '../../../text/families.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { slackOf } from '../../../text/rounding.js';
import { holds } from '../../../text/tokens.js';
import { findBreakdowns } from './breakdowns.js';
import { type Claim, type Contradiction, countedThing } from './claim.js';
import { type Breakdown, isAdditive } from './parts.js';

const MAX_SHOWN = 6;

export function wrongTotal(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  if (claims.length < 3) return undefined;
  for (const breakdown of findBreakdowns(claims, reading)) {
    const { total, parts, complete } = breakdown;
    if (!shouldAddUp(breakdown)) continue;
    const sum = Decimal.sum(parts.map(({ value }) => value));
    const gap = sum.minus(total.value).approx;
    if (gap === 0 || (gap > 0 ? mayOverlap(breakdown, reading) : !complete)) continue;
    const rounding = [total, ...parts].reduce((slack, figure) => slack + (isExactCount(figure) ? 0 : slackOf(figure)), 0);
    if (Math.abs(gap) <= rounding) continue;

    const shown = [...parts.slice(0, MAX_SHOWN).map(({ text }) => text), ...(parts.length > MAX_SHOWN ? ['…'] : [])].join(' + ');
    const written = `${sum.shift(-total.power).canonical}${total.power === 0 ? '' : ' in the same unit'}`;
    const reason = `The answer gives a total of ${total.text}, but its parts (${shown}) add up to ${written}.`;
    return { reason, span: total.span, cause: 'total' };
  }
  return undefined;
}

function shouldAddUp({ total, parts, words }: Breakdown): boolean {
  if (parts.length < 2 || (total.value.sign < 0 && parts.some(({ signedBy }) => signedBy === 'brackets'))) return false;
  if (total.unit === 'percent') return total.value.eq(Decimal.ONE);
  if ((total.unit !== 'plain' && total.unit !== 'money') || holds(words, 'topic.rate') || !isAdditive(words)) return false;
  // Under a heading that names no known metric, a total that lies among its parts is most likely their mean.
  return words.some(isMetric) || parts.every(({ value }) => value.cmp(total.value) < 0);
}

/** One customer can count under two channels, and one order as both paid and shipped. */
function mayOverlap({ total, parts, words }: Breakdown, reading: Reading): boolean {
  if (total.unit !== 'plain') return false;
  const isState = ({ labels }: Figure): boolean =>
    labels[0]?.tokens.some(({ text }) => /^(?:were|was|paid|已|\w+ed)$/.test(text)) ?? false;
  return holds(words, 'topic.customers') || holds(words, 'topic.traffic') || parts.every(isState) || says(reading, 'overlaps');
}

/** Whole things, counted one by one, leave nothing to rounding. */
function isExactCount(figure: Figure): boolean {
  return figure.power === 0 && figure.precision.eq(Decimal.ONE) && !figure.hedge && /^[单笔人个件家]$/.test(countedThing(figure));
}
