import type { CellRef, TiedFigure } from '../../evidence/evidence.js';
import { literalsOf, mentions } from '../../sql/conditions/mentions.js';
import { NEVER, SURE } from '../../sql/conditions/values.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { memoized } from '../../sql/walk.js';
import type { Reach } from './filter-reach.js';
import { cellKey, type Denominators } from './filter-read-off.js';
import { counts, divides, otherConditions, sameQuantity, subtracts } from './kinship.js';

/** When a figure whose own rows are not the filter's is still right: as the whole of a filtered part, or as one of its parts. */

export interface Excuses {
  readonly denominators: Denominators;
  /** The columns of other filters that have failed. */
  readonly blamed: readonly string[];
}

const keyOf = ({ step, row, column }: CellRef): string => cellKey(step.index, row, column);

const OUT_OF = /^\s*(?:\p{L}+\s+){0,3}(?:of|\/)\s+(?:the |all |our |a total of )*$/iu;

/** The cells that the answer sets a part against: in a share or a ratio that it works out, or as in "730 of 10,000". */
export function denominatorCells(figures: readonly TiedFigure[], answer: string): Set<string> {
  const cells = new Set<string>();
  const parts = new Set<string>();
  figures.forEach(({ figure, tie }, place) => {
    const [first, ...rest] = tie?.cells.map(keyOf) ?? [];
    const before = figures[place - 1];
    if (first !== undefined && (tie?.op === 'share' || tie?.op === 'ratio')) {
      parts.add(first);
      for (const cell of rest) cells.add(cell);
    } else if (
      first !== undefined &&
      before &&
      OUT_OF.test(answer.slice(before.figure.span.end, figure.span.start).slice(0, 60))
    ) {
      for (const cell of before.tie?.cells ?? []) parts.add(keyOf(cell));
      for (const cell of [first, ...rest]) cells.add(cell);
    }
  });
  for (const part of parts) cells.delete(part);
  return cells;
}

const otherConstants = memoized((reach: Reach): readonly string[] => otherConditions(reach, reach.names).flatMap(literalsOf));

/** `part` is counted or added as `whole` is, over no other rows. Another period, say, would show in their constants. */
function isPartOf(part: Reach, whole: Reach): boolean {
  const constants = otherConstants(part);
  return counts(part) === counts(whole) && otherConstants(whole).every((text) => constants.includes(text));
}

/** `whole` is wider than the filter, and only the denominator of a part that keeps to it. */
export function isDenominator(whole: Reach, exact: readonly Reach[], all: readonly Reach[], cells: ReadonlySet<string>): boolean {
  const { column, usage } = whole;
  const byAnswer = column.rows?.every((row) => cells.has(cellKey(usage.query.step.index, row, column.index)));
  const twins = all.filter(
    (other) =>
      other === whole ||
      (other.usage === usage &&
        sameQuantity(other, whole) &&
        other.levels.join() === whole.levels.join() &&
        isPartOf(whole, other) &&
        isPartOf(other, whole)),
  );
  return exact.some((part) => isPartOf(part, whole) && (byAnswer || twins.some((twin) => divides(part, twin))));
}

/** `part` is narrower than the filter, and only the numerator of a rate whose whole keeps to it. */
export function isNumerator(part: Reach, exact: readonly Reach[]): boolean {
  return exact.some((whole) => divides(part, whole) && isPartOf(part, whole));
}

/** The reaches that split one figure between them by the filter's columns, as a column for each status does. */
export function siblingsOf(reach: Reach, all: readonly Reach[]): Reach[] {
  return all.filter(
    (other) => other.probes === reach.probes && sameQuantity(other, reach) && isPartOf(other, reach) && isPartOf(reach, other),
  );
}

/** The same reaches, but where a part is subtracted from its whole, one for the rows that are left. */
export function netted(all: readonly Reach[]): readonly Reach[] {
  const isInside = (part: Reach, whole: Reach): boolean =>
    part.levels.some((level, at) => level !== whole.levels[at]) &&
    part.levels.every((level, at) => level === NEVER || (level === SURE && whole.levels[at] === SURE));
  const left = [...all];
  for (const part of all) {
    const place = left.findIndex((whole) => subtracts(whole, part, part.names) && isInside(part, whole));
    const whole = left[place];
    if (!whole) continue;
    left[place] = { ...whole, levels: whole.levels.map((level, at) => (part.levels[at] === SURE ? NEVER : level)) };
    left.splice(left.indexOf(part), 1);
  }
  return left;
}

/** A condition on these columns also tests one whose own filter has failed, or holds the only bound on the `window` column. */
export function isBlamedElsewhere({ source, measure, names }: Reach, { blamed }: Excuses, window: string | undefined): boolean {
  const all = [...source.conditions, ...measure.guards];
  const testsOneOf = (condition: Expr, some: readonly string[]): boolean => some.some((name) => mentions(condition, name));
  const own = all.filter((condition) => testsOneOf(condition, names));
  const [bound, another] = window === undefined ? [] : all.filter((condition) => mentions(condition, window));
  const escapes = !another && argsOf(bound, 'or')?.some((arm) => !testsOneOf(arm, [window ?? '']));
  return own.some((condition) => testsOneOf(condition, blamed) || (condition === bound && escapes));
}
