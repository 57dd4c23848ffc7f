import { Decimal } from '../../core/decimal.js';
import type { Figure } from '../../text/reading.js';
import type { TieOp } from '../evidence.js';

export interface Operation {
  readonly op: TieOp;
  /** Its result is in its operands' unit. */
  readonly keepsUnit: boolean;
  approx(a: number, b: number): number;
  exact(a: Decimal, b: Decimal): Decimal;
  formula(a: string, b: string): string;
}

const TWO = Decimal.of(2);

export const DIFFERENCE: Operation = {
  op: 'difference',
  keepsUnit: true,
  approx: (a, b) => a - b,
  exact: (a, b) => a.minus(b),
  formula: (a, b) => `${a} − ${b}`,
};
const CHANGE: Operation = {
  op: 'change',
  keepsUnit: false,
  approx: (a, b) => (a - b) / b,
  exact: (a, b) => a.minus(b).div(b),
  formula: (a, b) => `(${a} − ${b}) / ${b}`,
};
const RATIO: Operation = {
  op: 'ratio',
  keepsUnit: false,
  approx: (a, b) => a / b,
  exact: (a, b) => a.div(b),
  formula: (a, b) => `${a} / ${b}`,
};
const SUM: Operation = {
  op: 'sum',
  keepsUnit: true,
  approx: (a, b) => a + b,
  exact: (a, b) => a.plus(b),
  formula: (a, b) => `${a} + ${b}`,
};
const MEAN: Operation = {
  op: 'mean',
  keepsUnit: true,
  approx: (a, b) => (a + b) / 2,
  exact: (a, b) => a.plus(b).div(TWO),
  formula: (a, b) => `(${a} + ${b}) / 2`,
};

/** Not one of the usual operations: it counts only where the answer writes the multiplication out. */
export const PRODUCT: Operation = {
  op: 'product',
  keepsUnit: true,
  approx: (a, b) => a * b,
  exact: (a, b) => a.times(b),
  formula: (a, b) => `${a} × ${b}`,
};

/** The operations that can give a figure of this kind, the likeliest first. */
export function operationsFor({ unit, direction }: Figure): readonly Operation[] {
  if (unit === 'points') return [DIFFERENCE, SUM, MEAN];
  if (unit === 'times') return [RATIO, CHANGE];
  if (unit === 'percent') return direction ? [CHANGE, DIFFERENCE, RATIO, SUM, MEAN] : [RATIO, CHANGE, DIFFERENCE, SUM, MEAN];
  return [DIFFERENCE, SUM, RATIO, MEAN];
}
