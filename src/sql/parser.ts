import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import type { Known } from '../core/known.js';
import type { Limits } from '../core/limits.js';
import { excerpt } from '../core/words.js';
import type { Dialect } from './dialects.js';
import { assemble } from './parse/assemble.js';
import { bodyOf, type Node } from './parse/ast.js';
import { parseDeep, SAFE_DEPTH } from './parse/deep.js';
import { digest } from './parse/digest.js';
import { Engine, type Outcome, type Parsed } from './parse/engine.js';
import { outlinesOf } from './parse/outlines.js';
import { prepare } from './parse/prepare.js';
import type { Statement } from './statements.js';
import { tokenize } from './tokens.js';

/** The phrases of a longer query seldom recur, and the parser reads new ones faster together than apart. */
const MAX_ASSEMBLED_TOKENS = 800;

const WASM = '@polyglot-sql/sdk/polyglot_sql.wasm';

let loading: Promise<void> | undefined;
let compiled: WebAssembly.Module | undefined;
let engine: Engine | undefined;

/** Loads the SQL parser, once. Everything else in sql/ is synchronous. */
export function loadSqlParser(): Promise<void> {
  loading ??= (async () => {
    // Threads that start later are handed the module, with all of it that has been compiled by then.
    const inherited: unknown = getEnvironmentData(WASM);
    compiled = inherited instanceof WebAssembly.Module ? inherited : await compile();
    setEnvironmentData(WASM, compiled);
  })();
  return loading;
}

async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(createRequire(import.meta.url).resolve(WASM)));
}

/** One statement's tree. An unknown completes the sentence "The SQL could not be read: …". */
export function parseStatement(statement: Statement, dialect: Dialect, limits: Limits): Known<Node> {
  // A character takes at most three bytes.
  if (statement.text.length * 3 > limits.sqlBytes && Buffer.byteLength(statement.text) > limits.sqlBytes)
    return { unknown: `it is longer than ${limits.sqlBytes} bytes` };
  const { depth } = statement;
  if (depth > limits.sqlDepth) return { unknown: `it is nested more than ${limits.sqlDepth} levels deep` };
  const prepared = prepare(statement, dialect.name);
  if ('unknown' in prepared) return prepared;
  const text = prepared.known;
  const parse = (sql: string): Parsed => parseText(sql, dialect);
  if (depth <= SAFE_DEPTH && statement.tokens.length <= MAX_ASSEMBLED_TOKENS) {
    const isSame = text === statement.text;
    const assembled = assemble({
      text,
      start: isSame ? statement.start : 0,
      tokens: isSame ? statement.tokens : tokenize(text, dialect.name),
      outlines: outlinesOf(dialect.name),
      casedFunctions: dialect.family === 'clickhouse',
      parse,
    });
    if (assembled) return { known: assembled };
  }
  const inParts = depth > SAFE_DEPTH ? parseDeep(text, dialect.name, parse) : undefined;
  const result = inParts?.success ? inParts : parse(text);
  if (!result.success && result.error.includes('E_GUARD_'))
    return { unknown: 'it is nested or chained more deeply than the parser can follow' };
  if (!result.success)
    return { unknown: `it does not parse as ${dialect.name} (${excerpt(result.error.replace(/^.*?column \d+: /, ''))})` };
  const [node, extra] = result.ast;
  return node && !extra ? { known: node } : { unknown: 'it holds several statements with no semicolon between them' };
}

/** Parses text that has been prepared. */
export function parseText(sql: string, { parser, family }: Dialect): Parsed {
  // For ClickHouse the parser silently drops the rest of a query from the first word that it does not know, except in parentheses.
  const wrapped = family === 'clickhouse' && /^\s*(?:select|with)\b/i.test(sql);
  const parsed = withEngine((own) => own.parse(wrapped ? `(${sql})` : sql, parser));
  if (!parsed.success) return parsed;
  return { success: true, ast: parsed.ast.map(digest).map((node) => (wrapped ? bodyOf(node).this : node)) };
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
