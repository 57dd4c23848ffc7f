import { Decimal } from '../../core/decimal.js';
import { counted } from '../../core/words.js';
import type { Fingerprint, ResultColumn, StatedFigure } from '../../graders/fingerprint/shape.js';
import type { Change } from './interpretation.js';

function change(first: string, second: string): Change {
  return { first, second, weight: 'sure' };
}

/** Whether two numbers can be roundings of one, given the worth of each one's last digit. */
function near(a: Decimal, b: Decimal, precisionA: Decimal, precisionB: Decimal): boolean {
  const coarser = precisionA.cmp(precisionB) > 0 ? precisionA : precisionB;
  const apart = a.minus(b).abs();
  return apart.plus(apart).cmp(coarser) <= 0 || apart.approx <= Math.abs(a.approx) * 1e-11;
}

function sameCell(first: string, second: string | undefined): boolean {
  const [a, b] = [Decimal.parse(first), Decimal.parse(second ?? '')];
  if (!a || !b) return first === second;
  // One repeat may give as a percentage what another gives as a fraction.
  const scales = a.places > 0 || b.places > 0 ? [0, 2, -2] : [0];
  return scales.some((power) => near(a.shift(power), b, Decimal.ONE.shift(power - a.places), Decimal.ONE.shift(-b.places)));
}

function columnChange(a: ResultColumn, b: ResultColumn): Change | undefined {
  if (a.rows !== b.rows)
    return a.cut || b.cut ? undefined : change(`returns ${counted(a.rows, 'row')}`, `returns ${counted(b.rows, 'row')}`);
  const place = a.top.findIndex((value, index) => !sameCell(value, b.top[index]));
  const column = ({ name }: ResultColumn): string => (name === '' ? '' : ` for ${name}`);
  if (place >= 0) return change(`returns ${a.top[place]}${column(a)}`, `returns ${b.top[place]}`);
  const identical = a.top.every((value, index) => Number(value) === Number(b.top[index]) || value === b.top[index]);
  if (!identical || a.digest?.[0] !== b.digest?.[0]) return undefined;
  if (a.digest !== b.digest) return change(`returns one set of values${column(a)}`, 'returns another');
  const moved = a.labels && b.labels && a.labels[0] === b.labels[0] && a.labels[1] !== b.labels[1];
  return moved ? change(`has the values${column(a)} on one set of rows`, 'has them on another') : undefined;
}

/** The differences between columns that compute the same thing; undefined when the results have none in common. */
function resultChanges(a: Fingerprint, b: Fingerprint): Change[] | undefined {
  let comparable = false;
  const changes: Change[] = [];
  for (const id of new Set(a.results.map((column) => column.id))) {
    const [own = [], other = []] = [a, b].map(({ results }) => results.filter((column) => column.id === id));
    // One formula may be given for several periods, as columns, rows or queries, and one repeat may add a period.
    const rowsOf = (columns: readonly ResultColumn[]): string[] => columns.flatMap(({ top }) => top);
    const lacks = (columns: readonly ResultColumn[], others: readonly ResultColumn[]): ResultColumn | undefined =>
      columns.find((column) => others.every((its) => columnChange(column, its)));
    const [first, second] = [lacks(own, other), lacks(other, own)];
    const holdsAll = (values: readonly string[], others: readonly string[]): boolean =>
      values.length > 0 && values.every((value) => others.some((its) => sameCell(value, its)));
    const reshaped =
      (own.length !== other.length || a.bases.length !== b.bases.length) &&
      (holdsAll(rowsOf(own), rowsOf(other)) || holdsAll(rowsOf(other), rowsOf(own)));
    const found = first && second && !reshaped && columnChange(first, second);
    comparable ||= other.length > 0;
    if (found) changes.push(found);
  }
  return comparable ? changes : undefined;
}

function sameFigure(a: StatedFigure, b: StatedFigure): boolean {
  const [first, second, precisionA, precisionB] = [a.value, b.value, a.precision, b.precision].map((text) => Decimal.parse(text));
  // Spelt out, a figure such as 1e150 is past the limit on digits.
  return first && second && precisionA && precisionB ? near(first, second, precisionA, precisionB) : a.value === b.value;
}

function figureChange(a: readonly StatedFigure[], b: readonly StatedFigure[]): Change | undefined {
  const says = (first: StatedFigure, second: StatedFigure): Change => change(`says ${first.text}`, `says ${second.text}`);
  const pairs = a.flatMap((first) => b.map((second): [StatedFigure, StatedFigure] => [first, second]));
  const agreeing = pairs.filter(([first, second]) => sameFigure(first, second));
  const turned = agreeing.find(
    ([first, second]) =>
      first.direction &&
      second.direction &&
      first.direction !== second.direction &&
      !agreeing.some(([one, other]) => one === first && other.direction === first.direction),
  );
  if (turned) return change(`says ${turned[0].direction} ${turned[0].text}`, `says ${turned[1].direction} ${turned[1].text}`);

  const matched = new Set(agreeing.flat());
  const isOnly = (figure: StatedFigure, all: readonly StatedFigure[]): boolean =>
    all.filter(({ label, rate }) => label === figure.label && rate === figure.rate).length === 1;
  const rival = pairs.find(([first, second]) => {
    if (first.rate !== second.rate || sameFigure(first, second)) return false;
    const sameWords = first.label !== '' && first.label === second.label && isOnly(first, a) && isOnly(second, b);
    if (matched.has(first) || matched.has(second)) return sameWords && matched.has(first) && matched.has(second);
    // Two figures that both tie, beside one in common, are extras of their own.
    const alike = Math.abs(Math.log10(Number(first.value) / Number(second.value)));
    return agreeing.length === 0
      ? !(first.tied && second.tied) || sameWords || a.length + b.length === 2
      : (!first.tied || !second.tied) && (sameWords || alike < 0.2 || Math.abs(alike - Math.round(alike)) < 0.005);
  });
  return rival && says(...rival);
}

/** How two repeats differ in results, stated figures or direction, and whether anything of theirs could be compared. */
export function valueChanges(a: Fingerprint, b: Fingerprint): { changes: Change[]; compared: boolean; sameFormulas: boolean } {
  const results = resultChanges(a, b);
  const [alone, other] = [a, b].map(({ results: [only, second], figures }) =>
    only && !second && figures.length === 0 ? only : undefined,
  );
  const lone = !results && alone && other ? columnChange(alone, other) : undefined;
  // The same values under other labels may be names for ids, or the wrong key.
  const sameLabels = alone !== undefined && other !== undefined && alone.labels?.[1] === other.labels?.[1];
  const turned = a.direction && b.direction && a.direction !== b.direction;
  const moves = (direction: string | undefined): string => `tells of a ${direction === 'up' ? 'rise' : 'fall'}`;
  const stated = figureChange(a.figures, b.figures) ?? (turned ? change(moves(a.direction), moves(b.direction)) : undefined);
  const shared = a.figures.some((first) => b.figures.some((second) => sameFigure(first, second)));
  return {
    changes: [...(results ?? []), lone ?? [], stated ?? []].flat(),
    sameFormulas: results !== undefined,
    compared: results !== undefined || shared || sameLabels,
  };
}
