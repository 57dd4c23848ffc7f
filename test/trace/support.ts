import { join } from 'node:path';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { readTraceFile } from '../../src/trace/files.js';
import { readTrace } from '../../src/trace/read.js';
import { parseRecord } from '../../src/trace/record.js';
import { scratch } from '../support/cli.js';

export const traceOf = (record, settings = {}) => readTrace({ question: 'q', ...record }, { ...DEFAULT_SETTINGS, ...settings });

export const jsonLines = (values) => `${values.map((value) => JSON.stringify(value)).join('\n')}\n`;

/** Reads a file with this content, which is written as JSON unless it is text or bytes. */
export async function importFile(content, { name = 'log.json', beside = {}, ...options } = {}) {
  const isRaw = typeof content === 'string' || content instanceof Uint8Array;
  const path = join(scratch({ [name]: isRaw ? content : JSON.stringify(content, null, 2), ...beside }), name);
  const [records, problems, lines] = [[], [], []];
  for await (const batch of readTraceFile(path, options)) {
    if ('problem' in batch) problems.push(batch.problem);
    for (const { line, text } of batch.lines ?? []) {
      records.push(parseRecord(text));
      lines.push(line);
    }
  }
  return { records, problems, lines, traces: records.map((record) => readTrace(record, DEFAULT_SETTINGS)) };
}

export const rowsOf = (table) => table?.rows.map((row) => row.map((cell) => (cell === null ? null : String(cell))));
