import type { Connection, FieldPacket, TypeCastField } from 'mysql2';
import type { Cell } from '../../core/table.js';
import type { WarehouseOf } from '../../suite/schema/connections.js';
import { offsetOf } from '../../table/zone-offset.js';
import { untilAborted } from '../abort.js';
import { connectionFailure, loadDriver, numberCell, serverUrl } from './server.js';
import type { Engine, EngineSettings, Rows } from './warehouse.js';

const NUMBER_TYPES = /^(?:TINY|SHORT|INT24|LONG|LONGLONG|FLOAT|DOUBLE|DECIMAL|NEWDECIMAL|YEAR)$/;

/** MySQL, and what speaks its protocol: MariaDB, StarRocks and Doris. */
export async function openMySql(config: WarehouseOf<'mysql'>, { timeoutMs, timezone }: EngineSettings): Promise<Engine> {
  const uri = serverUrl(config).href;
  const { default: mysql } = await loadDriver('mysql2', () => import('mysql2'));
  const connect = (): Connection =>
    mysql
      .createConnection({ uri, connectTimeout: timeoutMs, flags: ['-LOCAL_FILES', '-MULTI_STATEMENTS'] })
      .on('error', () => {});

  async function run(connection: Connection, sql: string, maxRows: number): Promise<Rows> {
    const session = connection.promise();
    await session.connect().catch((error: unknown) => Promise.reject(connectionFailure(error)));
    const set = (setting: string): Promise<boolean> =>
      session.query(`set ${setting}`).then(
        () => true,
        () => false,
      );
    // Each server has its own name for the time limit. StarRocks and Doris, which call it query_timeout, have no read-only mode.
    if (!(await set(`query_timeout = ${Math.ceil(timeoutMs / 1000)}`))) {
      await session.query('set session transaction read only');
      if (!(await set(`max_execution_time = ${timeoutMs}`))) await set(`max_statement_time = ${timeoutMs / 1000}`);
    }
    // A server with no zone tables knows only offsets.
    if (!(await set(`time_zone = ${mysql.escape(timezone)}`))) await set(`time_zone = '${offsetOf(timezone, Date.now())}'`);
    return readRows(connection, sql, maxRows);
  }

  /** A server does not notice that a client has gone until it has rows to send. */
  function kill(threadId: number): void {
    const killer = connect();
    killer.query({ sql: `kill ${threadId}`, timeout: 5000 }, () => killer.destroy());
  }

  return {
    async read(sql: string, maxRows: number, signal: AbortSignal): Promise<Rows> {
      const connection = connect();
      let running = false;
      try {
        const result = await untilAborted(run(connection, sql, maxRows), signal);
        running = result.rows.length > maxRows;
        return result;
      } finally {
        if (!running && !signal.aborted) connection.end(() => {});
        else {
          connection.destroy();
          if (connection.threadId) kill(connection.threadId);
        }
      }
    },
  };
}

function readRows(connection: Connection, sql: string, maxRows: number): Promise<Rows> {
  return new Promise((resolve, reject) => {
    const result = { columns: [] as string[], rows: [] as Cell[][] };
    connection.on('error', reject);
    connection
      .query({ sql, rowsAsArray: true, typeCast: readCell })
      .on('fields', (fields?: FieldPacket[]) => {
        result.columns = fields?.map(({ name }) => name) ?? [];
      })
      .on('result', (row: unknown) => {
        if (Array.isArray(row) && result.rows.length <= maxRows && result.rows.push(row) > maxRows) resolve(result);
      })
      .on('error', reject)
      .on('end', () => resolve(result));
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
