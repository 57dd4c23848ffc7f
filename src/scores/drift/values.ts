import { Decimal } from '../../core/decimal.js';
import { counted } from '../../core/words.js';
import type { Fingerprint, ResultColumn } from '../../graders/fingerprint/shape.js';
import { type Change, change, near } from './change.js';
import { compareFigures, type Figure } from './figures.js';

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
  if (!identical || a.digest?.[0] !== b.digest?.[0]) return undefined;
  if (a.digest !== b.digest) return change(`returns one set of values${column(a)}`, 'returns another');
  const moved = a.labels && b.labels && a.labels[0] === b.labels[0] && a.labels[1] !== b.labels[1];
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
function resultChanges(a: Fingerprint, b: Fingerprint): Change[] | undefined {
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
      (own.length !== other.length || a.bases.length !== b.bases.length) && (holdsAll(own, other) || holdsAll(other, own));
    const found = !reshaped && columnChange(first, second);
    if (found) changes.push(found);
  }
  return changes;
}

/** A fingerprint, with its figures unpacked. */
export interface Values {
  readonly print: Fingerprint;
  readonly figures: readonly Figure[];
}

/** The one column that a repeat returns, when it states no figure. */
function loneColumn({ results, figures }: Fingerprint): ResultColumn | undefined {
  return results.length === 1 && figures.length === 0 ? results[0] : undefined;
}

function turnOf({ direction: first }: Fingerprint, { direction: second }: Fingerprint): Change | undefined {
  const moves = (direction: string): string => `tells of a ${direction === 'up' ? 'rise' : 'fall'}`;
  return first && second && first !== second ? change(moves(first), moves(second)) : undefined;
}

/** How two repeats differ in results, stated figures or direction, and whether anything of theirs could be compared. */
export function valueChanges(a: Values, b: Values): { changes: Change[]; compared: boolean; sameFormulas: boolean } {
  const results = resultChanges(a.print, b.print);
  const alone = loneColumn(a.print);
  const other = loneColumn(b.print);
  const lone = !results && alone && other ? columnChange(alone, other) : undefined;
  // The same values under other labels may be names for ids, or the wrong key.
  const sameLabels = alone !== undefined && other !== undefined && alone.labels?.[1] === other.labels?.[1];
  const { conflict = turnOf(a.print, b.print), shared } = compareFigures(a.figures, b.figures);
  const changes = results ?? (lone ? [lone] : []);
  if (conflict) changes.push(conflict);
  return { changes, sameFormulas: results !== undefined, compared: results !== undefined || shared || sameLabels };
}
