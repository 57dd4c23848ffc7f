import type { ExpectedValue } from '../../core/contract.js';
import { Decimal } from '../../core/decimal.js';
import type { ExpectedResult } from '../../core/expected-result.js';
import type { Cell, Table } from '../../core/table.js';
import { withinTolerance } from '../../core/tolerance.js';
import { referenceOf } from '../../graders/result/pairing.js';
import { findColumn } from '../../table/column-names.js';
import { numberOf, tokenOf } from '../../table/reconcile/value.js';
import { unitPower } from '../../table/units.js';
import type { Column, Row, Specimen, Statement, Subject } from './specimen.js';

const HUNDREDTH = Decimal.of('0.01');
/** Stands for a figure that the contract says nothing of. */
const ANY_FIGURE = Decimal.of('48213.57');

/** The result that a right answer would rest on: the expected table, with a cell for each of the contract's `values`. */
export function rightSpecimen({ contract }: Subject): Specimen {
  const { result, values = [], grain } = contract;
  if (result?.expected.kind === 'table') return withValues(expectedRows(result, result.expected.table), values);
  if (values.length === 0) return { columns: [measure('amount', ANY_FIGURE)], rows: [[ANY_FIGURE]], statements: [] };
  if (!grain || values.some(({ kind }) => kind === 'text'))
    return withValues({ columns: [], rows: [[]], statements: [] }, values);
  return {
    columns: [
      { name: 'item', role: 'key', expected: false, step: Decimal.ONE },
      measure('amount', cellFor(values[0] as ExpectedValue)),
    ],
    rows: values.map((value) => [value.name, cellFor(value)]),
    statements: values.map((value, row) => ({ value, row, column: 1 })),
  };
}

function measure(name: string, cell: Cell): Column {
  const isRate = cell instanceof Decimal && cell.sign !== 0 && Math.abs(cell.approx) < 1;
  return { name, role: cell instanceof Decimal ? 'measure' : 'text', expected: false, step: isRate ? HUNDREDTH : Decimal.ONE };
}

function expectedRows(result: ExpectedResult, table: Table): Specimen {
  const expected = referenceOf(result)?.columns ?? [];
  const powers = expected.map(({ rule }) => unitPower(rule?.unit ?? '') ?? 0);
  const isMeasure = expected.map(({ kind, isKey }) => kind === 'number' && !isKey);
  const rows = ordered(table, result).map((cells) =>
    cells.map((cell, at) => (isMeasure[at] ? (numberOf(cell)?.shift(powers[at] ?? 0) ?? cell) : cell)),
  );
  const columns = expected.map(({ name, isKey }, at): Column => {
    const sizes = rows.flatMap((cells) => numberOf(cells[at])?.abs().approx ?? []);
    const isRate = powers[at] === -2 || (sizes.some((size) => size > 0) && sizes.every((size) => size < 1));
    const places = table.rows.reduce((most, cells) => Math.max(most, numberOf(cells[at])?.places ?? 0), 0);
    const step = isRate ? HUNDREDTH : Decimal.ONE.shift(Math.max(0, (powers[at] ?? 0) - places));
    return { name, role: isKey ? 'key' : isMeasure[at] ? 'measure' : 'text', expected: true, step };
  });
  // `rows: []` names no column, but a query must select one.
  return { columns: columns.length > 0 ? columns : [{ ...measure('amount', ANY_FIGURE), expected: true }], rows, statements: [] };
}

/** In the contract's order, and cut at its `top`. */
function ordered({ columns, rows }: Table, { order }: ExpectedResult): readonly Row[] {
  if (!order) return rows;
  const by = findColumn(columns, order.by);
  const compare = (a: Row, b: Row): number => {
    if (a[by] === null || b[by] === null) return Number(a[by] === null) - Number(b[by] === null);
    const [x, y, first, second] = [numberOf(a[by]), numberOf(b[by]), tokenOf(a[by]), tokenOf(b[by])];
    const rising = x && y ? x.cmp(y) : Number(first > second) - Number(first < second);
    return order.direction === 'asc' ? rising : -rising;
  };
  const sorted = rows.toSorted(compare);
  const { top = rows.length, ties } = order;
  const last = sorted[top - 1];
  return sorted.filter((row, at) => at < top || (ties === 'all' && last !== undefined && compare(row, last) === 0));
}

/** Each value is read from the cell that has it. One that no cell has gets a column of its own. */
function withValues(specimen: Specimen, values: readonly ExpectedValue[]): Specimen {
  let { columns, rows } = specimen;
  const statements: Statement[] = [];
  for (const value of rows.length === 0 ? [] : values) {
    const holds = (cell: Cell, column: number): boolean => columns[column]?.expected === true && satisfies(cell, value);
    const holders = [...rows.keys()].filter((at) => rows[at]?.some(holds));
    const isNamed = (at: number): boolean =>
      rows[at]?.some(
        (cell, column) => columns[column]?.role === 'key' && value.name.toLowerCase().includes(String(cell).toLowerCase()),
      ) === true;
    const row = holders.find(isNamed) ?? holders[0];
    if (row !== undefined) statements.push({ value, row, column: rows[row]?.findIndex(holds) ?? 0 });
    else {
      const cell = cellFor(value);
      statements.push({ value, row: 0, column: columns.length });
      columns = [...columns, measure(value.name, cell)];
      rows = rows.map((cells) => [...cells, cell]);
    }
  }
  return { columns, rows, statements };
}

function satisfies(cell: Cell, value: ExpectedValue): boolean {
  if (value.kind === 'text') return String(cell).toLowerCase() === value.value.toLowerCase();
  if (!(cell instanceof Decimal)) return false;
  if (value.kind === 'range') return cell.cmp(value.min ?? cell) >= 0 && cell.cmp(value.max ?? cell) <= 0;
  return value.tolerance ? withinTolerance(cell, value.value, value.tolerance) : cell.eq(value.value);
}

function cellFor(value: ExpectedValue): Cell {
  if (value.kind !== 'range') return value.value;
  const { min, max } = value;
  return min && max ? min.plus(max).div(Decimal.of(2)) : (min ?? max ?? ANY_FIGURE);
}
