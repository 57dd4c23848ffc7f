import { cellOperands, type Operand, type Pair, pairsOf } from './arithmetic.js';
import { tenTo } from './digits.js';
import type { Naming } from './naming.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import type { Datum } from './series.js';
import type { Target } from './target.js';

type CellPair = readonly [Datum, Datum];

/** Among this many numbers, any two may be operands. */
const FEW = 6;
const MOST_PAIRS = 200;

/**
 * Pairs of cells in a row or column that the sentence names: first those of which it names both, then the others.
 * Last come those cells with the figures that the sentence states.
 */
export function namedPairs(outputs: readonly Output[], naming: Naming, target: Target, stated: readonly Operand[]): Pair[][] {
  const asRate = target.isRate;
  const [both, one]: [CellPair[], CellPair[]] = [[], []];
  const byColumnName = new Map<string, Datum[]>();
  for (const output of outputs.toReversed()) {
    if (!output.table || output.size === 0 || both.length + one.length > MOST_PAIRS) continue;
    if (output.isPreview && isDwarfed(output, target)) continue;
    const rows = bestRows(output, naming);
    const measures = output.series.filter(({ isKey, column }) => !isKey && column >= 0);
    const named = measures.filter((series) => naming.column(series) > 0);
    const isSingle = output.table.rows.length === 1;
    for (const row of isSingle ? [0] : rows) {
      const cells = output.measuresIn(row).filter(({ series }) => series.column >= 0);
      const inNamed = cells.filter(({ series }) => named.includes(series));
      both.push(...nearPairs(inNamed));
      if (rows.length > 0 || inNamed.length > 0) one.push(...nearPairs(cells));
      // The same label in two results, such as this year's and last year's, makes one row.
      for (const cell of rows.length > 0 ? cells : inNamed) {
        if (!byColumnName.get(cell.series.name)?.push(cell)) byColumnName.set(cell.series.name, [cell]);
      }
    }
    for (const series of measures) {
      const { summed } = series;
      if (named.includes(series) && summed.length <= FEW / 2) one.push(...pairsOf(summed));
      else if (named.includes(series) && rows.length === 0) one.push(...endPairs(summed));
      for (const row of rows) {
        const cell = series.inRow(row);
        if (cell) for (const other of series.inRows([row - 1, row + 1])) one.push([cell, other]);
      }
    }
  }
  for (const cells of byColumnName.values()) both.push(...nearPairs(cells));
  const named = ([] as Datum[]).concat(...byColumnName.values());
  const withStated: Pair[] = [];
  for (const datum of named.length > FEW || stated.length === 0 ? [] : named) {
    for (const cell of cellOperands(datum, asRate)) {
      for (const other of stated) if (!other.exact.eq(cell.exact)) withStated.push([cell, other]);
    }
  }
  return [operandPairs(both.slice(0, MOST_PAIRS), asRate), operandPairs(one.slice(0, MOST_PAIRS), asRate), withStated];
}

/** Every pair, where the evidence has six numbers or fewer in all: first those that share a row or a column. */
export function fewPairs(outputs: readonly Output[], asRate: boolean): Pair[][] {
  const pairs = pairsOf(fewNumbers(outputs));
  const share = ([a, b]: CellPair): boolean => a.series === b.series || (a.series.output === b.series.output && a.row === b.row);
  return [pairs.filter(share), pairs.filter((pair) => !share(pair))].map((some) => operandPairs(some, asRate));
}

/** The evidence's numbers, if they are six or fewer. A peek costs nothing, so previews are left out where there is more. */
export function fewNumbers(outputs: readonly Output[]): Datum[] {
  const proper = outputs.filter(({ isPreview }) => !isPreview);
  const counted = proper.some(({ size }) => size > 0) ? proper : outputs;
  if (counted.reduce((sum, { size }) => sum + size, 0) > 4 * FEW) return [];
  const data = counted.flatMap(({ series }) => series.flatMap(({ isKey, data }) => (isKey ? [] : data)));
  // A query that was run again adds no number.
  const distinct = [...new Map(data.map((datum) => [`${datum.size} ${datum.row}`, datum])).values()];
  return distinct.length <= FEW ? distinct : [];
}

/** No sum, difference or ratio of two of its numbers comes near a figure so large. */
function isDwarfed({ series: all }: Output, { low, isRate }: Target): boolean {
  const measures = all.filter(({ isKey }) => !isKey);
  const most = measures.reduce((top, series) => Math.max(top, series.most * tenTo(Math.max(...scalesOf(series, false)))), 0);
  const least = measures.reduce(
    (bottom, series) => Math.min(bottom, series.least * tenTo(Math.min(...scalesOf(series, false)))),
    0.5,
  );
  return !isRate && most / least < low;
}

function bestRows(output: Output, naming: Naming): number[] {
  const [rows, [series]] = [naming.rows(output), output.series];
  if (rows.length <= FEW || !series) return rows;
  const best = Math.max(...rows.map((row) => naming.row(series, row)));
  return rows.filter((row) => naming.row(series, row) > best - 1).slice(0, 2 * FEW);
}

/** All pairs of a short list; of a long one, each item with the one before it, and the two ends. */
function nearPairs(cells: readonly Datum[]): CellPair[] {
  if (cells.length <= FEW) return pairsOf(cells);
  const neighbours = cells.slice(1, MOST_PAIRS).map((cell, at): CellPair => [cell, cells[at] as Datum]);
  return [...neighbours, ...endPairs(cells).slice(0, 1)];
}

function endPairs(cells: readonly Datum[]): CellPair[] {
  const [first, beforeLast, last] = [cells[0], cells.at(-2), cells.at(-1)];
  return first && beforeLast && last
    ? [
        [last, first],
        [last, beforeLast],
      ]
    : [];
}

function operandPairs(pairs: readonly CellPair[], asRate: boolean): Pair[] {
  const operands: Pair[] = [];
  for (const { 0: a, 1: b } of pairs) {
    const seconds = cellOperands(b, asRate);
    cellOperands(a, asRate).forEach((first, at) => {
      if (seconds[at]) operands.push([first, seconds[at]]);
    });
  }
  return operands;
}
