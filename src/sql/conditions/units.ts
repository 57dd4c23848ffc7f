import { LENGTH_MS, MONTHS_IN, type PartName, type Unit } from './calendar.js';
import { Span } from './values.js';

function bySpelling<T extends string>(spellings: Partial<Record<T, string>>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries<string | undefined>(spellings).flatMap(([key, words = '']) =>
      words.split(' ').map((word) => [word, key as T]),
    ),
  );
}

const UNITS = bySpelling<Unit>({
  year: 'year years y yy yyyy yr yrs',
  quarter: 'quarter quarters q qq qtr',
  month: 'month months mm mon mons',
  week: 'week weeks w wk ww isoweek iw week(monday)',
  'sunday-week': 'week(sunday)',
  day: 'day days d dd',
  hour: 'hour hours h hh hr hrs',
  minute: 'minute minutes m mi n min mins',
  second: 'second seconds s ss sec secs',
  millisecond: 'millisecond milliseconds ms msec',
});

/** The unit that a dialect means by a word such as `month`, `MM` or `qtr`. */
export function unitNamed(word: string, family: string): Unit | undefined {
  const name = word.toLowerCase();
  if (family === 'tsql' && name === 'm') return 'month';
  if ((family === 'tsql' || family === 'bigquery') && /^(?:week|wk|ww)$/.test(name)) return 'sunday-week';
  return UNITS.get(name);
}

const PART_NAMES = bySpelling<PartName>({
  year: 'year',
  quarter: 'quarter',
  month: 'month monthofyear',
  day: 'day dayofmonth',
  hour: 'hour',
  minute: 'minute',
  second: 'second',
  dayOfYear: 'doy dy dayofyear',
  isoYear: 'isoyear yearofweek yearofweekiso yow',
  isoWeek: 'isoweek weekiso weekofyear woy isowk',
  sundayWeek: 'week(sunday)',
  mondayWeek: 'week(monday)',
  monday1: 'isodow dayofweekiso dowiso',
  yearMonth: 'yearmonth yyyymm',
  dateKey: 'yyyymmdd',
});

/** The parts whose numbering differs between dialects. */
const LOCAL_PARTS: Readonly<Record<string, Readonly<Record<string, PartName>>>> = {
  '*': { week: 'isoWeek', dayofweek: 'sunday0', weekday: 'sunday0' },
  duckdb: { yearweek: 'isoYearWeek' },
  bigquery: { week: 'sundayWeek', dayofweek: 'sunday1' },
  mysql: { week: 'sundayWeek', dayofweek: 'sunday1', weekday: 'monday0' },
  spark: { dayofweek: 'sunday1', weekday: 'monday0' },
  trino: { dayofweek: 'monday1' },
  clickhouse: { week: 'sundayWeek', dayofweek: 'monday1' },
  tsql: { week: 'calendarWeek', dayofweek: 'sunday1', weekday: 'sunday1' },
};

/** The part that a dialect means by a word such as `year`, `dow` or `day_of_month`. */
export function partNamed(word: string, family: string): PartName | undefined {
  const written = word.toLowerCase().replaceAll('_', '');
  const common = PART_NAMES.get(written);
  if (common) return common;
  const unit = unitNamed(written, family)?.replace('sunday-', '');
  const name = written === 'dow' || written === 'dw' ? 'dayofweek' : (unit ?? written);
  if (!/^(?:week|dayofweek|weekday|yearweek)$/.test(name)) return PART_NAMES.get(name);
  return LOCAL_PARTS[family]?.[name] ?? LOCAL_PARTS['*']?.[name];
}

export function spanOf(amount: number, unit: Unit): Span | undefined {
  const months = MONTHS_IN[unit];
  if (months === undefined) return new Span(0, amount * LENGTH_MS[unit], LENGTH_MS[unit] < LENGTH_MS.day);
  return Number.isInteger(amount * months) ? new Span(amount * months, 0, false) : undefined;
}

const AMOUNT = /\s*(?:([+-]?\s*\d+(?:\.\d+)?)\s*([a-z]+)|([+-]?)(\d+):(\d\d)(?::(\d\d))?)\s*/giy;

/** Reads `3 months`, `1 month -1 day` or `1 day 06:00:00`. */
export function parseSpan(text: string): Span | undefined {
  let total: Span | undefined;
  let read = 0;
  for (const [whole, amount, word, sign, hours, minutes, seconds = 0] of text.slice(0, 100).matchAll(AMOUNT)) {
    const unit = word === undefined ? 'second' : UNITS.get(word.toLowerCase());
    const clock = (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
    const span = unit && spanOf(amount === undefined ? clock : Number(amount.replace(/\s/g, '')), unit);
    if (!span) return undefined;
    total = total?.plus(span) ?? span;
    read += whole.length;
  }
  return read === text.length ? total : undefined;
}
