import { Decimal } from '../../core/decimal.js';
import type { Figure } from '../../text/reading.js';
import type { TieOp } from '../evidence.js';
import { type Derivation, ofCell } from './derivation.js';
import { formatNumber } from './digits.js';
import { scalesOf } from './scales.js';
import type { Search } from './search.js';
import type { Datum } from './series.js';

/** A number that an answer may compute with. */
export interface Operand {
  readonly exact: Decimal;
  /** The same number as the answer displays it. */
  readonly shown?: Decimal;
  /** Undefined for a cell that could be either a rate or an amount. */
  readonly isRate?: boolean;
  /** The position of the figure that states it, or the cell that holds it. */
  readonly source?: number | Derivation;
}

export type Pair = readonly [Operand, Operand];

interface Operation {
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

export function cellOperands(datum: Datum, asRate: boolean): Operand[] {
  return scalesOf(datum.series, asRate).map((power) => {
    const source = ofCell(datum, power);
    const isRate = power < 0 && asRate ? true : datum.size > 1 ? false : undefined;
    return { exact: source.value, isRate, source };
  });
}

export function pairsOf<T>(items: readonly T[]): (readonly [T, T])[] {
  const pairs: (readonly [T, T])[] = [];
  for (let at = 1; at < items.length; at++) {
    for (let earlier = 0; earlier < at; earlier++) pairs.push([items[at] as T, items[earlier] as T]);
  }
  return pairs;
}

export function offerPairs(search: Search, pairs: readonly Pair[], operation: Operation): void {
  const { isRate } = search.target;
  for (const { 0: a, 1: b } of pairs) {
    const mixed = a.isRate !== undefined && b.isRate !== undefined && a.isRate !== b.isRate;
    if (mixed || (operation.keepsUnit && (a.isRate ?? b.isRate ?? isRate) !== isRate)) continue;
    const larger = a.exact.approx >= b.exact.approx;
    if (larger || !operation.keepsUnit) offerInOrder(search, operation, a, b);
    if (!larger || !operation.keepsUnit) offerInOrder(search, operation, b, a);
  }
}

function offerInOrder(search: Search, operation: Operation, first: Operand, second: Operand): void {
  for (let pass = 0; pass < (first.shown || second.shown ? 2 : 1); pass++) {
    const a = (pass === 1 && first.shown) || first.exact;
    const b = (pass === 1 && second.shown) || second.exact;
    const size = operation.approx(a.approx, b.approx);
    if (!Number.isFinite(size) || (search.target.size === 0 && size !== 0) || !search.admits(size)) continue;
    search.decide(worked(operation, a, b, first, second));
  }
}

function worked(operation: Operation, a: Decimal, b: Decimal, first: Operand, second: Operand): Derivation {
  return {
    op: operation.op,
    value: operation.exact(a, b),
    formula: () => operation.formula(term(a, first), term(b, second)),
    parts: [],
    operands: [first.source, second.source].filter((source) => source !== undefined),
  };
}

/** The sum and mean of three or more figures of one sentence. */
export function offerList(search: Search, operands: readonly Operand[]): void {
  const terms = operands.filter(({ isRate }) => isRate === search.target.isRate);
  if (terms.length < 3) return;
  const sources = terms.map(({ source }) => source).filter((source) => source !== undefined);
  for (const values of [terms.map(({ exact }) => exact), terms.map(({ exact, shown }) => shown ?? exact)]) {
    const size = values.reduce((sum, { approx }) => sum + approx, 0);
    const sum = (): string => values.map((value, at) => term(value, terms[at])).join(' + ');
    if (search.admits(size)) search.decide({ op: 'sum', value: Decimal.sum(values), formula: sum, parts: [], operands: sources });
    if (!search.admits(size / values.length)) continue;
    const value = Decimal.sum(values).div(Decimal.of(values.length));
    search.decide({ op: 'mean', value, formula: () => `(${sum()}) / ${values.length}`, parts: [], operands: sources });
  }
}

function term(value: Decimal, operand: Operand | undefined): string {
  const text = operand?.isRate ? `${formatNumber(value.shift(2))}%` : formatNumber(value);
  return value.sign < 0 ? `(${text})` : text;
}
