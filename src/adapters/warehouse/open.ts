import { cellText, type Table } from '../../core/table.js';
import { identifierOf, tokenize } from '../../sql/tokens.js';
import type { WarehouseConfig } from '../../suite/schema/connections.js';
import { readOnlySql } from './guard.js';
import type { Column, Engine, EngineSettings, QueryOptions, Warehouse } from './warehouse.js';

const OWN_TABLES = `table_schema not in ('information_schema', 'pg_catalog', 'mysql', 'performance_schema', 'sys', '_statistics_', '__internal_schema')`;

/** Connects, and fails early if it cannot. `config` has had its `${NAME}`s expanded; `timezone` is the sessions'. */
export async function openWarehouse(config: WarehouseConfig, suiteDir: string, timezone = 'UTC'): Promise<Warehouse> {
  const { type: dialect, timeout = 60, max_rows = 100_000 } = config;
  const engine = await openEngine(config, { suiteDir, timezone, timeoutMs: Math.ceil(timeout * 1000) });

  async function read(sql: string, maxRows: number, outer?: AbortSignal): Promise<Table> {
    outer?.throwIfAborted();
    const controller = new AbortController();
    const stop = (): void => controller.abort(outer?.reason);
    const timer = setTimeout(
      () => controller.abort(new Error(`Statement timeout: the query took over ${timeout} s.`)),
      timeout * 1000,
    );
    outer?.addEventListener('abort', stop);
    try {
      const { columns, rows } = await engine.read(sql, maxRows, controller.signal);
      // An interrupted query may end as if it had no more rows.
      controller.signal.throwIfAborted();
      return { columns, rows: rows.slice(0, maxRows), truncated: rows.length > maxRows };
    } catch (error) {
      throw controller.signal.aborted ? controller.signal.reason : error;
    } finally {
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
      const rows = await lookUp(
        `select table_schema, table_name from information_schema.tables where ${OWN_TABLES} order by 1, 2`,
      );
      return rows.map((row) => row.join('.'));
    },
    async columns(table: string): Promise<Column[]> {
      const parts = tokenize(table, dialect).filter(({ text }) => text !== '.');
      const [name = '', schema] = parts.map(identifierOf).reverse();
      const current = dialect === 'mysql' ? 'database()' : 'current_schema()';
      const rows = await lookUp(
        `select table_schema, column_name, ${dialect === 'mysql' ? 'column_type' : 'data_type'} from information_schema.columns
         where lower(table_name) = ${literal(name, dialect)} and ${schema ? `lower(table_schema) = ${literal(schema, dialect)}` : OWN_TABLES}
         order by case when table_schema = ${current} then 0 else 1 end, table_schema, ordinal_position`,
      );
      return rows.filter(([home]) => home === rows[0]?.[0]).map(([, name = '', type = '']) => ({ name, type }));
    },
    close: async (): Promise<void> => engine.close?.(),
  };
}

function literal(text: string, dialect: string): string {
  return `'${(dialect === 'mysql' ? text.replaceAll('\\', '\\\\') : text).replaceAll("'", "''")}'`;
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
