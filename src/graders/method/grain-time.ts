import { DAY_MS, formatDay } from '../../core/period.js';
import { startOf } from '../../sql/conditions/calendar.js';
import { admittedTimes, guessTimeType, type TimeBucket, timeBucketOf } from '../../sql/conditions/days.js';
import type { Locale } from '../../sql/conditions/term.js';

import { argsOf, type Column, type Expr } from '../../sql/expr.js';
import { columnsIn, inFirstBranch } from '../../sql/walk.js';
import { canonicalDate } from '../../table/date-text.js';
import { columnsBehind } from './grain-keys.js';

/** From the finest. */
export const BUCKETS: readonly TimeBucket[] = ['day', 'week', 'month', 'quarter', 'year'];

export const BUCKET_DAYS: Readonly<Record<TimeBucket, number>> = { day: 1, week: 7, month: 31, quarter: 92, year: 366 };

const BUCKET_NAMES: readonly [TimeBucket, RegExp][] = [
  ['week', /(?:^|_)week(?:_(?:start|end|of$|key|id|num)|$)|周$/],
  ['month', /(?:^|_)(?:month|ym|yyyymm|yearmonth)(?:_|$)|月份?$/],
  ['quarter', /(?:^|_)(?:quarter|qtr)(?:_|$)|季度$/],
  ['year', /(?:^|_)(?:year|yr|fy)(?:_|$)|年[份度]?$/],
];

/** The keys of a grouping that are made from one date column. */
export interface TimeKeys {
  readonly column: string;
  readonly keys: readonly Expr[];
  /** `instant` is a bare timestamp. */
  readonly bucket: TimeBucket | 'instant';
  /** They put the same bucket of different years together. */
  readonly repeats: boolean;
  /** The key is the column itself, so only its name says what it holds. */
  readonly bare: boolean;
}

/** What is known of a query's keys besides their text. */
export interface TimeHints {
  /** What a bare column holds, where the contract or a result says. */
  readonly bucketOf?: (column: Column) => TimeKeys['bucket'] | undefined;
  /** What joins make equal to a key, such as the months that a generated series is joined to. */
  readonly equalsOf?: (key: Expr) => readonly Expr[];
}

export function timeKeysOf(keys: readonly Expr[], locale: Locale, hints: TimeHints = {}): TimeKeys[] {
  const byColumn = new Map<string, { key: Expr; form: Expr }[]>();
  for (const key of keys) {
    const joined = columnsIn(key).length > 0 ? key : (hints.equalsOf?.(key).find((equal) => columnsIn(equal).length > 0) ?? key);
    const form = inFirstBranch(argsOf(joined, 'coalesce')?.[0] ?? joined);
    const [column, another] = new Set(columnsIn(form).map(({ name }) => name));
    if (column !== undefined && another === undefined) byColumn.set(column, [...(byColumn.get(column) ?? []), { key, form }]);
  }
  return [...byColumn].flatMap(([column, own]): TimeKeys[] => {
    const [ownKeys, forms] = [own.map(({ key }) => key), own.map(({ form }) => form)];
    const [bare] = forms.flatMap((form) => (cutsText(form) ? [] : columnsBehind(form)));
    if (!bare) {
      const found = timeBucketOf(forms, locale);
      return found ? [{ column, keys: ownKeys, ...found, bare: false }] : [];
    }
    const type = guessTimeType(column, []);
    const bucket =
      BUCKET_NAMES.find(([, name]) => name.test(column))?.[0] ??
      hints.bucketOf?.(bare) ??
      (type && (type === 'date' ? 'day' : 'instant'));
    return bucket ? [{ column, keys: ownKeys, bucket, repeats: false, bare: true }] : [];
  });
}

function cutsText(key: Expr): boolean {
  return key.kind === 'cast' && key.to.endsWith('char') && key.length !== undefined;
}

/** What a result's cell says of its column; undefined when it is no date. */
export function bucketOfCell(text: string): TimeKeys['bucket'] | undefined {
  const date = canonicalDate(text, false);
  if (date === undefined) return undefined;
  return text.length === 7 ? 'month' : date.length > 10 ? 'instant' : 'day';
}

/** The first and last instants that conditions admit in a column; undefined when that is not known. */
export function spanOf(column: string, conditions: readonly Expr[], locale: Locale): readonly [number, number] | undefined {
  const own = conditions.filter((condition) => columnsIn(condition).some(({ name }) => name === column));
  if (own.length === 0) return [-Infinity, Infinity];
  const type = guessTimeType(column, own);
  const times = type && admittedTimes(own, column, type, locale);
  const [first, last] = times && 'known' in times ? [times.known[0], times.known.at(-1)] : [];
  return first && last && [first[0], last[1] - 1];
}

/** Whether conditions confine some date column to a single bucket. */
export function fixesBucket(bucket: TimeBucket, conditions: readonly Expr[], locale: Locale): boolean {
  const columns = new Set(conditions.flatMap(columnsIn).map(({ name }) => name));
  return [...columns].some((column) => {
    const [first, last] = spanOf(column, conditions, locale) ?? [-Infinity, Infinity];
    if (!Number.isFinite(last - first)) return false;
    return bucket === 'week' ? last - first < 7 * DAY_MS : startOf(bucket, first) === startOf(bucket, last);
  });
}

/** The bucket in which a result's date lies, or the text itself if it is no date. */
export function bucketOfText(text: string, bucket: TimeBucket): string {
  const date = canonicalDate(text, false);
  const wall = date ? Date.parse(`${date.slice(0, 10)}T00:00:00Z`) : Number.NaN;
  return Number.isNaN(wall) ? text : formatDay(startOf(bucket, wall) / DAY_MS);
}
