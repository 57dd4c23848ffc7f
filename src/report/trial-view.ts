import { stringifyJson } from '../core/json.js';
import { cellText, type Table } from '../core/table.js';
import type { Trial } from '../graders/grader.js';
import { pairResult } from '../graders/result/pairing.js';
import type { GradedTrial } from '../graders/trial.js';
import { keyText } from '../table/reconcile/describe.js';
import type { RowDifference } from '../table/reconcile/reconciliation.js';
import type { Step } from '../trace/trace.js';
import { asksOf } from './asks.js';
import type { DiffRow, FigureView, RepeatView, StepView, TableView, TrialView } from './model/trial.js';

const MOST = {
  answer: 20_000,
  sql: 20_000,
  text: 3000,
  cell: 200,
  rows: 20,
  columns: 40,
  steps: 120,
  cited: 30,
  diff: 50,
  repeat: 1500,
} as const;

type Clip = (text: string, length: number) => string;

const cut: Clip = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** All of a trial's page that comes from the trial itself, cut to a size that a page can show. */
export function trialView({
  grade,
  trial,
  question,
}: GradedTrial): Omit<TrialView, 'repeats' | 'changes' | 'overrides' | 'reviewed_outcome'> {
  const { trace, evidence, contract } = trial;
  const all = [...trace.earlierSteps, ...(trace.steps ?? [])];
  const rests = new Set(evidence.queries.map(({ step }) => step));
  const steps = all.filter((step, at) => rests.has(step) || at < MOST.steps / 2 || at >= all.length - MOST.steps / 2);
  let clipped = steps.length < all.length;
  const clip: Clip = (text, length) => {
    clipped ||= text.length > length;
    return cut(text, length);
  };
  const figures = figuresOf(trial, steps);
  const cited = (at: number): number[] =>
    figures.flatMap(({ cells }) => cells.filter(({ step }) => step === at).map(({ row }) => row));
  const expected = contract?.result?.expected;
  const { fingerprint: _fingerprint, ...shown } = grade;
  const view = {
    grade: shown,
    text: clip(trial.question, MOST.text),
    tags: question?.tags ?? {},
    approval: contract && question?.approval,
    answer: trace.answer && clip(evidence.reading?.text ?? trace.answer, MOST.answer),
    figures,
    steps: trace.steps && steps.map((step, at) => stepView(step, rests.has(step), cited(at), clip)),
    artifacts: trace.artifacts
      .slice(0, MOST.rows)
      .map(({ name, table }) => ({ name: cut(name, MOST.cell), table: table && tableView(table) })),
    asks: asksOf(contract),
    expected: expected?.kind === 'table' ? tableView(expected.table) : undefined,
    diff: grade.grades.result?.verdict === 'no' ? diffOf(trial) : [],
  };
  return { ...view, clipped };
}

export function repeatView({ grade: { repeat, outcome, valid, tables }, trial: { trace, evidence } }: GradedTrial): RepeatView {
  const step = evidence.queries.at(-1)?.step;
  const query = step?.sql === undefined ? undefined : { sql: cut(step.sql, MOST.repeat), dialect: step.dialect };
  return { repeat, outcome, valid, tables, answer: trace.answer && cut(trace.answer, MOST.repeat), query };
}

function figuresOf({ evidence }: Trial, steps: readonly Step[]): FigureView[] {
  return evidence.figures
    .filter(({ figure }) => figure.span.end <= MOST.answer)
    .map(({ figure: { span }, status, tie }) => ({
      span,
      status,
      formula: tie && cut(tie.formula, MOST.cell * 2),
      cells: (tie?.cells ?? []).slice(0, MOST.cited).map(({ step, row, column }) => ({ step: steps.indexOf(step), row, column })),
    }));
}

function stepView(step: Step, evidence: boolean, cited: readonly number[], clip: Clip): StepView {
  const { index, round, tool, kind, sql, dialect, earlier, input, end } = step;
  const text = end.kind === 'error' ? end.error : end.kind === 'text' ? end.text : undefined;
  return {
    index,
    round,
    tool: cut(tool, MOST.cell),
    kind,
    dialect,
    earlier,
    evidence,
    ended: end.kind,
    sql: sql && clip(sql, MOST.sql),
    input:
      sql === undefined && input !== undefined
        ? clip(typeof input === 'string' ? input : stringifyJson(input), MOST.text)
        : undefined,
    text: text && clip(text, MOST.text),
    table: end.kind === 'table' ? tableView(end.table, cited) : undefined,
  };
}

function tableView({ columns, rows, truncated }: Table, cited: readonly number[] = []): TableView {
  const shown = [...new Set([...rows.slice(0, MOST.rows).keys(), ...cited])].filter((at) => rows[at]).sort((a, b) => a - b);
  const cellsAt = (at: number): (string | null)[] =>
    (rows[at] ?? []).slice(0, MOST.columns).map((cell) => (cell === null ? null : cut(cellText(cell), MOST.cell)));
  return {
    columns: columns.slice(0, MOST.columns).map((name) => cut(name, MOST.cell)),
    rows: shown.map((at) => ({ at, cells: cellsAt(at) })),
    total: rows.length,
    truncated,
  };
}

function diffOf(trial: Trial): DiffRow[] {
  const found = pairResult(trial)?.reconciliation;
  if (!found) return [];
  const whole = (kind: DiffRow['kind'], rows: readonly RowDifference[]): DiffRow[] =>
    rows.map(({ key, cells }) => ({ kind, key: keyText(key), [kind === 'missing' ? 'expected' : 'actual']: keyText(cells) }));
  // With no key, a row with a wrong cell is also counted as missing and extra, which would show it three times.
  const [wrong, wrongActual] = [
    new Set(found.wrong_cells.map(({ row }) => row)),
    new Set(found.wrong_cells.map((cell) => cell.actual_row)),
  ];
  return [
    ...found.wrong_cells.map(
      ({ key, column, expected, actual, difference }): DiffRow => ({
        kind: 'wrong',
        key: keyText(key),
        column,
        expected: keyText([expected]),
        actual: keyText([actual]),
        difference: difference?.text,
      }),
    ),
    ...whole(
      'missing',
      found.missing_rows.filter(({ row }) => !wrong.has(row)),
    ),
    ...whole(
      'extra',
      found.extra_rows.filter(({ row }) => !wrongActual.has(row)),
    ),
    ...whole('duplicate', found.duplicate_rows),
  ].slice(0, MOST.diff);
}
