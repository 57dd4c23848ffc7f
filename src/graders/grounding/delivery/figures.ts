import type { TiedFigure } from '../../../evidence/evidence.js';
import { Search } from '../../../evidence/ties/search.js';
import type { Datum } from '../../../evidence/ties/series.js';
import { Target } from '../../../evidence/ties/target.js';
import { says } from '../../../text/clauses.js';
import type { Figure } from '../../../text/reading.js';
import { holds } from '../../../text/tokens.js';
import type { Claim } from './claims.js';
import type { Cause, Fault } from './fault.js';
import type { Measure, OwnResult } from './own-result.js';

export interface ResultCell {
  readonly measure: Measure;
  readonly datum: Datum;
}

/** A figure of the answer that is a cell of the result. */
export interface Quoted extends ResultCell {
  readonly figure: Figure;
}

const FACTORS = Array.from({ length: 19 }, (_, at) => 10 ** (at - 9));
const FIRST_ROWS = [...Array(20).keys()];
const MOST_ROWS = 500;
/** With this many digits, a figure is no cell by chance. */
const LONG = 5;

/** The cell that a figure rightly quotes, or its fault; undefined when it does not claim to be of the result. */
export function checkFigure({ figure, status, tie }: TiedFigure, claim: Claim, own: OwnResult): Quoted | Fault | undefined {
  const target = new Target(figure);
  const rows = claim.rows ?? (own.table.rows.length === 1 ? [0] : undefined);
  const measures = claim.measures ?? own.measures;
  const shown = showing(target, own, measures, rows);
  const right = shown.find(({ measure }) => measure.paired) ?? shown[0];
  if (right) return { figure, measure: right.measure, datum: right.datum };
  if (status === 'exempt' || figure.casual) return undefined;

  const wanted = cellsAt(
    measures.filter(({ paired }) => paired),
    rows ?? [],
  );
  const nearest = wanted.reduce((a, b) => (a && distance(target, a) <= distance(target, b) ? a : b), wanted[0]);
  const fault = (cause: Cause, cell: ResultCell, more: string): Fault => {
    const { index } = own.stepOf(cell.datum.row);
    const error = figure.value.abs().minus(cell.datum.value.abs()).abs();
    const reason = `The answer gives "${figure.text}", but step ${index} has ${own.describe(cell.measure, cell.datum)}${more}.`;
    return { cause, reason, span: figure.span, step: index, money: figure.unit === 'money' ? error.canonical : undefined };
  };

  const isRead = tie === undefined || tie.op === 'cell';
  const scaled = claim.foreign || !isRead ? undefined : offByPower(target, wanted.length > 0 ? wanted : firstCells(measures));
  if (scaled && !showing(target, own, own.measures)[0] && (tie === undefined || own.steps.some((step) => step === tie.step))) {
    return fault('wrong-unit', scaled, ', so the unit is wrong');
  }
  // Whatever it is called, a long figure that is another row's cell is not this row's.
  const isBorrowed =
    claim.rowsAreOwn &&
    target.digits >= LONG &&
    tie?.op === 'cell' &&
    own.steps.some((step) => step === tie.step) &&
    !showing(target, own, own.measures, rows)[0];
  if ((claim.foreign && !isBorrowed) || tie?.op === 'question' || tie?.op === 'row-count') return undefined;
  // "…, and all were above 100" sets a bound, and is not about the row that was named before it.
  const isBound = claim.rows !== undefined && (figure.hedge === 'over' || figure.hedge === 'under');
  if ((figure.baseline || isBound) && !claim.rowsAreOwn) return undefined;
  if (!nearest) return status === 'untied' ? unplaced(target, claim, own) : undefined;
  if (!isRead && !(claim.bare && claim.rowsAreOwn && rows?.length === 1 && statesLevel(figure, own))) return undefined;

  const [otherColumn] = claim.measures ? showing(target, own, own.measures, rows) : [];
  if (otherColumn && !claim.measuresAreOwn && !isSameKind(target, nearest)) return undefined;
  if (otherColumn) return fault('wrong-column', nearest, `; that figure is its ${otherColumn.measure.name}`);
  const [otherRow] = showing(
    target,
    own,
    measures.filter(({ paired }) => paired),
  );
  if (otherRow) return fault('wrong-key', nearest, `; that figure is for ${own.keyOf(otherRow.datum.row)}`);
  // It is another query's figure, which may be for another period or measure.
  if (tie?.op === 'cell' && !own.steps.some((step) => step === tie.step)) return undefined;
  if (tie?.op === 'cell' && !claim.measures) return undefined;
  const isAboutIt = claim.rows !== undefined || claim.measures !== undefined || claim.bare;
  return isAboutIt && isSameKind(target, nearest) ? fault('wrong-figure', nearest, '') : undefined;
}

/** The cells among some columns and rows that the figure shows. */
function showing(target: Target, own: OwnResult, measures: readonly Measure[], rows?: readonly number[]): ResultCell[] {
  const cells: ResultCell[] = [];
  for (const measure of measures) {
    const search = new Search(target);
    const scales = own.scalesOf(measure, target.isRate);
    if (!rows || rows.length > MOST_ROWS) search.find(measure.series, scales);
    else for (const datum of measure.series.inRows(rows)) search.check(datum, scales);
    for (const { parts } of search.matches) cells.push({ measure, datum: parts[0] as Datum });
  }
  return cells;
}

function cellsAt(measures: readonly Measure[], rows: readonly number[]): ResultCell[] {
  const cells: ResultCell[] = [];
  for (const measure of measures)
    for (const datum of measure.series.inRows(rows.slice(0, MOST_ROWS))) cells.push({ measure, datum });
  return cells;
}

function firstCells(measures: readonly Measure[]): ResultCell[] {
  return cellsAt(
    measures.filter(({ paired }) => paired),
    FIRST_ROWS,
  );
}

function distance({ size, isRate }: Target, { datum, measure }: ResultCell): number {
  return Math.abs(Math.log((size || 1e-9) / ((datum.size || 1e-9) * 10 ** (isRate ? (measure.rateScales[0] ?? 0) : 0))));
}

/** A cell with the figure's digits, at another power of ten. */
function offByPower(target: Target, cells: readonly ResultCell[]): ResultCell | undefined {
  if (target.digits < 2) return undefined;
  const canBe = ({ datum }: ResultCell): boolean => !target.isRate || datum.size % 1 !== 0;
  return cells.find((cell) => canBe(cell) && FACTORS.some((factor) => target.mayFit(cell.datum.size * factor)));
}

/** It reads as the value of something, and not as a change, a gap or a sum. */
function statesLevel(figure: Figure, { keys }: OwnResult): boolean {
  if (says(figure.sentence, 'totals') && keys.names.mentionsIn(figure.sentence).length > 1) return false;
  const { direction, unit, sentence, labels } = figure;
  const compares = (['comparisons', 'changes', 'rises', 'falls', 'rises-compared', 'falls-compared'] as const).some((list) =>
    says(sentence, list),
  );
  return (
    direction === undefined &&
    unit !== 'percent' &&
    unit !== 'points' &&
    unit !== 'times' &&
    !compares &&
    !holds(labels[0]?.tokens ?? [], 'totals')
  );
}

function isSameKind(target: Target, cell: ResultCell): boolean {
  const { direction, unit } = target.figure;
  const { measure, datum } = cell;
  const { isChange, isRate } = measure;
  if (unit === 'times' || ((direction !== undefined || unit === 'points') && !isChange)) return false;
  if (target.isRate) return isRate || isChange;
  return unit === 'money'
    ? (!isRate && !isCount(measure)) || datum.size === 0
    : distance(target, cell) < Math.log(20) || target.size === 0 || target.figure.column !== undefined;
}

function isCount({ meaning, series }: Measure): boolean {
  const counts = (meaning.has('topic.orders') || meaning.has('topic.count')) && !meaning.has('topic.revenue');
  return counts && series.data.every(({ size }) => Number.isInteger(size));
}

/** A total that names no column is of the one whose own total is near it. */
function totalled({ figure, size }: Target, own: OwnResult): Measure[] {
  if (own.table.truncated || !holds(figure.labels[0]?.tokens ?? [], 'totals')) return [];
  return own.measures.filter(({ series }) => Math.abs(Math.log(size / Math.abs(series.total))) < Math.LN2);
}

/** A figure that is said to be of a column, and is neither in it nor worked out from it. */
function unplaced(target: Target, { measures, bare }: Claim, own: OwnResult): Fault | undefined {
  const { figure } = target;
  const [cell] = firstCells(measures ?? totalled(target, own));
  const isOfIt = bare || figure.column !== undefined;
  if (!cell || !isOfIt || figure.baseline || !isSameKind(target, cell)) return undefined;
  const step = own.stepOf(0).index;
  const reason = `The answer gives "${figure.text}" as ${cell.measure.name}, but no row of step ${step} has that, nor does its total.`;
  return { cause: 'wrong-figure', reason, span: figure.span, step };
}
