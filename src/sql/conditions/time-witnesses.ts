import { DAY_MS } from '../../core/period.js';
import { LENGTH_MS, startOf, wallOf } from './calendar.js';
import { orderIn } from './comparisons.js';
import type { Bound, Row, Scope, Step, Term } from './term.js';
import { Time, toTime, Unsure } from './values.js';
import { firstSecond, type Zone } from './zones.js';

/** The values that a date or timestamp column can take, as the wall times that it stores. */
export interface Axis {
  /** The distance from one value to the next. A timestamp's is a second, so ending at 23:59:59 is exact. */
  readonly unit: 'second' | 'day' | 'month';
  readonly zone: Zone;
}

export const MOST_WITNESSES = 10_000;
/** Hours, minutes and seconds all come round within this many. */
const MOST_IN_CYCLE = 60;

/** The first witness stands for all earlier times, and the last for all later ones. */
export const EARLIEST = wallOf(1950, 1, 1);
const LATEST = wallOf(2200, 1, 1);

export function timeOn(axis: Axis, wall: number): Time {
  return axis.unit === 'second' ? new Time(wall, false, axis.zone) : new Time(wall, true);
}

/** The first value of the axis that is not before a time. */
export function ceilOn({ unit }: Axis, wall: number): number {
  return startOf(unit, wall - 1, 1);
}

/**
 * Times in order, such that nothing that was built in the scope changes between one and the next. What is read off
 * a calendar, such as a month with no year, is tried for `margin` on either side of each anchor and bound.
 * Undefined past the limit on witnesses.
 */
export function timeWitnesses(
  axis: Axis,
  scope: Scope,
  anchors: readonly number[],
  margin = LENGTH_MS.year + DAY_MS,
): number[] | undefined {
  const cuts = new Set([...anchors, ...scope.bounds.flatMap((bound) => cutsOf(axis, scope, bound))]);
  if (scope.steps.length > 0) {
    const years = scope.bounds.flatMap(({ side, value }) =>
      side.monotone ? [] : (String(value).match(/(?<!\d)(?:19|20)\d\d/) ?? []),
    );
    const centres = [...cuts, ...years.map((year) => wallOf(Number(year), 7, 1))]
      .filter((cut) => cut > EARLIEST && cut < LATEST)
      .sort((a, b) => a - b);
    const steps = scope.steps.filter((step, at, all) => !all.slice(0, at).some((seen) => sameStep(seen, step)));
    for (const step of steps)
      addSteps(cuts, axis, step, centres, LENGTH_MS[step.unit] < DAY_MS ? MOST_IN_CYCLE * LENGTH_MS[step.unit] : margin);
  }
  if (cuts.size > MOST_WITNESSES) return undefined;
  const onAxis = [...cuts].filter((cut) => cut > EARLIEST && cut < LATEST).map((cut) => ceilOn(axis, cut));
  return [EARLIEST, ...new Set(onAxis.sort((a, b) => a - b))];
}

function sameStep(a: Step, b: Step): boolean {
  return a.unit === b.unit && (a.clock === b.clock || (a.clock.slot !== undefined && a.clock.slot === b.clock.slot));
}

/** Where a monotone term reaches a constant, and where it passes it. */
function cutsOf(axis: Axis, scope: Scope, { side, value, by }: Bound): number[] {
  if (!side.monotone || by === 'pattern') return [];
  const plain = side.slot !== undefined && typeof value !== 'number' ? toTime(value) : undefined;
  if (plain && (!plain.zone || plain.zone === axis.zone)) return [plain.wall, plain.wall + 1];
  const signAt = (wall: number): number => {
    const own = side.run(rowAt(axis, wall, side));
    return own === null || own instanceof Unsure ? Number.NaN : Math.sign(orderIn(scope, own, value) ?? Number.NaN);
  };
  const [first, last] = [signAt(EARLIEST), signAt(LATEST)];
  if (first === last || Number.isNaN(first + last)) return [];
  const reaches = search(axis, EARLIEST, (wall) => signAt(wall) !== first);
  return signAt(reaches) === last ? [reaches] : [reaches, search(axis, reaches, (wall) => signAt(wall) === last)];
}

/** The day is found first, since nearly every cut is at a midnight. */
function search(axis: Axis, from: number, holds: (wall: number) => boolean): number {
  const perSecond = DAY_MS / 1000;
  const day = perSecond * firstSecond(startOf('day', from) / perSecond, LATEST / perSecond, (at) => holds(at * perSecond));
  return axis.unit === 'second' && holds(day - 1000) ? firstSecond(day - DAY_MS, day, holds) : day;
}

/** Adds the times at which a clock starts each unit, near some centres. */
function addSteps(cuts: Set<number>, axis: Axis, { clock, unit }: Step, centres: readonly number[], margin: number): void {
  const lead = (wall: number): number => {
    const shown = clock.slot === undefined ? clock.run(rowAt(axis, wall, clock)) : undefined;
    return shown instanceof Time ? shown.wall - startOf(axis.unit, wall) : 0;
  };
  let reached = Number.NEGATIVE_INFINITY;
  for (const centre of centres) {
    const ahead = lead(centre);
    const end = startOf(unit, centre + ahead + margin, 1);
    for (let start = Math.max(reached, startOf(unit, centre + ahead - margin)); start <= end; start = startOf(unit, start, 1)) {
      cuts.add(start - lead(start - lead(start - ahead)));
      if (cuts.size > MOST_WITNESSES) return;
    }
    reached = end;
  }
}

/** A monotone term depends on one slot, whichever that is. */
function rowAt(axis: Axis, wall: number, { slots }: Term): Row {
  const time = timeOn(axis, startOf(axis.unit, wall));
  return slots === 1 ? [time] : new Array<Time>(32 - Math.clz32(slots)).fill(time);
}
