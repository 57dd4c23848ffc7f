import { Decimal } from '../../core/decimal.js';
import { ofCell, ofColumn, Share, stepOf, wholeOf } from './derivation.js';
import { formatNumber, TELLING_DIGITS, tenTo } from './digits.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import type { Search } from './search.js';
import type { Datum, Series } from './series.js';

export function offerCells(search: Search, series: Series): void {
  // Ids run through every short number, so only a long one says anything by being among them.
  if (series.isKey && search.target.digits <= TELLING_DIGITS) return;
  for (const power of scalesOf(series, search.target.isRate)) {
    const factor = tenTo(power);
    if (search.overlaps(series.sorted, factor)) search.scan(series.sorted, factor, (datum) => ofCell(datum, power));
  }
}

/** A count of rows. `what` completes "the 12 … in step 2". */
export function offerCount(search: Search, output: Output, count: number, what: () => string): void {
  const formula = (): string => `the ${count} ${what()} in ${stepOf(output)}`;
  search.offer(count, () => ({ op: 'row-count', value: Decimal.of(count), formula, parts: [], output }));
}

/** A column's total and mean, which a truncated result does not have. */
export function offerSummaries(search: Search, series: Series): void {
  if (!isWhole(series)) return;
  const whole = wholeOf(series);
  for (const power of scalesOf(series, search.target.isRate)) {
    const size = whole.size * tenTo(power);
    search.offer(size, () => ofColumn('total', series.exactTotal.shift(power), [whole], () => 'the total'));
    search.offer(size / whole.count, () =>
      ofColumn('mean', series.exactTotal.div(Decimal.of(whole.count)).shift(power), [whole], () => 'the mean'),
    );
  }
}

export function offerShares(search: Search, series: Series): void {
  if (!hasShares(search, series)) return;
  search.offer(1, () => ofColumn('share', Decimal.ONE, [wholeOf(series)], () => 'the whole'));
  search.scan(series.sorted, 1 / Math.abs(series.total), (datum) => new Share(series, [datum], datum.size, () => datum.value));
}

export function offerRunningTotals(search: Search, series: Series): void {
  if (!series.addsUp) return;
  for (const power of scalesOf(series, search.target.isRate)) {
    search.scan(series.running, 10 ** power, (prefix) =>
      ofColumn('running-total', series.sumOf(prefix.count).shift(power), [prefix], () => `the first ${prefix.count} rows`),
    );
  }
  if (!hasShares(search, series)) return;
  search.scan(
    series.running,
    1 / Math.abs(series.total),
    (prefix) => new Share(series, [prefix], prefix.size, () => series.sumOf(prefix.count)),
  );
}

/** What some numbers that a sentence names come to: their share of their column and, for several, their sum and mean. */
export function offerGroup(search: Search, data: readonly Datum[], ofOneColumn: boolean): void {
  const series = data[0]?.series;
  if (!series) return;
  const size = data.reduce((sum, { value }) => sum + value.approx, 0);
  const sum = (): Decimal => Decimal.sum(data.map(({ value }) => value));
  if (ofOneColumn && hasShares(search, series)) search.offer(size / series.total, () => new Share(series, data, size, sum));
  if (data.length < 2) return;
  const terms = (): string =>
    data.length > 6
      ? `${data.length} cells of ${stepOf(series.output)}`
      : data.map(({ value }) => formatNumber(value)).join(' + ');
  const { output } = series;
  for (const power of scalesOf(series, search.target.isRate)) {
    search.offer(size * tenTo(power), () => ({ op: 'total', value: sum().shift(power), formula: terms, parts: data, output }));
    search.offer((size * tenTo(power)) / data.length, () => {
      const value = sum().div(Decimal.of(data.length)).shift(power);
      return { op: 'mean', value, formula: () => `(${terms()}) / ${data.length}`, parts: data, output };
    });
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
  if (hasShares(search, series)) search.offer(size / series.total, () => new Share(series, others(), size, rest));
  else if (!search.target.isRate) search.offer(size, () => ofColumn('total', rest(), others(), () => 'the other rows'));
}

function isWhole(series: Series): boolean {
  return series.addsUp && series.summed.length > 1 && series.output.table?.truncated === false;
}

function hasShares(search: Search, series: Series): boolean {
  return (
    search.target.figure.unit === 'percent' &&
    isWhole(series) &&
    Math.abs(series.total) > 1e-9 * Math.max(1, series.sorted.at(-1)?.size ?? 0)
  );
}
