import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type DuckDBConnection, quotedIdentifier, quotedString } from '@duckdb/node-api';
import { glob } from 'tinyglobby';
import { InputError, messageOf } from '../../core/errors.js';
import { decodeText, detectEncoding, UTF8 } from '../../table/read/decode.js';

/** Copies CSV or Parquet files into a table, so that queries need no access to files. */
export async function loadTable(connection: DuckDBConnection, name: string, path: string, suiteDir: string): Promise<void> {
  const exact = resolve(suiteDir, path);
  const files = existsSync(exact) ? [exact] : (await glob(path, { cwd: suiteDir, absolute: true })).sort();
  if (files.length === 0) {
    throw new InputError({ message: `no file matches ${path}, for the table ${name}.`, fix: 'Paths are relative to the suite.' });
  }
  const parts = name.split('.').map(quotedIdentifier);
  const table = parts.join('.');
  try {
    if (parts.length > 1) await connection.run(`create schema if not exists ${parts[0]}`);
    if (!/\.(?:parquet|parq|pq)$/i.test(files[0] ?? '')) return await loadCsv(connection, table, files);
    await connection.run(`create table ${table} as from read_parquet(${listOf(files)}, union_by_name = true)`);
  } catch (error) {
    const fix = 'Give a Parquet file, or a CSV file with a header and the same number of cells in each row.';
    throw new InputError({
      file: path,
      message: `the table ${name} cannot be loaded: ${messageOf(error).split('\n\n')[0]}`,
      fix,
    });
  }
}

export async function runSetup(connection: DuckDBConnection, file: string): Promise<void> {
  try {
    await connection.run(decodeText(await readFile(file)));
  } catch (error) {
    throw new InputError({ file, message: `the set-up script failed: ${messageOf(error)}` });
  }
}

function listOf(files: readonly string[]): string {
  return `[${files.map(quotedString).join(', ')}]`;
}

/** Cells are read as text and typed afterwards: DuckDB's own guess rounds amounts to doubles, and picks an order for 01/02/2026. */
async function loadCsv(connection: DuckDBConnection, table: string, files: readonly string[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'tieout-csv-'));
  try {
    const sources: string[] = [];
    for (const file of files) sources.push(await asUtf8(file, join(folder, `${sources.length}.csv`)));
    const options = `header = true, skip = 0, comment = '', quote = '"', all_varchar = true, union_by_name = true`;
    await connection.run(`create table ${table} as from read_csv(${listOf(sources)}, ${options})`);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  const names = (await connection.runAndReadAll(`from ${table} limit 0`)).columnNames();
  // When no delimiter splits every row alike, DuckDB reads each line as one cell.
  if (names.length === 1 && /[,;\t]/.test(names[0] ?? '')) throw new Error('some rows have more or fewer cells than the header.');
  for (const column of names.map(quotedIdentifier)) {
    const cell = `nullif(trim(${column}), '')`;
    const cells = `select distinct ${cell} as cell from ${table} where ${cell} is not null`;
    const type = (await connection.runAndReadAll(`select ${TYPE_OF_CELLS} from (${cells})`)).value(0, 0);
    if (type) await connection.run(`alter table ${table} alter ${column} type ${type} using ${cell}::${type}`);
  }
}

async function asUtf8(file: string, copy: string): Promise<string> {
  if (/\.(?:gz|zst)$/i.test(file)) return file;
  const bytes = await readFile(file);
  if (detectEncoding(bytes) === UTF8) return file;
  await writeFile(copy, decodeText(bytes));
  return copy;
}

const all = (pattern: string, type = 'varchar'): string =>
  `bool_and(regexp_full_match(cell, '${pattern}') and try_cast(cell as ${type}) is not null)`;
const WHOLE = String.raw`[+-]?(0|[1-9]\d*)`;
const DAY = String.raw`\d{4}[-/]\d\d?[-/]\d\d?`;
const TIME = String.raw`[ T]\d\d?:\d\d(:\d\d(\.\d{1,6})?)?`;
const SCALE = `max(length(split_part(cell, '.', 2)))`;

/** The type that holds every `cell` exactly, or NULL for text. A code such as 007 is text. */
const TYPE_OF_CELLS = `case
  when ${all(WHOLE, 'bigint')} then 'bigint'
  when ${all(String.raw`${WHOLE}(\.\d+)?`)} and ${SCALE} <= 18 and max(length(split_part(cell, '.', 1))) + ${SCALE} <= 38
    then 'decimal(38, ' || ${SCALE} || ')'
  when ${all(String.raw`${WHOLE}(\.\d+)?([eE][+-]?\d+)?`, 'double')} and max(length(cell)) <= 24 then 'double'
  when ${all('(?i)true|false')} then 'boolean'
  when ${all(DAY, 'date')} then 'date'
  when ${all(`${DAY}(${TIME})?`, 'timestamp')} then 'timestamp'
  when ${all(String.raw`${DAY}${TIME}(Z|[+-]\d\d(:?\d\d)?)`, 'timestamptz')} then 'timestamptz'
end`;
