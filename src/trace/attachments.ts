import { readFile, realpath, stat } from 'node:fs/promises';
import { resolve, sep } from 'node:path';
import { InputError, messageOf } from '../core/errors.js';
import type { Json, JsonObject } from '../core/json.js';
import { DEFAULT_LIMITS, type Limits } from '../core/limits.js';
import type { TraceRecord } from '../core/trace.js';
import { jsonOfTable } from '../table/printed/result-sets.js';
import { asList, asObject, asText } from './values.js';

export interface AttachmentOptions {
  /** Paths resolve in this folder and may not leave it, since whoever wrote the trace chose them. With none, no file is read. */
  readonly folder?: string;
  readonly limits?: Limits;
}

const SHEET_NAME = /\.(?:csv|tsv|xlsx|xlsm)$/i;
const SHEET_TYPE = /csv|tab-separated|spreadsheetml/i;
const DATA_URL = /^data:([^,]*);base64,/;

/** A quick test of a trace's JSON, which is never wrongly false. */
export function mayHaveAttachments(line: string): boolean {
  return line.includes('"artifacts"') && /\.tsv|\.xls|csv|base64|tab-separated|spreadsheetml/i.test(line);
}

/**
 * Turns each attached CSV or XLSX, whether inline or in a file, into its `table`, so that the trace needs nothing beside it.
 * One that cannot be read is kept, with the cause under `unread`. With nothing to do, it returns the same record.
 */
export async function inlineAttachments(record: TraceRecord, options: AttachmentOptions): Promise<TraceRecord> {
  const given = asList(record.artifacts).map((artifact) => (typeof artifact === 'string' ? { path: artifact } : artifact));
  if (!given.some(isUnreadSheet)) return record;
  const artifacts: Json[] = [];
  for (const artifact of given) artifacts.push(isUnreadSheet(artifact) ? await withTable(asObject(artifact), options) : artifact);
  return { ...record, artifacts };
}

function isUnreadSheet(value: Json): boolean {
  const artifact = asObject(value);
  const body = bodyOf(artifact);
  if (artifact.table != null || artifact.unread != null || (body === undefined && pathOf(artifact) === undefined)) return false;
  const type = asText(artifact.media_type ?? artifact.mime_type ?? artifact.type) ?? DATA_URL.exec(body ?? '')?.[1] ?? '';
  const isNamedSo = [artifact.name, pathOf(artifact)].some((name) => SHEET_NAME.test(asText(name) ?? ''));
  return (
    isNamedSo ||
    SHEET_TYPE.test(type) ||
    artifact.csv != null ||
    (artifact.base64 != null && !/\.\w+$/.test(asText(artifact.name) ?? ''))
  );
}

function pathOf({ path, file }: JsonObject): string | undefined {
  return asText(path ?? file);
}

function bodyOf({ base64, content, csv, text, data, url }: JsonObject): string | undefined {
  return asText(base64 ?? content ?? csv ?? text ?? data) ?? (DATA_URL.test(asText(url) ?? '') ? asText(url) : undefined);
}

async function withTable(artifact: JsonObject, { folder, limits = DEFAULT_LIMITS }: AttachmentOptions): Promise<JsonObject> {
  const name = asText(artifact.name) ?? pathOf(artifact) ?? 'attachment';
  try {
    const bytes = inlineBytes(artifact) ?? (await fileBytes(pathOf(artifact) ?? '', folder, limits));
    // The reader of Parquet opens the file by its name, which the trace chose.
    if (bytes.toString('latin1', 0, 4) === 'PAR1') throw new Error('it is neither CSV nor XLSX.');
    const { readTable } = await import('../table/read/read-table.js');
    const table = await readTable(name, { bytes, sheet: asText(artifact.sheet), workbookBytes: limits.workbookBytes });
    return { name, path: pathOf(artifact), table: jsonOfTable(table) };
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const cause =
      error instanceof InputError ? error.problems[0]?.message : missing ? 'there is no such file.' : messageOf(error);
    return { ...artifact, name, unread: cause };
  }
}

function inlineBytes(artifact: JsonObject): Buffer | undefined {
  const body = bodyOf(artifact);
  if (body === undefined) return undefined;
  // A workbook is a zip file, and one of those starts so in base64.
  const isEncoded = artifact.base64 != null || artifact.encoding === 'base64' || DATA_URL.test(body) || body.startsWith('UEsDB');
  return isEncoded ? Buffer.from(body.replace(DATA_URL, ''), 'base64') : Buffer.from(body);
}

async function fileBytes(path: string, folder: string | undefined, limits: Limits): Promise<Buffer> {
  if (folder === undefined || !SHEET_NAME.test(path)) throw new Error('the file was named, and not sent.');
  const root = await realpath(folder);
  const file = await realpath(resolve(root, path.replaceAll('\\', '/')));
  if (!file.startsWith(root.endsWith(sep) ? root : root + sep)) throw new Error("the file is outside the trace's folder.");
  const found = await stat(file);
  if (!found.isFile() || found.size > limits.traceBytes) throw new Error('it is no file, or is past the limit of a trace.');
  return readFile(file);
}
