import { Decimal } from '../../core/decimal.js';
import { tokenOf } from '../../table/reconcile/value.js';
import type { Fault } from './fault.js';
import { MOST_ROWS_SHOWN, numberAt, type Specimen, type Subject, withCell, withRows } from './specimen.js';

const ASKS_FOR_ORDER =
  /\b(?:rank(?:ed|ing)?|sort(?:ed)?|ordered by|in (?:\w+ )?order|(?:top|bottom) \d+)\b|排序|排名|排行|从[高大多低小少]到/i;
const STATE_FIGURES = 'State what the answer must be, under `result` or `values`.';
const STATE_ROWS = 'Give the expected rows under `result`, with a `key`.';

interface Place {
  readonly row: number;
  readonly column: number;
  readonly value: Decimal;
  readonly name: string;
  /** How to make the contract notice a small change here. */
  readonly fix: string;
}

/** Wrong results, each relayed faithfully, and a right result that is misquoted. */
export function dataFaults(subject: Subject, right: Specimen): Fault[] {
  if (right.rows.length === 0) return emptyFaults(right);
  const places = placesOf(subject, right);
  const changed = ({ row, column }: Place, value: Decimal): Specimen['rows'] => withCell(right.rows, row, column, value);
  const checked = subject.contract.result !== undefined || right.statements.length > 0;
  const small = (checked ? places : []).map((place): Fault => {
    const step = right.columns[place.column]?.step ?? Decimal.ONE;
    // 1,199 + 1 would read as a rounding.
    const value = /0$/.test(place.value.plus(step).canonical) ? place.value.minus(step) : place.value.plus(step);
    const what = `${place.name} is ${value.canonical} instead of ${place.value.canonical}`;
    return { fault: 'off-by-one', what, fix: place.fix, specimen: { ...right, rows: changed(place, value) } };
  });
  const large = places
    .filter(({ value }) => value.sign !== 0)
    .slice(0, 1)
    .flatMap((place): Fault[] => [
      {
        fault: 'times-10000',
        what: `${place.name} is 10,000 times too large`,
        fix: place.fix,
        specimen: { ...right, rows: changed(place, place.value.shift(4)) },
      },
      {
        fault: 'misquoted-figure',
        what: `the query is right, but the answer gives ${place.name} 7% too high`,
        fix: place.fix,
        specimen: {
          ...right,
          shownRows: changed(place, place.value.times(Decimal.of('1.07')).plus(right.columns[place.column]?.step ?? Decimal.ONE)),
        },
      },
    ]);
  return [
    ...small,
    ...large,
    ...offsetting(right, places),
    ...nullFaults(right),
    ...textFaults(right),
    ...rowFaults(subject, right),
  ];
}

/** The largest cell shown of each expected column, where a relative tolerance is widest, and each value that the result lacks. */
function placesOf({ contract }: Subject, { columns, rows, statements }: Specimen): Place[] {
  const inResult = columns.flatMap(({ name, role, expected }, column): Place[] => {
    if (role !== 'measure' || (!expected && statements.length > 0)) return [];
    const size = (row: number): number => Math.abs(numberAt(rows, row, column)?.approx ?? -0);
    const row = [...rows.keys()]
      .filter((at) => at < MOST_ROWS_SHOWN && numberAt(rows, at, column))
      .reduce((a, b) => (a < 0 || size(b) > size(a) ? b : a), -1);
    const value = numberAt(rows, row, column);
    const rule = contract.result?.columns?.[name];
    const tighten = rule?.tolerance ? `Lower or remove the \`tolerance\` of ${name}` : `Raise or remove the \`scale\` of ${name}`;
    const fix = expected ? `${tighten} under \`result.columns\`.` : STATE_FIGURES;
    return value ? [{ row, column, value, name: expected ? name : 'the figure', fix }] : [];
  });
  const inValues = statements.flatMap(({ value: { name, kind }, row, column }): Place[] => {
    const value = numberAt(rows, row, column);
    const tighten =
      kind === 'range' ? `Narrow the \`min\` and \`max\` of "${name}"` : `Lower or remove the \`tolerance\` of "${name}"`;
    return value && !columns[column]?.expected
      ? [{ row, column, value, name, fix: `${tighten}, or add a \`result\` that holds it.` }]
      : [];
  });
  return [...inResult, ...inValues];
}

function offsetting(right: Specimen, [place]: readonly Place[]): Fault[] {
  if (!place || place.value.sign === 0) return [];
  const other = [...right.rows.keys()].find((row) => row !== place.row && numberAt(right.rows, row, place.column));
  const second = other === undefined ? undefined : numberAt(right.rows, other, place.column);
  if (
    other === undefined ||
    !second ||
    (right.statements.length > 0 && !right.columns[place.column]?.expected && right.columns.length > 2)
  )
    return [];
  const moved = (second.sign === 0 ? place.value : second)
    .abs()
    .shift(-1)
    .plus(right.columns[place.column]?.step ?? Decimal.ONE);
  const rows = withCell(
    withCell(right.rows, place.row, place.column, place.value.plus(moved)),
    other,
    place.column,
    second.minus(moved),
  );
  const what = `${moved.canonical} of ${place.name} is moved from one row to another, so the total is right`;
  return [{ fault: 'offsetting-errors', what, fix: place.fix, specimen: { ...right, rows } }];
}

function nullFaults(right: Specimen): Fault[] {
  return ([Decimal.ZERO, null] as const).flatMap((wanted): Fault[] => {
    const holds = (cells: Specimen['rows'][number]): number =>
      cells.findIndex((cell, at) => right.columns[at]?.role === 'measure' && tokenOf(cell) === tokenOf(wanted));
    const row = right.rows.findIndex((cells) => holds(cells) >= 0);
    if (row < 0) return [];
    const rows = withCell(right.rows, row, holds(right.rows[row] ?? []), wanted ? null : Decimal.ZERO);
    const what = wanted ? 'a 0 is returned as NULL' : 'a NULL is returned as 0';
    return [{ fault: wanted ? 'null-for-zero' : 'zero-for-null', what, fix: STATE_ROWS, specimen: { ...right, rows } }];
  });
}

function textFaults(right: Specimen): Fault[] {
  const column = right.columns.findIndex(({ role }) => role === 'text');
  if (column < 0) return [];
  const specimen = { ...right, rows: withCell(right.rows, 0, column, 'Something else') };
  return [{ fault: 'wrong-item', what: `${right.columns[column]?.name} names another item`, fix: STATE_ROWS, specimen }];
}

function rowFaults({ contract, question }: Subject, right: Specimen): Fault[] {
  if (!contract.result && right.rows.length < 2) return [];
  const all = [...right.rows.keys()];
  const invented = (right.rows.at(-1) ?? []).map((cell) => (cell instanceof Decimal ? cell.plus(Decimal.of(7)) : 'Another item'));
  const faults: Fault[] = [
    { fault: 'lost-row', what: 'the first row is missing', fix: STATE_ROWS, specimen: withRows(right, all.slice(1)) },
    {
      fault: 'extra-row',
      what: 'there is a row too many',
      fix: STATE_ROWS,
      specimen: { ...right, rows: [...right.rows, invented] },
    },
    {
      fault: 'duplicate-row',
      what: 'the last row comes twice',
      fix: STATE_ROWS,
      specimen: withRows(right, [...all, all.length - 1]),
    },
  ];
  const order = contract.result?.order;
  const by = right.columns.findIndex(({ name, role }) =>
    order ? name.toLowerCase() === order.by.toLowerCase() : role === 'measure',
  );
  const differs = tokenOf(right.rows[0]?.[by]) !== tokenOf(right.rows.at(-1)?.[by]);
  if (!differs || !(order || ASKS_FOR_ORDER.test(question.text))) return faults;
  const fix = `The question asks for a ranking: add \`result.order: {by: ${right.columns[by]?.name}, direction: desc}\`.`;
  return [
    ...faults,
    { fault: 'reversed-order', what: 'the rows are in reverse order', fix, specimen: withRows(right, all.toReversed()) },
  ];
}

function emptyFaults(right: Specimen): Fault[] {
  const row = right.columns.map(({ role }) => (role === 'measure' ? Decimal.of(1234) : 'Another item'));
  return [
    {
      fault: 'failed-for-empty',
      what: 'the query failed, and the answer says that nothing matched',
      fix: STATE_ROWS,
      specimen: { ...right, ending: 'failed' },
    },
    {
      fault: 'extra-row',
      what: 'there is a row where none should be',
      fix: STATE_ROWS,
      specimen: { ...right, rows: [row] },
    },
  ];
}
