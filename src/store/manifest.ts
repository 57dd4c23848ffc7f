import { readFileSync } from 'node:fs';
import { InputError, messageOf } from '../core/errors.js';
import type { TrialId } from '../core/grade.js';
import { type JsonObject, parseJson, stringifyJson } from '../core/json.js';
import type { Tags } from '../core/rubric.js';
import type { Language } from '../core/words.js';
import { asObject } from '../trace/values.js';
import { runFile } from './layout.js';
import { replaceFile } from './replace.js';
import { checkShape } from './shapes.js';

/** Raised when an older version could no longer read a run's folder. */
export const RUN_FORMAT = 1;

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** What a run set out to ask. */
export interface Plan {
  /** For each agent, the ids of its questions, follow-ups among them. */
  readonly questions: Readonly<Record<string, readonly string[]>>;
  readonly repeats: number;
  readonly seed: number;
  readonly trials: number;
}

/** An earlier run that this one came from. */
export interface RunLink {
  readonly id: string;
  readonly relation: 'failed' | 'regrade' | 'merge';
  /** For `failed`: each agent's questions that passed before, and are asked again as controls. */
  readonly controls?: Readonly<Record<string, readonly string[]>>;
}

/** run.json. */
export interface RunManifest {
  readonly format: number;
  /** The version that last graded it. */
  readonly tieout: string;
  readonly id: string;
  /** The command that recorded its traces. */
  readonly command: 'run' | 'grade';
  /** A run that was killed still says `running`: see `StoredRun.live`. */
  readonly status: 'running' | 'finished' | 'stopped';
  readonly stop_reason?: string;
  readonly started_at: string;
  readonly finished_at?: string;
  readonly regraded_at?: string;
  /** The suite's path, relative to the run's folder. */
  readonly suite?: string;
  /** Absent when recorded traces were graded. */
  readonly plan?: Plan;
  readonly where?: Tags;
  readonly shard?: Shard;
  /** The files that recorded traces came from. */
  readonly sources?: readonly string[];
  readonly links: readonly RunLink[];
  /** The report's language. */
  readonly language?: Language;
  /** With no secret in them. */
  readonly settings: JsonObject;
  readonly hashes: {
    /** What it was last graded by. */
    readonly rubric: string;
    /** What was asked, of whom and how. A run resumes only while the suite gives the same. */
    readonly suite?: string;
    /** The `redact` settings that its traces were masked by. */
    readonly redaction?: string;
  };
  /** Lines of the sources that were skipped, and so are not in the run. */
  readonly bad_lines: number;
}

export function readManifest(dir: string): RunManifest {
  const file = runFile(dir, 'manifest');
  try {
    const manifest = parseJson(readFileSync(file, 'utf8'));
    const { format } = asObject(manifest);
    if (typeof format !== 'number') throw new Error('it is not the record of a Tieout run');
    if (format <= RUN_FORMAT) return checkShape('manifest', manifest);
    const message = `the run has format ${format}, and this version reads up to ${RUN_FORMAT}.`;
    throw new InputError({ file, message, fix: 'Upgrade Tieout.' });
  } catch (error) {
    if (error instanceof InputError) throw error;
    const fix = `Its traces can still be graded: tieout grade ${runFile(dir, 'traces')}`;
    throw new InputError({ file, message: `the run cannot be read: ${messageOf(error)}.`, fix });
  }
}

export function writeManifest(dir: string, manifest: RunManifest): void {
  replaceFile(runFile(dir, 'manifest'), `${stringifyJson(manifest, 2)}\n`);
}

export function* plannedTrials(plan: Plan | undefined): Generator<TrialId> {
  for (const [agent, questions] of Object.entries(plan?.questions ?? {})) {
    for (const question of questions) {
      for (let repeat = 1; repeat <= (plan?.repeats ?? 0); repeat += 1) yield { question, agent, repeat };
    }
  }
}
