import type { Table } from '../../core/table.js';
import { mayAddUp, offerCount, offerGroup, offerRest, offerSummaries } from './columns.js';
import type { Derivation } from './derivation.js';
import { tenTo } from './digits.js';
import { rowsSkipped } from './literals.js';
import type { Naming } from './naming.js';
import type { Output } from './output.js';
import { scalesOf } from './scales.js';
import { Search } from './search.js';
import type { Series } from './series.js';
import { SLACK, type Target } from './target.js';

/** The figure as a result's row count, or as what the columns and rows that its sentence names come to. */
export function findSummary(target: Target, output: Output, naming: Naming): Derivation | undefined {
  const { table } = output;
  if (!table) return undefined;
  const search = new Search(target);
  const counts = countsRows(target, table);
  const { length } = table.rows;
  if (counts) offerCount(search, output, length, length === 1 ? 'row' : 'rows');
  const skipped = !table.truncated && target.figure.unit === 'plain' ? rowsSkipped(output.step) : 0;
  if (skipped > 0) offerCount(search, output, skipped + length, 'rows up to the end of the page');
  for (const series of output.series) {
    if (series.addsUp && mayAddUp(search, series) && naming.column(series) > 0) offerSummaries(search, series);
  }
  if (search.found || output.isPreview || length < 2) return search.first;

  const measures = output.series.filter(addsUp);
  // Finding the rows that a sentence names is dear, and most results are of quite another size than the figure.
  const near = target.figure.unit === 'percent' ? measures : measures.filter((series) => mayAddUp(search, series));
  const addsRows = measures.length > 2 && mayAddUpAcross(search, output);
  if (near.length === 0 && !counts && !addsRows) return undefined;
  if (counts) offerNamedCounts(search, output, table, naming);
  for (const group of naming.groups(output)) {
    if (counts && group.length > 1) offerCount(search, output, group.length, 'rows that it names');
    for (const series of near) {
      const data = series.inRows(group);
      offerGroup(search, data, true);
      if (naming.speaksOfRest) offerRest(search, data);
    }
    if (group.length === 1 && addsRows) offerGroup(search, output.measuresIn(group[0] as number), false);
  }
  return search.thick ? undefined : search.first;
}

function countsRows({ figure, low }: Target, { truncated, rows }: Table): boolean {
  return figure.unit === 'plain' && figure.precision.approx >= 1 && !truncated && low <= rows.length;
}

function offerNamedCounts(search: Search, output: Output, { columns, rows }: Table, naming: Naming): void {
  for (const { column, count } of naming.distinctCounts(output)) {
    offerCount(search, output, count, `different values of ${columns[column]}`);
  }
  const { listed } = naming;
  if (listed > 0 && listed < rows.length) offerCount(search, output, rows.length - listed, `rows besides the ${listed} listed`);
  if (!naming.speaksOfMissing) return;
  columns.forEach((name, column) => {
    const count = rows.reduce((sum, cells) => sum + Number(cells[column] === null), 0);
    if (count > 0) offerCount(search, output, count, `rows with no ${name}`);
  });
}

/** Whether the sum or the mean of a row's cells could be as large as the figure. */
function mayAddUpAcross(search: Search, { series: all }: Output): boolean {
  let most = 0;
  let power = 0;
  for (const series of all) {
    most += series.isKey ? 0 : series.most;
    power = Math.max(power, ...scalesOf(series, search.target.isRate));
  }
  return search.reaches(0, (1 + SLACK) * most * tenTo(power));
}

function addsUp(series: Series): boolean {
  return series.addsUp;
}
