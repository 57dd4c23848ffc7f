import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type DuckDBConnection, DuckDBInstance, type DuckDBResult, quotedString, StatementType } from '@duckdb/node-api';
import { InputError } from '../../core/errors.js';
import type { WarehouseOf } from '../../suite/schema/connections.js';
import { cellReader } from '../../table/duckdb-cells.js';
import { loadTable, runSetup } from './duckdb-load.js';
import type { Rows } from './rows.js';
import type { Engine, EngineSettings } from './warehouse.js';

// In a read-only transaction the last four can touch only temporary objects, which end with the connection. PIVOT is a MULTI.
const ALLOWED: readonly StatementType[] = [
  StatementType.SELECT,
  StatementType.EXPLAIN,
  StatementType.MULTI,
  StatementType.CREATE,
  StatementType.INSERT,
  StatementType.UPDATE,
  StatementType.DELETE,
];

export async function openDuckDb(config: WarehouseOf<'duckdb'>, { suiteDir, timezone }: EngineSettings): Promise<Engine> {
  const file = config.path === undefined ? undefined : resolve(suiteDir, config.path);
  if (file && !existsSync(file)) {
    throw new InputError({ message: `the database ${config.path} does not exist.`, fix: '`path` is relative to the suite.' });
  }
  const instance = await DuckDBInstance.create(file, {
    access_mode: file ? 'READ_ONLY' : 'READ_WRITE',
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    allow_persistent_secrets: 'false',
    // A folder to spill into would stay open to queries.
    temp_directory: '',
  });
  const setup = await instance.connect();
  try {
    await setup.run(`set global TimeZone = ${quotedString(timezone)}; set file_search_path = ${quotedString(resolve(suiteDir))}`);
    for (const [name, source] of Object.entries(config.tables ?? {})) await loadTable(setup, name, source, suiteDir);
    for (const path of config.setup ?? []) await runSetup(setup, resolve(suiteDir, path));
    await setup.run('reset file_search_path; set enable_external_access = false; set lock_configuration = true');
  } catch (error) {
    instance.closeSync();
    throw error;
  } finally {
    setup.closeSync();
  }

  const toCell = cellReader(timezone);
  return {
    async read(sql: string, result: Rows, signal: AbortSignal): Promise<void> {
      const connection = await instance.connect();
      // An interrupt is lost if it comes between two statements, so it is repeated.
      const watch = setInterval(() => signal.aborted && connection.interrupt(), 25);
      try {
        const stream = await streamLast(connection, sql);
        const types = stream.columnTypes();
        result.columns = stream.columnNames();
        for await (const chunk of stream) {
          for (let row = 0; row < chunk.rowCount; row += 1) {
            if (!result.add(types.map((type, at) => toCell(chunk.getColumnVector(at).getItem(row), type)))) return;
          }
        }
      } finally {
        clearInterval(watch);
        connection.closeSync();
      }
    },
    close: (): void => instance.closeSync(),
  };
}

async function streamLast(connection: DuckDBConnection, sql: string): Promise<DuckDBResult> {
  await connection.run('begin transaction read only');
  const statements = await connection.extractStatements(sql);
  for (let at = 0; ; at += 1) {
    const statement = await statements.prepare(at);
    if (!ALLOWED.includes(statement.statementType)) {
      throw new Error(`${StatementType[statement.statementType]} is not allowed: this session is read-only.`);
    }
    if (at + 1 >= statements.count) return statement.stream();
    await (await statement.stream()).fetchChunk();
  }
}
