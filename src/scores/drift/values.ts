import { Decimal } from '../../core/decimal.js';
import { counted } from '../../core/words.js';
import type { Fingerprint, Interpretation, ResultColumn, StatedFigure } from '../../graders/fingerprint/shape.js';
import { type Change, change, near } from './change.js';
import { compareFigures } from './figures.js';

/** A fingerprint, unpacked. */
export interface Values {
  readonly reading: Interpretation;
  readonly results: readonly ResultColumn[];
  readonly figures: readonly StatedFigure[];
  readonly direction: Fingerprint['direction'];
}

function sameCell(first: string, second: string | undefined): boolean {
  if (first === second) return true;
  const [a, b] = [Decimal.parse(first), Decimal.parse(second ?? '')];
  if (!a || !b) return false;
  const [precisionA, precisionB] = [10 ** -a.places, 10 ** -b.places];
  // One repeat may give as a percentage what another gives as a fraction.
  const scales = precisionA < 1 || precisionB < 1 ? [1, 100, 0.01] : [1];
  return scales.some((scale) => near(a.approx * scale, b.approx, Math.max(precisionA * scale, precisionB)));
}

function columnChange(a: ResultColumn, b: ResultColumn): Change | undefined {
  if (a.rows !== b.rows)
    return a.cut || b.cut ? undefined : change(`returns ${counted(a.rows, 'row')}`, `returns ${counted(b.rows, 'row')}`);
  const place = a.top.findIndex((value, index) => !sameCell(value, b.top[index]));
  const column = ({ name }: ResultColumn): string => (name === '' ? '' : ` for ${name}`);
  if (place >= 0) return change(`returns ${a.top[place]}${column(a)}`, `returns ${b.top[place]}`);
  const identical = a.top.every((value, index) => value === b.top[index] || Number(value) === Number(b.top[index]));
  if (!identical || a.places !== b.places) return undefined;
  if (a.digest !== b.digest) return change(`returns one set of values${column(a)}`, 'returns another');
  const moved = a.labelledBy === b.labelledBy && a.labels !== b.labels;
  return moved ? change(`has the values${column(a)} on one set of rows`, 'has them on another') : undefined;
}

/** The first of some columns that none of the others equals. */
function unmatched(columns: readonly ResultColumn[], others: readonly ResultColumn[]): ResultColumn | undefined {
  return columns.find((column) => others.every((its) => columnChange(column, its)));
}

function holdsAll(columns: readonly ResultColumn[], others: readonly ResultColumn[]): boolean {
  const isHeld = (value: string): boolean => others.some(({ top }) => top.some((its) => sameCell(value, its)));
  return columns.some(({ top }) => top.length > 0) && columns.every(({ top }) => top.every(isHeld));
}

/** The differences between columns that compute the same thing; undefined when the results have none in common. */
function resultChanges(a: Values, b: Values): Change[] | undefined {
  if (a.results === b.results) return a.results.length > 0 ? [] : undefined;
  let changes: Change[] | undefined;
  for (const column of a.results) {
    const isKin = ({ id }: ResultColumn): boolean => id === column.id;
    const own = a.results.filter(isKin);
    const other = b.results.filter(isKin);
    if (own[0] !== column || other.length === 0) continue;
    changes ??= [];
    const first = unmatched(own, other);
    const second = first && unmatched(other, own);
    if (!first || !second) continue;
    // One formula may be given for several periods, as columns, rows or queries, and one repeat may add a period.
    const reshaped =
      (own.length !== other.length || a.reading.bases.length !== b.reading.bases.length) &&
      (holdsAll(own, other) || holdsAll(other, own));
    const found = !reshaped && columnChange(first, second);
    if (found) changes.push(found);
  }
  return changes;
}

/** The one column that a repeat returns, when it states no figure. */
function loneColumn({ results, figures }: Values): ResultColumn | undefined {
  return results.length === 1 && figures.length === 0 ? results[0] : undefined;
}

function turnOf({ direction: first }: Values, { direction: second }: Values): Change | undefined {
  const moves = (direction: string): string => `tells of a ${direction === 'up' ? 'rise' : 'fall'}`;
  return first && second && first !== second ? change(moves(first), moves(second)) : undefined;
}

/** How two repeats differ in results, stated figures or direction, and whether anything of theirs could be compared. */
export function valueChanges(a: Values, b: Values): { changes: Change[]; compared: boolean; sameFormulas: boolean } {
  const results = resultChanges(a, b);
  const alone = loneColumn(a);
  const other = loneColumn(b);
  const lone = !results && alone && other ? columnChange(alone, other) : undefined;
  // The same values under other labels may be names for ids, or the wrong key.
  const sameLabels = alone !== undefined && other !== undefined && alone.labels === other.labels;
  const { conflict = turnOf(a, b), shared } = compareFigures(a.figures, b.figures);
  const changes = results ?? (lone ? [lone] : []);
  if (conflict) changes.push(conflict);
  return { changes, sameFormulas: results !== undefined, compared: results !== undefined || shared || sameLabels };
}
