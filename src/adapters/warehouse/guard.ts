import { type Statement, splitStatements } from '../../sql/statements.js';
import { identifierOf } from '../../sql/tokens.js';

/** Functions that act outside the transaction, or that run SQL which this check cannot see. */
const REACHING: Readonly<Record<string, RegExp>> = {
  duckdb:
    /^(?:(?:en|dis)able_\w+|\w*checkpoint|truncate_duckdb_logs|write_log|\w+_external_resource\w*|query|json_execute_serialized_sql|read_duckdb|read_blob|read_text|sleep_ms)$/,
  postgres:
    /^(?:set_config|pg_(?:terminate|cancel)_backend|pg_(?:read|ls|stat_file|file|reload|rotate|switch|promote|create|drop|copy|replication|logical|backup|start|stop|wal_replay|stat_reset|stat_statements_reset|log_backend|import)\w*|pg_notify|lo_\w+|dblink\w*|(?:query|cursor)_to_xml\w*|ts_stat|ts_rewrite|crosstab\d?)$/,
  mysql: /^(?:load_file|sys_exec|sys_eval|files)$/,
};

/**
 * Refuses SQL that is more than a query. Each engine also runs it in a read-only transaction; this check covers what such a
 * transaction allows, such as ending itself, changing a setting or writing a file.
 */
export function checkReadOnly(sql: string, dialect: string): void {
  const statements = splitStatements(sql, dialect);
  if (statements.length === 0) throw new Error('There is no SQL to run.');
  if (statements.length > 1 && dialect !== 'duckdb') throw new Error('Send one statement at a time.');
  for (const statement of statements) {
    const fault =
      faultOf(statement, dialect) ?? (dialect === 'mysql' && /\/\*(?:M?!|\+)/i.test(sql) ? 'A comment that is run' : undefined);
    if (fault) throw new Error(`${fault} is not allowed: this session is read-only.`);
  }
}

function faultOf({ kind, verb, tokens }: Statement, dialect: string): string | undefined {
  const allowed = ['query', 'lookup', 'explain'].includes(kind) || (kind === 'temporary' && dialect === 'duckdb');
  if (!allowed) return kind === 'write' && ['with', 'select', 'explain'].includes(verb) ? 'A write' : verb.toUpperCase();
  const words = new Set(tokens.flatMap(({ kind, text }) => (kind === 'word' ? [text] : [])));
  if (verb === 'explain' && (words.has('analyze') || words.has('analyse'))) return 'EXPLAIN ANALYZE';
  if (dialect === 'mysql' && words.has('into')) return 'INTO';
  const call = tokens.find(
    (token, at) =>
      tokens[at + 1]?.text === '(' && ['word', 'name'].includes(token.kind) && REACHING[dialect]?.test(identifierOf(token)),
  );
  // U&"…" spells a name in escapes, which would hide it from the list.
  const escaped = tokens.some(({ text }, at) => text === 'u' && tokens[at + 1]?.text === '&' && tokens[at + 2]?.kind === 'name');
  return call ? `${identifierOf(call)}()` : escaped ? 'An escaped name' : undefined;
}
