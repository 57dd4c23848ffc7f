import type { TiedFigure } from '../../../evidence/evidence.js';
import type { Target } from '../../../evidence/ties/target.js';
import { says, saysAny } from '../../../text/clauses.js';
import { kinOf } from '../../../text/families.js';
import { maskOf } from '../../../text/lists.js';
import type { Figure } from '../../../text/reading.js';
import { holds } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import type { Claim } from './claims.js';
import type { ResultCell } from './delivered.js';
import type { Cause, Fault } from './fault.js';
import type { Measure } from './measures.js';
import type { OwnResult } from './own-result.js';
import { cellShown, MOST_ROWS, rowsMeant } from './quotes.js';

const FACTORS = Array.from({ length: 19 }, (_, at) => 10 ** (at - 9));
const FIRST_ROWS = [...Array(20).keys()];
/** With this many digits, a figure is no cell by chance. */
const LONG = 5;
const COUNTED = ['topic.orders', 'topic.count', 'topic.customers', 'topic.signups', 'topic.traffic'];
const COMPARES = maskOf('comparisons', 'changes', 'rises', 'falls', 'rises-compared', 'falls-compared');

/** The fault of a figure that is not the cell which it claims to be; undefined when it does not claim to be of the result. */
export function checkFigure(tied: TiedFigure, claim: Claim, own: OwnResult): Fault | undefined {
  const { figure, status, tie } = tied;
  // What is worked out from the result stands in for a cell only under its row's own name.
  if (status === 'exempt' || figure.casual || (tie && tie.op !== 'cell' && !claim.rowsAreOwn)) return undefined;
  return misquoteIn(tied, claim, own);
}

function misquoteIn({ figure, target, status, tie }: TiedFigure, claim: Claim, own: OwnResult): Fault | undefined {
  const rows = rowsMeant(claim, own);
  const measures = claim.measures ?? own.measures;
  const paired = measures.filter((measure) => measure.paired);
  const wanted = cellsAt(paired, rows ?? []);
  const nearest = wanted.reduce((a, b) => (a && distance(target, a) <= distance(target, b) ? a : b), wanted[0]);
  const fault = (cause: Cause, cell: ResultCell, more: string): Fault => {
    const { index } = own.stepOf(cell.datum.row);
    const error = figure.value.abs().minus(cell.datum.value.abs()).abs();
    const reason = `The answer gives "${figure.text}", but step ${index} has ${own.describe(cell.measure, cell.datum)}${more}.`;
    return { cause, reason, span: figure.span, step: index, money: figure.unit === 'money' ? error.canonical : undefined };
  };

  const isRead = tie === undefined || tie.op === 'cell';
  const scaled = claim.foreign || !isRead ? undefined : offByPower(target, wanted.length > 0 ? wanted : firstCells(measures));
  if (scaled && !cellShown(target, own.measures) && (tie === undefined || own.steps.some((step) => step === tie.step))) {
    return fault('wrong-unit', scaled, ', so the unit is wrong');
  }
  // Whatever it is called, a long figure that is another row's cell is not this row's.
  const isBorrowed =
    claim.rowsAreOwn &&
    target.digits >= LONG &&
    tie?.op === 'cell' &&
    own.steps.some((step) => step === tie.step) &&
    !cellShown(target, own.measures, rows);
  if ((claim.foreign && !isBorrowed) || tie?.op === 'question' || tie?.op === 'row-count') return undefined;
  // "…, and all were above 100" sets a bound, and is not about the row that was named before it.
  const isBound = claim.rows !== undefined && (figure.hedge === 'over' || figure.hedge === 'under');
  if ((figure.baseline || isBound) && !claim.rowsAreOwn) return undefined;
  if (!nearest) return status === 'untied' ? unplaced(target, claim, own) : undefined;
  if (!isRead && !(claim.bare && claim.rowsAreOwn && rows?.length === 1 && statesLevel(figure, own))) return undefined;

  const otherColumn = claim.measures && cellShown(target, own.measures, rows);
  // In "40 subscribers pay $500", the sum of money is not said to be a number of subscribers.
  if (otherColumn && !isSameKind(target, nearest) && !isNamedBefore(claim)) return undefined;
  if (otherColumn) return fault('wrong-column', nearest, `; that figure is its ${otherColumn.measure.name}`);
  const otherRow = cellShown(target, paired);
  if (otherRow) return fault('wrong-key', nearest, `; that figure is for ${own.keyOf(otherRow.datum.row)}`);
  // It is another query's figure, which may be for another period or measure.
  if (tie?.op === 'cell' && !own.steps.some((step) => step === tie.step)) return undefined;
  if (tie?.op === 'cell' && !claim.measures) return undefined;
  const isAboutIt = claim.rows !== undefined || claim.measures !== undefined || claim.bare;
  return isAboutIt && isSameKind(target, nearest) ? fault('wrong-figure', nearest, '') : undefined;
}

function isNamedBefore({ figure, measuresAreOwn, wording }: Claim): boolean {
  return measuresAreOwn && (figure.column !== undefined || wording.topics.some(({ start }) => start < figure.span.start));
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
  return Math.abs(Math.log((size || 1e-9) / ((datum.size || 1e-9) * 10 ** (isRate ? (measure.scales(true)[0] ?? 0) : 0))));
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
  return (
    direction === undefined &&
    unit !== 'percent' &&
    unit !== 'points' &&
    unit !== 'times' &&
    !saysAny(sentence, COMPARES) &&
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

function isCount(measure: Measure): boolean {
  const counts = COUNTED.some((topic) => measure.speaksOf(topic));
  return counts && !measure.meaning.some((topic) => kinOf(topic as ListName, 'money')) && !measure.series.hasFractions;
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
