import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { InputError, type Problem } from '../../core/errors.js';
import { type ByteRange, readLines } from '../../store/lines.js';
import { findRunFolder, openRun } from '../../store/runs.js';
import { StoredRun } from '../../store/stored-run.js';
import { readTraceFile } from '../../trace/files.js';
import type { Lines } from './line-grader.js';

/** A file of recorded traces, or a run. */
export type Source = string | StoredRun;

export interface Batch extends Lines {
  readonly file: string;
  readonly lines: readonly SourceLine[];
  /** Lines that could not even be read. */
  readonly problems?: readonly Problem[];
}

interface SourceLine {
  readonly line: number;
  readonly text: string;
  /** Where a run's own trace lies. */
  readonly range?: ByteRange;
}

/** Enough that messages between threads cost little, and few enough that what their trials hold dies young. */
const BATCH_LINES = 40;
const LOG_FILES = '*.{json,jsonl,ndjson}{,.gz}';

/** What the names stand for, each once: files, globs, folders of logs, and runs by folder or id. No name is the latest run. */
export async function findSources(names: readonly string[], suiteDir: string): Promise<Source[]> {
  const found = new Map<string, Source>();
  const missing: Problem[] = [];
  for (const name of names.length > 0 ? names : ['latest']) {
    const sources = await expand(name, suiteDir);
    for (const source of sources) found.set(source instanceof StoredRun ? source.dir : resolve(source), source);
    if (sources.length > 0) continue;
    const message = existsSync(name) ? 'this folder holds neither a run nor JSON files.' : 'there is no such file or run.';
    missing.push({ file: name, message, fix: "Name files of traces, a glob, or a run's id or folder." });
  }
  for (const source of found.values()) {
    if (!(source instanceof StoredRun) || existsSync(source.file('traces'))) continue;
    missing.push({ file: source.file('traces'), message: 'the run has lost its traces.', fix: 'Copy the whole folder.' });
  }
  if (missing.length > 0) throw new InputError(missing);
  return [...found.values()];
}

async function expand(name: string, suiteDir: string): Promise<Source[]> {
  const run = findRunFolder(name, suiteDir);
  if (run !== undefined) return [new StoredRun(run)];
  const stats = statSync(name, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return (await glob(LOG_FILES, { cwd: name, absolute: true })).sort();
  if (stats) return [name];
  if (name === 'latest') return [await openRun(name, suiteDir)];
  if (!isDynamicPattern(name)) return [];
  const paths = await glob(name, { onlyFiles: false, expandDirectories: false, absolute: name.startsWith('/') });
  return (await Promise.all(paths.sort().map((path) => expand(path, suiteDir)))).flat();
}

export function bytesOf(sources: readonly Source[]): number {
  const paths = sources.map((source) => (source instanceof StoredRun ? source.file('traces') : source));
  return paths.reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);
}

export async function* runBatches(run: StoredRun, masked: boolean): AsyncGenerator<Batch> {
  const file = run.file('traces');
  for await (const lines of readLines(file, { toTheEnd: !run.live })) yield* inBatches(file, lines, masked);
}

/** A file that cannot be read is one bad line, so that it does not cost the files beside it. */
export async function* fileBatches(file: string, options: Parameters<typeof readTraceFile>[1]): AsyncGenerator<Batch> {
  const unreadable = (problems: readonly Problem[]): Batch => ({ file, lines: [], texts: [], masked: false, problems });
  try {
    for await (const item of readTraceFile(file, options)) {
      if ('problem' in item) yield unreadable([item.problem]);
      else yield* inBatches(file, item.lines, false);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield unreadable(error.problems);
  }
}

function* inBatches(file: string, all: readonly SourceLine[], masked: boolean): Generator<Batch> {
  const size = Math.ceil(all.length / Math.ceil(all.length / BATCH_LINES));
  for (let from = 0; from < all.length; from += size) {
    const lines = all.slice(from, from + size);
    yield { file, lines, texts: lines.map(({ text }) => text), masked };
  }
}
