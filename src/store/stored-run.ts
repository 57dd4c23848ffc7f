import { existsSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import { type TrialGrade, type TrialId, trialKey } from '../core/grade.js';
import { parseJson, unpackJson } from '../core/json.js';
import type { Rubric } from '../core/rubric.js';
import type { TraceRecord } from '../core/trace.js';
import type { Summary } from '../scores/summary.js';
import { earlierRubricFiles, type RUN_FILES, runFile } from './layout.js';
import { type ByteRange, readLines, readRange } from './lines.js';
import { hasWriter } from './lock.js';
import { type RunManifest, readManifest } from './manifest.js';
import type { Progress } from './progress.js';
import { checkShape } from './shapes.js';
import type { IndexEntry } from './trial-index.js';

type RunFile = keyof typeof RUN_FILES;

const PARSERS = { rubric: unpackJson, summary: JSON.parse, traces: parseJson, grades: JSON.parse, index: JSON.parse };

export interface StoredTrial {
  readonly record: TraceRecord;
  readonly grade: TrialGrade;
}

/** A run's folder, for reading. Each part is read on first use and then kept: open a live run again to see it move. */
export class StoredRun {
  readonly dir: string;
  readonly manifest: RunManifest;
  #rubric: Rubric | undefined;
  #summary: Summary | undefined;
  #index: Promise<readonly IndexEntry[]> | undefined;
  #entries: Map<string, IndexEntry> | undefined;

  constructor(dir: string) {
    this.dir = dir;
    this.manifest = readManifest(dir);
  }

  get id(): string {
    return this.manifest.id;
  }

  /** Its suite's file, if that is still where it was. */
  get suitePath(): string | undefined {
    const path = this.manifest.suite && relative('.', resolve(this.dir, this.manifest.suite));
    return path && existsSync(path) ? path : undefined;
  }

  /** What it was last graded by. */
  get rubric(): Rubric {
    this.#rubric ??= this.read<Rubric>('rubric');
    return this.#rubric;
  }

  /** Every rubric that it has been graded by and that can still be read, the latest first. */
  *rubrics(): Generator<Rubric> {
    for (const file of [this.file('rubric'), ...earlierRubricFiles(this.dir)]) {
      try {
        yield this.parse<Rubric>('rubric', readFileSync(file, 'utf8'));
      } catch {
        // A suite stands in for it.
      }
    }
  }

  /** Undefined while the run goes on, and after it was killed. */
  get summary(): Summary | undefined {
    if (existsSync(this.file('summary'))) this.#summary ??= this.read<Summary>('summary');
    return this.#summary;
  }

  /** How many trials it had scored when it finished; 0 if it has not. */
  get scored(): number {
    const agents = this.manifest.status === 'finished' ? this.summary?.agents : undefined;
    return Object.values(agents ?? {}).reduce((sum, { trials }) => sum + trials, 0);
  }

  /** Whether a process is writing to it now. */
  get live(): boolean {
    return hasWriter(this.dir);
  }

  /** How far its writer has come, read afresh each time. Undefined when there is none. */
  get progress(): Progress | undefined {
    try {
      return this.live ? (JSON.parse(readFileSync(this.file('progress'), 'utf8')) as Progress) : undefined;
    } catch {
      return undefined;
    }
  }

  file(name: RunFile): string {
    return runFile(this.dir, name);
  }

  /** Every grade, in the order of the traces, without holding them all. */
  async *grades(): AsyncGenerator<TrialGrade> {
    let count = 0;
    for await (const batch of readLines(this.file('grades'))) {
      for (const { line, text } of batch) yield this.parse<TrialGrade>('grades', text, line);
      count += batch.length;
    }
    this.checkCount('grades', count);
  }

  /** Every graded trial with its trace, without holding them all. */
  async *trials(): AsyncGenerator<StoredTrial> {
    for (const entry of await this.index()) yield this.trialAt(entry);
  }

  /** A small entry for every graded trial, in the order of `grades`. */
  index(): Promise<readonly IndexEntry[]> {
    this.#index ??= this.readIndex();
    return this.#index;
  }

  async trial(id: TrialId): Promise<StoredTrial | undefined> {
    const index = await this.index();
    this.#entries ??= new Map(index.map((entry) => [trialKey(entry), entry]));
    const entry = this.#entries.get(trialKey(id));
    return entry && this.trialAt(entry);
  }

  trialAt(entry: IndexEntry): StoredTrial {
    const record = this.read<TraceRecord>('traces', entry.trace);
    // A recorded trace may name neither, and is stored as it was written.
    return { record: { ...record, agent: entry.agent, repeat: entry.repeat }, grade: this.gradeAt(entry) };
  }

  gradeAt(entry: IndexEntry): TrialGrade {
    const grade = this.read<TrialGrade>('grades', entry.grade);
    if (trialKey(grade) !== trialKey(entry)) throw this.damaged('index', 'it does not match the grades');
    return grade;
  }

  private async readIndex(): Promise<IndexEntry[]> {
    if (this.manifest.status === 'finished' && !existsSync(this.file('index'))) throw this.damaged('index', 'it is missing');
    const entries: IndexEntry[] = [];
    for await (const batch of readLines(this.file('index'))) {
      for (const { line, text } of batch) entries.push(this.parse<IndexEntry>('index', text, line));
    }
    this.checkCount('index', entries.length);
    return entries;
  }

  /** A copy that was cut short would otherwise read as a run with fewer failures. */
  private checkCount(name: RunFile, count: number): void {
    if (count < this.scored) throw this.damaged(name, `it holds ${count} of ${this.scored} trials`);
  }

  /** The whole file, or the line at `range`. */
  private read<T>(name: keyof typeof PARSERS, range?: ByteRange): T {
    const file = this.file(name);
    if (!existsSync(file)) throw this.damaged(name, 'it is missing');
    return this.parse(name, (range ? readRange(file, range) : readFileSync(file)).toString());
  }

  private parse<T>(name: keyof typeof PARSERS, text: string, line?: number): T {
    try {
      return checkShape(name, PARSERS[name](text));
    } catch (error) {
      throw this.damaged(name, messageOf(error), line);
    }
  }

  private damaged(name: RunFile, cause: string, line?: number): InputError {
    const regrade = `tieout grade ${this.dir}${name === 'rubric' ? ' --suite PATH' : ''}`;
    const fix =
      name === 'traces'
        ? `Restore it from a copy, or grade what is left: ${regrade}`
        : `Make it again from the traces: ${regrade}`;
    return new InputError({ file: this.file(name), line, message: `this part of the run cannot be read: ${cause}.`, fix });
  }
}
