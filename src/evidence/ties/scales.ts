import { TextCache } from '../../sql/text-cache.js';
import { literalsOf } from './literals.js';
import type { Series } from './series.js';

const RATE_NAME = /pct|perc|rate|ratio|share|growth|change|margin|yoy|mom|%|[率比]|增[长幅速]/i;
const UNIT_NAMES: readonly (readonly [RegExp, number])[] = [
  [/(?<![a-z])cents?\b|_fen\b|[(（_]分/i, -2],
  [/thousands?|_k\b|\(k\)|千元/i, 3],
  [/(?:^|_)wan\b|_w\b|(?<!百)万/i, 4],
  [/millions?|_mm?\b|_mn\b|\(m\)|百万/i, 6],
  [/_yi\b|亿/i, 8],
  [/billions?|_bn?\b/i, 9],
];
const DIVISORS = new Map([3, 4, 6, 8, 9].map((power) => [10 ** power, power]));

const named = new TextCache<readonly number[]>(20_000);

/** The powers of ten by which an answer may rightly scale a column: 12.5 as 12.5%, or `sales_wan` as 万. */
export function scalesOf(series: Series, asRate: boolean): readonly number[] {
  const { scales } = series;
  if (asRate) scales.asRate ??= rateScales(series);
  else scales.asAmount ??= amountScales(series);
  return (asRate ? scales.asRate : scales.asAmount) ?? [];
}

/** Whether something besides its values says that a column holds percents: its name, or a ×100 in its step. */
export function saysPercent(series: Series): boolean {
  return series.power === -2 || /pct|perc|%|百分/i.test(series.name) || hasOperand(series, 100);
}

function rateScales(series: Series): readonly number[] {
  if (series.power !== 0) return series.power === -2 ? [-2] : [];
  if (series.isKey) return [];
  if (/bps?\b|basis/i.test(series.name)) return [-4];
  // A count of 17 is not 17%.
  const mayBePercent =
    series.column < 0 || RATE_NAME.test(series.name) || saysPercent(series) || series.data.some(({ size }) => size % 1 !== 0);
  return mayBePercent ? [0, -2] : [0];
}

function amountScales(series: Series): readonly number[] {
  if (series.power !== 0) return series.power < 0 ? [0, series.power] : [series.power];
  const divisors = literalsOf(series.output.step).flatMap(
    ({ role, value }) => (role === 'operand' && DIVISORS.get(value.approx)) || [],
  );
  return [...new Set([0, ...unitsNamed(series.name), ...divisors])];
}

/** The powers of ten that a column's name gives as its unit: 4 for 销售额（万元）. */
export function unitsNamed(name: string): readonly number[] {
  return named.get(` ${name}`, () => UNIT_NAMES.filter(([pattern]) => pattern.test(name)).map(([, power]) => power));
}

function hasOperand({ output }: Series, size: number): boolean {
  return literalsOf(output.step).some(({ role, value }) => role === 'operand' && value.approx === size);
}
