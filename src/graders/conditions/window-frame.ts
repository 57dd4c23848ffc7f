import type { Window } from '../../core/contract.js';
import { DAY_MS, type Period } from '../../core/period.js';
import type { Settings } from '../../core/settings.js';
import { formatWall, startOf } from '../../sql/conditions/calendar.js';
import { localeOf } from '../../sql/conditions/days.js';
import { overlap, type Ranges, without } from '../../sql/conditions/ranges.js';
import type { Subject } from '../../sql/conditions/sources.js';
import { isMonthColumn } from '../../sql/conditions/storage.js';
import type { Locale } from '../../sql/conditions/term.js';
import { type Axis, ceilOn } from '../../sql/conditions/time-witnesses.js';
import { type Cover, type TimeFrame, timeFrame } from '../../sql/conditions/timeline.js';
import { convertWall, wallAt } from '../../sql/conditions/zones.js';
import type { Trial } from '../grader.js';
import { perContract } from '../per-contract.js';
import { readFilters } from './filter-groups.js';
import { subjectOf, type WrittenColumn, writtenColumn } from './subject.js';

/** What a window comes to in any trial. */
export interface SettledWindow {
  readonly column: WrittenColumn;
  readonly type: Window['type'];
  /** Its anchors are the ends of the periods. */
  readonly times: TimeFrame;
  /** When the last of the periods begins. */
  readonly lastStart: number;
}

export const settledWindow = perContract((window: Window, settings: Settings): SettledWindow => {
  const { type, periods } = window;
  const column = writtenColumn(window.column);
  const { zone, storedIn } = localeOf(settings.dialect, settings.timezone, undefined, storedZoneOf(window));
  const ends = periods.flatMap(({ start, end }) => [start * DAY_MS, end * DAY_MS]);
  const byMonth = isMonthColumn(column.name) && ends.every((wall) => startOf('month', wall) === wall);
  const axis: Axis = { unit: type === 'timestamp' ? 'second' : byMonth ? 'month' : 'day', zone: storedIn };
  const anchors = ends.map((wall) => convertWall(wall, zone, storedIn));
  const lastStart = anchors.reduce(
    (last, wall, place) => (place % 2 === 0 ? Math.max(last, wall) : last),
    Number.NEGATIVE_INFINITY,
  );
  return { column, type, times: timeFrame(axis, anchors), lastStart };
});

/** A date is the same in every zone. */
export function storedZoneOf(window: Window | undefined): string | undefined {
  return window?.type === 'timestamp' ? window.storedIn : undefined;
}

/** A contract's window in one trial, in terms of the values that its column stores. */
export class WindowFrame {
  readonly subject: Subject;
  readonly times: TimeFrame;
  readonly #locale: Locale;
  /** No row can be later than the trial. */
  readonly #future: Ranges;

  constructor(
    private readonly trial: Trial,
    readonly window: Window,
  ) {
    const { column, times, lastStart } = settledWindow(window, trial.settings);
    this.subject = subjectOf(trial, column);
    this.times = times;
    this.#locale = this.localeIn(trial.settings.dialect);
    const { now, storedIn } = this.#locale;
    const wall = now === undefined ? undefined : wallAt(now, storedIn);
    // Today's date is not after the trial, but this very second is.
    const present =
      wall === undefined ? undefined : window.type === 'date' ? ceilOn(times.axis, wall + 1) : startOf('second', wall);
    this.#future = present !== undefined && lastStart < present ? [[present, Number.POSITIVE_INFINITY]] : [];
  }

  localeIn(dialect: string): Locale {
    const { settings, trace } = this.trial;
    return localeOf(dialect, settings.timezone, trace.startedAt, storedZoneOf(this.window));
  }

  /** One of the contract's filters tests the column beside others, and so asks for some kinds of row only at some times. */
  isInFilter(): boolean {
    const { contract, settings } = this.trial;
    const groups = contract?.filters ? readFilters(contract.filters, settings).groups : [];
    return groups.some(({ asked: { names } }) => names.length > 1 && names.includes(this.subject.name));
  }

  /** The stored values of days from `start` up to `end`. */
  rangesOf({ start, end }: Pick<Period, 'start' | 'end'>): Ranges {
    const ranges: Ranges = [[this.stored(start * DAY_MS), this.stored(end * DAY_MS)]];
    return overlap(ranges, this.#future) ? without(ranges, this.#future) : ranges;
  }

  untilNow(cover: Cover): Cover {
    if (!overlap(cover.possible, this.#future)) return cover;
    const past = (level: keyof Cover): Ranges => without(cover[level], this.#future);
    return { sure: past('sure'), likely: past('likely'), possible: past('possible') };
  }

  /** What the business's clocks show at a stored time. */
  local(stored: number): number {
    return convertWall(stored, this.#locale.storedIn, this.#locale.zone);
  }

  /** A stored value as SQL would write it. */
  show(stored: number): string {
    return formatWall(stored).replace(this.window.type === 'date' ? / .*/ : /:00$/, '');
  }

  /** What is stored when the business's clocks show a time. */
  stored(wall: number): number {
    return convertWall(wall, this.#locale.zone, this.#locale.storedIn);
  }
}
