import { Decimal } from '../../core/decimal.js';
import type { Figure } from '../../text/reading.js';
import { textAt } from '../../text/tokens.js';
import { expand } from '../../text/words/index.js';
import { tenTo } from './digits.js';
import type { Datum } from './series.js';

const HALF = Decimal.of('0.5');
/** Doubles only find candidates, so their bounds are a little wide. */
export const SLACK = 1e-11;
const PASSES: ReadonlySet<string> = new Set(expand('{exceed|surpass|topp|cross|clear}{s|es|ed|ing}').concat('破'));

/** The numbers, sign aside, that a figure can stand for. */
export class Target {
  readonly figure: Figure;
  readonly size: number;
  /** The worth of the last digit that counts. */
  readonly step: number;
  readonly low: number;
  readonly high: number;
  readonly isRate: boolean;
  /** How many digits it shows, from its first that is not zero. */
  readonly digits: number;
  readonly #precision: Decimal;
  readonly #lean: -1 | 0 | 1;

  constructor(figure: Figure) {
    this.figure = figure;
    this.size = Math.abs(figure.value.approx);
    this.isRate = figure.unit === 'percent' || figure.unit === 'points';
    const hedge = figure.hedge ?? (PASSES.has(textAt(figure.sentence.tokens, figure.from - 1)) ? 'over' : undefined);
    this.#precision = figure.precision.shift(mayEndInZero(figure) ? roundedZeros(figure.text, hedge) : 0);
    this.#lean = hedge === 'over' ? 1 : hedge === 'under' ? -1 : 0;
    this.step = this.#precision.approx;
    this.low = (this.size - this.step * (this.#lean < 0 ? 1 : 0.5)) * (1 - SLACK);
    this.high = (this.size + this.step * (this.#lean > 0 ? 1 : 0.5)) * (1 + SLACK);
    this.digits = digitsOf(Math.round(this.size / this.step));
  }

  mayFit(size: number): boolean {
    return size >= this.low && size <= this.high;
  }

  surelyFits(size: number): boolean {
    return Math.abs(size - this.size) + SLACK * size < 0.499 * this.figure.precision.approx;
  }

  /** Whether the figure is a cell times ten to the `power`. */
  shows({ size, value }: Datum, power: number): boolean {
    return this.mayFit(size * tenTo(power)) && this.fits(value.shift(power));
  }

  /** Whether the figure is this number as displayed. A half may go either way, and "over 48,000" stands for 48,700. */
  fits(value: Decimal): boolean {
    // Only a number at the very edge needs its digits.
    const size = Math.abs(value.approx);
    if (!this.mayFit(size)) return false;
    if (this.surelyFits(size)) return true;
    if (value.text === this.figure.value.text) return true;
    const gap = value.abs().minus(this.figure.value.abs());
    if (gap.sign === this.#lean) return gap.abs().cmp(this.#precision) < 0;
    return gap.abs().cmp((this.#lean === 0 ? this.#precision : this.figure.precision).times(HALF)) <= 0;
  }
}

function mayEndInZero({ value, precision }: Figure): boolean {
  return Math.round(value.approx / precision.approx) % 10 === 0 || Math.abs(value.approx) > 1e15;
}

function digitsOf(whole: number): number {
  let digits = 1;
  for (let bound = 10; bound <= whole && digits <= 20; bound *= 10) digits++;
  return digits;
}

/**
 * How many of a whole number's last zeros are rounding. "About 300" and "4,732,000" are rounded;
 * "300" and "128,450" are not, since a reader would take them as exact.
 */
function roundedZeros(text: string, hedge: Figure['hedge']): number {
  if (!/0\D*$/.test(text)) return 0;
  const [, shown = '', ending = ''] = /^\D*([1-9][\d,]*?)([0,]*)[^\d.,]*$/.exec(text) ?? [];
  const [digits, zeros] = [shown.replaceAll(',', '').length, ending.replaceAll(',', '').length];
  // "About 100" does not stand for 140, so a low first digit keeps the zero after it.
  if (hedge) return digits === 1 && shown < '3' && hedge === 'about' ? Math.max(0, zeros - 1) : zeros;
  return zeros >= 2 && digits >= 2 && digits + zeros >= 5 ? zeros : 0;
}
