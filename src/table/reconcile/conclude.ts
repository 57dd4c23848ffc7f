import { counted } from '../../core/words.js';
import { describeDifferences } from './describe.js';
import { pairOf, rowToken } from './plan.js';
import type { Diagnosis, Reconciliation, RowDifference, Stake } from './reconciliation.js';
import { labelColumns, type RowView, Tally } from './tally.js';

export interface Findings {
  readonly tally: Tally;
  readonly actualColumns: readonly string[];
  /** The actual table was cut short. */
  readonly truncated?: boolean;
  readonly outOfOrder?: Reconciliation['out_of_order'];
}

type Draft = { -readonly [Field in keyof Reconciliation]: Reconciliation[Field] };

/** Turns a finished tally into the verdict on the two tables. */
export function conclude({ tally, actualColumns, truncated, outOfOrder }: Findings): Reconciliation {
  const { columns, pairs, counts } = tally;
  const paired = counts.matched + counts.mismatched + counts.unsure;
  const expectedRows = paired + counts.missing;
  const actualRows = paired + counts.extra + counts.duplicates;
  const lacking = expectedRows > 0 && actualRows > 0 ? columns.length - pairs.length : 0;
  // A row that lacks a column is not right, and rows past the cut of a truncated result are not known to be missing.
  const matched = lacking > 0 ? 0 : counts.matched;
  const missing = truncated ? 0 : counts.missing;
  const wrong = lacking + missing + counts.extra + counts.duplicates + counts.mismatched > 0 || outOfOrder !== undefined;

  const key: string[] = [];
  const named: Reconciliation['columns'][number][] = [];
  for (const { name, isKey } of columns) {
    if (isKey) key.push(name);
    named.push({ expected: name, actual: null, by: undefined });
  }
  for (const { name, index, actual, by } of pairs) named[index] = { expected: name, actual: actualColumns[actual] ?? '', by };
  const valueColumns = columns.length - key.length;
  const detail = wrong && tally.key.length === 0 ? withNearMisses(tally) : tally;
  const nearRows = detail === tally ? 0 : detail.counts.mismatched;
  const result: Draft = {
    status: wrong ? 'fail' : 'pass',
    why: undefined,
    reason: expectedRows === 0 ? 'Both tables are empty.' : counted(matched, 'row matches.', 'rows match.'),
    missing,
    extra: counts.extra,
    duplicates: counts.duplicates,
    mismatched: counts.mismatched,
    matched,
    precision: actualRows > 0 ? matched / actualRows : null,
    recall: expectedRows > 0 ? matched / expectedRows : null,
    f1: actualRows > 0 && expectedRows > 0 ? (2 * matched) / (expectedRows + actualRows) : null,
    expected_rows: expectedRows,
    actual_rows: actualRows,
    cells: expectedRows * (valueColumns || 1),
    cells_right: (paired + nearRows) * (valueColumns ? pairs.length - tally.key.length : 1) - detail.counts.wrongCells,
    key,
    columns: named,
    missing_rows: [],
    extra_rows: [],
    duplicate_rows: [],
    wrong_cells: [],
    out_of_order: outOfOrder,
    diagnoses: [],
    at_stake: [],
    money: undefined,
  };
  if (wrong) addDifferences(result, tally, detail);
  else if (truncated || counts.unsure > 0) {
    result.status = 'unavailable';
    result.why = 'no-evidence';
    result.reason = truncated
      ? `The result was cut short after ${counted(actualRows, 'row')}. Those agree, and the rest were not seen.`
      : `In ${counted(counts.unsure, 'row')} a value was printed rounded or clipped. What shows agrees, which proves no exact match.`;
  }
  return result;
}

/** Rows come from the `tally`, and cells from `detail`. */
function addDifferences(result: Draft, { details: { strays } }: Tally, { details, columns }: Tally): void {
  const diagnoses: Diagnosis[] = [];
  const stakes: Stake[] = [];
  for (const { index, isMoney } of columns) {
    const stake = details.errors[index]?.stake;
    const diagnosis = details.errors[index]?.diagnose(stake);
    if (diagnosis) diagnoses.push(diagnosis);
    if (stake) stakes.push(stake);
    if (stake && isMoney && (!result.money || stake.amount.cmp(result.money.amount) > 0)) result.money = stake;
  }
  if (result.missing > 0) result.missing_rows = strays.missing.items;
  result.extra_rows = strays.extra.items;
  result.duplicate_rows = strays.duplicates.items;
  result.wrong_cells = details.wrongCells.items;
  result.diagnoses = diagnoses;
  result.at_stake = stakes;
  result.reason = describeDifferences(result);
}

/**
 * With no key, a wrong value is one missing row and one extra row. Where two such rows have the same labels, this tallies
 * them as a pair, so that the wrong cell can be shown and diagnosed.
 */
function withNearMisses(tally: Tally): Tally {
  const [missing, extra] = [tally.details.strays.missing.items, tally.details.strays.extra.items];
  if (missing.length === 0 || missing.length < tally.counts.missing || extra.length < tally.counts.extra) return tally;
  // Listed rows are in the expected columns' order on both sides.
  const pairs = tally.pairs.map((pair) => pairOf(pair, pair.index, pair.by, pair.comparer));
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
