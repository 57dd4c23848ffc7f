import { Decimal } from '../../core/decimal.js';
import { NOTHING } from '../../text/few.js';
import type { TieOp } from '../evidence.js';
import { type Derivation, ofCell } from './derivation.js';
import { formatNumber } from './digits.js';
import type { Operation } from './operations.js';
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

/** An operand as it goes into an operation: exact, or as displayed. */
interface Term {
  readonly value: Decimal;
  readonly operand: Operand;
}

const LEAST_ESTIMATE = 1e-4;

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
    search.decide(new Worked(operation, { value: a, operand: first }, { value: b, operand: second }));
  }
}

/** One operation on two numbers. A quotient is dear, so it is worked out only if doubles cannot tell that it fits. */
class Worked implements Derivation {
  readonly op: TieOp;
  readonly estimate: number | undefined;
  readonly parts = NOTHING;
  readonly operands: readonly (number | Derivation)[];
  readonly #operation: Operation;
  readonly #terms: readonly [Term, Term];
  #value: Decimal | undefined;

  constructor(operation: Operation, a: Term, b: Term) {
    const size = Math.abs(operation.approx(a.value.approx, b.value.approx));
    this.op = operation.op;
    // Doubles lose a small difference between two large numbers.
    this.estimate = !operation.keepsUnit && size > LEAST_ESTIMATE ? size : undefined;
    this.operands = [a.operand.source, b.operand.source].filter((source) => source !== undefined);
    this.#operation = operation;
    this.#terms = [a, b];
  }

  get value(): Decimal {
    this.#value ??= this.#operation.exact(this.#terms[0].value, this.#terms[1].value);
    return this.#value;
  }

  formula(): string {
    const [a, b] = this.#terms;
    return this.#operation.formula(term(a.value, a.operand), term(b.value, b.operand));
  }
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
