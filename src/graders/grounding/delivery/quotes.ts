import type { TiedFigure } from '../../../evidence/evidence.js';
import { Search } from '../../../evidence/ties/search.js';
import type { Datum, Series } from '../../../evidence/ties/series.js';
import type { Target } from '../../../evidence/ties/target.js';
import type { Claim } from './claims.js';
import type { Quoted, ResultCell } from './delivered.js';
import type { Measure } from './measures.js';
import type { OwnResult } from './own-result.js';

/** More rows than these are as good as all. */
export const MOST_ROWS = 500;
const ONLY_ROW = [0];

/** The cell that a figure rightly quotes: one that it shows, in a row and a column that its words allow. */
export function quoteOf({ figure, target }: TiedFigure, claim: Claim, own: OwnResult): Quoted | undefined {
  const measures = own.measures.length === 1 ? own.measures : (claim.measures ?? own.measures);
  const cell = cellShown(target, measures, rowsMeant(claim, own));
  return cell && { figure, measure: cell.measure, datum: cell.datum, isNamed: claim.rows !== undefined };
}

export function rowsMeant({ rows }: Claim, { table }: OwnResult): readonly number[] | undefined {
  return rows ?? (table.rows.length === 1 ? ONLY_ROW : undefined);
}

/** A cell among some columns and rows that the figure shows, a paired column's if there is one. */
export function cellShown(target: Target, measures: readonly Measure[], rows?: readonly number[]): ResultCell | undefined {
  let unpaired: ResultCell | undefined;
  for (let at = 0; at < measures.length; at++) {
    const measure = measures[at] as Measure;
    const { series } = measure;
    const scales = measure.scales(target.isRate);
    const datum = rows && rows.length <= MOST_ROWS ? inRows(target, series, scales, rows) : inColumn(target, series, scales);
    if (datum && measure.paired) return { measure, datum };
    if (datum) unpaired ??= { measure, datum };
  }
  return unpaired;
}

function inRows(target: Target, series: Series, scales: readonly number[], rows: readonly number[]): Datum | undefined {
  for (let at = 0; at < rows.length; at++) {
    const datum = series.inRow(rows[at] as number);
    for (let each = 0; datum && each < scales.length; each++) if (target.shows(datum, scales[each] as number)) return datum;
  }
  return undefined;
}

function inColumn(target: Target, series: Series, scales: readonly number[]): Datum | undefined {
  const search = new Search(target);
  search.find(series, scales);
  return search.first?.parts[0] as Datum | undefined;
}
