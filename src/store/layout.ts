import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** The files of a run's folder. Traces, attempts and reviews are the record; the rest can be made again from them. */
export const RUN_FILES = {
  manifest: 'run.json',
  rubric: 'rubric.json',
  traces: 'traces.jsonl',
  /** Attempts that were retried. The one that counts is in `traces`. */
  attempts: 'attempts.jsonl',
  reviews: 'reviews.jsonl',
  grades: 'grades.jsonl',
  index: 'index.jsonl',
  summary: 'summary.json',
  progress: 'progress.json',
  report: 'report.html',
} as const;

export function runFile(dir: string, file: keyof typeof RUN_FILES): string {
  return join(dir, RUN_FILES[file]);
}

export function earlierRubricFile(dir: string, number: number): string {
  return join(dir, `rubric.${number}.json`);
}

/** The rubrics that regrades replaced, the latest first. */
export function earlierRubricFiles(dir: string): string[] {
  const files: string[] = [];
  while (existsSync(earlierRubricFile(dir, files.length + 1))) files.unshift(earlierRubricFile(dir, files.length + 1));
  return files;
}

export function holdsRun(dir: string): boolean {
  return existsSync(runFile(dir, 'manifest'));
}

/** Where runs go when no folder is named. */
export function runsFolder(suiteDir: string): string {
  return join(suiteDir, '.tieout', 'runs');
}

/** Such as `20261015-090000-3fa2`, in UTC. */
export function newRunId(now: Date): string {
  const stamp = now.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${stamp}-${randomBytes(2).toString('hex')}`;
}
