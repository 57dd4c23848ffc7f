import { Decimal } from '../../core/decimal.js';
import type { ColumnRule } from '../../core/expected-result.js';
import type { Cell } from '../../core/table.js';
import { withinTolerance } from '../../core/tolerance.js';
import { soleDate } from '../date-text.js';
import { readShownNumber, shownValue } from '../number-text.js';
import { unitPower } from '../units.js';
import { isNotFinite, NULL_TOKEN, numberOf, textToken, type ValueKind } from './value.js';

/** `unsure`: a tool printed the cell rounded or clipped, and what it shows fits. */
export type Agreement = 'same' | 'differs' | 'unsure';
export type Side = 'expected' | 'actual';

export interface ComparerOptions {
  readonly rule?: ColumnRule;
  /** What the expected column holds. */
  readonly kind: ValueKind;
  /** Both columns' timestamps have zones, so they compare as instants. */
  readonly instants?: boolean;
  readonly blankIsNull?: boolean;
  /** Actual text that ends in an ellipsis is only a prefix. */
  readonly clipped?: boolean;
}

export const RESIDUE = { relative: 1e-12, absolute: 1e-4, atZero: 1e-9 } as const;
const [RELATIVE, ABSOLUTE, AT_ZERO] = [RESIDUE.relative, RESIDUE.absolute, RESIDUE.atZero].map(Decimal.of) as [
  Decimal,
  Decimal,
  Decimal,
];
const NO_RULE: ColumnRule = {};
const HALF = Decimal.of('0.5');
const ISO_DAY = /^\d{4}-\d\d-\d\d/;
const ELLIPSIS = /(?:\.\.\.|…)$/;

/** Whether two numbers are equal as decimals, or differ by no more than floating-point arithmetic leaves behind. */
export function equalButForResidue(expected: Decimal, actual: Decimal): boolean {
  const gap = Math.abs(expected.approx - actual.approx);
  const size = Math.abs(expected.approx);
  // Doubles settle the clear cases. Their own error is under 1e-15 of the size.
  if (gap > 2 * RESIDUE.atZero + 2 * RESIDUE.relative * size) return false;
  if (expected.text === actual.text) return true;
  if (size > 1e-200 && size < 1e9 && gap < (size * RESIDUE.relative) / 2 && gap < RESIDUE.absolute / 2) return true;
  const exactGap = expected.minus(actual).abs();
  if (expected.sign === 0 || actual.sign === 0) return exactGap.cmp(AT_ZERO) < 0;
  return exactGap.cmp(ABSOLUTE) < 0 && exactGap.cmp(expected.abs().times(RELATIVE)) < 0;
}

/** What "equal" means for the cells of one column. Nothing else decides it. */
export class Comparer {
  readonly options: ComparerOptions;
  readonly rule: ColumnRule;
  /** The expected column's unit, as a power of ten. */
  readonly power: number;

  constructor(options: ComparerOptions) {
    this.options = options;
    this.rule = options.rule ?? NO_RULE;
    this.power = this.rule.unit === undefined ? 0 : (unitPower(this.rule.unit) ?? 0);
  }

  /** The cell as a number in the expected column's unit. */
  number(cell: Cell | undefined, side: Side): Decimal | undefined {
    const value = numberOf(cell) ?? (this.options.kind === 'number' ? formattedNumber(cell) : undefined);
    return side === 'actual' ? value?.shift(-this.power) : value;
  }

  /** Cells with one token are the same key. */
  token(written: Cell | undefined, side: Side): string {
    const cell = side === 'actual' ? this.unlabelled(written ?? null) : written;
    const number = this.number(cell, side);
    if (number) return this.rounded(number).canonical;
    const date = this.options.kind === 'date' && typeof cell === 'string' && !ISO_DAY.test(cell) ? soleDate(cell) : undefined;
    const token = textToken(date ?? cell, this.options.instants);
    return token === '' && this.options.blankIsNull ? NULL_TOKEN : token;
  }

  compare(expected: Cell, written: Cell): Agreement {
    const actual = this.unlabelled(written);
    const wanted = this.number(expected, 'expected');
    const found = this.number(actual, 'actual');
    if (wanted && found) {
      if (actual instanceof Decimal && actual.rounded) return this.compareRounded(wanted, found, actual.places);
      return this.equalNumbers(wanted, found) ? 'same' : 'differs';
    }
    if (this.options.kind === 'number' && isNotFinite(actual)) return 'differs';
    if (expected === actual || this.token(expected, 'expected') === this.token(written, 'actual')) return 'same';
    const prefix = this.isInexact(actual) && expected !== null && String(actual).trim().replace(ELLIPSIS, '');
    return prefix !== false && String(expected).trim().startsWith(prefix) ? 'unsure' : 'differs';
  }

  /** Whether a tool printed only part of this actual cell. */
  isInexact(actual: Cell | undefined): boolean {
    if (actual instanceof Decimal) return actual.rounded;
    return this.options.clipped === true && typeof actual === 'string' && ELLIPSIS.test(actual.trim());
  }

  rounded(value: Decimal): Decimal {
    return this.rule.scale === undefined ? value : value.round(this.rule.scale);
  }

  private unlabelled(cell: Cell): Cell {
    const { labels } = this.rule;
    const label = labels && typeof cell === 'string' ? cell.trim() : undefined;
    return labels && label !== undefined && Object.hasOwn(labels, label) ? (labels[label] ?? cell) : cell;
  }

  private equalNumbers(expected: Decimal, actual: Decimal): boolean {
    if (equalButForResidue(expected, actual)) return true;
    const { scale, tolerance } = this.rule;
    if (scale === undefined && !tolerance) return false;
    const clear = clearVerdict(expected.approx, actual.approx, this.rule);
    if (clear !== undefined) return clear;
    const [wanted, found] = [this.rounded(expected), this.rounded(actual)];
    return tolerance ? withinTolerance(found, wanted, tolerance) : wanted.eq(found);
  }

  private compareRounded(expected: Decimal, actual: Decimal, places: number): Agreement {
    const half = HALF.shift(-places - this.power);
    const [low, high] = [actual.minus(half), actual.plus(half)];
    const ends = [low, high].filter((end) => this.equalNumbers(expected, end)).length;
    if (ends === 2 && (this.rule.tolerance || this.rule.scale !== undefined)) return 'same';
    return ends > 0 || (low.cmp(expected) <= 0 && expected.cmp(high) <= 0) ? 'unsure' : 'differs';
  }
}

/** What a scale or a tolerance makes of two numbers, where they are so far from its edge that doubles cannot get it wrong. */
function clearVerdict(expected: number, actual: number, { scale, tolerance }: ColumnRule): boolean | undefined {
  const error = (Math.abs(expected) + Math.abs(actual)) * 1e-13;
  if (scale === undefined && tolerance) {
    const room = tolerance.amount.approx * (tolerance.kind === 'relative' ? Math.abs(expected) : 1) - Math.abs(expected - actual);
    return Math.abs(room) > error && error > 1e-200 ? room > 0 : undefined;
  }
  if (scale === undefined || tolerance) return undefined;
  const [wanted, found] = [expected * 10 ** scale, actual * 10 ** scale];
  const isClear = (value: number): boolean => 0.5 - Math.abs(value - Math.round(value)) > error * 10 ** scale;
  return isClear(wanted) && isClear(found) ? Math.round(wanted) === Math.round(found) : undefined;
}

/** A number that a query formatted for show, such as `$1,234.50` or `12.5%`. */
function formattedNumber(cell: Cell | undefined): Decimal | undefined {
  const shown = typeof cell === 'string' ? readShownNumber(cell.trim()) : undefined;
  return shown && shownValue(shown, '.');
}
