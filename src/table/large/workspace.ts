import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DuckDBConnection, DuckDBInstance, DuckDBValue } from '@duckdb/node-api';

// Importing it would first scan its hundred modules for their exports.
const duckdb = (): typeof import('@duckdb/node-api') => createRequire(import.meta.url)('@duckdb/node-api');

const MEBIBYTE = 1024 * 1024;
/** DuckDB may hold about as much as the files weigh, within these bounds, and spills the rest. */
const MEMORY = { least: 128 * MEBIBYTE, most: 448 * MEBIBYTE };
const MEMORY_PER_THREAD = 64 * MEBIBYTE;

export function sqlText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** A DuckDB database and a private folder, which are made when first used and last for one comparison. */
export class Workspace {
  readonly #functions: ((text: string) => string)[] = [];
  #folder: string | undefined;
  #instance: Promise<DuckDBInstance> | undefined;
  #registered = false;

  constructor(private readonly bytes: number) {}

  get folder(): string {
    this.#folder ??= mkdtempSync(join(tmpdir(), 'tieout-'));
    return this.#folder;
  }

  /** SQL that calls `apply` on the text of `argument`. */
  call(apply: (text: string) => string, argument: string): string {
    return `callback(${this.#functions.push(apply) - 1}, ${argument})`;
  }

  all(sql: string): Promise<DuckDBValue[][]> {
    return this.connected(async (connection) => (await connection.runAndReadAll(sql)).getRows());
  }

  /** Shows `visit` each of a query's `count` rows, and holds only a few at a time. */
  each(sql: string, count: number, visit: (row: DuckDBValue[]) => void): Promise<void> {
    return this.connected(async (connection) => {
      let seen = 0;
      for await (const chunk of await connection.stream(sql)) {
        const [columns, rows] = [chunk.getColumns(), chunk.rowCount];
        for (let row = 0; row < rows; row++) visit(columns.map((values) => values[row] ?? null));
        seen += rows;
      }
      // A stream that fails, as on a full disk, just ends. The rows that it kept back would pass for identical.
      if (seen !== count) throw new Error(`DuckDB gave ${seen} of ${count} rows. Is there room in ${tmpdir()}?`);
    });
  }

  async close(): Promise<void> {
    try {
      (await this.#instance)?.closeSync();
    } finally {
      if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
    }
  }

  private async connected<T>(use: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    const memory = Math.min(Math.max(this.bytes, MEMORY.least), MEMORY.most);
    this.#instance ??= duckdb().DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      memory_limit: `${memory}B`,
      temp_directory: join(this.folder, 'spill'),
      threads: String(Math.min(availableParallelism(), Math.floor(memory / MEMORY_PER_THREAD), 4)),
    });
    const connection = await (await this.#instance).connect();
    try {
      if (!this.#registered) this.register(connection);
      return await use(connection);
    } finally {
      connection.closeSync();
    }
  }

  private register(connection: DuckDBConnection): void {
    const callback = duckdb().DuckDBScalarFunction.create({
      name: 'callback',
      parameterTypes: [duckdb().INTEGER, duckdb().VARCHAR],
      returnType: duckdb().VARCHAR,
      mainFunction: (_, input, output) => {
        const apply = this.#functions[Number(input.getColumnVector(0).getItem(0))] ?? String;
        for (const [at, text] of input.getColumnValues(1).entries()) output.setItem(at, apply(String(text)));
        output.flush();
      },
    });
    connection.registerScalarFunction(callback);
    this.#registered = true;
  }
}
