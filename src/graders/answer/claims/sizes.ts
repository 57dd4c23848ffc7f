import { partsThoughts, widen } from '../../../text/clauses.js';
import { namesSomething } from '../../../text/gists.js';
import { moodOf } from '../../../text/mood.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { slackOf } from '../../../text/rounding.js';
import { is, type Token } from '../../../text/tokens.js';
import { quote } from '../quote.js';
import type { Claim, Contradiction } from './claim.js';
import { namesComparison, spansPair } from './comparisons.js';

/** A change is given twice when both its ends and its size are: "from $400 to $500, up 40%". */
export function wrongSize(change: Figure, from: Figure, to: Figure, reading: Reading): Contradiction | undefined {
  if (fitsSize(change, from, to) !== false) return undefined;
  if ([change, from, to].some((figure) => moodOf(reading, figure.sentence, figure) !== 'asserted')) return undefined;
  return {
    reason: `The answer gives the change from ${from.text} to ${to.text} as ${change.text}, which those figures do not bear out: ${quote(reading, change.sentence)}.`,
    span: change.span,
    cause: 'two-values',
  };
}

/** Whether a change is as large as the gap between two figures, whichever way it goes. Undefined where their units cannot tell. */
export function fitsSize(change: Figure, from: Figure, to: Figure): boolean | undefined {
  const sizes = sizesOf(change, from, to);
  const stated = Math.abs(change.value.approx);
  // People cut digits off as well as round them, and "about" stretches further.
  const room = 2 * slackOf(change) + (change.hedge ? stated / 10 : 0);
  return sizes.length === 0 ? undefined : sizes.some(([least, most]) => stated >= least - room && stated <= most + room);
}

/** For each way to read the change's unit, the least and the most that its size can be, given the rounding of its ends. */
function sizesOf({ unit, currency }: Figure, from: Figure, to: Figure): (readonly [number, number])[] {
  const [start, end] = [from.value.approx, to.value.approx];
  if (start <= slackOf(from) || end < 0 || from.unit !== to.unit || from.hedge || to.hedge) return [];
  const slack = slackOf(from) + slackOf(to);
  const gap = [Math.max(Math.abs(end - start) - slack, 0), Math.abs(end - start) + slack] as const;
  const relative = [gap[0] / (start + slackOf(from)), gap[1] / (start - slackOf(from))] as const;
  // Between two rates, a change in percent is often meant as points.
  if (unit === 'percent') return from.unit === 'percent' ? [relative, gap] : [relative];
  if (unit === 'points') return from.unit === 'percent' ? [gap] : [];
  return unit === from.unit && unit !== 'times' && currency === from.currency ? [gap] : [];
}

/** The change that a short sentence gives with a pair of figures, where no word could make it a change of something else. */
export function changeBetween(group: readonly Claim[], first: Figure, last: Figure, reading: Reading): Figure | undefined {
  const { sentence } = first;
  const others =
    group.length > 4 || sentence.tokens.length > 120
      ? []
      : group.map(({ figure }) => figure).filter((each) => each !== first && each !== last);
  const [change, second] = others;
  if (!change || others.some(({ direction }) => !direction) || second?.unit === change.unit || sentence.cells) return undefined;

  // What stands before all three is their common subject. Any later word would bring in another.
  const trails = change.from > last.from;
  const words = sentence.tokens
    .slice(Math.min(change.to, first.to), widen(sentence, trails ? change : last).to)
    .filter((token) => !token.inFigure && !is(token, 'changes'));
  const departs = (token: Token): boolean => token.text === 'and' || partsThoughts(token) || is(token, 'rates-of-change');
  if (namesSomething(words) || words.some(departs)) return undefined;
  const afterPair = trails
    ? sentence.tokens.slice(Math.min(widen(sentence, last).to, change.from), widen(sentence, change).to)
    : [];
  const hasOwnBaseline = afterPair.some((token) => token.period || is(token, 'comparisons'));
  return !hasOwnBaseline && isOverPair(change, first, last, reading) ? change : undefined;
}

/** Whether a change is over the time between the pair: "up 12% year over year" need not be. */
function isOverPair(change: Figure, first: Figure, last: Figure, reading: Reading): boolean {
  const { tokens } = change.sentence;
  const periods = new Set(tokens.flatMap(({ period }) => period ?? []));
  if (periods.size > 2) return false;
  if (!namesComparison(tokens)) return true;
  if (periods.size === 0) return change.to <= first.from;
  return first.baseline ? spansPair(tokens, first, last, reading) : spansPair(tokens, last, first, reading);
}
