import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import type { TrialGrade } from '../core/grade.js';
import { packJson, stringifyJson } from '../core/json.js';
import type { Rubric } from '../core/rubric.js';
import type { Summary } from '../scores/summary.js';
import { lackOfRoom } from './disk.js';
import { earlierRubricFile, earlierRubricFiles, holdsRun, RUN_FILES, runFile } from './layout.js';
import { LineLog } from './line-log.js';
import { type ByteRange, readLines } from './lines.js';
import { lockFolder } from './lock.js';
import { type RunManifest, readManifest, writeManifest } from './manifest.js';
import type { Progress } from './progress.js';
import { draftPath, isDraftName, replaceFile } from './replace.js';
import type { StoredRun } from './stored-run.js';
import { indexEntry } from './trial-index.js';

export interface GradeLine {
  readonly grade: TrialGrade;
  /** `grade` as JSON. */
  readonly text: string;
  /** Where its trace is. */
  readonly range: ByteRange;
}

const PROGRESS_BYTES = 400;

/** The one writer of a run's folder. New grades go to drafts, and readers see the old ones until `publish`. */
export class RunWriter {
  readonly traces: LineLog;
  readonly #grades: LineLog;
  readonly #index: LineLog;
  #attempts: LineLog | undefined;

  private constructor(
    readonly dir: string,
    public manifest: RunManifest,
    private readonly unlock: () => void,
  ) {
    removeDrafts(dir);
    this.traces = new LineLog(runFile(dir, 'traces'));
    this.#grades = new LineLog(draftPath(runFile(dir, 'grades')));
    this.#index = new LineLog(draftPath(runFile(dir, 'index')));
  }

  /** Starts a run in `dir`, which must hold none of a run's files. */
  static create(dir: string, manifest: RunManifest): Promise<RunWriter> {
    return RunWriter.open(dir, () => {
      refuseOccupied(dir);
      writeManifest(dir, manifest);
      return manifest;
    });
  }

  /** Takes over an existing run, to resume it or to grade it again. */
  static reopen(dir: string): Promise<RunWriter> {
    return RunWriter.open(dir, () => readManifest(dir));
  }

  private static async open(dir: string, begin: () => RunManifest): Promise<RunWriter> {
    let unlock: (() => void) | undefined;
    try {
      mkdirSync(dir, { recursive: true });
      unlock = await lockFolder(dir);
      return new RunWriter(dir, begin(), unlock);
    } catch (error) {
      unlock?.();
      if (error instanceof InputError || lackOfRoom(error)) throw error;
      const fix = 'Name a folder that you can write to with --out.';
      const cause = (error as NodeJS.ErrnoException).code === 'EEXIST' ? 'it is a file.' : messageOf(error);
      throw new InputError({ file: dir, message: `a run cannot be written here: ${cause}`, fix });
    }
  }

  appendAttempts(lines: readonly string[]): void {
    if (lines.length === 0) return;
    this.#attempts ??= new LineLog(runFile(this.dir, 'attempts'));
    this.#attempts.append(lines);
  }

  appendGrades(lines: readonly GradeLine[]): void {
    const ranges = this.#grades.append(lines.map(({ text }) => text));
    this.#index.append(lines.map(({ grade, range }, at) => JSON.stringify(indexEntry(grade, range, ranges[at] as ByteRange))));
  }

  /** Puts the grades so far, and their rubric, in place of any earlier ones. Later grades appear as they are appended. */
  publish(rubric: Rubric): void {
    this.#replaceRubric(packJson(rubric));
    for (const stale of ['summary', 'report'] as const) rmSync(runFile(this.dir, stale), { force: true });
    renameSync(this.#grades.path, runFile(this.dir, 'grades'));
    renameSync(this.#index.path, runFile(this.dir, 'index'));
  }

  /** An earlier rubric may hold the only copy of a contract, or of rows that a warehouse no longer has. */
  #replaceRubric(text: string): void {
    const path = runFile(this.dir, 'rubric');
    const before = existsSync(path) ? readFileSync(path, 'utf8') : undefined;
    if (before === text) return;
    if (before !== undefined) replaceFile(earlierRubricFile(this.dir, earlierRubricFiles(this.dir).length + 1), before);
    replaceFile(path, text);
  }

  /** Copies another run's reviews and, if they are masked as this run is, its retried attempts. */
  async inherit(from: StoredRun, withAttempts: boolean): Promise<void> {
    for await (const lines of withAttempts ? readLines(from.file('attempts')) : [])
      this.appendAttempts(lines.map(({ text }) => text));
    for await (const lines of readLines(from.file('reviews'))) {
      appendFileSync(runFile(this.dir, 'reviews'), lines.map(({ text }) => `${text}\n`).join(''));
    }
  }

  update(changes: Partial<RunManifest>): void {
    this.manifest = { ...this.manifest, ...changes };
    writeManifest(this.dir, this.manifest);
  }

  writeProgress(progress: Progress): void {
    try {
      // Written over in place, since a rename waits for the disk. The padding covers a longer text before it.
      const path = runFile(this.dir, 'progress');
      writeFileSync(path, JSON.stringify(progress).padEnd(PROGRESS_BYTES), { flag: existsSync(path) ? 'r+' : 'w' });
    } catch {
      // It only informs. If the disk is at fault, the next trace will stop the run.
    }
  }

  writeSummary(summary: Summary): void {
    this.traces.flush();
    replaceFile(runFile(this.dir, 'summary'), `${stringifyJson(summary, 2)}\n`);
  }

  close(): void {
    for (const log of [this.traces, this.#grades, this.#index, this.#attempts]) log?.close();
    removeDrafts(this.dir);
    rmSync(runFile(this.dir, 'progress'), { force: true });
    this.unlock();
  }
}

/** Throws if a new run in `dir` would write over anything. */
export function refuseOccupied(dir: string): void {
  if (holdsRun(dir)) {
    const fix = `Name another folder with --out. To go on with this run, use \`tieout run --resume ${dir}\`; to grade it again, \`tieout grade ${dir}\`.`;
    throw new InputError({ file: dir, message: 'this folder already holds a run.', fix });
  }
  const taken = Object.values(RUN_FILES).find((name) => existsSync(join(dir, name)));
  if (taken === undefined) return;
  throw new InputError({ file: dir, message: `a run would write over ${taken} here.`, fix: 'Name an empty folder with --out.' });
}

function removeDrafts(dir: string): void {
  // A report may be being written by another process, which needs no lock.
  const ours = readdirSync(dir).filter((name) => isDraftName(name) && !name.startsWith(RUN_FILES.report));
  for (const name of ours) rmSync(join(dir, name), { force: true });
}
