import type { Literal } from './literals.js';
import type { Series } from './series.js';

const NONE: readonly number[] = [];
const AS_IT_IS: readonly number[] = [0];
const MAY_BE_PERCENT: readonly number[] = [0, -2];
const DIVISORS = new Map([3, 4, 6, 8, 9].map((power) => [10 ** power, power]));

/** The powers of ten by which an answer may rightly scale a column: 12.5 as 12.5%, or `sales_wan` as 万. */
export function scalesOf(series: Series, asRate: boolean): readonly number[] {
  if (asRate) {
    series.rateScales ??= rateScales(series);
    return series.rateScales;
  }
  series.amountScales ??= amountScales(series);
  return series.amountScales;
}

/** Whether something besides its values says that a column holds percents: its name, or a ×100 in its step. */
export function saysPercent({ power, traits, output }: Series): boolean {
  return power === -2 || traits.isPercent || output.literals.some(isHundredfold);
}

function isHundredfold({ role, value }: Literal): boolean {
  return role === 'operand' && value.approx === 100;
}

function rateScales(series: Series): readonly number[] {
  if (series.power !== 0) return series.power === -2 ? [-2] : NONE;
  if (series.isKey) return NONE;
  if (series.traits.isBasisPoints) return [-4];
  // A count of 17 is not 17%.
  return series.column < 0 || series.traits.isRate || series.hasFractions || saysPercent(series) ? MAY_BE_PERCENT : AS_IT_IS;
}

function amountScales({ power, traits, output }: Series): readonly number[] {
  if (power !== 0) return power < 0 ? [0, power] : [power];
  let scales = traits.units.length === 0 ? AS_IT_IS : [0, ...traits.units];
  for (const { role, value } of output.literals) {
    const divisor = role === 'operand' ? DIVISORS.get(value.approx) : undefined;
    if (divisor && !scales.includes(divisor)) scales = [...scales, divisor];
  }
  return scales;
}
