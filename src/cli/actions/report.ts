import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, messageOf } from '../../core/errors.js';
import type { Language } from '../../core/words.js';
import { type ReportFormat, renderReport } from '../../report/write.js';
import { RUN_FILES } from '../../store/layout.js';
import { draftPath } from '../../store/replace.js';
import { openRun } from '../../store/runs.js';
import { DEFAULT_SUITE } from '../options.js';
import { print } from '../output.js';

interface Options {
  readonly format?: ReportFormat;
  readonly output?: string;
  readonly data: boolean;
  readonly lang?: Language;
  readonly suite?: string;
}

const BY_ENDING: Readonly<Record<string, ReportFormat>> = { '.md': 'markdown', '.xml': 'junit', '.csv': 'csv', '.json': 'json' };
const CHUNK_LENGTH = 1 << 16;

export async function reportAction(
  ref: string | undefined,
  { output, data, lang, suite = DEFAULT_SUITE, ...options }: Options,
): Promise<void> {
  const run = await openRun(ref, dirname(suite));
  const format = options.format ?? BY_ENDING[extname(output ?? '').toLowerCase()] ?? 'html';
  // A report without data has a name of its own, so that the two are never taken for each other.
  const file = output ?? (format !== 'html' ? '-' : data ? run.file('report') : join(run.dir, 'report.no-data.html'));
  const report = chunked(renderReport(run, format, { language: lang, noData: !data }));
  if (file === '-') return pipeline(report, process.stdout, { end: false }).catch(unlessReaderLeft);

  const own: readonly string[] = Object.values(RUN_FILES).filter((name) => name !== RUN_FILES.report);
  if (dirname(resolve(file)) === resolve(run.dir) && own.includes(basename(file))) {
    throw new InputError({ file, message: 'that file is part of the run.', fix: 'Name another with --output.' });
  }
  const draft = draftPath(file);
  try {
    await mkdir(dirname(file), { recursive: true });
    await pipeline(report, createWriteStream(draft));
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const cause = 'code' in error && error.code === 'EISDIR' ? 'it is a folder.' : messageOf(error);
    throw new InputError({
      file,
      message: `the report cannot be written: ${cause}`,
      fix: 'Name another file with --output.',
    });
  }
  print(file);
}

function unlessReaderLeft(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

async function* chunked(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let chunk = '';
  for await (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
