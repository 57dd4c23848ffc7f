import { InputError, messageOf, type Problem } from '../../core/errors.js';
import type { TrialGrade } from '../../core/grade.js';
import { isJsonObject, stringifyJson } from '../../core/json.js';
import type { Rubric } from '../../core/rubric.js';
import type { Context, TraceRecord } from '../../core/trace.js';
import { questionFinder } from '../../graders/question-finder.js';
import { createTrialGrader, type GradedTrial, type OpenTrial, type TrialGrader } from '../../graders/trial.js';
import { parseRecord } from '../../trace/record.js';
import { createRedactor, type RedactOptions } from '../../trace/redact.js';
import { type Selection, selector } from '../selection.js';

/** All that a thread needs to grade lines. It survives `packJson`. */
export interface GradingJob extends Selection {
  readonly rubric: Rubric;
  readonly masks?: RedactOptions;
  /** Added to each trace, under what the trace says itself. */
  readonly context?: Context;
}

export interface GradedLine {
  readonly kind: 'graded';
  /** The grade as JSON. */
  readonly text: string;
  /** It is not sent between threads, since to parse the text again is cheaper. */
  readonly grade?: TrialGrade;
  /** The line to store, where masks or context changed it. */
  readonly trace?: string;
}

export type LineResult =
  GradedLine | { readonly kind: 'bad'; readonly problems: readonly Problem[] } | { readonly kind: 'unselected' };

export interface Lines {
  readonly texts: readonly string[];
  /** They were masked when a run stored them. */
  readonly masked: boolean;
}

export interface LineGrader extends TrialGrader {
  readonly job: GradingJob;
  gradeLines(lines: Lines): LineResult[];
}

interface ReadLine {
  readonly kind: 'read';
  readonly record: TraceRecord;
  readonly text: string;
  readonly trace?: string;
}

interface OpenLine {
  readonly kind: 'open';
  readonly trial: OpenTrial;
  readonly trace?: string;
}

export async function createLineGrader(job: GradingJob): Promise<LineGrader> {
  const { rubric, context } = job;
  const grader = await createTrialGrader(rubric);
  const redactor = createRedactor(job.masks ?? {});
  const findQuestion = questionFinder(rubric.questions);
  const selected = selector(rubric.questions, job);

  const read = (text: string, masked: boolean): ReadLine | LineResult => {
    const written = parseRecord(text, rubric.settings.limits);
    const stamped = context ? withContext(written, context) : written;
    const record = redactor.active && !masked ? redactor.record(stamped) : stamped;
    if ((job.where || job.shard) && !selected(findQuestion(record.question), record.question)) return { kind: 'unselected' };
    return { kind: 'read', record, text, trace: record === written ? undefined : stringifyJson(record) };
  };
  const open = ({ record, text, trace }: ReadLine): OpenLine => ({
    kind: 'open',
    trial: grader.open(record, trace ?? text),
    trace,
  });

  // Step by step over all the lines, for the same reason as `gradeAll`.
  const gradeLines = ({ texts, masked }: Lines): LineResult[] => {
    const lines = texts
      .map((text) => orBad(() => read(text, masked)))
      .map((line) => (line.kind === 'read' ? orBad(() => open(line)) : line));
    const graded = grader.gradeAll(lines.filter((line) => line.kind === 'open').map(({ trial }) => trial));
    let next = 0;
    return lines.map((line) => {
      if (line.kind !== 'open') return line;
      const { grade } = graded[next++] as GradedTrial;
      return orBad(() => ({ kind: 'graded', text: JSON.stringify(grade), grade, trace: line.trace }));
    });
  };
  return { ...grader, job, gradeLines };
}

function orBad<const T>(work: () => T): T | LineResult {
  try {
    return work();
  } catch (error) {
    const cause = error instanceof RangeError ? 'it is nested too deeply' : messageOf(error);
    const problems = error instanceof InputError ? error.problems : [{ message: `The trace cannot be read: ${cause}.` }];
    return { kind: 'bad', problems };
  }
}

function withContext(record: TraceRecord, context: Context): TraceRecord {
  const own = record.context ?? {};
  return isJsonObject(own) ? { ...record, context: { ...context, ...own } } : record;
}
