import { type Builder, type Builders, constant, textOf } from '../term.js';
import { Time } from '../values.js';
import { UTC } from '../zones.js';
import { convert, now, onTime, shift, showIn, toDate, toInstant, toNaive, zoneOf } from './time-terms.js';

/**
 * Whether the column in question carries a zone is not in the SQL. Naming the zone that it is stored in changes nothing
 * either way; naming another is taken to show its instant there.
 */
const atTimeZone: Builder = (scope, [arg, name]) => {
  const zone = zoneOf(name);
  // Postgres reads an offset in a zone's place as POSIX does, west of Greenwich.
  if (!zone || (scope.family === 'postgres' && /^(?:utc|gmt)?[+-]/i.test(textOf(name) ?? ''))) return undefined;
  if (arg?.slot !== undefined && zone === scope.storedIn) return arg;
  const dropsZone = scope.family === 'postgres' || scope.family === 'duckdb';
  if (!dropsZone) return showIn(scope, toInstant(scope, arg, scope.family === 'tsql' ? zone : scope.storedIn), zone);
  // Going back to the stored zone is how the two conversions look when they are swapped, which only the column's type could excuse.
  if (arg?.guessesZone && zone === scope.storedIn) return undefined;
  const moved = onTime(scope, arg, (time) => {
    const instant = time.instant(zone);
    const shown = time.zone ? zone : scope.storedIn;
    return new Time(instant + shown.offsetAt(instant), false, time.zone ? undefined : shown);
  });
  return moved && arg?.slot !== undefined ? { ...moved, guessesZone: true } : moved;
};

const convertTimezone: Builder = (scope, [first, second, third]) => {
  if (third) return convert(scope, third, zoneOf(first), zoneOf(second));
  return showIn(scope, second, zoneOf(first));
};

/** The functions that tell the present time, or move between zones. */
export const CLOCK_FUNCTIONS: Builders = {
  'current_date curdate today': (scope, [zone]) => toDate(scope, now(scope, zone ? zoneOf(zone) : scope.zone)),
  yesterday: (scope) => shift(scope, toDate(scope, now(scope, scope.zone)), constant(-1)),
  'current_timestamp now get_current_timestamp transaction_timestamp statement_timestamp sysdatetimeoffset': (scope, [zone]) =>
    now(scope, textOf(zone) ? zoneOf(zone) : scope.zone),
  'localtimestamp getdate sysdate sysdatetime current_datetime': (scope, [zone]) =>
    toNaive(scope, now(scope, textOf(zone) ? zoneOf(zone) : scope.zone)),
  'utc_timestamp getutcdate sysutcdatetime': (scope) => toNaive(scope, now(scope, UTC)),
  utc_date: (scope) => toDate(scope, now(scope, UTC)),

  'at-time-zone at_timezone': atTimeZone,
  timezone: (scope, args, name) => atTimeZone(scope, args.toReversed(), name),
  convert_timezone: convertTimezone,
  convert_tz: (scope, [arg, from, to]) => convert(scope, arg, zoneOf(from), zoneOf(to)),
  from_utc_timestamp: (scope, [arg, zone]) => convert(scope, arg, UTC, zoneOf(zone)),
  to_utc_timestamp: (scope, [arg, zone]) => convert(scope, arg, zoneOf(zone), UTC),
  'totimezone switchoffset': (scope, [arg, zone]) => showIn(scope, arg, zoneOf(zone)),
  with_timezone: (scope, [arg, zone]) => toInstant(scope, toNaive(scope, arg), zoneOf(zone)),
};
