import { Decimal } from '../core/decimal.js';

const POWERS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6];
/** Below this, a short decimal's double scales to exactly its digits, and a sum of two is still a safe integer. */
const SAFE = 1e15;

/** An exact running sum. Short decimals are added as whole numbers of their last digit, which is many times faster. */
export class Sum {
  readonly #units = POWERS.map(() => 0);
  #rest = Decimal.ZERO;

  add(value: Decimal, sign: 1 | -1 = 1): void {
    const { text, approx } = value;
    const point = text.indexOf('.');
    const places = point < 0 ? 0 : text.length - point - 1;
    const power = POWERS[places];
    if (power === undefined || text.length > 15 || text.includes('e') || text.includes('E')) {
      this.#rest = sign > 0 ? this.#rest.plus(value) : this.#rest.minus(value);
      return;
    }
    const units = (this.#units[places] ?? 0) + sign * Math.round(approx * power);
    this.#units[places] = Math.abs(units) < SAFE ? units : 0;
    if (Math.abs(units) >= SAFE) this.#rest = this.#rest.plus(Decimal.of(units).shift(-places));
  }

  get total(): Decimal {
    let total = this.#rest;
    for (const [places, units] of this.#units.entries()) if (units !== 0) total = total.plus(Decimal.of(units).shift(-places));
    return total;
  }
}
