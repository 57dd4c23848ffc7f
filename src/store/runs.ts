import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../core/errors.js';
import { holdsRun, RUN_FILES, runsFolder } from './layout.js';
import { readManifest } from './manifest.js';
import { StoredRun } from './stored-run.js';

/** The runs beside a suite, the newest first. A folder that cannot be read as a run is passed over. */
export async function listRuns(suiteDir = '.'): Promise<StoredRun[]> {
  const runs = (await runFolders(suiteDir)).flatMap((dir) => {
    try {
      return [new StoredRun(dir)];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  return runs.sort((a, b) => Date.parse(b.manifest.started_at) - Date.parse(a.manifest.started_at));
}

async function runFolders(suiteDir: string): Promise<string[]> {
  const folder = resolve(runsFolder(suiteDir));
  const names = await readdir(folder).catch((): string[] => []);
  return names.map((name) => join(folder, name)).filter(holdsRun);
}

/** The folder of the run that `ref` names by its folder, its run.json or its id, if there is one. */
export function findRunFolder(ref: string, suiteDir = '.'): string | undefined {
  const folder = basename(ref) === RUN_FILES.manifest ? dirname(ref) : ref;
  return [resolve(folder), resolve(runsFolder(suiteDir), ref)].find(holdsRun);
}

/** Opens a run by its id or folder. With neither, or with `latest`, it is the latest finished one. */
export async function openRun(ref?: string, suiteDir = '.'): Promise<StoredRun> {
  const dir = ref === undefined ? undefined : findRunFolder(ref, suiteDir);
  if (dir !== undefined) return new StoredRun(dir);

  const runs = await listRuns(suiteDir);
  const wantsLatest = ref === undefined || ref === 'latest';
  const found = runs.find(({ id, manifest }) => (wantsLatest ? manifest.status === 'finished' : id === ref));
  // Ids sort by time. If a later run cannot be read, that is the error: an earlier one must not pass for the latest.
  for (const later of wantsLatest ? await runFolders(suiteDir) : []) if (basename(later) > (found?.id ?? '')) readManifest(later);
  if (found) return found;

  const ids = runs.slice(0, 5).map(({ id }) => id);
  throw new InputError({
    message: wantsLatest ? `There is no finished run in ${runsFolder(suiteDir)}.` : `"${ref}" is not a run's id or folder.`,
    fix: ids[0] ? `Name one of: ${ids.join(', ')}.` : "Name a run's folder, or make one with `tieout run` or `tieout grade`.",
  });
}
