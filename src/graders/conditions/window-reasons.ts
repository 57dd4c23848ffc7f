import { DAY_MS, type Period, periodOf } from '../../core/period.js';
import { no, unknown, type Verdict } from '../../core/verdict.js';
import type { TiedFigure } from '../../evidence/evidence.js';
import { LENGTH_MS, startOf } from '../../sql/conditions/calendar.js';
import { isBounded, overlap, type Range, type Ranges, within, without } from '../../sql/conditions/ranges.js';
import { stepName } from '../../trace/trace.js';
import { quoteOn } from './quoting.js';
import type { WindowFrame } from './window-frame.js';
import { otherDateColumns, type Series } from './window-series.js';

/** A time inside a range to show as a row's: noon of the day that is nearest the period, if that fits. */
function witnessIn([start, end]: Range, fromEnd: boolean, frame: WindowFrame): number {
  const edge = fromEnd ? startOf(frame.times.axis.unit, end - 1) : start;
  const noon = startOf('day', edge) + DAY_MS / 2;
  if (frame.times.axis.unit !== 'second') return edge;
  return noon >= start && noon < end ? noon : end - start > 2 * LENGTH_MS.hour ? startOf('hour', (start + end) / 2) : start;
}

function describeTimes(ranges: Ranges, frame: WindowFrame): string {
  const parts = ranges.slice(0, 3).map(([start, end]) => {
    if (!Number.isFinite(start)) return Number.isFinite(end) ? `everything before ${frame.show(end)}` : 'all time';
    if (!Number.isFinite(end)) return `everything from ${frame.show(start)}`;
    const [first, last] = [frame.local(start) / DAY_MS, frame.local(end) / DAY_MS];
    return Number.isInteger(first) && Number.isInteger(last)
      ? periodOf(first, last).text
      : `${frame.show(start)} to ${frame.show(startOf(frame.times.axis.unit, end - 1))}`;
  });
  return `${parts.join(', ') || 'no time at all'}${ranges.length > 3 ? ' and more' : ''}`;
}

function causeOf(times: Ranges, wanted: Ranges, frame: WindowFrame): string {
  const [dropped, extra] = [without(wanted, times), without(times, wanted)];
  const [start = 0, end = 0] = wanted[0] ?? [];
  const [from = 0, to = 0] = [times[0]?.[0], times.at(-1)?.[1]];
  const hoursOff = (a: number, b: number): boolean => a !== b && Math.abs(a - b) <= 14 * LENGTH_MS.hour;
  if (!overlap(times, wanted)) return 'other-period';
  if (hoursOff(from, start) && (hoursOff(to, end) || end !== frame.times.anchors.find((anchor) => anchor >= end)))
    return 'time-zone';
  if (extra.length === 0)
    return within(dropped, [[end - DAY_MS, end]])
      ? 'last-day'
      : within(dropped, [[start, start + DAY_MS]])
        ? 'first-day'
        : 'too-narrow';
  if (dropped.length > 0) return 'shifted';
  if (within(extra, [[start - DAY_MS, end + DAY_MS]])) return 'extra-day';
  const yearBefore = start - LENGTH_MS.year + (end - start) / 2;
  const repeats = times.length > 2 && times.some(([first, last]) => first <= yearBefore && yearBefore < last);
  return repeats ? 'no-year' : frame.window.periods.length > 1 && isBounded(times) ? 'merged' : 'too-wide';
}

/** Says how the times behind a figure miss a period, with a row that shows it. */
export function missesPeriod(series: Series, times: Ranges, period: Period, frame: WindowFrame): Verdict {
  const { name } = frame.subject;
  const { step } = series.usage.query;
  const wanted = frame.rangesOf(period);
  const conditions = [...series.sources.flatMap((source) => source.conditions), ...series.measure.guards];
  const [first, last] = [period.start, period.end].map((day) => frame.show(frame.stored(day * DAY_MS)).replace(' 00:00', ''));
  const fix = `The contract asks for ${period.text}: use \`${name} >= '${first}' and ${name} < '${last}'\`.`;
  const [dropped] = without(wanted, times).slice(-1);
  const extras = without(times, wanted);
  const start = wanted[0]?.[0] ?? 0;
  const extra = extras.findLast(([, end]) => end <= start) ?? extras[0];
  const row = (range: Range, fromEnd: boolean): string => `a row with ${name} = ${frame.show(witnessIn(range, fromEnd, frame))}`;
  const effects = [dropped && `${row(dropped, true)} is dropped`, extra && `${row(extra, extra[1] <= start)} is counted`]
    .filter(Boolean)
    .join(', and ');
  const citation = { step: step.index, subject: name };

  const quoted = quoteOn(conditions, [name]);
  const bounded =
    !series.whole ||
    (without([[start - LENGTH_MS.year, start + LENGTH_MS.year]], series.whole.possible).length > 0 &&
      extras[0]?.[0] !== Number.NEGATIVE_INFINITY);
  if (!series.keyed && !bounded && !dropped && (extras.length > 1 || !quoted)) {
    const [other] = otherDateColumns(conditions, name);
    const what = other
      ? `bounds ${other}, not ${name}`
      : quoted
        ? `keeps ${quoted}, which does not bound ${name}`
        : `sets no bound on ${name}`;
    const cause = other ? 'other-column' : causeOf(times, wanted, frame) === 'no-year' ? 'no-year' : 'no-window';
    return no(`${stepName(step)} ${what}, so ${effects}. ${fix}`, { ...citation, cause });
  }
  const what = series.keyed || !quoted ? `gives the answer a figure for ${describeTimes(times, frame)}` : `keeps ${quoted}`;
  return no(`${stepName(step)} ${what}, so ${effects}. ${fix}`, { ...citation, cause: causeOf(times, wanted, frame) });
}

export function countsTwice({ usage }: Series, times: Ranges, period: Period, frame: WindowFrame): Verdict {
  const { step } = usage.query;
  const reason = `${stepName(step)}: two parts that are added up for ${period.text} both hold ${describeTimes(times, frame)}, so those rows are counted twice.`;
  return no(reason, { step: step.index, subject: frame.subject.name, cause: 'overlap' });
}

export function coversUnevenly({ usage, source, measure }: Series, times: Ranges, period: Period, frame: WindowFrame): Verdict {
  const { step } = usage.query;
  const { name } = frame.subject;
  const quoted = quoteOn([...source.conditions, ...measure.guards], [name]);
  const reason = `${stepName(step)} keeps ${quoted}, so rows of some kinds count only for ${describeTimes(times, frame)}, as when an OR lacks its brackets. The contract asks for ${period.text}.`;
  return no(reason, { step: step.index, subject: name, cause: 'uneven' });
}

/** `series` is over other times than the period's figure, with which it is worked into one number. */
export function mixesTimes({ usage, whole }: Series, period: Period, frame: WindowFrame, proven: boolean): Verdict {
  const { step } = usage.query;
  const reason = `${stepName(step)}: the figure for ${period.text} is worked out with another quantity that covers ${describeTimes(whole?.possible ?? [], frame)}.`;
  return proven
    ? no(reason, { step: step.index, subject: frame.subject.name, cause: 'mixed-periods' })
    : unknown('no-evidence', `${reason} The trace does not show whether that is meant.`, { step: step.index });
}

/** The words around a figure are too weak a sign to fail a trial on. */
export function takenFromElsewhere(
  { usage, whole }: Series,
  { figure }: TiedFigure,
  period: Period,
  frame: WindowFrame,
): Verdict {
  const { step } = usage.query;
  const reason = `The answer seems to give ${figure.text} for ${period.text}, but ${stepName(step).toLowerCase()} computes it over ${describeTimes(whole?.possible ?? [], frame)}.`;
  return unknown('no-evidence', reason, { step: step.index, span: figure.span });
}
