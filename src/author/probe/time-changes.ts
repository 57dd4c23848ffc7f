import { DAY_MS, validDay } from '../../core/period.js';
import { formatWall, LENGTH_MS, PARTS } from '../../sql/conditions/calendar.js';
import type { Change, ChangeKind } from './changes.js';
import { timeIn } from './cloner.js';
import type { Copy, Row } from './copy.js';
import { nameOf, shortName } from './model.js';
import type { Setting } from './setting.js';

const HALF_HOUR = 30 * LENGTH_MS.minute;
const MOST_RANGES = 4;

/** Rows just inside and just outside each end of the reference's periods, around a midnight, and on a leap day. */
export function timeChanges({ window, cloner }: Setting, root: Copy, seed: Row): Change[] {
  const time = window?.field.table === root ? timeIn(seed[window.field.at]) : undefined;
  if (!window || !time) return [];
  return window.ranges.slice(0, MOST_RANGES).flatMap(([start, end]) => {
    const dates: [ChangeKind, number][] = [
      ['last-day', end - DAY_MS],
      ['period-edge', start],
      ['period-edge', end],
      ['period-edge', start - DAY_MS],
    ];
    const instants: [ChangeKind, number][] = [
      ['last-day', end - 6 * HALF_HOUR],
      ['period-edge', start],
      ['period-edge', end],
      ...[start, end, start + DAY_MS].flatMap((edge): [ChangeKind, number][] => [
        ['midnight', edge - HALF_HOUR],
        ['midnight', edge + HALF_HOUR],
      ]),
    ];
    const years = [start, end].filter(Number.isFinite).map(PARTS.year.of);
    const leapDays = [...new Set(years)]
      .flatMap((year) => validDay(year, 2, 29) ?? [])
      .map((day) => day * DAY_MS + (time.isDate ? 0 : DAY_MS / 2));
    const leaps = leapDays
      .filter((wall) => wall >= start - DAY_MS && wall < end + DAY_MS)
      .map((wall): [ChangeKind, number] => ['leap-day', wall]);
    return [...leaps, ...(time.isDate ? dates : instants)]
      .filter(([, wall]) => Number.isFinite(wall))
      .map(
        ([kind, wall]): Change => ({
          kind,
          what: `a row of ${shortName(root)} with ${nameOf(window.field)} = ${formatWall(wall).slice(0, time.isDate ? 10 : 16)}`,
          added: cloner.clone(root, seed, { move: [window.field, wall] }),
        }),
      );
  });
}
