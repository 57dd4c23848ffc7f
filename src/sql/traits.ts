import { aggregateNamed } from './aggregates.js';

/**
 * What a token may be, as bits. A statement has those of all its tokens, so one test tells whether a stage has anything
 * to look for in it. A trait only says where to look: the stage decides what the token means in its place.
 */
export enum Trait {
  /** A parenthesis, a bracket, a brace or CASE. */
  Opens = 1 << 0,
  Closes = 1 << 1,
  /** A comment, or the end of a statement. */
  Divides = 1 << 2,
  Changes = 1 << 3,
  Catalog = 1 << 4,
  Limits = 1 << 5,
  Summarises = 1 << 6,
  /** The parser cannot take it as it is. */
  Rewritten = 1 << 7,
  /** It opens a clause, or parts the phrases of one. */
  Structure = 1 << 8,
  /** A constant that follows is compared with something. */
  Compares = 1 << 9,
  /** White space beside it means nothing. */
  Loose = 1 << 10,
  Reserved = 1 << 11,
  /** A word that is not written in lower case. */
  Capitals = 1 << 12,
}

export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const RESERVED = wordSet(`
  all and any array as asc between by case cast check column create cross current_date default desc distinct else end except exists
  false fetch for from full group having in inner intersect interval into is join key left like limit natural not null offset on or order
  outer over partition qualify range right rows select set some table then to top true union unique user using values when where window with`);

/** In the order in which they must come. */
export const CLAUSE_WORDS: readonly string[] = [...wordSet('with select from where group having qualify order limit')];
export const COMBINERS = wordSet('union intersect except minus |>');
export const TYPES_WITH_COMMAS = wordSet('struct map');

export const QUERY_VERBS = wordSet('select with from values table pivot unpivot sel summarize');
export const LOOKUP_VERBS = wordSet('show describe desc pragma list ls help exists');
/** These run code that the statement itself may not show. */
export const PROCEDURE_VERBS = wordSet('call exec execute do perform');
export const CHANGING_VERBS = wordSet(`
  insert update delete merge upsert replace truncate create drop alter rename grant revoke deny undrop comment
  copy load import restore vacuum optimize refresh reindex cluster msck exchange put remove`);

export const SEQUENCE_FUNCTIONS = wordSet('nextval setval');
/** Built-in functions, and those of well-known extensions, that change what a database stores. */
export const WRITING_FUNCTIONS = wordSet(`
  lo_create lo_creat lo_from_bytea lo_import lo_put lo_truncate lo_truncate64 lo_unlink lowrite dblink_exec
  pg_create_logical_replication_slot pg_create_physical_replication_slot pg_drop_replication_slot pg_replication_slot_advance
  pg_logical_slot_get_changes pg_logical_emit_message pg_import_system_collations pg_file_write pg_file_unlink
  create_hypertable drop_chunks compress_chunk decompress_chunk add_retention_policy add_compression_policy
  create_distributed_table create_reference_table undistribute_table
  addgeometrycolumn dropgeometrycolumn dropgeometrytable updategeometrysrid dbgen dsdgen`);
/** These run the SQL in one of their arguments. */
export const RUNNING_FUNCTIONS = wordSet('dblink dblink_send_query postgres_execute mysql_execute openquery query_to_xml');

export const CATALOG_SCHEMAS = wordSet('information_schema pg_catalog sys syscat dbc');
export const CATALOG_TABLES =
  /^(?:sqlite_(?:temp_)?(?:master|schema)|pragma_\w+|duckdb_\w+|pg_(?:tables|views|class|attribute|namespace|indexes|type|constraint|description|matviews|table_def)|svv_\w+|(?:all|user|dba)_(?:tables|views|tab_columns)|__tables__)$/;

const LISTS: readonly (readonly [Trait, Iterable<string>])[] = [
  [Trait.Opens, wordSet('( [ { case')],
  [Trait.Closes, wordSet(') ] } end')],
  [Trait.Divides, wordSet('; go')],
  [
    Trait.Changes,
    [...CHANGING_VERBS, ...SEQUENCE_FUNCTIONS, ...WRITING_FUNCTIONS, ...RUNNING_FUNCTIONS, 'into', 'next', 'procedure'],
  ],
  [Trait.Catalog, [...CATALOG_SCHEMAS, 'system']],
  [Trait.Limits, wordSet('limit top fetch')],
  [Trait.Summarises, wordSet('group order')],
  [Trait.Rewritten, wordSet('create table top variant interval // : …')],
  [Trait.Structure, [...CLAUSE_WORDS, ...COMBINERS, ...TYPES_WITH_COMMAS, ',', 'and', 'between']],
  [Trait.Compares, wordSet('= <> != < <= > >= between and date')],
  [Trait.Loose, wordSet('( ) ,')],
  [Trait.Reserved, RESERVED],
];

const LISTED = new Map<string, number>();
for (const [trait, texts] of LISTS) for (const text of texts) LISTED.set(text, (LISTED.get(text) ?? 0) | trait);

/** The traits of a symbol or a lower-cased word. */
export function traitsOf(text: string): number {
  return (
    (LISTED.get(text) ?? 0) | (aggregateNamed(text) ? Trait.Summarises : 0) | (CATALOG_TABLES.test(text) ? Trait.Catalog : 0)
  );
}
