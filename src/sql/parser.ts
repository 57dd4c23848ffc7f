import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Known } from '../core/known.js';
import type { Limits } from '../core/limits.js';
import { excerpt } from '../core/words.js';
import { type Dialect, dialectOf } from './dialects.js';
import { assemble } from './parse/assemble.js';
import { bodyOf, type Node } from './parse/ast.js';
import { parseDeep, SAFE_DEPTH } from './parse/deep.js';
import { Engine, type Outcome, type Parsed } from './parse/engine.js';
import { prepare } from './parse/prepare.js';
import type { Statement } from './statements.js';
import { tokenize } from './tokens.js';

/** The phrases of a longer query seldom recur, and the parser reads new ones faster together than apart. */
const MAX_ASSEMBLED_TOKENS = 800;

let loading: Promise<void> | undefined;
let compiled: WebAssembly.Module | undefined;
let engine: Engine | undefined;

/** Loads the SQL parser, once. Everything else in sql/ is synchronous. */
export function loadSqlParser(): Promise<void> {
  loading ??= (async () => {
    const path = createRequire(import.meta.url).resolve('@polyglot-sql/sdk/polyglot_sql.wasm');
    compiled = await WebAssembly.compile(await readFile(path));
  })();
  return loading;
}

/** One statement's tree. An unknown completes the sentence "The SQL could not be read: …". */
export function parseStatement(statement: Statement, dialect: string, limits: Limits): Known<Node> {
  if (Buffer.byteLength(statement.text) > limits.sqlBytes) return { unknown: `it is longer than ${limits.sqlBytes} bytes` };
  const prepared = prepare(statement, dialect, limits);
  if ('unknown' in prepared) return prepared;
  const { text, depth } = prepared.known;
  const parse = (sql: string): Parsed => parseText(sql, dialectOf(dialect));
  if (depth <= SAFE_DEPTH && statement.tokens.length <= MAX_ASSEMBLED_TOKENS) {
    const { tokens, start } = text === statement.text ? statement : { tokens: tokenize(text, dialect), start: 0 };
    const assembled = assemble({ text, tokens, start, dialect, parse });
    if (assembled) return { known: assembled };
  }
  const inParts = depth > SAFE_DEPTH ? parseDeep(text, dialect, parse) : undefined;
  const result = inParts?.success ? inParts : parse(text);
  if (!result.success && result.error.includes('E_GUARD_'))
    return { unknown: 'it is nested or chained more deeply than the parser can follow' };
  if (!result.success)
    return { unknown: `it does not parse as ${dialect} (${excerpt(result.error.replace(/^.*?column \d+: /, ''))})` };
  const [node, extra] = result.ast;
  return node && !extra ? { known: node } : { unknown: 'it holds several statements with no semicolon between them' };
}

/** Parses text that has been prepared. */
export function parseText(sql: string, { parser, family }: Dialect): Parsed {
  if (family !== 'clickhouse' || !/^(?:select|with)\b/i.test(sql)) return withEngine((own) => own.parse(sql, parser));
  // For ClickHouse the parser silently drops the rest of a query from the first word that it does not know, except in parentheses.
  const parsed = withEngine((own) => own.parse(`(${sql})`, parser));
  return parsed.success ? { success: true, ast: parsed.ast.map((node) => bodyOf(node).this) } : parsed;
}

/** Calls the parser. A crash is a failure of this call alone, since the next gets a fresh instance. */
export function withEngine<T>(use: (parser: Engine) => Outcome<T>): Outcome<T> {
  if (!compiled) throw new Error('Call loadSqlParser() before reading SQL.');
  engine ??= new Engine(compiled);
  try {
    return use(engine);
  } catch {
    engine = undefined;
    return { success: false, error: 'the parser crashed' };
  }
}
