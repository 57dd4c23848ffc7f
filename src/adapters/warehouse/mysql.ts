import type { Socket } from 'node:net';
import type { Connection, FieldPacket, TypeCastField } from 'mysql2';
import type { Cell } from '../../core/table.js';
import type { WarehouseOf } from '../../suite/schema/connections.js';
import { offsetOf } from '../../table/zone-offset.js';
import { untilAborted } from '../abort.js';
import type { Rows } from './rows.js';
import { connectionFailure, connectTimeoutMs, loadDriver, numberCell, serverUrl } from './server.js';
import type { Engine, EngineSettings } from './warehouse.js';

const NUMBER_TYPES = /^(?:TINY|SHORT|INT24|LONG|LONGLONG|FLOAT|DOUBLE|DECIMAL|NEWDECIMAL|YEAR)$/;

/** MySQL, and what speaks its protocol: MariaDB, StarRocks and Doris. */
export async function openMySql(config: WarehouseOf<'mysql'>, { timeoutMs, timezone }: EngineSettings): Promise<Engine> {
  const uri = serverUrl(config).href;
  const { default: mysql } = await loadDriver('mysql2', () => import('mysql2'));
  const options = { uri, connectTimeout: connectTimeoutMs(timeoutMs), flags: ['-LOCAL_FILES', '-MULTI_STATEMENTS'] };

  async function run(connection: Connection, sql: string, result: Rows): Promise<void> {
    const session = connection.promise();
    await session.connect().catch((error: unknown) => Promise.reject(connectionFailure(error)));
    const set = (setting: string): Promise<boolean> =>
      session.query(`set ${setting}`).then(
        () => true,
        () => false,
      );
    // Each server has its own name for the time limit. StarRocks and Doris, which call it query_timeout, have no read-only mode.
    const exempt = await set(`query_timeout = ${Math.ceil(timeoutMs / 1000)}`);
    if (!(await set('session transaction read only')) && !exempt) throw new Error('The server refused a read-only session.');
    if (!(await set(`max_execution_time = ${timeoutMs}`))) await set(`max_statement_time = ${timeoutMs / 1000}`);
    // A server with no zone tables knows only offsets.
    if (!(await set(`time_zone = ${mysql.escape(timezone)}`))) await set(`time_zone = '${offsetOf(timezone, Date.now())}'`);
    // A server's own default here would cut results without a word.
    await set(`sql_select_limit = ${result.maxRows + 1}`);
    return readRows(connection, sql, result);
  }

  return {
    async read(sql: string, result: Rows, signal: AbortSignal): Promise<void> {
      // The query in progress gets the same error.
      const connection = mysql.createConnection(options).on('error', () => {});
      try {
        await untilAborted(run(connection, sql, result), signal);
      } finally {
        // The driver's own ways to close go on reading the rest of the result.
        if (result.truncated || signal.aborted) (connection as Connection & { stream: Socket }).stream.destroy();
        else connection.end(() => {});
      }
    },
  };
}

function readRows(connection: Connection, sql: string, result: Rows): Promise<void> {
  return new Promise((resolve, reject) => {
    connection.on('error', reject);
    connection
      .query({ sql, rowsAsArray: true, typeCast: readCell })
      .on('fields', (fields?: FieldPacket[]) => {
        result.columns = fields?.map(({ name }) => name) ?? [];
      })
      .on('result', (row: unknown) => {
        if (Array.isArray(row) && !result.add(row)) resolve();
      })
      .on('error', reject)
      .on('end', resolve);
  });
}

/** From the server's text: the driver's own conversions round numbers and timestamps. */
function readCell(field: TypeCastField): Cell {
  if (field.type === 'BIT') {
    const bits = field.buffer();
    return bits && numberCell(String(BigInt(`0x0${bits.toString('hex')}`)));
  }
  const text = field.string('utf8');
  return text !== null && NUMBER_TYPES.test(field.type) ? numberCell(text) : text;
}
