import type { Decimal } from '../core/decimal.js';
import { counted } from '../core/words.js';
import { groupDigits } from '../evidence/ties/digits.js';
import { keyText, missingColumns, outOfOrderWords, unexplainedRows } from '../table/reconcile/describe.js';
import type { Reconciliation, RowDifference, Stake } from '../table/reconcile/reconciliation.js';
import { columns } from './layout.js';

/** A reconciliation for the terminal, with up to `shown` differences of each kind. */
export function formatReconciliation(result: Reconciliation, shown: number): string {
  if (result.status === 'incomparable' || result.status === 'unavailable')
    return `${result.status.toUpperCase()}  ${result.reason}`;
  const guessed = result.columns.filter(({ by }) => by === 'cells' || by === 'type');
  const pairing =
    guessed.length > 0
      ? [`Columns paired by their content: ${guessed.map(({ expected, actual }) => `${expected} = ${actual}`).join(', ')}.`]
      : [];
  if (result.status === 'pass') return [`PASS  ${result.reason}`, ...pairing].join('\n');

  const lacking = missingColumns(result);
  const left = unexplainedRows(result);
  const sections = [
    [`FAIL  ${counts(result)}`, scores(result), ...pairing],
    lacking.length > 0 ? [`Missing columns: ${lacking.join(', ')}.`] : [],
    wrongCells(result, shown),
    rows('Missing', left.missing, left.missingRows, result, shown),
    rows('Extra', left.extra, left.extraRows, result, shown),
    rows('Duplicate', result.duplicates, result.duplicate_rows, result, shown),
    result.out_of_order ? [outOfOrderWords(result.out_of_order)] : [],
    [
      ...result.diagnoses.map(({ message }) => message),
      ...result.at_stake.map((stake) => stakeWords(stake, stake === result.money)),
    ],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function counts({ matched, mismatched, missing, extra, duplicates, expected_rows }: Reconciliation): string {
  const faults = Object.entries({ wrong: mismatched, missing, extra, duplicate: duplicates }).filter(([, count]) => count > 0);
  const right = `${matched.toLocaleString('en-US')} of ${counted(expected_rows, 'expected row')} right`;
  return `${[right, ...faults.map(([kind, count]) => counted(count, kind, kind))].join(', ')}.`;
}

function scores({ precision, recall, f1 }: Reconciliation): string {
  // Rounded down, so that one wrong row in a million does not read as 100%.
  const percent = (share: number | null): string => (share === null ? 'undefined' : `${Math.floor(share * 1e4 + 1e-9) / 100}%`);
  return `Precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)}.`;
}

function wrongCells({ wrong_cells: cells, key, mismatched }: Reconciliation, shown: number): string[] {
  if (cells.length === 0) return [];
  const listed = cells.slice(0, shown);
  const body = listed.map((cell) => [
    cell.key.length > 0 ? keyText(cell.key) : `row ${cell.row}`,
    cell.column,
    keyText([cell.expected]),
    keyText([cell.actual]),
    cell.difference ? grouped(cell.difference, true) : '',
  ]);
  const more = Math.max(mismatched, new Set(cells.map(({ row }) => row)).size) - new Set(listed.map(({ row }) => row)).size;
  return table(
    'Wrong values',
    [[key.join(' / ') || 'row', 'column', 'expected', 'actual', 'difference'], ...body],
    [2, 3, 4],
    more,
  );
}

function rows(kind: string, count: number, listed: readonly RowDifference[], result: Reconciliation, shown: number): string[] {
  if (count === 0) return [];
  const names = result.columns.map(({ expected }) => expected);
  const places = [...names.keys()].sort(
    (a, b) => Number(result.key.includes(names[b] ?? '')) - Number(result.key.includes(names[a] ?? '')),
  );
  const visible = places.filter((at) => kind === 'Missing' || result.columns[at]?.actual !== null).slice(0, 8);
  const body = listed.slice(0, shown).map(({ cells }) => visible.map((at) => keyText([cells[at] ?? null])));
  return table(`${kind} rows`, [visible.map((at) => names[at] ?? ''), ...body], [], count - body.length);
}

function table(title: string, cells: readonly (readonly string[])[], right: readonly number[], more: number): string[] {
  const rest = more > 0 ? [`… and ${counted(more, 'more row')}`] : [];
  return [title, ...[...columns(cells, right), ...rest].map((line) => `  ${line}`)];
}

function stakeWords({ column, amount, net }: Stake, isMoney: boolean): string {
  return `${isMoney ? 'Money at stake' : 'At stake'} in ${column}: ${grouped(amount)} (net ${grouped(net, true)}).`;
}

function grouped(value: Decimal, signed = false): string {
  const text = /\.\d$/.test(value.canonical) ? value.toFixed(2) : value.canonical;
  return (signed && value.sign > 0 ? '+' : '') + groupDigits(text);
}
