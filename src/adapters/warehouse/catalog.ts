import { identifierOf, tokenize } from '../../sql/tokens.js';
import type { WarehouseConfig } from '../../suite/schema/connections.js';

type Dialect = WarehouseConfig['type'];

/** For each engine, every column that the login may read, with `away` 0 in the schema that a bare name means. */
const COLUMNS: Readonly<Record<Dialect, string>> = {
  duckdb: `select case when table_catalog = current_database() then '' else table_catalog || '.' end || table_schema as home,
      table_name, column_name, data_type, ordinal_position, (table_schema <> current_schema())::int as away
    from information_schema.columns`,
  // information_schema leaves out materialized views.
  postgres: `select nspname as home, relname as table_name, attname as column_name, format_type(atttypid, atttypmod) as data_type,
      attnum as ordinal_position, (not pg_table_is_visible(c.oid))::int as away
    from pg_attribute join pg_class c on c.oid = attrelid join pg_namespace n on n.oid = relnamespace
    where relkind in ('r', 'v', 'm', 'f', 'p') and not relispartition and attnum > 0 and not attisdropped
      and nspname !~ '^(pg_|information_schema$)' and has_column_privilege(c.oid, attnum, 'select')`,
  mysql: `select table_schema as home, table_name, column_name, column_type as data_type, ordinal_position,
      case when table_schema = database() then 0 else 1 end as away
    from information_schema.columns
    where table_schema not in ('information_schema', 'mysql', 'performance_schema', 'sys', '_statistics_', '__internal_schema')`,
};

/** Gives each table's schema and name. */
export function tablesSql(dialect: Dialect): string {
  return `select distinct home, table_name from (${COLUMNS[dialect]}) known order by 1, 2`;
}

/** Gives the schema, name and type of the columns of each table that `table` could mean, the likeliest table first. */
export function columnsSql(table: string, dialect: Dialect): string {
  const literal = (text: string): string =>
    `'${(dialect === 'mysql' ? text.replaceAll('\\', '\\\\') : text).replaceAll("'", "''")}'`;
  // A name may be quoted as in SQL, or written bare with spaces in it, as the list of tables has it.
  const quoted = tokenize(table, dialect).filter(({ text }) => text !== '.');
  const parts = /["`]/.test(table) ? quoted.map(identifierOf) : table.trim().toLowerCase().split('.');
  const [name = '', schema, catalog] = parts.reverse();
  const homes = schema === undefined ? [] : [schema, `${catalog}.${schema}`, `${schema}.main`];
  return `select home, column_name, data_type from (${COLUMNS[dialect]}) known
    where lower(table_name) = ${literal(name)} ${schema === undefined ? '' : `and lower(home) in (${homes.map(literal).join(', ')})`}
    order by away, home, ordinal_position`;
}
