import { writeFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { hashValue } from '../core/hash.js';
import type { JsonObject } from '../core/json.js';
import { VERSION } from '../core/package.js';
import type { Rubric } from '../core/rubric.js';
import { newRunId, runsFolder } from '../store/layout.js';
import { RUN_FORMAT, type RunManifest } from '../store/manifest.js';
import { RunWriter } from '../store/run-writer.js';
import type { Suite } from '../suite/suite.js';

export type RunDetails = Omit<RunManifest, 'format' | 'tieout' | 'id' | 'status' | 'started_at' | 'suite'>;

/** Starts a run in `out`, or in a new folder beside the suite. */
export async function startRun(out: string | undefined, suite: Suite | undefined, details: RunDetails): Promise<RunWriter> {
  const now = new Date();
  const id = newRunId(now);
  const dir = resolve(out ?? join(runsFolder(suite?.dir ?? '.'), id));
  if (dir === suite?.dir) {
    throw new InputError({
      file: dir,
      message: 'this folder holds the suite, and a run needs its own.',
      fix: 'Name a new folder with --out.',
    });
  }
  const head = { format: RUN_FORMAT, tieout: VERSION, id, status: 'running', started_at: now.toISOString() } as const;
  const writer = await RunWriter.create(dir, { ...head, suite: suite && suiteFrom(dir, suite), ...details });
  // Traces hold business data, which must not be committed by accident. A user's own file is left as it is.
  if (out === undefined) await writeFile(join(dir, '../../.gitignore'), '*\n', { flag: 'wx' }).catch(() => {});
  return writer;
}

/** Relative, so that a project can be moved with its runs. */
export function suiteFrom(dir: string, suite: Suite): string {
  return relative(dir, resolve(suite.path));
}

/** The same on every machine for the same questions, contracts, gates and settings. An approval does not change it. */
export function rubricHash({ settings, questions, gates }: Rubric): string {
  const { plugins, privateFiles: _, ...portable } = settings;
  const asked = questions.map(({ id, hash, tags, identity, cluster }) => [id, hash, tags, identity, cluster]);
  return hashValue([portable, plugins.length, asked, gates]);
}

/** The settings of grading that run.json shows. The rest are in the rubric. */
export function shownSettings({ settings: { dialect, timezone, budgets } }: Rubric): JsonObject {
  return { dialect, timezone, budgets };
}
