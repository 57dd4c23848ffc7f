import { InputError, messageOf, type Problem } from '../../core/errors.js';
import { isJsonObject, stringifyJson } from '../../core/json.js';
import type { Rubric } from '../../core/rubric.js';
import type { Context, TraceRecord } from '../../core/trace.js';
import { questionFinder } from '../../graders/question-finder.js';
import { createTrialGrader, type TrialGrader } from '../../graders/trial.js';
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

export type LineResult =
  /** `trace` is the line to store, where masks or context changed it. */
  | { readonly kind: 'graded'; readonly grade: string; readonly trace?: string }
  | { readonly kind: 'bad'; readonly problems: readonly Problem[] }
  | { readonly kind: 'unselected' };

export interface Lines {
  readonly texts: readonly string[];
  /** They were masked when a run stored them. */
  readonly masked: boolean;
}

export interface LineGrader extends TrialGrader {
  readonly job: GradingJob;
  gradeLines(lines: Lines): LineResult[];
}

export async function createLineGrader(job: GradingJob): Promise<LineGrader> {
  const { rubric, context } = job;
  const grader = await createTrialGrader(rubric);
  const redactor = createRedactor(job.masks ?? {});
  const findQuestion = questionFinder(rubric.questions);
  const selected = selector(rubric.questions, job);

  const gradeLine = (text: string, masked: boolean): LineResult => {
    try {
      const written = parseRecord(text, rubric.settings.limits);
      const stamped = context ? withContext(written, context) : written;
      const record = redactor.active && !masked ? redactor.record(stamped) : stamped;
      if ((job.where || job.shard) && !selected(findQuestion(record.question), record.question)) return { kind: 'unselected' };
      const grade = JSON.stringify(grader.grade(record).grade);
      return { kind: 'graded', grade, trace: record === written ? undefined : stringifyJson(record) };
    } catch (error) {
      const cause = error instanceof RangeError ? 'it is nested too deeply' : messageOf(error);
      return {
        kind: 'bad',
        problems: error instanceof InputError ? error.problems : [{ message: `The trace cannot be read: ${cause}.` }],
      };
    }
  };
  return { ...grader, job, gradeLines: ({ texts, masked }) => texts.map((text) => gradeLine(text, masked)) };
}

function withContext(record: TraceRecord, context: Context): TraceRecord {
  const own = record.context ?? {};
  return isJsonObject(own) ? { ...record, context: { ...context, ...own } } : record;
}
