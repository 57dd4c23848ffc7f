import { Console } from 'node:console';
import { Tinypool } from 'tinypool';
import { unpackJson } from '../../core/json.js';
import { createLineGrader, type GradingJob, type LineResult, type Lines } from './line-grader.js';

// What a plugin logs must stay out of a command's result.
globalThis.console = new Console(process.stderr);

const grader = await createLineGrader(unpackJson<GradingJob>(Tinypool.workerData as string));

export default function gradeLines(lines: Lines): LineResult[] {
  return grader
    .gradeLines(lines)
    .map((line) => (line.kind === 'graded' ? { kind: 'graded', text: line.text, trace: line.trace } : line));
}
