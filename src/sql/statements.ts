import { aggregateNamed } from './aggregates.js';
import { type Dialect, dialectOf } from './dialects.js';
import { CHANGING_VERBS, type Change, changesIn } from './effects.js';
import type { TableName } from './facts.js';
import { nameAt } from './names.js';
import { TextCache } from './text-cache.js';
import { nesting, type Token, tokenize, unquote } from './tokens.js';

/**
 * - `query`: a data query.
 * - `lookup`: reads only the schema (SHOW, DESCRIBE, PRAGMA, information_schema).
 * - `write`: tries to change stored data or schema. It may be aimed at a table that an earlier statement made temporary.
 * - `temporary`: creates or changes only what it says is temporary.
 * - `session`: USE, SET, a transaction's bounds, an export and the like.
 * - `explain`: plans a statement without running it.
 * - `unknown`: a procedure call, or text that is not SQL.
 */
export type StatementKind = 'query' | 'lookup' | 'write' | 'temporary' | 'session' | 'explain' | 'unknown';

export interface SqlClass {
  readonly kind: StatementKind;
  /** The outermost query has LIMIT, TOP or FETCH. */
  readonly limited: boolean;
  /** It is limited, and has neither an aggregate nor ORDER BY. */
  readonly preview: boolean;
}

export interface Statement extends SqlClass {
  /** From its first token to its last, with no semicolon. */
  readonly text: string;
  /** Where `text` starts in the SQL that was split. Tokens' offsets count from the start of that SQL too. */
  readonly start: number;
  /** Without comments. */
  readonly tokens: readonly Token[];
  /** Its first word. */
  readonly verb: string;
  readonly changes: readonly Change[];
}

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));
const QUERY_VERBS = words('select with from values table pivot unpivot sel summarize');
const LOOKUP_VERBS = words('show describe desc pragma list ls help exists');
const SESSION_VERBS = words(`use set unset reset begin start commit rollback end savepoint release abort declare install attach
  detach analyze checkpoint discard deallocate cache uncache go print export unload load copy alter`);
/** These run code that the statement itself may not show. */
export const PROCEDURE_VERBS: ReadonlySet<string> = words('call exec execute do perform');
const CATALOG_SCHEMAS = words('information_schema pg_catalog sys syscat dbc');
const SYSTEM_TABLES = words('tables columns databases parts functions dictionaries');
const CATALOG_TABLES =
  /^(?:sqlite_(?:temp_)?(?:master|schema)|pragma_\w+|duckdb_\w+|pg_(?:tables|views|class|attribute|namespace|indexes|type|constraint|description|matviews|table_def)|svv_\w+|(?:all|user|dba)_(?:tables|views|tab_columns)|__tables__)$/;
const SQL_START =
  /^(?:\s|\(|--[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:select\s[\s\S]*?\bfrom\b|select\s*[\d'(*]|select\s+\w+\(|select\s+current_|with\s+(?:recursive\s+)?\S+(?:\s*\([^()]*\))?\s+as\s*(?:not\s+)?(?:materialized\s*)?\(|from\s+\S+\s*(?:;|$|select\b|where\b|limit\b)|insert\s+(?:into|overwrite|or|ignore)\s|update\s+\S+\s+(?:\w+\s+){0,2}set\s|delete\s+from\s|merge\s+into\s|(?:create|drop|alter|truncate)\s+(?:\w+\s+){0,4}?(?:table|view|schema|database|index)\s|show\s+(?:\w+\s+)?(?:tables|columns|databases|schemas|views|create|catalogs)\b|(?:describe|desc|use)\s+(?:table\s+|schema\s+|database\s+)?\S+\s*(?:;|$)|pragma\s+\w|explain\s+(?:\w+\s+){0,2}(?:select|with)\s|set\s+\S+\s*(?:=|to\s)|(?:grant|revoke)\s+(?:select|all|insert|usage)\b)/i;

/** By dialect, so that the key is the SQL itself, whose hash the engine works out only once. */
const split = new Map<Dialect, TextCache<readonly Statement[]>>();

/** The statements of a script, each classified by its tokens alone. */
export function splitStatements(sql: string, dialect: string): readonly Statement[] {
  const traits = dialectOf(dialect);
  let cache = split.get(traits);
  if (!cache) {
    cache = new TextCache(100_000);
    split.set(traits, cache);
  }
  return cache.get(sql, () => statementsOf(sql, dialect));
}

function statementsOf(sql: string, dialect: string): Statement[] {
  const statements: Statement[] = [];
  let tokens: Token[] = [];
  for (const token of tokenize(sql, dialect)) {
    if (token.text === ';' || (token.text === 'go' && endsBatch(sql, token, dialect))) {
      if (tokens.length > 0) statements.push(statementOf(sql, tokens, dialectOf(dialect)));
      tokens = [];
    } else if (token.kind !== 'comment') tokens.push(token);
  }
  if (tokens.length > 0) statements.push(statementOf(sql, tokens, dialectOf(dialect)));
  return statements;
}

const PRECEDENCE: readonly StatementKind[] = ['query', 'write', 'temporary', 'lookup', 'unknown', 'explain', 'session'];

/** What a step's SQL is as a whole: its last data query if it has one. For every write in it, see `splitStatements`. */
export function classifySql(sql: string, dialect: string): SqlClass {
  return classOf(splitStatements(sql, dialect));
}

/** The same for SQL that has been split. */
export function classOf(statements: readonly Statement[]): SqlClass {
  if (statements.length === 1) return statements[0] as Statement;
  for (const kind of PRECEDENCE) {
    const statement = statements.findLast((candidate) => candidate.kind === kind);
    if (statement) return statement;
  }
  return { kind: 'unknown', limited: false, preview: false };
}

/** Whether a tool's input starts the way that SQL does, and not the way that a sentence or a program does. */
export function looksLikeSql(text: string): boolean {
  return SQL_START.test(text.slice(0, 20_000));
}

/** T-SQL's GO, alone on its line. */
function endsBatch(sql: string, { start, end }: Token, dialect: string): boolean {
  const [before, after] = [sql.slice(Math.max(0, start - 40), start), sql.slice(end, end + 40)];
  return dialectOf(dialect).family === 'tsql' && /[\r\n][ \t]*$/.test(before) && /^[ \t]*(?:[\r\n]|$)/.test(after);
}

function statementOf(sql: string, tokens: readonly Token[], dialect: Dialect): Statement {
  const start = tokens[0]?.start ?? 0;
  const verbAt = tokens.findIndex(({ kind, text }) => text !== '(' && kind !== 'template');
  const verb = tokens[verbAt]?.text ?? '';
  const changes = changesOf(tokens, verbAt, dialect);
  const kind = kindOf(tokens, verb, changes);
  const limited = kind === 'query' && isLimited(tokens);
  const preview = limited && !tokens.some((_, at) => summarises(tokens, at));
  return { text: sql.slice(start, tokens.at(-1)?.end), start, tokens, verb, kind, changes, limited, preview };
}

function changesOf(tokens: readonly Token[], verbAt: number, dialect: Dialect): Change[] {
  const verb = tokens[verbAt]?.text ?? '';
  if (LOOKUP_VERBS.has(verb) && verb !== 'pragma') return [];
  if (PROCEDURE_VERBS.has(verb))
    return tokens.filter(({ kind }) => kind === 'string').flatMap((token) => changesInString(token, dialect));
  if (verb !== 'explain') return changesIn(tokens, verbAt, dialect);
  // EXPLAIN ANALYZE runs its statement.
  const inner = tokens.findIndex(({ text }) => QUERY_VERBS.has(text) || CHANGING_VERBS.has(text));
  const analyses = ({ text }: Token, at: number): boolean =>
    (text === 'analyze' || text === 'analyse') && !['false', 'off', '0'].includes(tokens[at + 1]?.text ?? '');
  return inner > 0 && tokens.slice(0, inner).some(analyses) ? changesIn(tokens, inner, dialect) : [];
}

/** The body of a DO block, or SQL that is run from a string. */
function changesInString({ text }: Token, dialect: Dialect): Change[] {
  const body = text.startsWith('$') ? text.replace(/^\$\w*\$|\$\w*\$$/g, '') : unquote(text.replace(/^[a-z]/i, ''));
  const tokens = tokenize(`begin ${body}`, 'generic').filter(({ kind }) => kind !== 'comment');
  return changesIn(tokens, 0, dialect);
}

function kindOf(tokens: readonly Token[], verb: string, changes: readonly Change[]): StatementKind {
  if (changes.length > 0) return changes.every((change) => change.temporary) ? 'temporary' : 'write';
  if (QUERY_VERBS.has(verb)) return readsOnlyCatalog(tokens) ? 'lookup' : 'query';
  if (LOOKUP_VERBS.has(verb) || /^sp_(?:help|columns|tables)/.test(tokens[1]?.text ?? '')) return 'lookup';
  if (verb === 'explain') return 'explain';
  return SESSION_VERBS.has(verb) ? 'session' : 'unknown';
}

function readsOnlyCatalog(tokens: readonly Token[]): boolean {
  const ctes = new Set<string>();
  let catalog = false;
  let listed = -1;
  for (let at = 0; at < tokens.length; at++) {
    const text = tokens[at]?.text;
    if (text === 'as' && tokens[at + 1]?.text === '(') ctes.add(nameAt(tokens, at - 1).name.join('.'));
    if (text !== 'from' && text !== 'join' && !(text === ',' && at <= listed)) continue;
    const { name, end } = nameAt(tokens, at + 1);
    // A comma after a table, or after its alias, brings another table.
    listed = end + (tokens[end]?.text === 'as' ? 2 : 1);
    if (name.length === 0 || ctes.has(name.join('.'))) continue;
    if (!isCatalog(name)) return false;
    catalog = true;
  }
  return catalog;
}

function isCatalog(name: TableName): boolean {
  const table = name.at(-1) ?? '';
  if (name.at(-2) === 'system') return SYSTEM_TABLES.has(table);
  return name.slice(0, -1).some((part) => CATALOG_SCHEMAS.has(part)) || CATALOG_TABLES.test(table);
}

function isLimited(tokens: readonly Token[]): boolean {
  let depth = 0;
  return tokens.some((token, at) => {
    if (token.kind === 'symbol') depth += nesting(token);
    if (depth > 0 || token.kind !== 'word') return false;
    const next = tokens[at + 1];
    if (token.text === 'fetch') return next?.text === 'first' || next?.text === 'next';
    if (token.text !== 'limit' && token.text !== 'top') return false;
    return next?.kind === 'number' || next?.kind === 'parameter' || next?.text === '(';
  });
}

function summarises(tokens: readonly Token[], at: number): boolean {
  const text = tokens[at]?.text ?? '';
  const next = tokens[at + 1]?.text;
  return next === '(' ? aggregateNamed(text) !== undefined : next === 'by' && (text === 'order' || text === 'group');
}
