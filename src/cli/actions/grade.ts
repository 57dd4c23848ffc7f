import type { Language } from '../../core/words.js';
import { grade } from '../../run/grade.js';
import type { GradeOptions } from '../../run/grading/options.js';
import { readContext } from '../context-flags.js';
import { showRun } from '../show-run.js';

type Flags = Omit<GradeOptions, 'context'> & { context?: string[] | true; lang?: Language; json?: boolean };

export async function gradeAction(traces: string[], { context, lang, json, ...options }: Flags): Promise<void> {
  const stamped = context === true ? 'suite' : context && Object.assign({}, ...context.map(readContext));
  await showRun((watch) => grade({ ...options, ...watch, traces, context: stamped, language: lang }), { json });
}
