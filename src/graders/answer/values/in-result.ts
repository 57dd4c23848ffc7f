import type { ExpectedValue } from '../../../core/contract.js';
import type { Decimal } from '../../../core/decimal.js';
import { type Cell, cellNumber, cellText, type Table } from '../../../core/table.js';
import { no, partial, unknown, type Verdict, yes } from '../../../core/verdict.js';
import { excerpt } from '../../../core/words.js';
import { tableOf } from '../../../evidence/steps.js';
import { type Lexicon, lexiconOf } from '../../../text/lexicon.js';
import { containsPeriod, samePeriod } from '../../../text/periods.js';
import { type Subject, subjectOfPhrase } from '../../../text/subjects.js';
import { foldText } from '../../../text/tokens.js';
import { stepName } from '../../../trace/trace.js';
import type { Trial } from '../../grader.js';
import { currencyGiven, isAmount } from './agreement.js';
import { describeExpected, type ExpectedNumber, hasBounds, meets, moneyError } from './expected.js';
import { periodsOf, type Target, targetOf } from './target.js';

/** A data-only agent's answer is its last result: the value must be in the row and column that the name picks, if it picks any. */
export function judgeInResult(expected: ExpectedValue, trial: Trial): Verdict {
  const { name } = expected;
  if (!trial.evidence.recorded) return unknown('no-evidence', 'The trace records neither an answer nor steps.');
  const step = trial.evidence.queries.at(-1)?.step;
  if (!step) return no(`No last query succeeded, so nothing gives ${name}.`, { cause: 'wrong-data', subject: name });
  const table = tableOf(step);
  if (!table) return unknown('no-evidence', `${stepName(step)} has no recorded rows.`, { step: step.index });

  const lexicon = lexiconOf(trial.settings.words);
  const target = targetOf(expected, trial, lexicon);
  const rows = rowsFor(table, target, lexicon, expected.kind === 'text');
  const columns = expected.kind === 'text' ? table.columns.map((_, at) => at) : columnsFor(table, target, lexicon);
  const cells = rows.flatMap((row) => (expected.kind === 'text' ? row : columns.map((column) => row[column] ?? null)));
  const citation = { step: step.index, subject: name };
  const holds = (shown: unknown): string => `${stepName(step)} returns ${excerpt(String(shown))} for ${name}`;
  const lacks = (wanted: string, shown: Cell | undefined, detail?: Verdict['detail']): Verdict => {
    if (table.truncated && rows.length !== 1)
      return unknown(
        'no-evidence',
        `The result of ${stepName(step).toLowerCase()} was cut short before any row with ${name}.`,
        citation,
      );
    const got = shown === undefined ? `${stepName(step)} returns no single value for ${name}` : holds(cellText(shown));
    return no(`${got}; the contract expects ${wanted}.`, { ...citation, cause: 'wrong-data', detail });
  };

  if (expected.kind === 'text') {
    const wanted = foldText(expected.value).trim();
    const found = cells.find((cell) => cell !== null && foldText(String(cell)).trim() === wanted);
    return found === undefined
      ? lacks(`“${expected.value}”`, rows.length === 1 ? cells.find((cell) => typeof cell === 'string') : undefined)
      : yes(`${holds(found)}.`, citation);
  }

  const numbers = rows.flatMap((row) => columns.flatMap((column) => numbersIn(row[column], table.columns[column] ?? '')));
  const right = numbers.find((value) => meets(value, expected));
  if (right && !(right.rounded && !hasBounds(expected))) return yes(`${holds(right)}.`, citation);
  const rounded = right ?? numbers.find((value) => digitsKept(value, expected) >= 2);
  if (rounded?.rounded) return unknown('no-evidence', `${holds(rounded)}, which the tool printed rounded.`, citation);
  if (rounded && digitsKept(rounded, expected) >= 3) return yes(`${holds(rounded)}.`, citation);
  if (rounded)
    return partial(`${holds(rounded)}, which keeps only two digits of ${describeExpected(expected)}.`, {
      ...citation,
      cause: 'coarse',
    });
  const only = cells.length === 1 ? cells[0] : undefined;
  const amount = isAmount(target) ? cellNumber(only) : undefined;
  return lacks(describeExpected(expected), only, amount && moneyError(amount, expected, currencyGiven(trial)));
}

/** A column that calls itself a percentage may hold 15 for 0.15. */
function numbersIn(cell: Cell | undefined, column: string): Decimal[] {
  const percent = typeof cell === 'string' && cell.trim().endsWith('%');
  const value = cellNumber(percent ? cell.trim().slice(0, -1) : cell);
  if (!value) return [];
  return percent ? [value.shift(-2)] : /%|pct|percent|百分/i.test(column) ? [value, value.shift(-2)] : [value];
}

function digitsKept(value: Decimal, expected: ExpectedNumber): number {
  if (
    expected.kind === 'range' ||
    (expected.tolerance && !value.rounded) ||
    Math.abs(value.approx / expected.value.approx - 1) > 0.06
  )
    return 0;
  return value.sign !== 0 && expected.value.round(value.places).eq(value) ? value.abs().shift(value.places).canonical.length : 0;
}

/** How well a heading or a key fits the name: below zero for another period. */
function scoreOf(label: Subject, { subject, periods }: Target): number {
  const own = periodsOf(label);
  const agrees = own.some((period) =>
    periods.some((named) => samePeriod(named, period) || containsPeriod(named, period) || containsPeriod(period, named)),
  );
  if (own.length > 0 && periods.length > 0 && !agrees) return -1;
  return label.features.filter((feature) => subject.features.includes(feature)).length + Number(agrees);
}

function best<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const top = scores.reduce((most, each) => Math.max(most, each), 0);
  return items.filter((_, at) => scores[at] === top);
}

function columnsFor({ columns, rows }: Table, target: Target, lexicon: Lexicon): number[] {
  const sample = rows.slice(0, 20);
  const all = (rows[0] ?? []).map((_, at) => at);
  const numeric = all.filter((at) => sample.some((row) => row[at] === null || numbersIn(row[at], '').length > 0));
  // A column of ids or years shares words with the name ("store", "year") without being its measure.
  const measures = numeric.filter(
    (at) =>
      !/(?:^|[_ ])(?:id|year|month|quarter|rank)$/i.test(columns[at] ?? '') ||
      /\b(?:id|year|month|quarter|rank)$/i.test(target.name),
  );
  return best(measures.length > 0 ? measures : numeric, (at) => scoreOf(subjectOfPhrase(columns[at] ?? '', lexicon), target));
}

const MAX_LABELLED_ROWS = 2000;

function rowsFor({ rows }: Table, target: Target, lexicon: Lexicon, forText: boolean): readonly (readonly Cell[])[] {
  if (rows.length > MAX_LABELLED_ROWS) return rows;
  const isLabel = (cell: Cell): boolean =>
    (typeof cell === 'string' && !cellNumber(cell)) || /^(?:19|20)\d\d$/.test(String(cell));
  const named = best(rows, (row) => {
    const labels = row.filter((cell) => isLabel(cell) && (rows.length > 1 || typeof cell === 'string')).map(String);
    const scores = labels.map((label) => scoreOf(subjectOfPhrase(label, lexicon), target));
    return scores.includes(-1) ? -1 : scores.reduce((sum, score) => sum + score, 0);
  });
  return forText && target.extreme && named.length === rows.length ? leading(rows, target.extreme === 'topic.highest') : named;
}

/** The rows with the highest or lowest number in the last column; with no numbers there, the first row. */
function leading(rows: Table['rows'], highest: boolean): Table['rows'] {
  const sizes = rows.map((row) => cellNumber(row.at(-1))?.approx ?? Number.NaN);
  const extreme = sizes.reduce((a, b) => (highest ? Math.max(a, b) : Math.min(a, b)), highest ? -Infinity : Infinity);
  return Number.isNaN(extreme) ? rows.slice(0, 1) : rows.filter((_, at) => sizes[at] === extreme);
}
