import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { hashBytes } from '../../core/hash.js';
import type { JsonObject } from '../../core/json.js';
import { withTotals, withUnits } from '../../table/export-rules.js';
import { EXPORT_EXTENSIONS, PICTURE_EXTENSIONS } from '../../table/read/open.js';
import type { ReadOptions } from '../../table/read/options.js';
import { type ReadTable, readTable } from '../../table/read/read-table.js';
import { bytesOf, openSource } from '../../table/read/source.js';
import { checkRules } from '../../table/reconcile/plan.js';
import { type WrittenRules, writtenRules } from '../../table/written-rules.js';
import type { Files } from '../scaffold.js';

export const REFERENCES_DIR = 'references';

export interface FoundExport {
  readonly path: string;
  /** The pictures beside it whose names start with its own. */
  readonly evidence: readonly string[];
}

export function stemOf(path: string): string {
  return basename(path, extname(path));
}

export function savedAt(path: string): string {
  return `${statSync(path).mtime.toISOString().slice(0, 19)}Z`;
}

/** The file itself, or a folder's exports, and the folder's other files. */
export function findExports(path: string): { exports: FoundExport[]; passedOver: string[] } {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const dir = isFolder ? path : dirname(path);
  const listed = existsSync(dir) ? readdirSync(dir, { withFileTypes: true }).filter(({ name }) => !/^(?:\.|~\$)/.test(name)) : [];
  const paths = listed.map(({ name }) => join(dir, name)).sort();
  const ofKind = (extensions: readonly string[]): string[] =>
    paths.filter((file) => extensions.includes(extname(file).toLowerCase()));
  const tables = ofKind([...EXPORT_EXTENSIONS.filter((extension) => extension !== '.txt'), '.xls']);
  const chosen = isFolder ? tables : [path];
  const stems = [...tables, ...chosen].map(stemOf).sort((a, b) => b.length - a.length);
  const ownerOf = (picture: string): string | undefined =>
    stems.find((stem) => stemOf(picture).startsWith(stem) && !/^[a-z\d]/i.test(stemOf(picture).slice(stem.length)));
  const exports = chosen.map((file) => ({
    path: file,
    evidence: ofKind(PICTURE_EXTENSIONS).filter((picture) => ownerOf(picture) === stemOf(file)),
  }));
  const used = new Set(exports.flatMap((found) => [found.path, ...found.evidence]));
  return { exports, passedOver: isFolder ? paths.filter((file) => !used.has(file)) : [] };
}

/** Reads an export that is to be a reference. A run's own files are refused: an agent cannot be its own reference. */
export async function readExport(path: string, reading: ReadOptions, written: WrittenRules): Promise<ReadTable> {
  const rules = writtenRules(written);
  const refuse = (): never => {
    const fix = 'Export the approved report, or give a trusted query with --sql.';
    throw new InputError({
      file: path,
      message: "this is a tested agent's output, and a reference is never filled from that.",
      fix,
    });
  };
  for (let dir = dirname(resolve(path)); dir !== dirname(dir); dir = dirname(dir)) {
    if (basename(dir) === '.tieout' || ['run.json', 'traces.jsonl'].every((name) => existsSync(join(dir, name)))) refuse();
  }
  const table = await readTable(path, withUnits(reading, rules));
  const has = (name: string): boolean => table.columns.includes(name);
  if (has('question') && (has('steps') || has('messages') || (has('agent') && has('repeat')))) refuse();
  checkRules(table.columns, rules, table);
  return table;
}

/** The rules with the row count and totals that the report states, and else the row count of the export. */
export function withControls(written: WrittenRules, table: ReadTable): WrittenRules {
  const { totals, totalRows } = withTotals(writtenRules(written), table);
  return { ...written, totals, totalRows: totalRows ?? (table.rows.length || undefined) };
}

/** Copies of a version's raw files, by their paths from the suite. */
export class RawCopies {
  readonly files: Record<string, Files[string]> = {};

  constructor(
    private readonly id: string,
    private readonly version: number,
  ) {}

  /** Returns the copy's path from the references' folder. */
  keep(path: string, bytes: Uint8Array = bytesOf(openSource(path))): string {
    const folder = `exports/${fileNameOf(this.id)}/v${this.version}`;
    let name = `${folder}/${basename(path)}`;
    for (let count = 2; `${REFERENCES_DIR}/${name}` in this.files; count++)
      name = `${folder}/${stemOf(path)}-${count}${extname(path)}`;
    this.files[`${REFERENCES_DIR}/${name}`] = bytes;
    return name;
  }

  keepExport(path: string): JsonObject {
    const bytes = bytesOf(openSource(path));
    return { file: this.keep(path, bytes), sha256: hashBytes(bytes) };
  }
}

/** Text as one safe part of a path, in any script. */
export function fileNameOf(text: string): string {
  const name = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '');
  return [...name].slice(0, 60).join('') || 'reference';
}
