import { cellText, type Table } from '../../core/table.js';
import type { WarehouseConfig } from '../../suite/schema/connections.js';
import { columnsSql, tablesSql } from './catalog.js';
import { readOnlySql } from './guard.js';
import { Rows } from './rows.js';
import type { Column, Engine, EngineSettings, QueryOptions, Warehouse } from './warehouse.js';

const CLOSED = 'The connection to the warehouse is closed.';

/** Connects, and fails early if it cannot. `config` has had its `${NAME}`s expanded; `timezone` is the sessions'. */
export async function openWarehouse(config: WarehouseConfig, suiteDir: string, timezone = 'UTC'): Promise<Warehouse> {
  const { type: dialect, timeout = 60, max_rows = 100_000 } = config;
  const engine = await openEngine(config, { suiteDir, timezone, timeoutMs: Math.ceil(timeout * 1000) });

  const running = new Map<AbortController, Promise<void>>();
  let closed = false;

  async function read(sql: string, maxRows: number, outer?: AbortSignal): Promise<Table> {
    outer?.throwIfAborted();
    if (closed) throw new Error(CLOSED);
    const controller = new AbortController();
    const stop = (): void => controller.abort(outer?.reason);
    const timer = setTimeout(
      () => controller.abort(new Error(`Statement timeout: the query took over ${timeout} s.`)),
      timeout * 1000,
    );
    outer?.addEventListener('abort', stop);
    try {
      const result = new Rows(maxRows);
      const reading = engine.read(sql, result, controller.signal);
      running.set(controller, reading);
      await reading;
      // An interrupted query may end as if it had no more rows.
      controller.signal.throwIfAborted();
      return { columns: result.columns, rows: result.rows, truncated: result.truncated };
    } catch (error) {
      throw controller.signal.aborted ? controller.signal.reason : error;
    } finally {
      running.delete(controller);
      clearTimeout(timer);
      outer?.removeEventListener('abort', stop);
    }
  }
  const lookUp = async (sql: string): Promise<string[][]> => (await read(sql, 1_000_000)).rows.map((row) => row.map(cellText));
  await lookUp('select 1');

  return {
    dialect,
    async query(sql: string, { signal, maxRows = max_rows }: QueryOptions = {}): Promise<Table> {
      return read(readOnlySql(sql, dialect), Math.min(maxRows, max_rows), signal);
    },
    async tables(): Promise<string[]> {
      return (await lookUp(tablesSql(dialect))).map((row) => row.join('.'));
    },
    async columns(table: string): Promise<Column[]> {
      const rows = await lookUp(columnsSql(table, dialect));
      return rows.filter(([home]) => home === rows[0]?.[0]).map(([, name = '', type = '']) => ({ name, type }));
    },
    async close(): Promise<void> {
      closed = true;
      // DuckDB crashes the process if it is closed under a query, and a timed-out trial can leave one.
      for (const controller of running.keys()) controller.abort(new Error(CLOSED));
      await Promise.allSettled(running.values());
      engine.close?.();
    },
  };
}

async function openEngine(config: WarehouseConfig, settings: EngineSettings): Promise<Engine> {
  switch (config.type) {
    case 'duckdb':
      return (await import('./duckdb.js')).openDuckDb(config, settings);
    case 'postgres':
      return (await import('./postgres.js')).openPostgres(config, settings);
    case 'mysql':
      return (await import('./mysql.js')).openMySql(config, settings);
  }
}
