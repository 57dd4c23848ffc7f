import type { OrderRule } from '../../core/expected-result.js';
import type { Cell } from '../../core/table.js';
import { compareText } from '../../core/words.js';
import { type Comparer, equalButForResidue, type Side } from './comparer.js';
import type { ColumnPair } from './plan.js';
import type { Reconciliation } from './reconciliation.js';
import { NULL_TOKEN, type Row } from './value.js';

type Collation = (a: string, b: string) => number;

let collations: readonly Collation[] | undefined;

/** Databases sort text in several ways, and any one of them will do. */
function textCollations(): readonly Collation[] {
  collations ??= [compareText, ...['en', 'zh'].map((locale) => new Intl.Collator(locale, { sensitivity: 'base' }).compare)];
  return collations;
}

function compareCells(a: Cell, b: Cell, comparer: Comparer, side: Side, collate: Collation = compareText): number {
  const [first, second] = [comparer.number(a, side), comparer.number(b, side)];
  if (!first || !second) return collate(comparer.token(a, side), comparer.token(b, side));
  return equalButForResidue(first, second) ? 0 : comparer.rounded(first).cmp(comparer.rounded(second));
}

/** Is shown the actual rows in turn, and finds the first that is out of order. NULLs may sort first or last. */
export class OrderCheck {
  fault: Reconciliation['out_of_order'];
  readonly #pair: ColumnPair;
  readonly #sign: number;
  #collations: readonly Collation[];
  #last: { readonly value: Cell; readonly expected: Cell | undefined } | undefined;
  #trailingNull = false;

  constructor(pair: ColumnPair, { direction }: OrderRule) {
    this.#pair = pair;
    this.#sign = direction === 'asc' ? 1 : -1;
    this.#collations = pair.kind === 'text' ? textCollations() : [compareText];
  }

  /** `expected` is the paired row's value: within a tolerance, rows may keep the expected order against their own values. */
  next(row: number, value: Cell, expected?: Cell): void {
    const { comparer, name: column, rule } = this.#pair;
    const last = this.#last;
    if (this.fault) return;
    if (value === null || (value === '' && comparer.token(value, 'actual') === NULL_TOKEN)) {
      this.#trailingNull = last !== undefined;
      return;
    }
    this.#last = { value, expected };
    if (!last) return;
    if (
      rule?.tolerance &&
      expected &&
      last.expected &&
      this.#sign * compareCells(last.expected, expected, comparer, 'expected') <= 0
    )
      return;
    this.#collations = this.#collations.filter(
      (collate) => this.#sign * compareCells(last.value, value, comparer, 'actual', collate) <= 0,
    );
    if (this.#trailingNull) this.fault = { row: row + 1, column, value, after: null };
    else if (this.#collations.length === 0) this.fault = { row: row + 1, column, value, after: last.value };
  }
}

/** The expected rows that `top` asks for: all of `sure`, and `places` of those `tied` at the cut. */
export interface Cut {
  readonly sure: readonly number[];
  readonly tied: readonly number[];
  readonly places: number;
}

export function cutAtTop(rows: readonly Row[], by: number, comparer: Comparer, { direction, top, ties }: OrderRule): Cut {
  const all = [...rows.keys()];
  if (top === undefined || top >= rows.length) return { sure: all, tied: [], places: 0 };
  if (ties === 'exact') return { sure: all.slice(0, top), tied: [], places: 0 };
  const compare = (a: number, b: number): number => {
    const [first, second] = [rows[a]?.[by] ?? null, rows[b]?.[by] ?? null];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return (direction === 'asc' ? 1 : -1) * compareCells(first, second, comparer, 'expected');
  };
  const last = all.toSorted(compare)[top - 1] ?? 0;
  const sure = all.filter((row) => compare(row, last) < 0);
  const tied = all.filter((row) => compare(row, last) === 0);
  return { sure, tied, places: ties === 'all' ? tied.length : top - sure.length };
}
