import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type DuckDBConnection, quotedIdentifier, quotedString } from '@duckdb/node-api';
import { InputError, messageOf } from '../../core/errors.js';

/** Copies a CSV or Parquet file into a table, so that queries need no access to files. */
export async function loadTable(connection: DuckDBConnection, name: string, path: string, suiteDir: string): Promise<void> {
  const parts = name.split('.').map(quotedIdentifier);
  if (parts.length > 1) await connection.run(`create schema if not exists ${parts[0]}`);
  await connection.run(`create table ${parts.join('.')} as from ${quotedString(resolve(suiteDir, path))}`);
}

export async function runSetup(connection: DuckDBConnection, file: string): Promise<void> {
  try {
    await connection.run(await readFile(file, 'utf8'));
  } catch (error) {
    throw new InputError({ file, message: `the set-up script failed: ${messageOf(error)}` });
  }
}
