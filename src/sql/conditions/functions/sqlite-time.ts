import { addMonths, PARTS, startOf, wallOf } from '../calendar.js';
import { type Scope, type Term, textOf } from '../term.js';
import { parseSpan, unitNamed } from '../units.js';
import { Time } from '../values.js';
import { UTC } from '../zones.js';
import { convert, fromEpoch, now, onTime, toNaive, truncate } from './time-terms.js';

/** The arguments of SQLite's date functions: a time, then modifiers such as `start of month` and `-1 day`. */
export function sqliteTime(scope: Scope, [first, ...modifiers]: readonly Term[]): Term | undefined {
  const isNow = !first || textOf(first)?.toLowerCase() === 'now';
  let time = isNow ? toNaive(scope, now(scope, scope.zone)) : first;
  for (const modifier of modifiers) {
    const text = textOf(modifier)?.toLowerCase().trim() ?? '';
    // A relative date is in the business zone already.
    if (!(isNow && text === 'localtime')) time = modify(scope, time, text);
  }
  return time;
}

function modify(scope: Scope, arg: Term | undefined, modifier: string): Term | undefined {
  if (modifier === 'unixepoch') return fromEpoch(scope, arg, 1000);
  if (modifier === 'localtime') return convert(scope, arg, UTC, scope.zone);
  if (modifier === 'utc') return convert(scope, arg, scope.zone, UTC);
  if (modifier.startsWith('start of ')) return truncate(scope, unitNamed(modifier.slice(9), scope.family), arg);
  const weekday = /^weekday ([0-6])$/.exec(modifier)?.[1];
  if (weekday !== undefined) {
    const ahead = (wall: number): number => (Number(weekday) - PARTS.sunday0.of(wall) + 7) % 7;
    return onTime(scope, arg, ({ wall }) => new Time(wall + wallOf(1970, 1, 1 + ahead(wall)), false), {});
  }
  const span = parseSpan(modifier);
  if (!span) return undefined;
  // A day that the new month lacks runs over into the next.
  const add = ({ wall }: Time): Time => {
    const month = startOf('month', wall);
    return new Time(addMonths(month, span.months) + wall - month + span.ms, false);
  };
  return onTime(scope, arg, add, { monotone: span.months === 0 || arg?.step?.unit === 'month' });
}
