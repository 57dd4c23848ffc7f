import type { RowKeys, RowLabel } from '../../../evidence/row-keys.js';
import { liesWithin } from '../../../evidence/row-periods.js';
import type { NamedPeriod } from '../../../text/periods.js';
import type { Figure } from '../../../text/reading.js';
import { textAt } from '../../../text/tokens.js';
import type { OwnResult } from './own-result.js';

/** How many tokens into a sentence its period is looked for. */
const FARTHEST = 500;

const BOUNDS_SPAN = /week of$|as of$|(?:since|starting|beginning|ending|ended|through|until)$|截 [至止]$/;

/** The rows that a figure is of, by the labels that it belongs to and by its period. Undefined when they name none. */
export function claimedRows(figure: Figure, owners: readonly RowLabel[], own: OwnResult): readonly number[] | undefined {
  const labels = owners.length === 0 || isWholeKey(owners, figure, own) ? owners : labelsFor(figure, owners, own);
  const period = own.keys.periods.length > 0 ? periodOf(figure, own) : undefined;
  if (!period && labels.length < 2) return labels.length === 0 ? undefined : labels[0]?.rows;
  return rowsOf(period, labels, own);
}

function isWholeKey(owners: readonly RowLabel[], figure: Figure, { keyColumns }: OwnResult): boolean {
  const { column, text } = owners[0] as RowLabel;
  return owners.length === 1 && keyColumns.length === 1 && column === keyColumns[0] && text !== figure.text;
}

/** The labels that the figure belongs to. With a key of several columns, the rest of it may stand in earlier words. */
function labelsFor(figure: Figure, owners: readonly RowLabel[], own: OwnResult): RowLabel[] {
  const labels = owners.filter(({ text }) => text !== figure.text);
  if (own.keyColumns.every((key) => labels.some(({ column }) => column === key))) return labels;
  const columns = new Set(labels.map(({ column }) => column));
  for (const label of figure.labels.slice(1)) {
    const more = own.keys.names.ownersOf({ ...figure, labels: [label] })?.values ?? [];
    const fresh = more.filter(({ column }) => !columns.has(column) && own.keyColumns.includes(column));
    for (const { column } of fresh) columns.add(column);
    labels.push(...fresh);
  }
  return labels;
}

/** The period that a figure is of. "The week of 21 September" is not that day, and "Lamp 2000" is no year. */
export function periodOf({ period, sentence }: Figure, { keys }: OwnResult): NamedPeriod | undefined {
  const { tokens } = sentence;
  const at = period ? tokens.findIndex((token, index) => token.period === period || index === FARTHEST) : -1;
  if (!period || at < 0 || at === FARTHEST) return period;
  const isInName = keys.periods.length === 0 && keys.names.mentionsIn(sentence).some(({ from, to }) => from <= at && at < to);
  return isInName || BOUNDS_SPAN.test(`${textAt(tokens, at - 2)} ${textAt(tokens, at - 1)}`) ? undefined : period;
}

function rowsOf(
  period: NamedPeriod | undefined,
  labels: readonly RowLabel[],
  { keys, keyColumns }: OwnResult,
): readonly number[] | undefined {
  // The key settles the row. Other columns' labels stand in only where it is not named.
  const keyed = labels.filter(({ column }) => keyColumns.includes(column));
  const used = keyed.length > 0 ? keyed : labels;
  const dated = period !== undefined && (period.year !== undefined || period.days !== undefined);
  if (!used[0]) return dated && keys.rowsWithin(period).length > 0 ? keys.rowsWithin(period) : undefined;
  const rows = used.length === 1 ? used[0].rows : rowsWithAll(used, keys);
  const inPeriod = dated ? rows.filter((row) => liesWithin(keys.periods[row], period)) : [];
  return inPeriod.length > 0 ? inPeriod : rows;
}

/** The rows that have one of the labels in each of their columns or, failing any, those of the narrowest column. */
function rowsWithAll(labels: readonly RowLabel[], keys: RowKeys): readonly number[] {
  const byColumn = [...new Set(labels.map(({ column }) => column))].map((column) =>
    labels.filter((label) => label.column === column),
  );
  const fewest = byColumn.map((same) => same.flatMap(({ rows }) => rows)).reduce((a, b) => (b.length < a.length ? b : a));
  if (byColumn.length === 1) return fewest;
  const agree = fewest.filter((row) => {
    const has = keys.labelsOf(row);
    return byColumn.every((same) => same.some((label) => has.includes(label)));
  });
  return agree.length > 0 ? agree : fewest;
}
