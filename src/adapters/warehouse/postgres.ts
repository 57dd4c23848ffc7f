import type { Client, QueryArrayConfig, QueryResultBase } from 'pg';
import type { Cell } from '../../core/table.js';
import type { WarehouseOf } from '../../suite/schema/connections.js';
import { untilAborted } from '../abort.js';
import type { Rows } from './rows.js';
import { connectionFailure, connectTimeoutMs, loadDriver, numberCell, serverUrl } from './server.js';
import type { Engine, EngineSettings } from './warehouse.js';

export async function openPostgres(config: WarehouseOf<'postgres'>, { timeoutMs, timezone }: EngineSettings): Promise<Engine> {
  const connectionString = serverUrl(config).href;
  const { default: pg } = await loadDriver('pg', () => import('pg'));
  const { BOOL, INT2, INT4, INT8, OID, FLOAT4, FLOAT8, NUMERIC } = pg.types.builtins;
  const numbers: readonly number[] = [INT2, INT4, INT8, OID, FLOAT4, FLOAT8, NUMERIC];
  // Everything else keeps the server's text: the driver's own parsers round numbers and timestamps.
  const getTypeParser = (type: number): ((text: string) => Cell) =>
    numbers.includes(type) ? numberCell : (text) => (type === BOOL ? text === 't' : text);
  // The last query takes a snapshot, after which the transaction cannot be made writable.
  const begin = `begin read only; set local statement_timeout = ${timeoutMs}; set local timezone = ${pg.escapeLiteral(timezone)};
    set local datestyle = iso; set local extra_float_digits = 3; set local standard_conforming_strings = on; select 1`;

  async function run(client: Client, text: string, result: Rows): Promise<void> {
    await client.connect().catch((error: unknown) => Promise.reject(connectionFailure(error)));
    await client.query(begin);
    // The extended protocol takes one statement only.
    const query = new pg.Query({ text, rowMode: 'array', queryMode: 'extended', types: { getTypeParser } } as QueryArrayConfig);
    return new Promise((resolve, reject) => {
      const finish = (read?: QueryResultBase): void => {
        result.columns = read?.fields.map(({ name }) => name) ?? [];
        resolve();
      };
      query.on('row', (row: Cell[], read?: QueryResultBase) => result.add(row) || finish(read));
      query.on('end', finish).on('error', reject);
      client.query(query);
    });
  }

  return {
    async read(sql: string, result: Rows, signal: AbortSignal): Promise<void> {
      const client = new pg.Client({
        connectionString,
        application_name: 'tieout',
        connectionTimeoutMillis: connectTimeoutMs(timeoutMs),
      });
      // The query in progress gets the same error.
      client.on('error', () => {});
      try {
        return await untilAborted(run(client, sql, result), signal);
      } finally {
        void client.end();
      }
    },
  };
}
