import { comparePeriods, containsPeriod, type NamedPeriod, resolvePeriod, samePeriod } from '../../../text/periods.js';
import type { Figure, Reading } from '../../../text/reading.js';
import { holds, is } from '../../../text/tokens.js';
import type { Target } from './target.js';

/** Whether the answer dates a figure to another period than the target's. */
export function inOtherPeriod(figure: Figure, target: Target, reading: Reading): boolean {
  const { period, labels } = figure;
  const { subject, question, borrows } = target;
  const wanted = borrows ? target.questionPeriods : target.periods;
  if (wanted.length === 0) return false;
  if (
    holds(labels[0]?.tokens ?? [], 'year-to-date') &&
    wanted.every(({ days }) => days && days[0] !== 101) &&
    !holds(subject.tokens, 'year-to-date') &&
    !holds(question.tokens, 'year-to-date')
  )
    return true;
  if (!period) return false;
  if (
    period.relative === 'previous' &&
    isLaterOfTwo(target) &&
    (figure.baseline || reading.periods.some(({ relative }) => relative === 'current'))
  )
    return true;

  return !wanted.some((named) => samePeriod(named, period)) && !standsFor(period, wanted, figure, target, reading);
}

/** Whether a period that is not the wanted one can still be how an answer dates it. */
function standsFor(
  period: NamedPeriod,
  wanted: readonly NamedPeriod[],
  figure: Figure,
  target: Target,
  reading: Reading,
): boolean {
  const { labels, direction } = figure;
  const { borrows, isChange } = target;
  if (isChange && namesOnlyBaseline(target) && wanted.every((named) => comparePeriods(named, period) < 0)) return true;

  const depth = labels.findIndex(({ tokens }) => tokens.some((token) => token.period?.span === period.span));
  const source = labels[depth]?.tokens ?? [];
  if (depth > 0 && holds(source, 'sequences')) return true;
  // A change spans two periods, and the one that it inherits from its sentence may be either.
  const spoken =
    depth > 0 && (direction || isChange) ? labels.flatMap(({ tokens }) => tokens.flatMap((token) => token.period ?? [])) : [];

  return wanted.some((named) => {
    if (spoken.some((stated) => samePeriod(named, stated)) || closes(named, period)) return true;
    if ((borrows || isChange) && containsPeriod(named, period)) return true;
    if (borrows && containsPeriod(period, named)) return true;
    return (depth > 0 && datesTheData(named, period)) || echoesPart(named, figure, reading);
  });
}

/** "Change from April" is dated by where it starts, and an answer dates it by where it ends. */
function namesOnlyBaseline({ subject: { tokens }, periods }: Target): boolean {
  const before = tokens[tokens.findIndex(({ period }) => period) - 1];
  return periods.length === 1 && (is(before, 'origins') || is(before, 'comparisons'));
}

/** The question compares the target's period with an earlier one, which is then what "a year earlier" means. */
function isLaterOfTwo({ periods, questionPeriods }: Target): boolean {
  const gaps = periods.flatMap((named) => questionPeriods.map((asked) => comparePeriods(named, asked)));
  return gaps.some((gap) => gap > 0) && !gaps.some((gap) => gap < 0);
}

/** "As of May 31" closes May, and so does "May 1 to June 1", whose end is not counted. */
function closes(named: NamedPeriod, stated: NamedPeriod): boolean {
  const year = named.year ?? stated.year ?? 2000;
  const [whole, part] = [resolvePeriod(named, year), resolvePeriod(stated, year)];
  if (!whole || !part || whole.end - whole.start === 1) return false;
  return part.end - part.start === 1 ? part.end === whole.end : part.start === whole.start && part.end === whole.end + 1;
}

/** A day after the period, named before the figure's clause, says when the data was read. */
function datesTheData(named: NamedPeriod, stated: NamedPeriod): boolean {
  const isDay = ({ days }: NamedPeriod): boolean => days !== undefined && days[0] === days[1];
  return isDay(stated) && !isDay(named) && !containsPeriod(named, stated) && comparePeriods(named, stated) < 0;
}

/** After "Q1 2026", a bare "in 2025" means that year's Q1. */
function echoesPart(named: NamedPeriod, { period, labels }: Figure, { periods }: Reading): boolean {
  if (
    !period ||
    period.days ||
    period.year !== named.year ||
    labels.some(({ tokens }) => holds(tokens, 'totals') || holds(tokens, 'whole-years'))
  )
    return false;
  return periods.slice(0, 20).some(({ days, span }) => span.start < period.span.start && days?.join() === named.days?.join());
}
