import { findCue } from '../../../text/clauses.js';
import { moodOf } from '../../../text/mood.js';
import { periodKey, samePeriod } from '../../../text/periods.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { subjectOf } from '../../../text/subjects.js';
import { is } from '../../../text/tokens.js';
import { quote } from '../quote.js';
import { type Claim, type Contradiction, compareFigures, countedThing, groupBy, keyOf, scopeOf } from './claim.js';

/** Each claim is held against so many before it, which keeps the work linear. */
const LOOK_BACK = 12;

export function twoValues(claims: readonly Claim[], reading: Reading): Contradiction | undefined {
  const onePeriod = reading.periods.every((period) => samePeriod(period, reading.periods[0] ?? period));
  const kindOf = ({ figure, scope }: Claim): string =>
    `${keyOf(scope)}|${figure.unit}|${figure.currency}|${countedThing(figure)}|${figure.direction ? 'change' : ''}`;

  for (const group of groupBy(claims, kindOf)
    .filter((alike) => alike.length > 1)
    .map((alike) => alike.filter((claim) => standsAlone(claim, reading)))) {
    const metrics = new Set(group.map(({ metric }) => metric).filter(Boolean));
    for (const [at, later] of group.entries()) {
      const earlier = group.slice(Math.max(at - LOOK_BACK, 0), at).find((other) => {
        const sameMetric =
          other.metric === later.metric
            ? other.metric !== '' || other.scope.size > 0
            : metrics.size === 1 && other.scope.size > 0;
        return (
          sameMetric &&
          sameTime(other, later, onePeriod) &&
          !areSiblings(other.figure, later.figure) &&
          compareFigures(other.figure, later.figure) !== 0
        );
      });
      if (!earlier || [earlier, later].some(({ figure }) => moodOf(reading, figure.sentence, figure) !== 'asserted')) continue;
      const [first, second] = [earlier.figure, later.figure];
      return {
        reason: `The answer gives both ${first.text} and ${second.text} for one thing: ${quote(reading, first.sentence)} and ${quote(reading, second.sentence)}.`,
        span: second.span,
        cause: 'two-values',
      };
    }
  }
  return undefined;
}

/** Whether the figure's labels say all that it is about, with nothing left to the sentences around it. */
function standsAlone({ figure, period }: Claim, { sentences }: Reading): boolean {
  const { sentence, baseline, labels, to, from } = figure;
  if (
    (baseline && !period) ||
    is(sentence.tokens[to], 'procedures') ||
    (findCue(sentence, 'prepositions', from - 1, from) && sentence.tokens[from - 2]?.inFigure)
  )
    return false;
  if (
    figure.signedBy === 'brackets' ||
    /^[+*/×÷-]$/.test(sentence.tokens[to]?.text ?? '') ||
    /^[+*/×÷-]$/.test(sentence.tokens[from - 1]?.text ?? '')
  )
    return false;
  const own = labels[0] && subjectOf(labels[0]);
  if (sentence.cells && !own?.tokens.some((token) => token.start >= sentence.start && token.kind !== 'mark')) return false;
  const hasOwn = (own?.features.size ?? 0) > 0 || own?.tokens.some((token) => token.period);
  if (!hasOwn && !figure.direction && sentence.tokens.slice(Math.max(from - 40, 0), from).some(({ inFigure }) => inFigure))
    return false;
  // In "West did well. Revenue was $5", the sentence before holds the key.
  const previous = sentences[sentence.index - 1];
  const leans =
    previous?.line === sentence.line && !own?.tokens.some((token) => token.period) && (own?.specifics.size ?? 0) === 0;
  return (
    !leans ||
    scopeOf({ tokens: previous.tokens.slice(0, 80) }).length === 0 ||
    is(sentence.tokens[0], 'totals') ||
    own?.tokens.some((token) => is(token, 'totals')) === true ||
    /^(?:in|so|bottom|to|总|综|因|所)$/.test(sentence.tokens[0]?.text ?? '')
  );
}

function sameTime({ period: a }: Claim, { period: b }: Claim, onePeriod: boolean): boolean {
  if (!a || !b) return onePeriod || (!a && !b);
  return (
    periodKey({ ...a, year: undefined }) === periodKey({ ...b, year: undefined }) &&
    (a.year === b.year || ((a.year === undefined || b.year === undefined) && onePeriod))
  );
}

/** The rows of one table, the items of one list and the figures of one sentence are different things, though their labels may not show it. */
function areSiblings({ sentence: a }: Figure, { sentence: b }: Figure): boolean {
  return (
    a === b ||
    (b.lead === a && b.kind !== 'prose' && a.tokens.at(-1)?.text === ':') ||
    (a.kind === b.kind && a.kind !== 'prose' && a.lead === b.lead && a.header === b.header)
  );
}
