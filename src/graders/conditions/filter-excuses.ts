import type { CellRef, TiedFigure } from '../../evidence/evidence.js';
import { columnsOf, literalsOf, mentions } from '../../sql/conditions/mentions.js';
import type { Expr } from '../../sql/expr.js';
import { conjunctsOf } from '../../sql/walk.js';
import type { Reach } from './filter-reach.js';
import { cellKey } from './filter-read-off.js';
import { plainGuard } from './quoting.js';

/** When a figure whose own rows are not the filter's is still right: as the whole of a filtered part, or as one of its parts. */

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

/** The conditions of a reach that do not touch these columns. */
export function otherConditions({ source, measure }: Reach, names: readonly string[]): Expr[] {
  const all = [...source.conditions, ...measure.guards.map(plainGuard).flatMap(conjunctsOf)];
  return all.filter(
    (condition) =>
      literalsOf(condition).length > 0 && columnsOf(condition).length > 0 && !names.some((name) => mentions(condition, name)),
  );
}

/** `part` is counted or added as `whole` is, over no other rows. Another period, say, would show in their constants. */
function isPartOf(part: Reach, whole: Reach, names: readonly string[]): boolean {
  const counts = ({ measure }: Reach): boolean =>
    measure.aggregate?.name === 'count' || measure.values.every((value) => columnsOf(value).length === 0);
  const constants = new Set(otherConditions(part, names).flatMap(literalsOf));
  return (
    counts(part) === counts(whole) &&
    otherConditions(whole, names)
      .flatMap(literalsOf)
      .every((text) => constants.has(text))
  );
}

/** The SQL divides `top` by `bottom`. */
function divides(top: Reach, bottom: Reach): boolean {
  return top.measure.ratios.some(
    ({ division, side }) =>
      side === 'top' && bottom.measure.ratios.some((other) => other.division === division && other.side === 'bottom'),
  );
}

function sameQuantity(a: Reach, b: Reach): boolean {
  const quantity = ({ measure, usage, source }: Reach): string =>
    [
      measure.aggregate?.distinct,
      usage.facts.scans[source.scan]?.table,
      measure.values.flatMap(columnsOf).map(({ name }) => name),
    ].join();
  return quantity(a) === quantity(b);
}

/** `whole` is wider than the filter, and only the denominator of a part that keeps to it. */
export function isDenominator(
  whole: Reach,
  exact: readonly Reach[],
  all: readonly Reach[],
  names: readonly string[],
  cells: ReadonlySet<string>,
): boolean {
  const { column, usage } = whole;
  const byAnswer = column.rows && [...column.rows].every((row) => cells.has(cellKey(usage.query.step.index, row, column.index)));
  const twins = all.filter(
    (other) =>
      other === whole ||
      (other.usage === usage &&
        sameQuantity(other, whole) &&
        other.levels.join() === whole.levels.join() &&
        isPartOf(whole, other, names) &&
        isPartOf(other, whole, names)),
  );
  return exact.some((part) => isPartOf(part, whole, names) && (byAnswer || twins.some((twin) => divides(part, twin))));
}

/** `part` is narrower than the filter, and only the numerator of a rate whose whole keeps to it. */
export function isNumerator(part: Reach, exact: readonly Reach[], names: readonly string[]): boolean {
  return exact.some((whole) => divides(part, whole) && isPartOf(part, whole, names));
}

/** The reaches that split one figure between them by the filter's columns, as a column for each status does. */
export function siblingsOf(reach: Reach, all: readonly Reach[], names: readonly string[]): Reach[] {
  return all.filter(
    (other) =>
      other.probes === reach.probes &&
      sameQuantity(other, reach) &&
      isPartOf(other, reach, names) &&
      isPartOf(reach, other, names),
  );
}
