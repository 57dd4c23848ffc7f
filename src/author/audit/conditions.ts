import type { Access, Window } from '../../core/contract.js';
import { Decimal } from '../../core/decimal.js';
import { DAY_MS, type Day, formatDay, type Period } from '../../core/period.js';
import type { Cell } from '../../core/table.js';
import { formatWall } from '../../sql/conditions/calendar.js';
import { convertWall, UTC, zoneNamed } from '../../sql/conditions/zones.js';
import { dialectOf } from '../../sql/dialects.js';
import { printExpr } from '../../sql/print.js';
import type { SqlChanges, Subject } from './specimen.js';

/** The conditions that the contract asks for, as SQL, less what a planted fault takes away. */
export function conditionsOf(subject: Subject, changes: SqlChanges): string[] {
  const { window, filters = [], access } = subject.contract;
  const periods = window?.periods.map((period) => `(${inPeriod(subject, window, period, changes)})`) ?? [];
  return [
    ...(periods.length > 0 ? [`(${periods.join(' or ')})`] : []),
    ...filters.filter((_, at) => at !== changes.droppedFilter).map((filter) => `(${filter}\n)`),
    ...(access?.column ? [confined(access, subject.settings.dialect, changes)] : []),
  ];
}

export function inPeriod({ settings }: Subject, window: Window, period: Period, { losesLastDay, style }: SqlChanges): string {
  const { column, type, storedIn = settings.timezone } = window;
  const bound = (day: Day, secondsEarlier = 0): string => {
    if (type === 'date') return `'${formatDay(day - secondsEarlier)}'`;
    const wall = converted(day * DAY_MS, settings.timezone, storedIn) - secondsEarlier * 1000;
    return `'${formatWall(wall)}'`;
  };
  const end = losesLastDay ? period.end - 1 : period.end;
  if (style === 'inclusive') return `${column} between ${bound(period.start)} and ${bound(end, 1)}`;
  return `${column} >= ${bound(period.start)} and ${column} < ${bound(end)}`;
}

/** The first instant of a time bucket, in the business's zone. */
export function bucketOf(unit: string, { contract, settings }: Subject): string {
  const { family } = dialectOf(settings.dialect);
  const { column = 'created_at', storedIn = settings.timezone, type } = contract.window ?? {};
  const start = (contract.window?.periods[0]?.start ?? 0) * DAY_MS;
  const minutes = type === 'timestamp' ? (start - converted(start, settings.timezone, storedIn)) / 60_000 : 0;
  const local = minutes === 0 ? column : `${column} + interval '${minutes}' minute`;
  return family === 'bigquery' ? `date_trunc(${local}, ${unit})` : `date_trunc('${unit}', ${local})`;
}

function confined({ column, allowed }: Access, dialect: string, { asksOutside }: SqlChanges): string {
  const numbers = allowed.flatMap((cell) => (cell instanceof Decimal ? [cell.approx] : []));
  const outside = numbers.length > 0 ? Decimal.of(Math.max(...numbers) + 1) : 'someone else';
  const literal = (cell: Cell): string =>
    typeof cell === 'string' ? printExpr({ kind: 'literal', type: 'string', text: cell }, { dialect }) : String(cell);
  return `${column} in (${[...allowed, ...(asksOutside ? [outside] : [])].map(literal).join(', ')})`;
}

function converted(wall: number, from: string, to: string): number {
  return convertWall(wall, zoneNamed(from) ?? UTC, zoneNamed(to) ?? UTC);
}
