import { writeFile } from 'node:fs/promises';
import { stringify } from 'csv-stringify/sync';
import { InputError, messageOf } from '../../core/errors.js';
import type { TrialGrade } from '../../core/grade.js';
import { seededRandom, shuffled } from '../../core/random.js';
import { matchesTags, type Tags } from '../../core/rubric.js';
import { compareText } from '../../core/words.js';
import { DIMENSIONS } from '../../graders/judge.js';
import { printable } from '../../report/printable.js';
import { type BlindStep, blindTrial, clipped } from '../../run/judge/blind-trial.js';
import { questionText } from '../../run/judge/judge.js';
import type { StoredRun } from '../../store/stored-run.js';
import type { IndexEntry } from '../../store/trial-index.js';
import { readTrace } from '../../trace/read.js';

export interface SampleOptions {
  /** A new CSV or XLSX file. */
  readonly output: string;
  readonly size?: number;
  readonly seed?: number;
  readonly where?: Tags;
}

export interface DrawnSample {
  readonly file: string;
  readonly items: number;
  /** The trials that it was drawn from. */
  readonly of: number;
  readonly seed: number;
}

/** What fits in a spreadsheet's cell. */
const LONGEST_CELL = 32_000;

/** Names a trial in a sheet without giving away its agent. The letter keeps a spreadsheet from reading it as a number. */
export function itemOf({ trace_hash }: TrialGrade): string {
  return `t${trace_hash.slice(0, 12)}`;
}

/** Writes a sheet of a run's trials for blind review. It never replaces a file, which may hold a reviewer's work. */
export async function drawSample(
  run: StoredRun,
  { output, size = 50, seed = 1, where = {} }: SampleOptions,
): Promise<DrawnSample> {
  const questions = new Map(run.rubric.questions.map((question) => [question.id, question]));
  const eligible = (await run.index()).filter(
    ({ valid, assisted, question }) => valid && !assisted && matchesTags(questions.get(question)?.tags ?? {}, where),
  );
  const chosen = stratified(eligible, size, seed);
  if (chosen.length === 0)
    throw new InputError({
      message: `The run ${run.id} has no valid trial to draw.`,
      fix: 'Name another run, or widen --where.',
    });

  const rows = chosen.map((entry) => {
    const { record, grade } = run.trialAt(entry);
    const trial = blindTrial(questionText(entry.question, questions), readTrace(record, run.rubric.settings));
    const steps = [
      ...(trial.earlier_steps ?? []).map((step) => `Earlier: ${stepText(step)}`),
      ...(trial.steps?.map(stepText) ?? ['[not recorded]']),
    ];
    const answer = [
      trial.answer ?? '[the last query is the answer]',
      ...(trial.artifacts ?? []),
      ...(trial.stop ? [`[stopped: ${trial.stop}]`] : []),
    ];
    const shown = [trial.question, trial.asked_at ?? '', steps.join('\n\n'), answer.join('\n\n')];
    return [itemOf(grade), ...shown.map((text) => clipped(text, LONGEST_CELL)), ...DIMENSIONS.map(() => ''), '', ''];
  });
  const header = ['item', 'question', 'asked_at', 'steps', 'answer', ...DIMENSIONS, 'reviewer', 'notes'];
  await writeFile(output, await sheetBytes([header, ...rows], output), { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    const message = error.code === 'EEXIST' ? 'the file exists, and may hold a review.' : messageOf(error);
    throw new InputError({ file: output, message, fix: 'Name another with --output.' });
  });
  return { file: output, items: rows.length, of: eligible.length, seed };
}

/**
 * Takes trials at even steps from a list that is sorted by outcome, agent and failed graders. Each kind gets its share, to within
 * one trial, and every trial has the same chance, so the rates that are measured need no weights.
 */
export function stratified(entries: readonly IndexEntry[], size: number, seed: number): IndexEntry[] {
  const random = seededRandom(seed);
  const sorted = shuffled(entries, random)
    .map((entry) => ({ entry, stratum: JSON.stringify([entry.outcome, entry.agent, entry.failed]) }))
    .sort((a, b) => compareText(a.stratum, b.stratum));
  const [count, start] = [Math.min(size, sorted.length), random()];
  const taken = Array.from({ length: count }, (_, at) => sorted[Math.floor(((at + start) * sorted.length) / count)]?.entry ?? []);
  // The order must not hint at the verdicts.
  return shuffled(taken.flat(), random);
}

function stepText({ step, tool, input, outcome }: BlindStep): string {
  return `Step ${step} (${tool}): ${input}\n→ ${outcome}`;
}

async function sheetBytes(rows: readonly string[][], file: string): Promise<string | Uint8Array> {
  const plain = rows.map((row) => row.map(printable));
  if (!/\.xlsx$/i.test(file))
    return stringify(plain, { bom: true, escape_formulas: true, quoted_match: /[;\t\n]/, record_delimiter: 'windows' });
  const { default: writeExcelFile } = await import('write-excel-file/node');
  const cells = plain.map((row) => row.map((value) => ({ value, type: String, wrap: true, alignVertical: 'top' as const })));
  const widths = [15, 40, 12, 90, 60, 14, 10, 10, 10, 14, 30];
  return writeExcelFile(cells, { stickyRowsCount: 1, columns: widths.map((width) => ({ width })) }).toBuffer();
}
