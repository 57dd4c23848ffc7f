import { counted } from '../../core/words.js';
import { describeDifferences } from './describe.js';
import { namesIdentifier, namesMoney } from './money.js';
import { type ColumnPair, rowToken } from './plan.js';
import type { Reconciliation, RowDifference } from './reconciliation.js';
import { labelColumns, type RowView, Tally } from './tally.js';

export interface Findings {
  readonly tally: Tally;
  readonly actualColumns: readonly string[];
  /** The actual table was cut short. */
  readonly truncated?: boolean;
  readonly outOfOrder?: Reconciliation['out_of_order'];
}

/** Turns a finished tally into the verdict on the two tables. */
export function conclude({ tally, actualColumns, truncated, outOfOrder }: Findings): Reconciliation {
  const { columns, pairs, counts } = tally;
  const paired = counts.matched + counts.mismatched + counts.unsure;
  const [expectedRows, actualRows] = [paired + counts.missing, paired + counts.extra + counts.duplicates];
  const lacking = expectedRows > 0 && actualRows > 0 ? columns.length - pairs.length : 0;
  // A row that lacks a column is not right, and rows past the cut of a truncated result are not known to be missing.
  const matched = lacking > 0 ? 0 : counts.matched;
  const missing = truncated ? 0 : counts.missing;
  const wrong = lacking + missing + counts.extra + counts.duplicates + counts.mismatched > 0 || outOfOrder !== undefined;
  const [precision, recall] = [actualRows > 0 ? matched / actualRows : null, expectedRows > 0 ? matched / expectedRows : null];

  const valueColumns = columns.filter(({ isKey }) => !isKey).length;
  const detail = wrong && tally.key.length === 0 ? withNearMisses(tally) : tally;
  const nearRows = detail === tally ? 0 : detail.counts.mismatched;
  const errors = wrong ? [...detail.errors].filter(([{ isKey, name }]) => !isKey && !namesIdentifier(name)) : [];
  const stakes = errors.flatMap(([, { stake }]) => stake ?? []);
  const [money] = stakes.filter(({ column }) => namesMoney(column)).sort((a, b) => b.amount.cmp(a.amount));
  const result: Reconciliation = {
    status: wrong ? 'fail' : 'pass',
    reason: expectedRows === 0 ? 'Both tables are empty.' : `${counted(matched, 'row')} ${matched === 1 ? 'matches' : 'match'}.`,
    missing,
    extra: counts.extra,
    duplicates: counts.duplicates,
    mismatched: counts.mismatched,
    matched,
    precision,
    recall,
    f1: precision === null || recall === null ? null : (2 * matched) / (expectedRows + actualRows),
    expected_rows: expectedRows,
    actual_rows: actualRows,
    cells: expectedRows * (valueColumns || 1),
    cells_right: (paired + nearRows) * (valueColumns ? pairs.length - tally.key.length : 1) - detail.counts.wrongCells,
    key: columns.filter(({ isKey }) => isKey).map(({ name }) => name),
    columns: columns.map(({ name, index }) => {
      const pair = pairs.find((other) => other.index === index);
      return pair ? { expected: name, actual: actualColumns[pair.actual] ?? '', by: pair.by } : { expected: name, actual: null };
    }),
    missing_rows: truncated ? [] : tally.strays.missing.items,
    extra_rows: tally.strays.extra.items,
    duplicate_rows: tally.strays.duplicates.items,
    wrong_cells: detail.wrongCells.items,
    ...(outOfOrder && { out_of_order: outOfOrder }),
    diagnoses: errors.flatMap(([, { diagnosis }]) => diagnosis ?? []),
    at_stake: stakes,
    ...(money && { money }),
  };
  if (wrong) return { ...result, reason: describeDifferences(result) };
  if (!truncated && counts.unsure === 0) return result;
  const reason = truncated
    ? `The result was cut short after ${counted(actualRows, 'row')}. Those agree, and the rest were not seen.`
    : `In ${counted(counts.unsure, 'row')} a value was printed rounded or clipped. What shows agrees, which proves no exact match.`;
  return { ...result, status: 'unavailable', why: 'no-evidence', reason };
}

/**
 * With no key, a wrong value is one missing row and one extra row. Where two such rows have the same labels, this tallies
 * them as a pair, so that the wrong cell can be shown and diagnosed.
 */
function withNearMisses(tally: Tally): Tally {
  const [missing, extra] = [tally.strays.missing.items, tally.strays.extra.items];
  if (missing.length === 0 || missing.length < tally.counts.missing || extra.length < tally.counts.extra) return tally;
  // Listed rows are in the expected columns' order on both sides.
  const pairs = tally.pairs.map((pair): ColumnPair => ({ ...pair, actual: pair.index }));
  const labels = tally.counts.matched === 0 && missing.length === 1 && extra.length === 1 ? [] : labelColumns(pairs);
  const near = new Tally(tally.columns, pairs, missing.length * pairs.length);
  const view = ({ row, cells }: RowDifference): RowView => ({ index: row - 1, cell: (column) => cells[column] ?? null });
  const wanted = missing.map(({ cells }) => rowToken(cells, labels, 'expected'));
  const found = extra.map(({ cells }) => rowToken(cells, labels, 'actual'));
  const [soleWanted, soleFound] = [wanted, found].map(solePlaces) as [Map<string, number>, Map<string, number>];
  const partnerOf = (token = ''): RowDifference | undefined =>
    (soleWanted.get(token) ?? -1) < 0 ? undefined : extra[soleFound.get(token) ?? -1];
  for (const [place, row] of missing.entries()) {
    const partner = partnerOf(wanted[place]);
    if (partner) near.pair(view(row), view(partner));
    else near.stray('missing', view(row));
  }
  for (const [place, row] of extra.entries()) if (!partnerOf(found[place])) near.stray('extra', view(row));
  return near;
}

/** Where each token stands, or -1 for one that is there more than once. */
function solePlaces(tokens: readonly string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [place, token] of tokens.entries()) places.set(token, places.has(token) ? -1 : place);
  return places;
}
