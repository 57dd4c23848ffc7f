import { Decimal } from '../../core/decimal.js';
import { type Derivation, ofCell, ofColumn, Share, stepOf, wholeOf } from './derivation.js';
import { formatNumber, TELLING_DIGITS, tenTo } from './digits.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import type { Search } from './search.js';
import { approxSum, type Datum, type Prefix, type Series } from './series.js';
import { SLACK } from './target.js';

export type Offer = (search: Search, series: Series) => void;

export function offerEach(search: Search, { series }: Output, offer: Offer): void {
  for (let at = 0; at < series.length; at++) offer(search, series[at] as Series);
}

export function offerCells(search: Search, series: Series): void {
  // Ids run through every short number, so only a long one says anything by being among them.
  if (search.target.digits <= TELLING_DIGITS && series.isKey) return;
  for (const power of scalesOf(series, search.target.isRate)) {
    const near = search.among(series, tenTo(power));
    if (near.length > 0) search.scan(near, tenTo(power), power, ofCell);
  }
}

/** A count of rows. `what` completes "the 12 … in step 2". */
export function offerCount(search: Search, output: Output, count: number, what: string): void {
  if (!search.admits(count)) return;
  const formula = (): string => `the ${count} ${what} in ${stepOf(output)}`;
  search.decide({ op: 'row-count', value: Decimal.of(count), formula, parts: [], output });
}

/** Whether any sum or mean of a column's numbers could lie near the figure, to judge by their range alone. */
export function mayAddUp(search: Search, series: Series): boolean {
  const least = series.hasNegatives ? 0 : series.least * (1 - SLACK);
  for (const power of scalesOf(series, search.target.isRate)) {
    if (search.reaches(least * tenTo(power), series.count * series.most * tenTo(power) * (1 + SLACK))) return true;
  }
  return false;
}

/** A column's total and mean, which a truncated result does not have. */
export function offerSummaries(search: Search, series: Series): void {
  if (!mayAddUp(search, series) || !isWhole(series)) return;
  for (const power of scalesOf(series, search.target.isRate)) {
    const size = series.total * tenTo(power);
    const count = series.summed.length;
    if (search.admits(size)) search.decide(ofColumn('total', series.exactTotal.shift(power), [wholeOf(series)], 'the total'));
    if (search.admits(size / count)) {
      search.decide(ofColumn('mean', series.exactTotal.div(Decimal.of(count)).shift(power), [wholeOf(series)], 'the mean'));
    }
  }
}

export function offerShares(search: Search, series: Series): void {
  if (!hasShares(search, series)) return;
  if (search.admits(1)) search.decide(ofColumn('share', Decimal.ONE, [wholeOf(series)], 'the whole'));
  const factor = 1 / Math.abs(series.total);
  search.scan(search.among(series, factor), factor, 0, shareOfCell);
}

function shareOfCell(datum: Datum): Derivation {
  return new Share(datum.series, [datum], datum.size, () => datum.value);
}

export function offerRunningTotals(search: Search, series: Series): void {
  if (!series.addsUp) return;
  if (mayAddUp(search, series)) {
    for (const power of scalesOf(series, search.target.isRate)) search.scan(series.running, tenTo(power), power, runningTotal);
  }
  if (hasShares(search, series)) search.scan(series.running, 1 / Math.abs(series.total), 0, runningShare);
}

function runningTotal(prefix: Prefix, power: number): Derivation {
  return ofColumn('running-total', prefix.series.sumOf(prefix.count).shift(power), [prefix], `the first ${prefix.count} rows`);
}

function runningShare(prefix: Prefix): Derivation {
  return new Share(prefix.series, [prefix], prefix.size, () => prefix.series.sumOf(prefix.count));
}

/** What some numbers that a sentence names come to: their share of their column and, for several, their sum and mean. */
export function offerGroup(search: Search, data: readonly Datum[], ofOneColumn: boolean): void {
  const series = data[0]?.series;
  if (!series) return;
  const size = approxSum(data);
  const sum = (): Decimal => Decimal.sum(data.map(({ value }) => value));
  if (ofOneColumn && hasShares(search, series) && search.admits(size / series.total))
    search.decide(new Share(series, data, size, sum));
  if (data.length < 2) return;
  const terms = (): string =>
    data.length > 6
      ? `${data.length} cells of ${stepOf(series.output)}`
      : data.map(({ value }) => formatNumber(value)).join(' + ');
  const { output } = series;
  for (const power of scalesOf(series, search.target.isRate)) {
    if (search.admits(size * tenTo(power)))
      search.decide({ op: 'total', value: sum().shift(power), formula: terms, parts: data, output });
    if (!search.admits((size * tenTo(power)) / data.length)) continue;
    const value = sum().div(Decimal.of(data.length)).shift(power);
    search.decide({ op: 'mean', value, formula: () => `(${terms()}) / ${data.length}`, parts: data, output });
  }
}

/** What a column comes to without some of its numbers, as in "the other three". */
export function offerRest(search: Search, data: readonly Datum[]): void {
  const series = data[0]?.series;
  if (!series || !isWhole(series)) return;
  const size = data.reduce((rest, { value }) => rest - value.approx, series.total);
  const rest = (): Decimal => series.exactTotal.minus(Decimal.sum(data.map(({ value }) => value)));
  const others = (): Datum[] => {
    const left = new Set(data);
    return series.summed.filter((datum) => !left.has(datum));
  };
  if (hasShares(search, series)) {
    if (search.admits(size / series.total)) search.decide(new Share(series, others(), size, rest));
  } else if (!search.target.isRate && search.admits(size)) search.decide(ofColumn('total', rest(), others(), 'the other rows'));
}

function isWhole(series: Series): boolean {
  return series.addsUp && series.output.table?.truncated === false && series.summed.length > 1;
}

function hasShares(search: Search, series: Series): boolean {
  return search.target.figure.unit === 'percent' && isWhole(series) && Math.abs(series.total) > 1e-9 * Math.max(1, series.most);
}
