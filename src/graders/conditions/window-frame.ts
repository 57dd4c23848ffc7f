import type { Window } from '../../core/contract.js';
import { DAY_MS, type Period } from '../../core/period.js';
import { formatWall, startOf } from '../../sql/conditions/calendar.js';
import { localeOf } from '../../sql/conditions/days.js';
import { overlap, type Range, type Ranges, without } from '../../sql/conditions/ranges.js';
import type { Subject } from '../../sql/conditions/sources.js';
import type { Locale } from '../../sql/conditions/term.js';
import { type Axis, ceilOn } from '../../sql/conditions/time-witnesses.js';
import { type Cover, storageOf } from '../../sql/conditions/timeline.js';
import { convertWall, wallAt } from '../../sql/conditions/zones.js';
import type { Trial } from '../grader.js';
import { subjectOf } from './subject.js';

/** A contract's window, in terms of the values that its column stores. */
export class WindowFrame {
  readonly subject: Subject;
  readonly axis: Axis;
  /** The ends of the periods. */
  readonly anchors: readonly number[];
  /** Equal for frames with the same axis and anchors. */
  readonly key: string;
  readonly #locale: Locale;
  /** No row can be later than the trial. */
  readonly #future: Ranges;

  constructor(
    private readonly trial: Trial,
    readonly window: Window,
  ) {
    this.subject = subjectOf(trial, window.column);
    this.#locale = this.localeIn(trial.settings.dialect);
    const { now, storedIn } = this.#locale;
    const ends: number[] = [];
    for (const { start, end } of window.periods) ends.push(start * DAY_MS, end * DAY_MS);
    const byMonth = storageOf(this.subject.name, []).holdsMonths && ends.every((wall) => startOf('month', wall) === wall);
    this.axis = { unit: window.type === 'timestamp' ? 'second' : byMonth ? 'month' : 'day', zone: storedIn };
    this.anchors = ends.map((wall) => this.stored(wall));
    this.key = `${this.axis.unit} ${window.periods.map(({ start, end }) => `${start} ${end}`).join()}`;
    // Today's date is not after the trial, but this very second is.
    const present =
      now === undefined
        ? undefined
        : window.type === 'date'
          ? ceilOn(this.axis, wallAt(now, storedIn) + 1)
          : startOf('second', wallAt(now, storedIn));
    const allBegun = present !== undefined && window.periods.every(({ start }) => this.stored(start * DAY_MS) < present);
    this.#future = allBegun ? [[present, Number.POSITIVE_INFINITY]] : [];
  }

  localeIn(dialect: string): Locale {
    const { settings, trace } = this.trial;
    return localeOf(
      dialect,
      settings.timezone,
      trace.startedAt,
      this.window.type === 'timestamp' ? this.window.storedIn : undefined,
    );
  }

  /** The stored values of days from `start` up to `end`. */
  rangesOf({ start, end }: Pick<Period, 'start' | 'end'>): Ranges {
    const range: Range = [this.stored(start * DAY_MS), this.stored(end * DAY_MS)];
    return without([range], this.#future);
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
