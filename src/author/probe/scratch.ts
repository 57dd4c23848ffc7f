import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quotedIdentifier, quotedString } from '@duckdb/node-api';
import { openWarehouse } from '../../adapters/warehouse/open.js';
import type { Warehouse } from '../../adapters/warehouse/warehouse.js';
import type { Cell, Table } from '../../core/table.js';
import type { TableName } from '../../sql/facts.js';
import type { Copy, Row } from './copy.js';

/** A row that a change adds to a table. */
export interface Added {
  readonly table: Copy;
  readonly row: Row;
}

/**
 * Copies of tables in an in-memory DuckDB that is read-only and cannot reach files or the network. Each table is a view
 * over its copy and an empty table of added rows, which a query's own temporary table of that name stands in for.
 * So no change outlives its query.
 */
export class Scratch {
  private constructor(
    private readonly warehouse: Warehouse,
    private readonly copies: readonly Copy[],
  ) {}

  /** `names` are the names by which queries read the copies. */
  static async open(names: readonly (readonly [TableName, Copy])[], timezone: string): Promise<Scratch> {
    const copies = [...new Set(names.map(([, copy]) => copy))];
    const folder = await mkdtemp(join(tmpdir(), 'tieout-probe-'));
    try {
      const script: string[] = [];
      for (const [index, copy] of copies.entries()) {
        const file = join(folder, `${index}.jsonl`);
        await writeFile(file, copy.rows.map((row) => JSON.stringify({ cells: row.map(textOf) })).join('\n'));
        const source = `read_json(${quotedString(file)}, format = 'newline_delimited', columns = {cells: 'varchar[]'})`;
        script.push(`create table tieout_copy_${index} as select ${typed(copy)} from ${source}`);
        script.push(`create table tieout_added_${index} as from tieout_copy_${index} limit 0`);
      }
      for (const [name, copy] of names) {
        const parts = name.map(quotedIdentifier);
        const index = copies.indexOf(copy);
        if (parts.length > 2) script.push(`attach if not exists ':memory:' as ${parts[0]}`);
        if (parts.length > 1) script.push(`create schema if not exists ${parts.slice(0, -1).join('.')}`);
        script.push(
          `create view if not exists ${parts.join('.')} as from memory.main.tieout_copy_${index} union all from tieout_added_${index}`,
        );
      }
      await writeFile(join(folder, 'setup.sql'), script.join(';\n'));
      return new Scratch(await openWarehouse({ type: 'duckdb', setup: ['setup.sql'] }, folder, timezone), copies);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Runs DuckDB SQL on the copies with some rows added. Throws the engine's message. */
  query(sql: string, added: readonly Added[] = []): Promise<Table> {
    const shadows = [...new Set(added.map(({ table }) => table))].map((copy) => {
      const lists = added
        .filter(({ table }) => table === copy)
        .map(({ row }) => `([${row.map(literalOf).join(', ')}]::varchar[])`);
      return `create temp table tieout_added_${this.copies.indexOf(copy)} as select ${typed(copy)} from (values ${lists.join(', ')}) added(cells);\n`;
    });
    return this.warehouse.query(shadows.join('') + sql);
  }

  close(): Promise<void> {
    return this.warehouse.close();
  }
}

function textOf(cell: Cell): string | null {
  return cell === null ? null : String(cell);
}

function literalOf(cell: Cell): string {
  return cell === null ? 'null' : quotedString(String(cell));
}

function typed({ columns, types }: Copy): string {
  return columns.map((column, at) => `try_cast(cells[${at + 1}] as ${types[at]}) as ${quotedIdentifier(column)}`).join(', ');
}
