import { validDay } from '../../core/period.js';
import { TextCache } from '../text-cache.js';
import { LENGTH_MS, PARTS, type PartName, type Unit, wallOf } from './calendar.js';
import { Time } from './values.js';

/** The languages of date patterns: `%Y-%m`, MySQL's variant of it, `YYYY-MM` and `yyyy-MM`. */
export type PatternStyle = 'strftime' | 'mysql' | 'oracle' | 'java';

interface Field {
  readonly part: PartName;
  /** The digits that it is padded to. */
  readonly width: number;
  readonly names?: readonly string[];
  /** It shows only the last two digits. */
  readonly short?: boolean;
}

/** Fields, and the fixed text between them. */
export type Pattern = readonly (Field | string)[];

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

const digits = (part: PartName, width: number): Field => ({ part, width });
const named = (part: PartName, names: readonly string[], spell: (name: string) => string = String): Field => ({
  part,
  width: 0,
  names: names.map(spell),
});
const brief = (name: string): string => name.slice(0, 3);

const [YEAR, MONTH, DAY] = [digits('year', 4), digits('month', 2), digits('day', 2)];
const [HOUR, MINUTE, SECOND] = [digits('hour', 2), digits('minute', 2), digits('second', 2)];
const SHORT_YEAR: Field = { part: 'year', width: 2, short: true };
const [MONTH_NAME, MON] = [named('month', MONTHS), named('month', MONTHS, brief)];
const [DAY_NAME, DY] = [named('monday1', DAYS), named('monday1', DAYS, brief)];
const CLOCK = [HOUR, ':', MINUTE, ':', SECOND];

type Tokens = Readonly<Record<string, Field | Pattern>>;

const PERCENT: Tokens = {
  '%Y': YEAR,
  '%y': SHORT_YEAR,
  '%m': MONTH,
  '%d': DAY,
  '%H': HOUR,
  '%S': SECOND,
  '%b': MON,
  '%a': DY,
  '%T': CLOCK,
  '%j': digits('dayOfYear', 3),
  '%w': digits('sunday0', 1),
  '%U': digits('sundayWeek', 2),
  '%%': ['%'],
};

const TOKENS: Readonly<Record<PatternStyle, Tokens>> = {
  strftime: {
    ...PERCENT,
    '%M': MINUTE,
    '%B': MONTH_NAME,
    '%A': DAY_NAME,
    '%F': [YEAR, '-', MONTH, '-', DAY],
    '%E4Y': YEAR,
    '%-m': digits('month', 1),
    '%-d': digits('day', 1),
    '%Q': digits('quarter', 1),
    '%u': digits('monday1', 1),
    '%W': digits('mondayWeek', 2),
    '%V': digits('isoWeek', 2),
    '%G': digits('isoYear', 4),
  },
  mysql: {
    ...PERCENT,
    '%i': MINUTE,
    '%s': SECOND,
    '%M': MONTH_NAME,
    '%W': DAY_NAME,
    '%c': digits('month', 1),
    '%e': digits('day', 1),
    '%k': digits('hour', 1),
    '%v': digits('isoWeek', 2),
    '%x': digits('isoYear', 4),
    '%F': [YEAR, '-', MONTH, '-', DAY],
  },
  oracle: {
    yyyy: YEAR,
    yy: SHORT_YEAR,
    mm: MONTH,
    dd: DAY,
    hh24: HOUR,
    mi: MINUTE,
    ss: SECOND,
    q: digits('quarter', 1),
    ddd: digits('dayOfYear', 3),
    iw: digits('isoWeek', 2),
    iyyy: digits('isoYear', 4),
    id: digits('monday1', 1),
    fmmm: digits('month', 1),
    fmdd: digits('day', 1),
    mon: MON,
    dy: DY,
    mmmm: MONTH_NAME,
    fmmonth: MONTH_NAME,
    fmday: DAY_NAME,
    month: named('month', MONTHS, (name) => name.padEnd(9)),
    day: named('monday1', DAYS, (name) => name.padEnd(9)),
    t: ['T'],
  },
  java: {
    yyyy: YEAR,
    YYYY: YEAR,
    uuuu: YEAR,
    y: YEAR,
    yy: SHORT_YEAR,
    MMMM: MONTH_NAME,
    MMM: MON,
    MM: MONTH,
    M: digits('month', 1),
    dd: DAY,
    d: digits('day', 1),
    HH: HOUR,
    H: digits('hour', 1),
    mm: MINUTE,
    ss: SECOND,
    Q: digits('quarter', 1),
    EEEE: DAY_NAME,
    EEE: DY,
    E: DY,
    dddd: DAY_NAME,
    ddd: DY,
    T: ['T'],
  },
};

const SPLITTERS: Readonly<Record<PatternStyle, RegExp>> = {
  strftime: /(%(?:E4|-)?.)|([^%]+)/gs,
  mysql: /(%.)|([^%]+)/gs,
  oracle: new RegExp(
    `"([^"]*)"|(${Object.keys(TOKENS.oracle)
      .sort((a, b) => b.length - a.length)
      .join('|')}|[a-z])|[^a-z]`,
    'gi',
  ),
  java: /'([^']*)'|(([a-zA-Z])\3*)|[^a-zA-Z]/g,
};

const patterns = new TextCache<{ readonly pattern?: Pattern }>(50_000);

/** Undefined when the pattern has a field that is not understood. */
export function readPattern(text: string, style: PatternStyle): Pattern | undefined {
  return patterns.get(`${style} ${text}`, () => ({ pattern: splitPattern(text, style) })).pattern;
}

function splitPattern(text: string, style: PatternStyle): Pattern | undefined {
  const pattern: (Field | string)[] = [];
  const percent = style === 'strftime' || style === 'mysql';
  for (const [whole, first, second] of text.matchAll(SPLITTERS[style])) {
    const [token, fixed] = percent ? [first, second] : [second, first];
    const found = token === undefined ? [fixed ?? whole] : TOKENS[style][style === 'oracle' ? token.toLowerCase() : token];
    if (!found) return undefined;
    pattern.push(...('part' in found ? [style === 'oracle' ? inCaseOf(whole, found) : found] : found));
  }
  return pattern;
}

/** `MON` writes SEP, `Mon` writes Sep and `mon` writes sep. */
function inCaseOf(token: string, field: Field): Field {
  if (!field.names || /^(?:FM)?[A-Z][a-z]|^MMMM$/.test(token)) return field;
  return named(field.part, field.names, (name) => (token === token.toUpperCase() ? name.toUpperCase() : name.toLowerCase()));
}

export function formatTime(wall: number, pattern: Pattern): string {
  let text = '';
  for (const field of pattern) {
    if (typeof field === 'string') text += field;
    else {
      const number = PARTS[field.part].of(wall);
      text += field.names?.[number - 1] ?? String(field.short ? number % 100 : number).padStart(field.width, '0');
    }
  }
  return text;
}

const SORTED_FIELDS = /^(?:year4(?: quarter1| month2(?: day2(?: hour2(?: minute2(?: second2)?)?)?)?)?|isoYear4(?: isoWeek2)?)$/;

/** The unit at which the text can change, and whether it sorts as time does. */
export function shapeOf(pattern: Pattern): { unit: Unit; monotone: boolean } {
  const fields = pattern.filter((field) => typeof field !== 'string');
  const units = fields.map(({ part }): Unit => PARTS[part].unit).sort((a, b) => LENGTH_MS[a] - LENGTH_MS[b]);
  // Weeks do not nest in months or years.
  const unit = units[0] === 'week' && units.at(-1) !== 'week' ? 'day' : (units[0] ?? 'year');
  return { unit, monotone: SORTED_FIELDS.test(fields.map(({ part, width }) => part + width).join(' ')) };
}

export function parseByPattern(text: string, pattern: Pattern): Time | undefined {
  const found: Partial<Record<PartName, number>> = {};
  let rest = text.trim().toLowerCase();
  for (const field of pattern) {
    if (typeof field === 'string') {
      if (!rest.startsWith(field.toLowerCase())) return undefined;
      rest = rest.slice(field.length);
      continue;
    }
    const names = field.names?.map((name) => name.trim().toLowerCase());
    const word = names ? names.find((name) => rest.startsWith(name)) : /^\d+/.exec(rest.slice(0, Math.max(field.width, 2)))?.[0];
    if (word === undefined) return undefined;
    found[field.part] = names ? names.indexOf(word) + 1 : Number(word) + (field.short ? (Number(word) < 69 ? 2000 : 1900) : 0);
    rest = rest.slice(word.length);
  }
  const { year, month = 1, day = 1, hour, minute, second, ...others } = found;
  if (rest !== '' || year === undefined || Object.keys(others).length > 0 || validDay(year, month, day) === undefined)
    return undefined;
  return new Time(wallOf(year, month, day, hour, minute, second), hour === undefined);
}

/** The same pattern for DuckDB's `strftime`; undefined if that lacks one of its fields. */
export function asStrftime(pattern: Pattern): string | undefined {
  const known = Object.entries(TOKENS.strftime).filter(([token]) => token !== '%Q');
  const parts = pattern.map((field) =>
    typeof field === 'string'
      ? field.replaceAll('%', '%%')
      : known.find(([, own]) => JSON.stringify(own) === JSON.stringify(field))?.[0],
  );
  return parts.includes(undefined) ? undefined : parts.join('');
}
