import { aggregateNamed } from './aggregates.js';
import { readsOnlyCatalog } from './catalog.js';
import { type Dialect, dialectOf } from './dialects.js';
import type { Change } from './effects.js';
import { exportedBy } from './inner-queries.js';
import { changesOf } from './running.js';
import { deepening, nesting, type Token, textAt, tokenize } from './tokens.js';
import { LOOKUP_VERBS, QUERY_VERBS, Trait, wordSet } from './traits.js';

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
  /** The bits of `Trait` that any of its tokens has. */
  readonly traits: number;
  /** How deeply its parentheses, brackets and CASEs nest. */
  readonly depth: number;
  /** The query whose rows it sends to a file or to the client, if it is an export. */
  readonly exported: Statement | undefined;
}

const SESSION_VERBS = wordSet(`use set unset reset begin start commit rollback end savepoint release abort declare install attach
  detach analyze checkpoint discard deallocate cache uncache go print export unload load copy alter`);
const NO_CHANGES: readonly Change[] = [];
const SQL_START =
  /^(?:\s|\(|--[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:select\s[\s\S]*?\bfrom\b|select\s*[\d'(*]|select\s+\w+\(|select\s+current_|with\s+(?:recursive\s+)?\S+(?:\s*\([^()]*\))?\s+as\s*(?:not\s+)?(?:materialized\s*)?\(|from\s+\S+\s*(?:;|$|select\b|where\b|limit\b)|insert\s+(?:into|overwrite|or|ignore)\s|update\s+\S+\s+(?:\w+\s+){0,2}set\s|delete\s+from\s|merge\s+into\s|(?:create|drop|alter|truncate)\s+(?:\w+\s+){0,4}?(?:table|view|schema|database|index)\s|show\s+(?:\w+\s+)?(?:tables|columns|databases|schemas|views|create|catalogs)\b|(?:describe|desc|use)\s+(?:table\s+|schema\s+|database\s+)?\S+\s*(?:;|$)|pragma\s+\w|explain\s+(?:\w+\s+){0,2}(?:select|with)\s|set\s+\S+\s*(?:=|to\s)|(?:grant|revoke)\s+(?:select|all|insert|usage)\b)/i;

/** Reading a step asks about its SQL several times in a row. */
let latest = { sql: '', dialect: '', statements: [] as readonly Statement[] };

/** The statements of a script, each classified by its tokens alone. */
export function splitStatements(sql: string, dialect: string): readonly Statement[] {
  if (latest.sql !== sql || latest.dialect !== dialect)
    latest = { sql, dialect, statements: statementsOf(sql, dialectOf(dialect)) };
  return latest.statements;
}

function statementsOf(sql: string, dialect: Dialect): Statement[] {
  const all = tokenize(sql, dialect.name);
  let traits = 0;
  for (const token of all) traits |= token.traits;
  if (!(traits & Trait.Divides)) return all.length > 0 ? [statementOf(sql, all, dialect, 0)] : [];
  const statements: Statement[] = [];
  let tokens: Token[] = [];
  let comments = 0;
  for (const token of all) {
    if (token.text === ';' || (token.text === 'go' && endsBatch(sql, token, dialect))) {
      if (tokens.length > 0) statements.push(statementOf(sql, tokens, dialect, comments));
      tokens = [];
      comments = 0;
    } else if (token.kind !== 'comment') tokens.push(token);
    else if (tokens.length > 0) comments++;
  }
  if (tokens.length > 0) statements.push(statementOf(sql, tokens, dialect, comments));
  return statements;
}

const PRECEDENCE: readonly StatementKind[] = ['query', 'write', 'temporary', 'lookup', 'unknown', 'explain', 'session'];

/** What a step's SQL is as a whole: its last data query if it has one. For every write in it, see `splitStatements`. */
export function classifySql(sql: string, dialect: string): SqlClass {
  return classOf(splitStatements(sql, dialect));
}

/** The same for SQL that has been split. */
export function classOf(statements: readonly Statement[]): SqlClass {
  if (statements.length === 1) return forClient(statements[0] as Statement);
  const answered = statements.map(forClient);
  for (const kind of PRECEDENCE) {
    const statement = answered.findLast((candidate) => candidate.kind === kind);
    if (statement) return statement;
  }
  return { kind: 'unknown', limited: false, preview: false };
}

/** A statement, or the query in it where `COPY … TO STDOUT` only hands that query's rows back. */
export function forClient(statement: Statement): Statement {
  return statement.exported && statement.tokens.some(({ text }) => text === 'stdout') ? statement.exported : statement;
}

/** Whether a tool's input starts the way that SQL does, and not the way that a sentence or a program does. */
export function looksLikeSql(text: string): boolean {
  return SQL_START.test(text.slice(0, 20_000));
}

/** T-SQL's GO, alone on its line. */
function endsBatch(sql: string, { start, end }: Token, dialect: Dialect): boolean {
  const [before, after] = [sql.slice(Math.max(0, start - 40), start), sql.slice(end, end + 40)];
  return dialect.family === 'tsql' && /[\r\n][ \t]*$/.test(before) && /^[ \t]*(?:[\r\n]|$)/.test(after);
}

function statementOf(sql: string, tokens: readonly Token[], dialect: Dialect, comments: number): Statement {
  let traits = comments > 0 ? Trait.Rewritten : 0;
  let level = 0;
  let depth = 0;
  for (const token of tokens) {
    traits |= token.traits;
    level += deepening(token);
    if (level > depth) depth = level;
  }
  let verbAt = 0;
  while (verbAt < tokens.length && (textAt(tokens, verbAt) === '(' || tokens[verbAt]?.kind === 'template')) verbAt++;
  const verb = textAt(tokens, verbAt);
  const isQuery = QUERY_VERBS.has(verb);
  const changes = isQuery && !(traits & Trait.Changes) ? NO_CHANGES : changesOf(tokens, verbAt, dialect);
  const kind = kindOf(tokens, verb, changes, traits);
  const limited = kind === 'query' && (traits & Trait.Limits) !== 0 && isLimited(tokens);
  const preview = limited && !(traits & Trait.Summarises && tokens.some((_, at) => summarises(tokens, at)));
  const { start } = tokens[0] as Token;
  const text = sql.slice(start, (tokens[tokens.length - 1] as Token).end);
  const exported = kind === 'session' ? queryIn(exportedBy({ text, start, tokens }), dialect.name) : undefined;
  return { text, start, tokens, verb, kind, changes, limited, preview, traits, depth, exported };
}

/** The data query that some text starts with, if it does. */
export function queryIn(sql: string | undefined, dialect: string): Statement | undefined {
  const [first] = sql === undefined ? [] : statementsOf(sql, dialectOf(dialect));
  return first?.kind === 'query' ? first : undefined;
}

function kindOf(tokens: readonly Token[], verb: string, changes: readonly Change[], traits: number): StatementKind {
  if (changes.length > 0) return changes.every((change) => change.temporary) ? 'temporary' : 'write';
  if (QUERY_VERBS.has(verb)) return traits & Trait.Catalog && readsOnlyCatalog(tokens) ? 'lookup' : 'query';
  if (LOOKUP_VERBS.has(verb) || /^sp_(?:help|columns|tables)/.test(textAt(tokens, 1))) return 'lookup';
  if (verb === 'explain') return 'explain';
  return SESSION_VERBS.has(verb) ? 'session' : 'unknown';
}

function isLimited(tokens: readonly Token[]): boolean {
  let depth = 0;
  for (let at = 0; at < tokens.length - 1; at++) {
    const token = tokens[at] as Token;
    if (token.traits & Trait.Loose) depth += nesting(token);
    if (depth > 0 || !(token.traits & Trait.Limits)) continue;
    const { kind, text } = tokens[at + 1] as Token;
    if (token.text === 'fetch' ? text === 'first' || text === 'next' : kind === 'number' || kind === 'parameter' || text === '(')
      return true;
  }
  return false;
}

function summarises(tokens: readonly Token[], at: number): boolean {
  const text = textAt(tokens, at);
  const next = textAt(tokens, at + 1);
  return next === '(' ? aggregateNamed(text) !== undefined : next === 'by' && (text === 'order' || text === 'group');
}
