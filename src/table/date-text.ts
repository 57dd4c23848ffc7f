import { DAY_MS, validDay } from '../core/period.js';

export type DateOrder = 'dmy' | 'mdy';

const ISO =
  /^(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?)?$/;

/** Whether the text is an ISO timestamp with a zone. */
export function hasZone(text: string): boolean {
  return ISO.exec(text)?.[8] !== undefined;
}

/**
 * One spelling for each ISO month, date or timestamp: midnight is its date, and a month is its first day.
 * With `instants` a zone is applied; without, it is dropped and the clock time counts.
 */
export function canonicalDate(text: string, instants: boolean): string | undefined {
  const match = ISO.exec(text);
  if (!match) return undefined;
  if (match[4] === undefined) return match[3] === undefined ? `${text}-01` : text;
  let date = text.slice(0, 10);
  let time = match[6] === undefined ? `${text.slice(11, 16)}:00` : text.slice(11, 19);
  const offset = instants && match[8] ? offsetMinutes(match[8]) : 0;
  if (offset !== 0) {
    const days = validDay(Number(match[1]), Number(match[2]), Number(match[3]));
    if (days === undefined) return undefined;
    const seconds = (Number(match[4]) * 60 + Number(match[5]) - offset) * 60 + Number(match[6] ?? 0);
    const utc = new Date(days * DAY_MS + seconds * 1000).toISOString();
    [date, time] = [utc.slice(0, 10), utc.slice(11, 19)];
  }
  const part = match[7]?.replace(/0+$/, '');
  if (part) return `${date} ${time}.${part}`;
  return time === '00:00:00' ? date : `${date} ${time}`;
}

function offsetMinutes(zone: string): number {
  if (zone === 'Z') return 0;
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d):?(\d\d)?$/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** A date as a report shows it, in ISO form under each order of day and month that can read it. */
export type ShownDate = Readonly<Partial<Record<DateOrder, string>>>;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const TIME =
  /^(.*?),?[T ] *(上午|下午)? ?(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([ap]\.?m\.?)? ?(Z|UTC|[+-]\d\d:?\d\d)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +| *(?:星期|周)[一二三四五六日天]$/i;
const YEAR_FIRST = [
  /^(\d{4})([-/.])(\d{1,2})\2(\d{1,2})$/,
  /^(\d{4})( ?年) ?(\d{1,2}) ?月 ?(?:(\d{1,2}) ?[日号])?$/,
  /^(\d{4})([-/])(\d\d?)$/,
];
const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)$/;
const MONTH_YEAR = /^(?:(\d\d?)\/(20\d\d)|([a-z]{3})-(\d\d))$/i;
const DAY_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_DAY = /^([a-z]{3,9})\.?[- ](?:(\d{1,2})(?:st|nd|rd|th)?,?[- ])?(\d{4})$/i;

/** Reads `2026/9/1`, `01.09.2026`, `9/1/26 2:30 PM`, `1-Sep-26`, `September 1, 2026`, `2026年9月` and their kin. */
export function readShownDate(text: string): ShownDate | undefined {
  if (text.length > 60) return undefined;
  if (ISO.test(text)) return { dmy: text, mdy: text };
  const plain = text.normalize('NFKC');
  const timed = TIME.exec(plain);
  const time = timed ? timeText(timed) : '';
  const date = time === undefined ? undefined : readDay((timed?.[1] ?? plain).trim().replace(WEEKDAY, ''));
  if (!date?.dmy && !date?.mdy) return undefined;
  return { dmy: date.dmy && date.dmy + time, mdy: date.mdy && date.mdy + time };
}

/** The date in ISO form, if it can be read only one way. */
export function soleDate(text: string): string | undefined {
  const { dmy, mdy } = readShownDate(text.trim()) ?? {};
  return dmy && mdy && dmy !== mdy ? undefined : (dmy ?? mdy);
}

function readDay(text: string): ShownDate | undefined {
  const either = (iso: string | undefined): ShownDate => ({ dmy: iso, mdy: iso });
  for (const pattern of YEAR_FIRST) {
    const [, year, , month, day] = pattern.exec(text) ?? [];
    if (year) return either(isoDate(year, Number(month), day));
  }
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  if (year) {
    const dmy = isoDate(year, Number(second), first);
    // No country puts the month first with dots, and 1.2.26 is as likely a version.
    if (separator === '.') return year.length === 4 || text.length === 8 ? either(dmy) : undefined;
    return { dmy, mdy: isoDate(year, Number(first), second) };
  }
  const [, month, monthsYear] = MONTH_YEAR.exec(text)?.filter(Boolean) ?? [];
  if (month) return either(isoDate(monthsYear, Number(month) || monthNumber(month), undefined));
  const dayName = DAY_NAME.exec(text);
  if (dayName) return either(isoDate(dayName[3], monthNumber(dayName[2]), dayName[1]));
  const nameDay = NAME_DAY.exec(text);
  return nameDay ? either(isoDate(nameDay[3], monthNumber(nameDay[1]), nameDay[2])) : undefined;
}

function monthNumber(name = ''): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function isoDate(yearText: string | undefined, month: number, day: string | undefined): string | undefined {
  // Two-digit years turn at 1950, as in current spreadsheets.
  const year = Number(yearText) + (yearText?.length === 2 ? (Number(yearText) < 50 ? 2000 : 1900) : 0);
  if (year < 1000 || validDay(year, month, Number(day ?? 1)) === undefined) return undefined;
  return `${year}-${twoDigits(month)}${day === undefined ? '' : `-${twoDigits(Number(day))}`}`;
}

function timeText([, , chinese, hourText, minute, second = '00', fraction, half, zone = '']: RegExpExecArray):
  | string
  | undefined {
  const afternoon = chinese ? chinese === '下午' : half?.toLowerCase().startsWith('p');
  const hour = afternoon === undefined ? Number(hourText) : (Number(hourText) % 12) + (afternoon ? 12 : 0);
  return hour < 24 ? ` ${twoDigits(hour)}:${minute}:${second}${fraction ? `.${fraction}` : ''}${zone.toUpperCase()}` : undefined;
}

function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}
