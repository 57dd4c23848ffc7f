import { isContent } from '../../text/terms.js';
import { offerCells, offerCount, offerGroup, offerRest, offerShares, offerSummaries } from './columns.js';
import type { Derivation } from './derivation.js';
import { TELLING_DIGITS } from './digits.js';
import { rowsSkipped } from './literals.js';
import type { Naming } from './naming.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import { Search } from './search.js';
import type { Datum } from './series.js';
import type { Target } from './target.js';

/** A total this long is no coincidence, whatever arithmetic on the sentence's figures would give it too. */
const SURE_TOTAL_DIGITS = 6;
const REST = /^(?:others?|rest|remain(?:ing|der)|exclud(?:ing|es)|without|outside|余|除|他)$/;
const MISSING = /^(?:no|missing|null|without|lacks?|empty|blank|缺|空|无|没)$/;

/** A match that the sentence points to, and how closely: a point for the column, and two for each label of the row. */
export interface NamedMatch {
  readonly derivation: Derivation;
  readonly score: number;
}

/** The usual case, which needs no names: one cell or total shows a long figure. Other outputs may have it in other ways. */
export function onlySource(target: Target, outputs: readonly Output[]): Derivation[] | undefined {
  if (target.digits < TELLING_DIGITS + (target.isRate ? 1 : 0) || target.figure.casual) return undefined;
  const search = new Search(target);
  for (const output of outputs) for (const series of output.series) offerCells(search, series);
  if (search.matches.length === 0 && target.digits >= SURE_TOTAL_DIGITS) {
    for (const { isPreview, series: all } of outputs) if (!isPreview) for (const series of all) offerSummaries(search, series);
  }
  const cell = search.matches[0];
  if (cell?.op === 'mean') return undefined;
  if (!cell || search.matches.length > 1 || search.thick || (target.digits === TELLING_DIGITS && cell.output?.isPreview))
    return undefined;
  const derivations = [cell];
  for (const output of outputs) {
    const other = output === cell.output || output.isPreview ? undefined : anyMatch(target, output);
    if (other) derivations.push(other);
  }
  return derivations;
}

/** The cell of an output that shows the figure and that its sentence names best. */
export function namedCell(target: Target, output: Output, naming: Naming): NamedMatch | undefined {
  const search = new Search(target);
  for (const series of output.series) search.find(series, scalesOf(series, target.isRate));
  if (search.matches.length === 0) return undefined;
  if (search.capped) {
    for (const row of naming.rows(output)) {
      for (const datum of cellsOfRow(output, row)) search.check(datum, scalesOf(datum.series, target.isRate));
    }
  }
  let best: NamedMatch | undefined;
  for (const derivation of search.matches) {
    const { row, series } = derivation.parts[0] as Datum;
    const score = 2 * naming.row(series, row) + naming.column(series);
    if (series.isKey && naming.column(series) <= 1 && target.figure.column === undefined) continue;
    // A list of codes in one cell holds every short number.
    if (series.inText && series.column >= 0 && target.digits < TELLING_DIGITS && score < 2) continue;
    if (score > (best?.score ?? 0)) best = { derivation, score };
  }
  return best;
}

/** The row count, and what the columns and rows that the sentence names come to. */
export function namedSummary(target: Target, output: Output, naming: Naming): Derivation | undefined {
  const search = new Search(target);
  const { table } = output;
  if (table && countsRows(target, output)) {
    offerCount(search, output, table.rows.length, () => (table.rows.length === 1 ? 'row' : 'rows'));
  }
  const skipped = table?.truncated === false && target.figure.unit === 'plain' ? rowsSkipped(output.step) : 0;
  if (table && skipped > 0) offerCount(search, output, skipped + table.rows.length, () => 'rows up to the end of the page');
  const measures = output.series.filter(({ addsUp }) => addsUp);
  for (const series of measures) if (naming.column(series) > 0) offerSummaries(search, series);
  if (search.matches[0] || output.isPreview || (table?.rows.length ?? 0) < 2) return search.matches[0];

  if (measures.length === 0 && !countsRows(target, output)) return undefined;
  if (countsRows(target, output)) {
    for (const { column, count } of naming.distinctCounts(output)) {
      offerCount(search, output, count, () => `different values of ${output.table?.columns[column]}`);
    }
  }
  if (table && countsRows(target, output) && target.figure.sentence.tokens.slice(0, 80).some(({ text }) => MISSING.test(text))) {
    table.columns.forEach((name, column) => {
      const count = table.rows.reduce((sum, cells) => sum + Number(cells[column] === null), 0);
      if (count > 0) offerCount(search, output, count, () => `rows with no ${name}`);
    });
  }
  const speaksOfRest = target.figure.labels.slice(0, 2).some(({ tokens }) => tokens.some(({ text }) => REST.test(text)));
  for (const group of naming.groups(output)) {
    if (group.length > 1 && countsRows(target, output)) offerCount(search, output, group.length, () => 'rows that it names');
    for (const series of measures) {
      const data = series.inRows(group);
      offerGroup(search, data, true);
      if (speaksOfRest) offerRest(search, data);
    }
    const [row] = group;
    if (row !== undefined && group.length === 1 && measures.length > 2) offerGroup(search, cellsOfRow(output, row), false);
  }
  return search.thick ? undefined : search.matches[0];
}

/** Any way in which an output shows the figure by itself, named or not. */
export function anyMatch(target: Target, output: Output): Derivation | undefined {
  if (output.series.length === 0) return undefined;
  const search = new Search(target);
  for (const offer of [offerCells, offerSummaries, offerShares]) {
    for (const series of output.series) offer(search, series);
    if (search.matches[0]) break;
  }
  return search.matches[0];
}

/** A bare whole number that follows a noun and is in a column of ids, as in "pallet 531", is an id and no figure. */
export function isId({ figure, size }: Target, outputs: readonly Output[]): boolean {
  const { sentence, from, to, range, text } = figure;
  const [before, after] = [sentence.tokens[from - 1], sentence.tokens[to]];
  const followsNoun = range === 'high' || (before?.kind === 'word' && isContent(before) && after?.kind !== 'word');
  return /^\d+$/.test(text) && followsNoun && outputs.some(({ series }) => series.some((some) => some.isKey && some.find(size)));
}

function countsRows({ figure, low }: Target, { table }: Output): boolean {
  return figure.unit === 'plain' && figure.precision.approx >= 1 && table?.truncated === false && low <= table.rows.length;
}

export function cellsOfRow(output: Output, row: number): Datum[] {
  const cells: Datum[] = [];
  for (const series of output.series) {
    const datum = series.isKey ? undefined : series.inRow(row);
    if (datum) cells.push(datum);
  }
  return cells;
}
