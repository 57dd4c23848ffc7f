import type { Decimal } from '../core/decimal.js';
import type { Quantity } from './reading.js';

/** The decimal places that a figure may have been rounded to, the finest first. Zeros that end a whole number may be padding. */
function placesOf({ value, precision, power }: Quantity): number[] {
  const finest = -Math.round(Math.log10(precision.approx));
  const places = [finest];
  if (finest + power > 0 || value.sign === 0) return places;
  for (let place = finest - 1; place > finest - 20 && value.round(place).eq(value); place--) places.push(place);
  return places;
}

/** To how many significant digits the figure is a correct rounding of `exact`; 0 when it is none. Signs are ignored. */
export function digitsOfRounding(figure: Quantity, exact: Decimal): number {
  const size = figure.value.abs();
  const place = placesOf(figure).find((places) => exact.abs().round(places).eq(size));
  return place === undefined || size.sign === 0 ? 0 : size.shift(place).canonical.length;
}

/** How far the true value may lie from the figure through rounding alone. */
export function slackOf(figure: Quantity): number {
  const places = placesOf(figure);
  const size = Math.abs(figure.value.approx);
  // 5,000 may be a rounding to the thousand, but is far more often meant as it stands.
  const padded = Math.min(10 ** -(places.at(-1) as number) / 2, size * (figure.hedge === 'about' ? 0.1 : 0.005));
  return Math.max(figure.precision.approx / 2, padded) + size * 1e-12;
}
