import type { Warehouse } from '../../adapters/warehouse/warehouse.js';
import { messageOf } from '../../core/errors.js';
import type { Known } from '../../core/known.js';
import { type Cell, cellText } from '../../core/table.js';
import { excerpt } from '../../core/words.js';
import type { TableName } from '../../sql/facts.js';
import { formatName, parseName, sameTable } from '../../sql/names.js';

export type Row = readonly Cell[];

/** A table as it was read from the warehouse. */
export interface Copy {
  readonly name: TableName;
  /** Lower-cased. */
  readonly columns: readonly string[];
  /** DuckDB's. */
  readonly types: readonly string[];
  readonly rows: readonly Row[];
  /** It has more rows than the warehouse's `max_rows`. */
  readonly partial: boolean;
  /** The columns of each primary key and unique constraint. */
  readonly unique: readonly (readonly string[])[];
  /** The columns that a foreign key guards and that cannot be NULL. */
  readonly enforced: readonly string[];
}

const TYPES: readonly [RegExp, string][] = [
  [/[[(]\]|^(?:struct|map|array|json|union)/, 'varchar'],
  [/^bool/, 'boolean'],
  [/^interval/, 'interval'],
  [/^u?(?:tiny|small|medium|big|huge)?int|serial|^year/, 'hugeint'],
  [/^(?:decimal|numeric)/, 'decimal'],
  [/^(?:double|float|real)/, 'double'],
  [/^timestamp(?:tz| with time zone)/, 'timestamptz'],
  [/^(?:timestamp|datetime)/, 'timestamp'],
  [/^date$/, 'date'],
];

function duckDbType(type: string, cells: () => readonly Cell[]): string {
  const found = TYPES.find(([pattern]) => pattern.test(type.toLowerCase()))?.[1] ?? 'varchar';
  // Dates can be moved by an INTEGER, and by no wider type.
  if (found === 'hugeint') return /huge|ubig/i.test(type) ? found : /big|^uint/i.test(type) ? 'bigint' : 'integer';
  if (found !== 'decimal') return found;
  const places = cells().reduce((most, cell) => Math.max(most, cellText(cell).split('.')[1]?.length ?? 0), 0);
  return places > 18 ? 'double' : `decimal(38, ${places})`;
}

/** Reads tables from a warehouse, each once. It only ever reads. */
export class Copier {
  readonly #copies = new Map<string, Known<Copy>>();
  #names: string[] | undefined;

  constructor(private readonly warehouse: Warehouse) {}

  async copy(table: TableName): Promise<Known<Copy>> {
    this.#names ??= await this.warehouse.tables();
    const matches = this.#names.filter((name) => sameTable(parseName(name), table));
    const name = matches.length > 1 ? matches.find((one) => /^(?:main|public)\./.test(one)) : matches[0];
    if (name === undefined)
      return { unknown: `the warehouse has ${matches.length > 1 ? 'more than one' : 'no'} table ${formatName(table)}` };
    const copy =
      this.#copies.get(name) ??
      (await this.#read(name).catch((error: unknown) => ({
        unknown: `${name} could not be read (${excerpt(messageOf(error))})`,
      })));
    this.#copies.set(name, copy);
    return copy;
  }

  async #read(name: string): Promise<Known<Copy>> {
    const { warehouse } = this;
    const mark = warehouse.dialect === 'mysql' ? '`' : '"';
    const quoted = name
      .split('.')
      .map((part) => mark + part.replaceAll(mark, mark + mark) + mark)
      .join('.');
    const declared = await warehouse.columns(quoted);
    const { columns, rows, truncated } = await warehouse.query(`select * from ${quoted}`);
    const types = columns.map((column, at) =>
      duckDbType(declared.find((one) => one.name === column)?.type ?? '', () => rows.map((row) => row[at] ?? null)),
    );
    const lowered = columns.map((column) => column.toLowerCase());
    return {
      known: { name: parseName(name), columns: lowered, types, rows, partial: truncated, ...(await this.#constraints(name)) },
    };
  }

  async #constraints(name: string): Promise<Pick<Copy, 'unique' | 'enforced'>> {
    const { rows } = await this.warehouse.query(
      `select k.table_schema, k.table_name, k.constraint_name, t.constraint_type, k.column_name, c.is_nullable
       from information_schema.key_column_usage k
       join information_schema.table_constraints t
         on t.constraint_name = k.constraint_name and t.table_schema = k.table_schema and t.table_name = k.table_name
       join information_schema.columns c
         on c.column_name = k.column_name and c.table_schema = k.table_schema and c.table_name = k.table_name
       order by k.ordinal_position`,
    );
    const unique = new Map<string, string[]>();
    const enforced: string[] = [];
    for (const [schema, table, constraint = '', type, column = '', nullable] of rows.map((row) => row.map(cellText))) {
      if (`${schema}.${table}` !== name) continue;
      if (type !== 'FOREIGN KEY') unique.set(constraint, [...(unique.get(constraint) ?? []), column.toLowerCase()]);
      else if (nullable === 'NO') enforced.push(column.toLowerCase());
    }
    return { unique: [...unique.values()], enforced };
  }
}
