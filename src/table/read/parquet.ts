import { resolve } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { InputError, messageOf } from '../../core/errors.js';
import { cellReader } from '../duckdb-cells.js';
import { checkCapacity } from './capacity.js';
import type { Grid } from './grid.js';

export async function openParquet(file: string): Promise<Grid> {
  const instance = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
  const connection = await instance.connect();
  try {
    // DuckDB takes a path as a pattern, so its wildcards are put in brackets.
    const path = resolve(file).replace(/[*?[]/g, '[$&]');
    const result = await connection.streamAndRead('from read_parquet($1, hive_partitioning = false)', [path]);
    while (!result.done) {
      await result.readUntil(result.currentRowCount + 50_000);
      checkCapacity(file, result.currentRowCount * result.columnCount);
    }
    const [types, read] = [result.columnTypes(), cellReader('UTC')];
    const rows = result
      .getRows()
      .map((row, at) => ({ line: at + 1, cells: types.map((type, column) => read(row[column] ?? null, type)) }));
    return { file, format: 'parquet', names: result.columnNames(), rows: () => rows };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError({ file, message: `the Parquet file cannot be read: ${messageOf(error)}`, fix: 'Export it again.' });
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
