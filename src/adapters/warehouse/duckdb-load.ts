import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { type DuckDBConnection, quotedIdentifier, quotedString } from '@duckdb/node-api';
import { glob } from 'tinyglobby';
import { Decimal } from '../../core/decimal.js';
import { InputError, messageOf } from '../../core/errors.js';
import type { Cell, Table } from '../../core/table.js';
import type { TableSource } from '../../suite/schema/connections.js';
import { readOptionsOf } from '../../suite/schema/result.js';
import { decodeText } from '../../table/read/decode.js';
import { readTable } from '../../table/read/read-table.js';

/** Copies files into a table, so that queries need no access to files. */
export async function loadTable(
  connection: DuckDBConnection,
  name: string,
  source: TableSource,
  suiteDir: string,
): Promise<void> {
  const spec = typeof source === 'string' ? { file: source } : source;
  const exact = resolve(suiteDir, spec.file);
  const files = existsSync(exact) ? [exact] : (await glob(spec.file, { cwd: suiteDir, absolute: true })).sort();
  if (files.length === 0) {
    throw new InputError({
      message: `no file matches ${spec.file}, for the table ${name}.`,
      fix: 'Paths are relative to the suite.',
    });
  }
  const parts = name.split('.').map(quotedIdentifier);
  if (parts.length > 1) await connection.run(`create schema if not exists ${parts[0]}`);
  if (files.every((file) => /\.parquet$/i.test(file))) {
    const list = files.map(quotedString).join(', ');
    await connection.run(`create table ${parts.join('.')} as from read_parquet([${list}], union_by_name = true)`);
    return;
  }
  // DuckDB's own reader rounds amounts to doubles, guesses at 01/02/2026, and takes a Total row for data.
  const tables: Table[] = [];
  for (const file of files) {
    const table = await readTable(relative('.', file), readOptionsOf(spec));
    if (table.columns.join() !== (tables[0] ?? table).columns.join()) {
      throw new InputError({
        file,
        message: `its columns differ from those of ${files[0]}.`,
        fix: 'Give it a table of its own.',
      });
    }
    tables.push(table);
  }
  const columns = tables[0]?.columns ?? [];
  await createTable(
    connection,
    parts.join('.'),
    columns,
    tables.flatMap(({ rows }) => rows),
  );
}

export async function runSetup(connection: DuckDBConnection, file: string): Promise<void> {
  try {
    await connection.run(decodeText(await readFile(file)));
  } catch (error) {
    throw new InputError({ file, message: `the set-up script failed: ${messageOf(error)}` });
  }
}

/** Cells go in as text and are cast from it, which loses no digit. */
async function createTable(
  connection: DuckDBConnection,
  table: string,
  columns: readonly string[],
  rows: Table['rows'],
): Promise<void> {
  await connection.run(`create or replace table tieout_cells (${columns.map((_, at) => `c${at} varchar`).join(', ')})`);
  const appender = await connection.createAppender('tieout_cells');
  for (const row of rows) {
    for (const cell of row) cell === null ? appender.appendNull() : appender.appendVarchar(String(cell));
    appender.endRow();
  }
  appender.closeSync();
  const casts = columns.map((column, at) => {
    const type = typeOf(rows.map((row) => row[at] ?? null).filter((cell) => cell !== null));
    return `c${at}::${type} as ${quotedIdentifier(column || `column${at + 1}`)}`;
  });
  await connection.run(`create table ${table} as select ${casts.join(', ')} from tieout_cells; drop table tieout_cells`);
}

const TEXT_TYPES: readonly (readonly [string, RegExp])[] = [
  ['boolean', /^(?:true|false)$/i],
  ['date', /^\d{4}-\d\d-\d\d$/],
  ['timestamp', /^\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?$/],
  ['timestamptz', /^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:\.\d{1,6})?(?:Z|[+-]\d\d(?::?\d\d)?)$/],
];

function typeOf(cells: readonly Cell[]): string {
  if (cells.length === 0) return 'varchar';
  if (!cells.every((cell) => cell instanceof Decimal)) {
    return TEXT_TYPES.find(([, pattern]) => cells.every((cell) => pattern.test(String(cell))))?.[0] ?? 'varchar';
  }
  const places = cells.reduce((most, cell) => Math.max(most, cell.places), 0);
  const largest = cells.reduce((most, cell) => Math.max(most, Math.abs(cell.approx)), 0);
  if (places === 0 && largest < 1e18) return 'bigint';
  // The product of two decimals has the places of both, and DuckDB has 38 digits in all.
  if (places <= 18 && largest < 10 ** (37 - places)) return `decimal(38, ${places})`;
  return places === 0 ? 'varchar' : 'double';
}
