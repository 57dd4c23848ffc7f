import type { Problem } from '../../core/errors.js';
import { type TrialGrade, type TrialId, trialKey } from '../../core/grade.js';
import { excerpt } from '../../core/words.js';
import type { ByteRange } from '../../store/lines.js';
import type { Listener } from '../events.js';
import type { LineResult } from './line-grader.js';
import type { Batch } from './sources.js';

export interface Admitted {
  readonly grade: TrialGrade;
  /** `grade` as JSON. */
  readonly text: string;
  readonly trace: string;
  /** Where the trace lies in the run that it was read from. */
  readonly range?: ByteRange;
}

/** Lets each trial in once, and reports every line that it turns away. */
export class Intake {
  badLines = 0;
  unselected = 0;
  /** How many lines came from each file. */
  readonly linesRead = new Map<string, number>();
  readonly #firstSeen = new Map<string, { readonly file: string; readonly line: number }>();

  constructor(private readonly emit?: Listener) {}

  has(id: TrialId): boolean {
    return this.#firstSeen.has(trialKey(id));
  }

  admit({ file, lines, problems }: Batch, results: readonly LineResult[]): Admitted[] {
    if (problems) this.#refuse(problems);
    this.linesRead.set(file, (this.linesRead.get(file) ?? 0) + lines.length);
    const admitted: Admitted[] = [];
    for (const [at, { line, text, range }] of lines.entries()) {
      const result = results[at] as LineResult;
      if (result.kind === 'unselected') this.unselected += 1;
      else if (result.kind === 'bad') this.#refuse(result.problems.map((problem) => ({ ...problem, file, line })));
      else {
        const grade = result.grade ?? (JSON.parse(result.text) as TrialGrade);
        if (this.#isFirst(grade, file, line)) admitted.push({ grade, text: result.text, trace: result.trace ?? text, range });
      }
    }
    return admitted;
  }

  #isFirst(id: TrialId, file: string, line: number): boolean {
    const key = trialKey(id);
    const first = this.#firstSeen.get(key);
    if (!first) this.#firstSeen.set(key, { file, line });
    else {
      const trial = `question "${excerpt(id.question)}", agent "${excerpt(id.agent)}", repeat ${id.repeat}`;
      const message = `duplicate trial: ${trial} is already at ${first.file}:${first.line}.`;
      this.#refuse([{ file, line, message, fix: 'Remove one, or give it another "repeat" or "agent".' }]);
    }
    return !first;
  }

  #refuse(problems: readonly Problem[]): void {
    this.badLines += 1;
    for (const problem of problems) this.emit?.({ type: 'bad-line', problem });
  }
}
