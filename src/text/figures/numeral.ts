import type { Decimal } from '../../core/decimal.js';

/** A number as it is written, without its sign or unit. */
export interface Numeral {
  readonly digits: Decimal;
  /** The power of ten of the last digit that it shows. */
  readonly lastPlace: number;
  /** Its tokens end just before this one. */
  readonly to: number;
  readonly spelled: boolean;
}
