import { calibrateLabels, type LabelAgreement } from '../../author/calibrate/labels.js';
import { calibrateRun, type RunCalibration } from '../../author/calibrate/measure.js';
import { type DrawnSample, drawSample } from '../../author/calibrate/sample.js';
import { InputError } from '../../core/errors.js';
import type { Tags } from '../../core/rubric.js';
import { counted, inLanguage, percent } from '../../core/words.js';
import { DIMENSIONS, JUDGE_GRADERS } from '../../graders/judge.js';
import type { Agreement } from '../../scores/agreement.js';
import { openRun } from '../../store/runs.js';
import { existingSuite, suiteFolder } from '../../suite/suite-path.js';
import { columns } from '../layout.js';
import { printResult } from '../output.js';

interface Options {
  readonly sample?: number;
  readonly seed?: number;
  readonly output?: string;
  readonly where?: Tags;
  readonly reviews?: readonly string[];
  readonly labels?: string;
  readonly truth?: string;
  readonly rater?: readonly string[];
  readonly suite?: string;
  readonly json?: boolean;
}

export async function calibrateAction(ref: string | undefined, options: Options): Promise<void> {
  const { labels, truth, rater, reviews, suite, json } = options;
  if (labels ?? truth ?? rater) {
    if (!labels || !truth || ref) {
      throw new InputError({
        message: 'A sheet of labels takes --labels and --truth, and no run.',
        fix: 'Write --labels FILE --truth COLUMN.',
      });
    }
    const agreement = await calibrateLabels(labels, truth, rater);
    return printResult(json, agreement, () => formatLabels(agreement));
  }
  if (suite) existingSuite(suite);
  const run = await openRun(ref, suiteFolder(suite));
  if (!reviews) {
    const drawn = await drawSample(run, { ...options, size: options.sample, output: options.output ?? 'calibration.csv' });
    return printResult(json, drawn, () => formatDrawn(drawn, ref ?? run.id));
  }
  const calibration = await calibrateRun(run, reviews, suite ?? run.suitePath);
  await printResult(json, calibration, () => formatRun(calibration));
}

function formatDrawn({ file, items, of }: DrawnSample, run: string): string {
  return [
    `Wrote ${items} of ${counted(of, 'valid trial')} to ${file}, with no verdicts or agents' names.`,
    'Give each reviewer a copy. Under each heading they write yes, partial or no, or nothing if they cannot tell:',
    ...columns(DIMENSIONS.map((dimension) => ['', dimension, inLanguage(JUDGE_GRADERS[dimension].description)])),
    `Then: tieout calibrate ${run} --reviews FIRST.csv --reviews SECOND.csv`,
  ].join('\n');
}

function formatLabels({ truth, items, raters, ignored }: LabelAgreement): string {
  const matrices = Object.entries(raters).flatMap(([name, { confusion }]) => {
    const labels = Object.keys(confusion);
    const rows = Object.entries(confusion).map(([label, row]) => [label, ...Object.values(row).map(String)]);
    return [
      '',
      ...columns(
        [[`${truth} ↓ ${name} →`, ...labels], ...rows],
        labels.map((_, at) => at + 1),
      ),
    ];
  });
  return [
    `${counted(items, 'item')} against ${truth}.${ignored.length > 0 ? ` Not raters: ${ignored.join(', ')}.` : ''}`,
    '',
    ...table(
      ['Rater', ...HEAD],
      Object.entries(raters).map(([name, agreement]) => [name, ...cellsOf(agreement)]),
    ),
    ...matrices,
  ].join('\n');
}

function formatRun({
  items,
  reviewers,
  split,
  outcome,
  dimensions,
  raters,
  between_reviewers,
  recorded,
}: RunCalibration): string {
  const named = Object.entries(dimensions).flatMap(([dimension, together]) => [
    [`${dimension}, all graders`, together] as const,
    ...Object.entries(raters).flatMap(([name, own]) => (own.dimension === dimension ? [[`· ${name}`, own] as const] : [])),
  ]);
  const rows = [['outcome', outcome] as const, ...named].map(([name, agreement]) => {
    const { yes = {}, no = {} } = agreement.confusion;
    return [name, ...cellsOf(agreement), [yes.yes, yes.no, no.yes, no.no].map((count) => count ?? 0).join(' / ')];
  });
  const pairs = between_reviewers.map((pair) => [`${pair.a} and ${pair.b} on ${pair.dimension}`, ...cellsOf(pair).slice(0, 3)]);
  return [
    `${counted(items, 'trial')} reviewed by ${reviewers.join(', ')}.${split > 0 ? ` Left out: ${counted(split, 'label')} on which they split evenly.` : ''}`,
    '',
    ...table(['Grader', ...HEAD, 'Both yes / false alarm / false pass / both no'], rows),
    '',
    ...(pairs.length > 0
      ? table(['Between reviewers', ...HEAD.slice(0, 3)], pairs)
      : ['No trial had two reviewers, so their agreement is unknown.']),
    '',
    ...Object.entries(raters).flatMap(([name, { shortfall }]) => (shortfall ? `${name} stays uncalibrated: ${shortfall}.` : [])),
    recorded ? `Recorded in ${recorded}. Commit it beside the suite.` : 'Nothing was recorded: name a suite with --suite.',
  ].join('\n');
}

const HEAD = ['n', 'Kappa', '95% CI', 'False passes', 'False alarms'];

function cellsOf({ n, kappa, interval, false_pass_rate, false_alarm_rate }: Agreement): string[] {
  const range = interval?.map((bound) => bound.toFixed(2)).join(' to ');
  return [String(n), kappa?.toFixed(2) ?? '–', range ?? '–', percent(false_pass_rate), percent(false_alarm_rate)];
}

function table(head: readonly string[], rows: readonly string[][]): string[] {
  return columns([head, ...rows], [1, 2, 3, 4, 5]);
}
