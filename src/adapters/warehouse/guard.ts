import { type Statement, splitStatements } from '../../sql/statements.js';
import { identifierOf } from '../../sql/tokens.js';

const oneOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

// Functions that act outside the transaction, or that run SQL which this check cannot see.
const DUCKDB_FUNCTIONS = oneOf(String.raw`
  enable_\w+ disable_\w+ \w*checkpoint truncate_duckdb_logs write_log \w+_external_resource\w* query json_execute_serialized_sql`);
const POSTGRES_FUNCTIONS = oneOf(String.raw`
  set_config pg_terminate_backend pg_cancel_backend pg_notify pg_promote pg_stat_file pg_stat\w*_reset\w* pg_\w+_backup
  pg_(?:read|ls|file|reload|rotate|switch|create|drop|copy|logical|backup|wal_replay|log_backend|import)_\w+
  pg_replication_(?:slot|origin)_\w+ lo_(?:import|export|unlink|create?|put|from_bytea|open) dblink\w*
  query_to_xml\w* ts_stat ts_rewrite crosstab\d? connectby`);
// Matched in strings and comments too, since a server's sql_mode decides where those end.
const MYSQL_WORDS =
  /outfile\b|dumpfile\b|load_file\b|\bsys_e(?:xec|val)\b|\bfiles\s*\(|\bset_var\s*\(|max_execution_time\s*\(|\/\*M?!/i;

/**
 * Gives the SQL to run, or throws if it is more than a query. Each engine also runs it in a read-only transaction; this check
 * covers what such a transaction allows, such as ending itself, changing a setting or writing a file.
 */
export function readOnlySql(sql: string, dialect: string): string {
  const statements = splitStatements(sql, dialect);
  if (!statements[0]) throw new Error('There is no SQL to run.');
  const scratch = dialect === 'duckdb' && statements.some(({ kind }) => kind === 'temporary');
  for (const statement of statements) {
    const fault =
      forbiddenKind(statement, scratch) ?? (dialect === 'mysql' ? MYSQL_WORDS.exec(sql)?.[0] : forbiddenCall(statement, dialect));
    if (fault) throw new Error(`${fault} is not allowed: this session is read-only.`);
  }
  if (dialect === 'duckdb') return sql;
  if (statements.length > 1) throw new Error('Send one statement at a time.');
  // Without leading comments, the server cannot find another first word than the one that was checked.
  return sql.slice(statements[0].start);
}

function forbiddenKind({ kind, verb, tokens }: Statement, scratch: boolean): string | undefined {
  if (kind === 'explain' && tokens.some(({ text }) => text === 'analyze' || text === 'analyse')) return 'EXPLAIN ANALYZE';
  if (kind === 'query' || kind === 'lookup' || kind === 'explain') return undefined;
  // A temporary secret would outlive the query.
  if (tokens.slice(1, 5).some(({ text }, at) => text === 'secret' && /^temp/.test(tokens[at]?.text ?? '')))
    return 'CREATE SECRET';
  // The transaction lets these reach temporary tables only.
  if (scratch && (kind === 'temporary' || ['insert', 'update', 'delete'].includes(verb))) return undefined;
  if (kind === 'unknown') throw new Error(`Syntax error: a query cannot start with "${verb}", and only queries are run.`);
  return ['with', 'select', 'explain'].includes(verb) ? 'A write' : verb.toUpperCase();
}

function forbiddenCall({ tokens }: Statement, dialect: string): string | undefined {
  for (const [at, token] of tokens.entries()) {
    if (token.kind !== 'word' && token.kind !== 'name') continue;
    const name = identifierOf(token);
    // Postgres can call a function with no parentheses, as in `(x).f`.
    const reaches =
      dialect === 'postgres' ? POSTGRES_FUNCTIONS.test(name) : tokens[at + 1]?.text === '(' && DUCKDB_FUNCTIONS.test(name);
    if (reaches) return `${name}()`;
    if (token.text === 'u' && tokens[at + 1]?.text === '&' && tokens[at + 2]?.kind === 'name') return 'A name in escapes';
  }
  return undefined;
}
