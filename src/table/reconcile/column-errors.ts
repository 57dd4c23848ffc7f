import { Decimal } from '../../core/decimal.js';
import type { Cell } from '../../core/table.js';
import { counted } from '../../core/words.js';
import { Sum } from '../sum.js';
import type { Side } from './comparer.js';
import type { ColumnPair } from './plan.js';
import type { Diagnosis, DiagnosisKind, Stake } from './reconciliation.js';

/** What one wrong number looks like. `size` is the power of ten, or the multiple. */
interface Symptom {
  readonly kind: DiagnosisKind;
  readonly size?: number;
}

const FRACTION = /\.(\d*[1-9])0*$/;

/** Gathers one column's errors: how much is at stake, and what they have in common. */
export class ColumnErrors {
  readonly #pair: ColumnPair;
  /** Errors upward and downward, each as a positive amount. */
  readonly #over = new Sum();
  readonly #under = new Sum();
  #wrong = 0;
  #strays = 0;
  /** What every wrong cell so far looks like. */
  #shared: readonly Symptom[] | undefined;

  constructor(pair: ColumnPair) {
    this.#pair = pair;
  }

  wrongCell(expected: Cell, actual: Cell): void {
    const { comparer } = this.#pair;
    const wanted = comparer.number(expected, 'expected');
    const found = comparer.number(actual, 'actual');
    this.#wrong++;
    if (this.#shared?.length !== 0) {
      const nullForZero = (expected === null && found?.sign === 0) || (actual === null && wanted?.sign === 0);
      const seen: Symptom[] = wanted && found ? symptoms(wanted, found) : nullForZero ? [{ kind: 'null-zero' }] : [];
      this.#shared = this.#shared ? inCommon(this.#shared, seen) : seen;
    }
    this.shift(wanted ?? Decimal.ZERO, found ?? Decimal.ZERO);
  }

  /** A cell of a row that only one side has. */
  strayCell(cell: Cell, side: Side): void {
    const value = this.#pair.comparer.number(cell, side) ?? Decimal.ZERO;
    this.#strays++;
    if (side === 'expected') this.shift(value, Decimal.ZERO);
    else this.shift(Decimal.ZERO, value);
  }

  get stake(): Stake | undefined {
    const { name: column, kind, comparer } = this.#pair;
    if (kind !== 'number' || this.#wrong + this.#strays === 0) return undefined;
    const [over, under] = [this.#over.total.shift(comparer.power), this.#under.total.shift(comparer.power)];
    return over.sign === 0 && under.sign === 0 ? undefined : { column, amount: over.plus(under), net: over.minus(under) };
  }

  diagnose(stake: Stake | undefined): Diagnosis | undefined {
    const column = this.#pair.name;
    const symptom = this.#shared?.[0];
    if (symptom) {
      const subject = this.#wrong === 1 ? 'The wrong value' : `Each of the ${counted(this.#wrong, 'wrong value')}`;
      return { column, kind: symptom.kind, message: `${subject} of ${column} ${explain(symptom)}` };
    }
    if (this.#wrong < 2 || stake?.net.sign !== 0) return undefined;
    return {
      column,
      kind: 'offsetting',
      message: `The errors in ${column} offset each other: the total is right, and the rows are not.`,
    };
  }

  private shift(from: Decimal, to: Decimal): void {
    const up = to.cmp(from) > 0;
    const sum = up ? this.#over : this.#under;
    sum.add(to, up ? 1 : -1);
    sum.add(from, up ? -1 : 1);
  }
}

/** The likeliest first. */
function symptoms(expected: Decimal, actual: Decimal): Symptom[] {
  const found: Symptom[] = [];
  const ratio = actual.approx / expected.approx;
  const [power, multiple] = [Math.round(Math.log10(ratio)), Math.round(ratio)];
  if (ratio === -1) found.push({ kind: 'sign' });
  if (Number.isFinite(power) && power !== 0 && roundsTo(expected, actual, power, 3)) {
    const fraction = Math.min(Math.abs(expected.approx), Math.abs(actual.approx)) <= 1;
    if (Math.abs(power) === 2 && fraction) found.push({ kind: 'percent', size: power });
    found.push({ kind: 'power-of-ten', size: power });
  }
  if (multiple >= 2 && multiple <= 1000 && Math.abs(ratio - multiple) < 1e-9) {
    found.push({ kind: 'multiple', size: multiple }, { kind: 'multiple' });
  }
  if (roundsTo(expected, actual, 0, 0)) found.push({ kind: 'rounding' });
  return found;
}

/**
 * Whether, with `actual` divided by ten to the `power`, the two are equal, or one is the other rounded to at least so many digits.
 * Doubles are enough, since a diagnosis decides nothing.
 */
function roundsTo(expected: Decimal, actual: Decimal, power: number, digits: number): boolean {
  const gap = Math.abs(expected.approx - actual.approx / 10 ** power);
  if (power !== 0 && gap <= Math.abs(expected.approx) * 1e-12) return true;
  const isRounding = ({ text, approx }: Decimal, shift: number): boolean => {
    const places = FRACTION.exec(text)?.[1]?.length ?? 0;
    return approx !== 0 && Math.abs(approx) * 10 ** places >= 10 ** (digits - 1) && gap <= 0.500001 / 10 ** (places + shift);
  };
  return gap <= 0.500001 * 10 ** Math.max(0, -power) && (isRounding(expected, 0) || isRounding(actual, power));
}

function inCommon(shared: readonly Symptom[], seen: readonly Symptom[]): readonly Symptom[] {
  return shared.filter(({ kind, size }) => seen.some((other) => other.kind === kind && other.size === size));
}

function explain({ kind, size }: Symptom): string {
  switch (kind) {
    case 'sign':
      return 'has the opposite sign.';
    case 'percent':
      return Number(size) > 0 ? 'is a percent where a fraction is expected.' : 'is a fraction where a percent is expected.';
    case 'power-of-ten': {
      const factor = (10 ** Math.abs(Number(size))).toLocaleString('en-US');
      return `is ${factor} times too ${Number(size) > 0 ? 'large' : 'small'}: off by a power of ten, so check the unit.`;
    }
    case 'multiple':
      return `is ${size ? `${size} times the expected one, a whole multiple` : 'a whole multiple of the expected one'}: a join may fan out.`;
    case 'null-zero':
      return 'is NULL on one side and 0 on the other.';
    default:
      return 'is equal after rounding: declare a scale if that is meant.';
  }
}
