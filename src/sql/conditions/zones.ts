import { DAY_MS } from '../../core/period.js';
import { TextCache } from '../text-cache.js';

/** A time zone: how far its clocks are ahead of UTC at an instant, in milliseconds. */
export interface Zone {
  offsetAt(instant: number): number;
}

function fixedZone(offset: number): Zone {
  return { offsetAt: () => offset };
}

export const UTC: Zone = fixedZone(0);

/** SQL Server names zones as Windows does. */
const WINDOWS_ZONES: ReadonlyMap<string, string> = new Map([
  ['pacific', 'America/Los_Angeles'],
  ['mountain', 'America/Denver'],
  ['us mountain', 'America/Phoenix'],
  ['central', 'America/Chicago'],
  ['eastern', 'America/New_York'],
  ['e. south america', 'America/Sao_Paulo'],
  ['gmt', 'Europe/London'],
  ['w. europe', 'Europe/Berlin'],
  ['romance', 'Europe/Paris'],
  ['central europe', 'Europe/Budapest'],
  ['central european', 'Europe/Warsaw'],
  ['russian', 'Europe/Moscow'],
  ['arabian', 'Asia/Dubai'],
  ['india', 'Asia/Kolkata'],
  ['se asia', 'Asia/Bangkok'],
  ['china', 'Asia/Shanghai'],
  ['singapore', 'Asia/Singapore'],
  ['taipei', 'Asia/Taipei'],
  ['tokyo', 'Asia/Tokyo'],
  ['korea', 'Asia/Seoul'],
  ['aus eastern', 'Australia/Sydney'],
  ['new zealand', 'Pacific/Auckland'],
]);

const OFFSET = /^(?:utc|gmt)?\s*([+-])(\d{1,2})(?::?(\d\d))?(?::(\d\d))?$/i;
const zones = new TextCache<{ readonly zone?: Zone }>(20_000);

/** Reads an IANA or Windows name, or an offset such as `+08:00`. */
export function zoneNamed(name: string): Zone | undefined {
  return zones.get(name, () => ({ zone: readZone(name.trim().toLowerCase()) })).zone;
}

function readZone(name: string): Zone | undefined {
  if (/^(?:z|(?:etc\/)?(?:utc|gmt))$/.test(name)) return UTC;
  if (OFFSET.test(name)) return fixedZone(offsetOf(name));
  // An abbreviation such as CST means different zones to different engines.
  if (/^[a-z]{1,2}[sd]t$/.test(name)) return undefined;
  try {
    const timeZone = WINDOWS_ZONES.get(name.replace(/ standard time$/, '')) ?? name;
    return ruledZone(new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset', year: 'numeric' }));
  } catch {
    return undefined;
  }
}

function offsetOf(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
  return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

const WEEK_MS = 7 * DAY_MS;
const MOST_WEEKS = 20_000;

/** Intl is slow, so each week is looked up once: its offsets before and after its one change, if it has any. */
function ruledZone(format: Intl.DateTimeFormat): Zone {
  const weeks = new Map<number, { before: number; change: number; after: number }>();
  const lookUp = (instant: number): number => offsetOf(`GMT${format.format(instant).split('GMT')[1]}`);
  return {
    offsetAt(instant) {
      const index = Math.floor(instant / WEEK_MS);
      let week = weeks.get(index);
      if (!week) {
        const [start, end] = [index * WEEK_MS, (index + 1) * WEEK_MS];
        const [before, after] = [lookUp(start), lookUp(end)];
        week = { before, after, change: before === after ? end : firstSecond(start, end, (at) => lookUp(at) === after) };
        if (weeks.size >= MOST_WEEKS) weeks.clear();
        weeks.set(index, week);
      }
      return instant < week.change ? week.before : week.after;
    },
  };
}

/** The first whole second after `from` at which a test holds, given that it then holds until `to`. */
export function firstSecond(from: number, to: number, holds: (at: number) => boolean): number {
  let [low, high] = [from / 1000, to / 1000];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle * 1000)) high = middle;
    else low = middle;
  }
  return high * 1000;
}

export function wallAt(instant: number, zone: Zone): number {
  return instant + zone.offsetAt(instant);
}

/** When a zone's clocks show this time. A skipped time is read by the old offset, and a repeated one by the new. */
export function instantAt(wall: number, zone: Zone): number {
  const after = zone.offsetAt(wall + DAY_MS);
  return wall - (zone.offsetAt(wall - after) === after ? after : zone.offsetAt(wall - DAY_MS));
}

/** What clocks in one zone show when those in another show `wall`. */
export function convertWall(wall: number, from: Zone, to: Zone): number {
  return from === to ? wall : wallAt(instantAt(wall, from), to);
}
