import type { Known } from '../../core/known.js';
import { DAY_MS } from '../../core/period.js';
import { dialectOf } from '../dialects.js';
import type { Expr } from '../expr.js';
import { memoized, nodesOf } from '../walk.js';
import { formatWall, indexOf, startOf, type Unit, wallOf } from './calendar.js';
import { Evaluator } from './evaluator.js';
import { gistOf } from './gist.js';
import { type Key, textKey } from './keys.js';
import { columnsOf, literalsOf } from './mentions.js';
import { type Ranges, sameRanges } from './ranges.js';
import { isMonthColumn, storageOf } from './storage.js';
import type { Locale, Storage } from './term.js';
import { timeOn } from './time-witnesses.js';
import { admittedBy, type TimeFrame, timeFrame } from './timeline.js';
import { LIKELY, parseTime, SURE, Time, Unsure } from './values.js';
import { UTC, type Zone, zoneNamed } from './zones.js';

type Zones = Omit<Locale, 'now'>;

class TrialLocale implements Locale {
  readonly key: Key;
  readonly family: string;
  readonly zone: Zone;
  readonly storedIn: Zone;
  readonly #startedAt: string | undefined;

  constructor({ key, family, zone, storedIn }: Zones, startedAt: string | undefined) {
    this.key = key;
    this.family = family;
    this.zone = zone;
    this.storedIn = storedIn;
    this.#startedAt = startedAt;
  }

  /** Few conditions read the clock. */
  get now(): number | undefined {
    return this.#startedAt === undefined ? undefined : parseTime(this.#startedAt)?.instant(UTC);
  }
}

/** Each grader asks for the locale of each query, and a suite has only one or two. */
let latest: { readonly dialect: string; readonly timezone: string; readonly storedIn: string; readonly zones: Zones } | undefined;

/** `timezone` is the business day's, and `startedAt` is when relative dates resolve. */
export function localeOf(dialect: string, timezone = 'UTC', startedAt?: string, storedIn = timezone): Locale {
  if (latest?.dialect !== dialect || latest.timezone !== timezone || latest.storedIn !== storedIn) {
    const { family } = dialectOf(dialect);
    const key = textKey([family, timezone, storedIn].join());
    latest = {
      dialect,
      timezone,
      storedIn,
      zones: { key, family, zone: zoneNamed(timezone) ?? UTC, storedIn: zoneNamed(storedIn) ?? UTC },
    };
  }
  return new TrialLocale(latest.zones, startedAt);
}

const OTHER_COLUMN = new Unsure('another column', SURE, LIKELY);

/** An evaluator in which every column of these names is in question, whichever table has it. */
export function evaluatorOver(names: readonly string[], locale: Locale, storage?: Storage): Evaluator {
  return new Evaluator(locale, { column: ({ name }) => (names.includes(name) ? names.indexOf(name) : OTHER_COLUMN) }, storage);
}

const DATE_TEXT = /^\d{4}-\d\d|^(?:19|20)\d\d[01]\d[0-3]\d$/;
const TIME_NAME = /(?:_at|_ts|time|timestamp|时间)$/;
const DATE_NAME = /(?:date|_on|_day|^day|^dt|_dt|^ds|日期|日)$/;

/** Whether a column holds dates or timestamps, as far as its name and the conditions on it say. */
export function guessTimeType(name: string, conditions: readonly Expr[]): 'date' | 'timestamp' | undefined {
  const texts = conditions.flatMap(literalsOf);
  const usesNumbers = texts.some((text) => /^-?\d{1,3}(?:\.\d+)?$/.test(text)) && !conditions.some(handlesTime);
  if (
    !texts.some((text) => DATE_TEXT.test(text) && (text.includes('-') || !/id$|amount/.test(name))) &&
    !conditions.some(handlesTime)
  ) {
    if (usesNumbers || texts.some((text) => /\p{L}/u.test(text)) || !(TIME_NAME.test(name) || DATE_NAME.test(name)))
      return undefined;
  }
  if (DATE_NAME.test(name)) return 'date';
  return TIME_NAME.test(name) || texts.some((text) => /^\d{4}-.* \d\d:/.test(text)) ? 'timestamp' : 'date';
}

const handlesTime: (expr: Expr) => boolean = memoized((expr) =>
  nodesOf(expr).some(
    (node) =>
      node.kind === 'interval' ||
      (node.kind === 'cast' && /date|time/.test(node.to)) ||
      (node.kind === 'call' && /date|time|year|quarter|month|week|day|yyyy|^(?:extract|now)$/.test(node.name)),
  ),
);

type Times = Known<Ranges> & { readonly relative: boolean };

/** The wall times that conditions admit in a column, in milliseconds. A `frame` stands for `type`, and says where to look. */
export function admittedTimes(
  conditions: readonly Expr[],
  name: string,
  type: 'date' | 'timestamp',
  locale: Locale,
  frame: TimeFrame = timeFrame(
    { unit: type === 'timestamp' ? 'second' : isMonthColumn(name) ? 'month' : 'day', zone: locale.storedIn },
    [],
  ),
): Times {
  const evaluator = evaluatorOver([name], locale, storageOf(name, conditions, frame.axis.unit === 'month'));
  const source = { scan: 0, holders: [0], conditions, mentioned: true };
  const { covers, doubt, relative } = admittedBy([gistOf({ source, evaluator, conditions, pairing: [] }, [], [name])], frame);
  const cover = covers?.[0];
  return cover && sameRanges(cover.sure, cover.possible)
    ? { known: cover.sure, relative }
    : { unknown: doubt ?? 'too many distinct times', relative };
}

/** The days that conditions admit in a column, with infinite ends where they set none. Parts of days are not known. */
export function admittedDays(
  conditions: readonly Expr[],
  name: string,
  type: 'date' | 'timestamp',
  locale: Locale,
): Known<Ranges> {
  const times = admittedTimes(conditions, name, type, locale);
  if ('unknown' in times) return times;
  const partial = times.known.flat().find((wall) => Number.isFinite(wall) && wall % DAY_MS !== 0);
  if (partial !== undefined) return { unknown: `a bound inside a day, at ${formatWall(partial)}` };
  return { known: times.known.map(([start, end]) => [start / DAY_MS, end / DAY_MS]) };
}

export type TimeBucket = 'day' | 'week' | 'month' | 'quarter' | 'year';

const BUCKETS: readonly [Unit, TimeBucket][] = [
  ['year', 'year'],
  ['quarter', 'quarter'],
  ['month', 'month'],
  ['week', 'week'],
  ['sunday-week', 'week'],
  ['day', 'day'],
];

/** Days on either side of the starts of weeks, months, quarters and years, and a year or a month apart. */
const SAMPLE_DAYS = [2023, 2024].flatMap((year) =>
  [
    [1, 10],
    [2, 10],
    [3, 31],
    [4, 1],
    [4, 2],
    [4, 6],
    [4, 7],
    [4, 8],
    [4, 9],
    [4, 10],
    [4, 30],
    [5, 1],
    [6, 20],
  ].map(([month = 1, day = 1]) => wallOf(year, month, day, 12)),
);

/**
 * The bucket into which keys on one date column sort its values. `repeats` is set where they put the same bucket of
 * different years together, as `month(d)` does.
 */
export function timeBucketOf(
  keys: readonly Expr[],
  locale: Locale,
): { readonly bucket: TimeBucket; readonly repeats: boolean } | undefined {
  const names = [...new Set(keys.flatMap(columnsOf).map(({ name }) => name))];
  if (names.length !== 1 || keys.some((key) => key.kind === 'column')) return undefined;
  const evaluator = evaluatorOver(names, locale);
  const terms = keys.map((key) => evaluator.term(key));
  const keyAt = (wall: number): string | undefined => {
    const values = terms.map((term) => term.run([timeOn({ unit: 'second', zone: locale.storedIn }, wall)]));
    return values.some((value) => value instanceof Unsure)
      ? undefined
      : values.map((value) => (value instanceof Time ? value.wall : value)).join();
  };
  const found = SAMPLE_DAYS.map(keyAt);
  const first = SAMPLE_DAYS[0] ?? 0;
  // Keys that tell apart the minutes of a day, whatever its zone, are finer than any bucket.
  if (found.includes(undefined) || new Set([1, 2, 3].map((hour) => keyAt(startOf('hour', first, hour)))).size > 2)
    return undefined;
  const agrees = (unit: Unit, sameYear: boolean): boolean =>
    SAMPLE_DAYS.every((a, i) =>
      SAMPLE_DAYS.every(
        (b, j) =>
          j >= i ||
          (sameYear && indexOf('year', a) !== indexOf('year', b)) ||
          (indexOf(unit, a) === indexOf(unit, b)) === (found[i] === found[j]),
      ),
    );
  const [unit, bucket] = BUCKETS.find(([candidate]) => agrees(candidate, true)) ?? [];
  return unit && bucket && new Set(found).size > 1 ? { bucket, repeats: !agrees(unit, false) } : undefined;
}
