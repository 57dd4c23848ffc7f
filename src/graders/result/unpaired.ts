import type { Decimal } from '../../core/decimal.js';
import type { Cell, Table } from '../../core/table.js';
import { Comparer } from '../../table/reconcile/comparer.js';
import type { Reference } from '../../table/reconcile/reference.js';
import { numberOf } from '../../table/reconcile/value.js';
import type { ResultPairing } from './pairing.js';

/**
 * Whether results in which no key pairs could still be the expected table in another form: names for ids, or a pivot.
 * They could when every expected figure is somewhere in them.
 */
export function couldBeReshaped({ table, columns }: Reference, pairing: ResultPairing, results: readonly Table[]): boolean {
  const measures = columns.filter(({ isKey, kind }) => !isKey && kind === 'number');
  if (measures.length === 0) return couldBeOtherLabels(pairing);
  const numbers = results
    .flatMap(({ rows }) => rows.flatMap((row) => row.flatMap((cell) => numberOf(cell) ?? [])))
    .sort((a, b) => a.cmp(b));
  const present = measures.every(({ index, rule }) => {
    const comparer = new Comparer({ kind: 'number', rule });
    return pairing.wanted.every((expected) => {
      const figure = numberOf(table.rows[expected]?.[index]);
      if (!figure) return true;
      const at = firstNotBelow(numbers, figure.shift(comparer.power));
      return numbers.slice(Math.max(0, at - 1), at + 1).some((near) => comparer.compare(figure, near) !== 'differs');
    });
  });
  return present && numbers.length > 0;
}

/** With no figures to go by: as many rows, and labels of another sort, as names are to ids. */
function couldBeOtherLabels({ expected, actual, columns, wanted }: ResultPairing): boolean {
  const sort = (cell: Cell | undefined): string =>
    [/\d/, /\p{sc=Latin}/u, /\p{sc=Han}/u].map((kind) => kind.test(String(cell))).join();
  const key = columns.filter(({ isKey }) => isKey);
  const alike =
    key.length > 0 && key.every((pair) => sort(expected.rows[0]?.[pair.index]) === sort(actual.rows[0]?.[pair.actual]));
  return actual.rows.length === wanted.length && !alike;
}

function firstNotBelow(sorted: readonly Decimal[], value: Decimal): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle]?.cmp(value) ?? 0) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
