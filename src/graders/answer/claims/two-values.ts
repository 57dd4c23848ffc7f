import { findCue, sentenceBefore } from '../../../text/clauses.js';
import { keyOf, scopeIn } from '../../../text/gists.js';
import { moodOf } from '../../../text/mood.js';
import { samePeriod } from '../../../text/periods.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { subjectOf } from '../../../text/subjects.js';
import { is, textAt, tokenAt } from '../../../text/tokens.js';
import { quote } from '../quote.js';
import { type Claim, type Contradiction, compareFigures, countedThing, groupBy, scopeOf } from './claim.js';

/** Each claim is held against so many before it, which keeps the work linear. */
const LOOK_BACK = 12;

function kindOf(claim: Claim): string {
  const { figure } = claim;
  return `${keyOf(scopeOf(claim))}|${figure.unit}|${figure.currency}|${countedThing(figure)}|${figure.direction ? 'change' : ''}`;
}

/** A number that claims of one kind share, and which is far cheaper to work out than the kind. */
function hashOf({ figure, bits }: Claim): number {
  return bits ^ (figure.unit === 'money' ? 1 : 0);
}

export function twoValues(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  const { periods } = reading;
  const onePeriod = periods.every((period) => samePeriod(period, periods[0] ?? period));
  for (const near of groupBy(claims, hashOf)) {
    if (near.length === 1 || near.every(({ figure }) => standAlongside(figure, (near[0] as Claim).figure))) continue;
    for (const alike of groupBy(near, kindOf)) {
      const found = alike.length > 1 ? amongAlike(alike, onePeriod, reading) : undefined;
      if (found) return found;
    }
  }
  return undefined;
}

function amongAlike(alike: readonly Claim[], onePeriod: boolean, reading: Reading): Contradiction | undefined {
  const group = alike.filter((claim) => standsAlone(claim, reading));
  const metrics = new Set(group.map(({ metric }) => metric).filter(Boolean));
  for (let at = 1; at < group.length; at++) {
    const later = group[at] as Claim;
    const earlier = group.slice(Math.max(at - LOOK_BACK, 0), at).find((other) => {
      const sameMetric =
        other.metric === later.metric ? other.metric !== '' || other.bits !== 0 : metrics.size === 1 && other.bits !== 0;
      return (
        sameMetric &&
        !areSiblings(other.figure, later.figure) &&
        sameTime(other, later, onePeriod) &&
        compareFigures(other.figure, later.figure) !== 0
      );
    });
    if (!earlier || [earlier, later].some(({ figure }) => moodOf(reading, figure.sentence, figure) !== 'asserted')) continue;
    const first = earlier.figure;
    const second = later.figure;
    return {
      reason: `The answer gives both ${first.text} and ${second.text} for one thing: ${quote(reading, first.sentence)} and ${quote(reading, second.sentence)}.`,
      span: second.span,
      cause: 'two-values',
    };
  }
  return undefined;
}

/** Whether the figure's labels say all that it is about, with nothing left to the sentences around it. */
function standsAlone({ figure, period }: Claim, reading: Reading): boolean {
  const { sentence, baseline, labels, to, from } = figure;
  if (
    (baseline && !period) ||
    is(sentence.tokens[to], 'procedures') ||
    (findCue(sentence, 'prepositions', from - 1, from) && tokenAt(sentence.tokens, from - 2)?.inFigure)
  )
    return false;
  if (
    figure.signedBy === 'brackets' ||
    /^[+*/×÷-]$/.test(textAt(sentence.tokens, to)) ||
    /^[+*/×÷-]$/.test(textAt(sentence.tokens, from - 1))
  )
    return false;
  const own = labels[0] && subjectOf(labels[0]);
  if (sentence.cells && !own?.tokens.some((token) => token.start >= sentence.start && token.kind !== 'mark')) return false;
  const hasOwn = (own?.features.length ?? 0) > 0 || own?.tokens.some((token) => token.period);
  if (!hasOwn && !figure.direction && sentence.tokens.slice(Math.max(from - 40, 0), from).some(({ inFigure }) => inFigure))
    return false;
  // In "West did well. Revenue was $5", the sentence before holds the key.
  const previous = sentenceBefore(reading, sentence);
  const leans =
    previous?.line === sentence.line && !own?.tokens.some((token) => token.period) && (own?.specifics.length ?? 0) === 0;
  return (
    !leans ||
    scopeIn(previous.tokens.slice(0, 80)).length === 0 ||
    is(sentence.tokens[0], 'totals') ||
    own?.tokens.some((token) => is(token, 'totals')) === true ||
    /^(?:in|so|bottom|to|总|综|因|所)$/.test(sentence.tokens[0]?.text ?? '')
  );
}

function sameTime({ period: a }: Claim, { period: b }: Claim, onePeriod: boolean): boolean {
  if (!a || !b) return onePeriod || (!a && !b);
  return (
    a.days?.[0] === b.days?.[0] &&
    a.days?.[1] === b.days?.[1] &&
    a.relative === b.relative &&
    (a.year === b.year || ((a.year === undefined || b.year === undefined) && onePeriod))
  );
}

/** The rows of one table, the items of one list and the figures of one sentence are different things, though their labels may not show it. */
function standAlongside({ sentence: a }: Figure, { sentence: b }: Figure): boolean {
  return a === b || (a.kind === b.kind && a.kind !== 'prose' && a.lead === b.lead && a.header === b.header);
}

/** So are a list's items and the figure in the line that opens it. */
function areSiblings(earlier: Figure, later: Figure): boolean {
  const { lead, kind } = later.sentence;
  return standAlongside(earlier, later) || (lead === earlier.sentence && kind !== 'prose' && lead.tokens.at(-1)?.text === ':');
}
