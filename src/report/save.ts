import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError, messageOf } from '../core/errors.js';
import { lackOfRoom } from '../store/disk.js';
import { holdsRun, RUN_FILES } from '../store/layout.js';
import { draftPath } from '../store/replace.js';

/** How each format begins. */
const REPORT_STARTS = [
  /^<!doctype html>.*<title>Tieout<\/title>/s,
  /^## Tieout: /,
  /^<\?xml [^>]*>\s*<testsuites name="tieout">/,
  /^question,agent,repeat,text,valid,outcome,reviewed_outcome,/,
  /^\{"run":"[^"]*","finished":/,
];
const START_BYTES = 1024;
const FIX = 'Name another file with --output.';

/** Writes a report to `file`, whole or not at all. Of what is there already, it replaces only an earlier report. */
export async function saveReport(pieces: AsyncIterable<string>, file: string): Promise<void> {
  try {
    const target = existsSync(file) ? await realpath(file) : file;
    const obstacle = await obstacleAt(target);
    if (obstacle) throw new InputError({ file, message: obstacle, fix: FIX });
    await mkdir(dirname(target), { recursive: true });
    const draft = draftPath(target);
    await pipeline(pieces, createWriteStream(draft))
      .then(() => rename(draft, target))
      .finally(() => rm(draft, { force: true }));
  } catch (error) {
    if (lackOfRoom(error) || !(error instanceof Error && 'syscall' in error)) throw error;
    throw new InputError({ file, message: `the report cannot be written: ${messageOf(error)}`, fix: FIX });
  }
}

async function obstacleAt(file: string): Promise<string | undefined> {
  const reserved = Object.values(RUN_FILES).some((name) => name === basename(file));
  if (reserved && holdsRun(dirname(file)))
    return basename(file) === RUN_FILES.report ? undefined : 'that file is part of the run.';
  if (!existsSync(file)) return undefined;
  const stats = await stat(file);
  if (!stats.isFile()) return stats.isDirectory() ? 'it is a folder.' : 'it is not a file. Standard output is named -.';
  const start = await text(createReadStream(file, { end: START_BYTES }));
  const replaceable = start === '' || REPORT_STARTS.some((pattern) => pattern.test(start));
  return replaceable ? undefined : 'this file is not a report, so a report will not replace it.';
}
