import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../core/errors.js';
import type { Tags } from '../../core/rubric.js';
import type { Language } from '../../core/words.js';
import { saveReport } from '../../report/save.js';
import { type ReportFormat, renderReport } from '../../report/write.js';
import { checkSelection } from '../../run/selection.js';
import { openRun } from '../../store/runs.js';
import { suiteFolder } from '../../suite/suite-path.js';
import { printResult } from '../output.js';

interface Options {
  readonly format?: ReportFormat;
  readonly output?: string;
  readonly data: boolean;
  readonly lang?: Language;
  readonly where?: Tags;
  readonly suite?: string;
  readonly json?: boolean;
}

const BY_ENDING: Readonly<Record<string, ReportFormat>> = { '.md': 'markdown', '.xml': 'junit', '.csv': 'csv', '.json': 'json' };
const CHUNK_LENGTH = 1 << 16;

export async function reportAction(
  ref: string | undefined,
  { output, data, lang, where, suite, json, ...options }: Options,
): Promise<void> {
  const run = await openRun(ref, suiteFolder(suite));
  checkSelection(run.rubric.questions, { where });
  const format = options.format ?? BY_ENDING[extname(output ?? '').toLowerCase()] ?? (json ? 'json' : 'html');
  // A part of a run, or one without data, has a name of its own, so that it is never taken for the whole.
  const name = `report${where ? '.where' : ''}${data ? '' : '.no-data'}.html`;
  const file = output ?? (format === 'html' ? join(run.dir, name) : '-');
  if (file === '-' && json && format !== 'json') {
    throw new InputError({ message: `--json prints only JSON, and the format is ${format}.`, fix: 'Name a file with --output.' });
  }
  const report = chunked(renderReport(run, format, { language: lang, noData: !data, where }));
  if (file === '-') return pipeline(report, process.stdout, { end: false }).catch(unlessReaderLeft);
  await saveReport(report, file);
  await printResult(json, { file, format }, () => file);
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
