import { dirname } from 'node:path';
import { InputError, messageOf, type Problem } from '../core/errors.js';
import { type JsonObject, stringifyJson, tryParseJson } from '../core/json.js';
import { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
import { inlineAttachments, mayHaveAttachments } from './attachments.js';
import { csvPieces } from './csv-pieces.js';
import { prepend, readText } from './file-text.js';
import type { Imported } from './formats/imported.js';
import { Importer } from './formats/importer.js';
import type { FieldMap } from './formats/mapped.js';
import { type Piece, splitterFor } from './pieces.js';
import { checkRecord, DEFAULT_AGENT } from './record.js';
import { RepeatCounter } from './repeats.js';
import { overLimit } from './sizes.js';
import { asObject } from './values.js';

export interface TraceFileOptions {
  readonly map?: FieldMap;
  readonly limits?: Limits;
  /** The agent of traces that name none. */
  readonly agent?: string;
  /** Share one between files, so that their repeats are numbered on. */
  readonly repeats?: RepeatCounter;
}

/** A trace as one line of JSON, and where it starts in its file. */
export interface TraceLine {
  readonly line: number;
  readonly text: string;
}

export type TraceBatch = { readonly lines: readonly TraceLine[] } | { readonly problem: Problem };

const BATCH_LINES = 200;
const HEAD_LENGTH = 64 * 1024;
/** The fields of an object that come before its first list or object. */
const LEADING_FIELDS = /^\{(?:\s*"\w+"\s*:\s*(?:"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|\d+|null)\s*,)+/;
const NEEDS_WORK = /[\r\n]|"messages"|NaN|Infinity/;

/**
 * Streams a file of traces, in any format that Tieout knows, as lines of its own format, each with an agent and a repeat.
 * A line that is already so is not parsed here. Throws an InputError if the file cannot be opened or nothing in it is recognised.
 */
export async function* readTraceFile(path: string, options: TraceFileOptions = {}): AsyncGenerator<TraceBatch> {
  const { map, limits = DEFAULT_LIMITS, agent = DEFAULT_AGENT, repeats = new RepeatCounter() } = options;
  const importer = new Importer(path, limits, map);
  let lines: TraceLine[] = [];

  const lineOf = async (given: JsonObject, source: string | undefined): Promise<string> => {
    const checked = checkRecord(given, limits);
    const record = await inlineAttachments(checked, { folder: dirname(path), limits });
    const named = { agent: record.agent ?? agent, repeat: repeats.take(record.agent ?? agent, record.question, record.repeat) };
    if (record !== given || !source || /[\r\n]/.test(source)) {
      return stringifyJson(Object.assign({ question: record.question, ...named }, record, named));
    }
    const missing = Object.entries(named).filter(([key]) => record[key] === undefined);
    return `${source.slice(0, -1)}${missing.map(([key, value]) => `,"${key}":${JSON.stringify(value)}`).join('')}}`;
  };
  function* flush(): Generator<TraceBatch> {
    if (lines.length > 0) yield { lines };
    lines = [];
  }
  async function* emit(items: Iterable<Imported>): AsyncGenerator<TraceBatch> {
    for (const item of items) {
      try {
        if ('problem' in item) throw new InputError(item.problem);
        lines.push({ line: item.line, text: await lineOf(item.record, item.source) });
        if (lines.length >= BATCH_LINES) yield* flush();
      } catch (error) {
        if (!(error instanceof InputError || error instanceof RangeError)) throw error;
        yield* flush();
        const problems = error instanceof InputError ? error.problems : [{ message: 'The trace is nested too deeply.' }];
        for (const problem of problems) yield { problem: { ...problem, file: path, line: item.line } };
      }
    }
  }

  for await (const pieces of readPieces(path, limits)) {
    if ('problem' in pieces) yield { problem: { ...pieces.problem, file: path } };
    else {
      for (const { line, text, endsList } of pieces) {
        if (text === undefined) yield* emit([{ line, problem: overLimit('The trace', limits, 'traceBytes') }]);
        else if (map || !isReady(text, repeats)) yield* emit(importer.add(text, line, endsList));
        else {
          if (!importer.hasRecognised) yield* emit(importer.recognise());
          if (lines.push({ line, text }) >= BATCH_LINES) yield* flush();
        }
      }
      yield* flush();
    }
  }
  yield* emit(importer.end());
  yield* flush();
}

/** Whether a line opens with its question, agent and repeat, and has nothing in it to convert. If so, its repeat is counted. */
function isReady(text: string, repeats: RepeatCounter): boolean {
  const leading = LEADING_FIELDS.exec(text.slice(0, 2000))?.[0];
  if (!leading || NEEDS_WORK.test(text) || mayHaveAttachments(text)) return false;
  const { question, agent, repeat } = asObject(tryParseJson(`${leading.slice(0, -1)}}`));
  if (typeof question !== 'string' || typeof agent !== 'string' || typeof repeat !== 'number') return false;
  repeats.take(agent, question, repeat);
  return true;
}

async function* readPieces(path: string, limits: Limits): AsyncGenerator<readonly Piece[] | { problem: Problem }> {
  let line = 0;
  try {
    const text = readText(path);
    let head = '';
    for (let next = await text.next(); !next.done; next = await text.next()) {
      head += next.value;
      if (head.length >= HEAD_LENGTH) break;
    }
    const chunks = prepend(head, text);
    if (/\.[ct]sv(?:\.gz)?$/i.test(path)) return yield* csvPieces(chunks, head, limits.traceBytes);
    const splitter = splitterFor(head, limits.traceBytes);
    for await (const chunk of chunks) {
      const pieces = splitter.write(chunk);
      line = pieces.at(-1)?.line ?? line;
      yield pieces;
    }
    yield splitter.end();
  } catch (error) {
    const problem = { file: path, ...describeFailure(error) };
    if (line === 0) throw new InputError(problem);
    yield { problem: { ...problem, line: line + 1 } };
  }
}

function describeFailure(error: unknown): Problem {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return { message: 'There is no such file.', fix: 'Check the path.' };
  if (code === 'EISDIR')
    return { message: 'This is a folder, and holds no run.', fix: 'Name the files in it, as in logs/*.jsonl.' };
  if (code.startsWith('Z_'))
    return { message: `The gzipped file is damaged: ${messageOf(error)}.`, fix: 'Copy or export it again.' };
  return { message: `The file cannot be read: ${messageOf(error)}.` };
}
