import type { Decimal } from '../../../core/decimal.js';
import { type Cell, cellText, type Table } from '../../../core/table.js';
import { countShared, meaningOfName } from '../../../evidence/meaning.js';
import { RowKeys } from '../../../evidence/row-keys.js';
import { traitsOf } from '../../../evidence/ties/column-traits.js';
import { formatNumber } from '../../../evidence/ties/digits.js';
import { Output } from '../../../evidence/ties/output.js';
import type { Datum, Series } from '../../../evidence/ties/series.js';
import { tokenOf } from '../../../table/reconcile/value.js';
import type { Lexicon } from '../../../text/lexicon.js';
import type { Artifact, Step } from '../../../trace/trace.js';
import type { Fault } from './fault.js';
import type { Measure } from './measures.js';
import type { OwnResult } from './own-result.js';

export interface Shown {
  readonly fault?: Fault;
  /** How many of the result's cells it shows rightly. */
  readonly cells: number;
}

const NOTHING: Shown = { cells: 0 };

/** Holds a chart's data or an attached sheet against the result. `elsewhere` says whether another query holds a number. */
export function checkArtifact(
  { name, table }: Artifact,
  own: OwnResult,
  lexicon: Lexicon,
  elsewhere: (value: Decimal) => boolean,
): Shown {
  const rows = table && pairRows(table, own, lexicon);
  if (!table || !rows) return NOTHING;
  const step: Step = { ...own.stepOf(0), sql: undefined, input: undefined, end: { kind: 'table', table } };
  const output = new Output(step, 0);
  const fault = (reason: string): Shown => ({
    cells: 0,
    fault: { cause: 'artifact', reason: `"${name}" ${reason}.`, step: step.index },
  });
  const numbers = output.series.filter(({ inText, column }) => !inText && !rows.keyColumns.includes(column));
  let cells = own.measures.some(({ paired }) => paired) ? 0 : rows.partners.filter((row) => row !== undefined).length;

  for (const series of numbers) {
    const measure = measureFor(series, numbers, rows.partners, own, lexicon);
    if (!measure?.paired) continue;
    const wrong = series.data
      .filter(({ row }) => !output.totalRows[row])
      .filter((datum) => !shows(datum, measure, rows.partners[datum.row]));
    const blank = rows.partners.findIndex((row, at) => row !== undefined && !series.inRow(at) && measure.series.inRow(row)?.size);
    const lost = measure.series.inRow(rows.partners[blank] ?? -1);
    // A chart may give each series only some of the rows.
    if (lost && numbers.length <= own.measures.length)
      return fault(`has a blank where step ${step.index} has ${own.describe(measure, lost)}`);
    const [first] = wrong;
    cells += series.data.length - wrong.length;
    // It may draw another query with the same keys, such as last year's.
    if (!first || wrong.every(({ value }) => elsewhere(value) && !measure.series.findRounded(value))) continue;
    const row = rows.partners[first.row];
    const truth = row === undefined ? undefined : measure.series.inRow(row);
    const label = rows.keyColumns.map((column) => cellText(table.rows[first.row]?.[column])).join(', ');
    const shown = `shows ${formatNumber(first.value)}${series.name ? ` under ${series.name}` : ''}${label ? ` for ${label}` : ''}`;
    if (row === undefined && own.table.truncated) continue;
    return fault(
      `${shown}, but step ${step.index} has ${truth ? own.describe(measure, truth) : row === undefined ? 'no such row' : 'NULL there'}`,
    );
  }
  return { cells };
}

/** For each of the artifact's rows, the result's. Undefined when it is keyed by something else. */
function pairRows(
  table: Table,
  own: OwnResult,
  lexicon: Lexicon,
): { keyColumns: number[]; partners: (number | undefined)[] } | undefined {
  const key = (cell: Cell | undefined): string => tokenOf(cell).toLowerCase();
  const matching = (column: number): number => {
    const labels = new Set(own.table.rows.map((cells) => key(cells[column])));
    const counts = table.columns.map((_, other) => table.rows.filter((cells) => labels.has(key(cells[other]))).length);
    const most = Math.max(0, ...counts);
    return most > 0 && most * 2 >= Math.min(table.rows.length, labels.size) ? counts.indexOf(most) : -1;
  };
  const labelled = [...own.table.columns.keys()].filter((column) => own.keys.distinctIn(column) === own.table.rows.length);
  for (const columns of [own.keyColumns, ...labelled.map((column) => [column])]) {
    const keyColumns = columns.map(matching);
    if (columns.length === 0 || keyColumns.includes(-1)) continue;
    const keyOf = (cells: readonly Cell[], at: readonly number[]): string => at.map((column) => key(cells[column])).join('\0');
    const byKey = new Map(own.table.rows.map((cells, row) => [keyOf(cells, columns), row]));
    const keys = table.rows.map((cells) => keyOf(cells, keyColumns));
    // A key that recurs means a finer breakdown, which is not this result.
    if (byKey.size < own.table.rows.length || new Set(keys).size * 1.5 < keys.length) return undefined;
    return { keyColumns, partners: keys.map((text) => byKey.get(text)) };
  }
  if (own.table.rows.length === 1 && table.rows.length === 1) return { keyColumns: [], partners: [0] };
  // A chart may write the result's months as "Sep" or 9月.
  const { periods } = new RowKeys(table, lexicon, []);
  const found = periods.map((when) => (when ? own.keys.rowsWithin({ ...when, span: { start: 0, end: 0 } }) : []));
  const isOneEach = found.length === table.rows.length && found.every(({ length }) => length === 1);
  return isOneEach && found.length > 0 && new Set(found.flat()).size === found.length
    ? { keyColumns: [0], partners: found.flat() }
    : undefined;
}

/** The result's column that an artifact's stands for: by name, by its numbers, or as the only one that it can be. */
function measureFor(
  series: Series,
  all: readonly Series[],
  partners: readonly (number | undefined)[],
  own: OwnResult,
  lexicon: Lexicon,
): Measure | undefined {
  const meaning = meaningOfName(series.name, lexicon);
  const isStrange = (measure: Measure): boolean =>
    meaning.some((word) => /^(?:topic|period)\./.test(word) && !measure.speaksOf(word));
  const best = (score: (measure: Measure) => number): Measure[] => {
    const scores = own.measures.map(score);
    return own.measures.filter((_, at) => (scores[at] ?? 0) > 0 && scores[at] === Math.max(...scores));
  };
  const right = (measure: Measure): number => series.data.filter((datum) => shows(datum, measure, partners[datum.row])).length;
  const held = (measure: Measure): number => series.data.filter(({ value }) => measure.series.findRounded(value)).length;
  const exact = own.measures.find(({ name }) => name.toLowerCase() === series.name.toLowerCase());
  const byName = best((measure) => (isStrange(measure) ? 0 : countShared(meaning, measure.meaning)));
  const byCells = best((measure) =>
    Math.max(right(measure), held(measure)) * 2 >= series.data.length ? right(measure) + held(measure) : 0,
  );
  const named =
    byName.find((measure) => byCells.includes(measure)) ?? (all.length <= own.measures.length ? byName[0] : undefined);
  const [only, second] = own.measures;
  const alone =
    only && !second && all.length === 1 && !isStrange(only) && !series.isKey && !isShare(series, only) ? only : undefined;
  return exact ?? (named && !isShare(series, named) ? named : undefined) ?? (series.isKey ? undefined : byCells[0]) ?? alone;
}

function isShare({ total }: Series, { isRate }: Measure): boolean {
  return !isRate && (Math.abs(total - 100) < 1.1 || Math.abs(total - 1) < 0.011);
}

function shows({ value, series }: Datum, measure: Measure, row: number | undefined): boolean {
  const truth = row === undefined ? undefined : measure.series.inRow(row);
  if (!truth) return false;
  const [named] = series.power !== 0 ? [series.power] : series.name === measure.series.name ? [] : traitsOf(series.name).units;
  const shown = named === undefined ? (measure.isRate ? [0, -2] : [0]) : [named];
  return shown.some((power) =>
    [0, ...measure.scales(power === -2)].some((scale) => {
      const wanted = truth.value.shift(scale - power);
      // A whole number that ends a rounded fraction has lost its zeros, but 0 does not stand for 0.3.
      const places = Math.abs(wanted.approx) < 10 && value.places === 0 ? 1 : value.places;
      return wanted.eq(value) || Math.abs(wanted.minus(value).approx) <= 0.5 * 10 ** -Math.min(places, 9);
    }),
  );
}
