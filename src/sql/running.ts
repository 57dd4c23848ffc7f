import type { Dialect } from './dialects.js';
import { type Change, changesIn } from './effects.js';
import { routineAt } from './inner-queries.js';
import { closerOf, contentOf, type Token, textAt, tokenize } from './tokens.js';
import { CHANGING_VERBS, LOOKUP_VERBS, PROCEDURE_VERBS, QUERY_VERBS, RUNNING_FUNCTIONS } from './traits.js';

/** Strings are followed this far into strings. */
const MAX_NESTING = 3;
const BLOCK_WORDS = new Set(['declare', 'begin']);
const BEFORE_CODE = new Set(['as', 'do', 'plpgsql', 'execute', 'exec', 'immediate']);

/** Every change that running a statement may make: its own, and those of the SQL that it holds in strings. */
export function changesOf(tokens: readonly Token[], verbAt: number, dialect: Dialect): Change[] {
  const verb = textAt(tokens, verbAt);
  if (LOOKUP_VERBS.has(verb) && verb !== 'pragma') return [];
  if (verb !== 'explain') return withStrings(tokens, verbAt, dialect, 0);
  // EXPLAIN ANALYZE runs its statement.
  const inner = tokens.findIndex(({ text }) => QUERY_VERBS.has(text) || CHANGING_VERBS.has(text));
  const analyses = ({ text }: Token, at: number): boolean =>
    (text === 'analyze' || text === 'analyse') && !['false', 'off', '0'].includes(textAt(tokens, at + 1));
  return inner > 0 && tokens.slice(0, inner).some(analyses) ? withStrings(tokens, inner, dialect, 0) : [];
}

function withStrings(tokens: readonly Token[], verbAt: number, dialect: Dialect, nesting: number): Change[] {
  const changes = changesIn(tokens, verbAt, dialect);
  if (nesting === MAX_NESTING) return changes;
  for (const code of codeIn(tokens, verbAt, nesting > 0)) {
    const body = tokenize(`begin ${contentOf(code)}`, 'postgres').filter(({ kind }) => kind !== 'comment');
    if (textAt(tokens, verbAt) === 'call' && !opensStatement(textAt(body, 1))) continue;
    // In a block, `select … into x` fills a variable, except in T-SQL.
    const isBlock = dialect.family !== 'tsql' && body.some(({ text }, at) => at > 0 && BLOCK_WORDS.has(text));
    const runs = isBlock ? body.filter(({ text }, at) => text !== 'into' || CHANGING_VERBS.has(textAt(body, at - 1))) : body;
    for (const change of withStrings(runs, 0, dialect, nesting + 1)) changes.push(change);
  }
  return changes;
}

/** A procedure is as likely to be called with prose as with SQL. */
function opensStatement(word: string): boolean {
  return CHANGING_VERBS.has(word) || QUERY_VERBS.has(word) || PROCEDURE_VERBS.has(word) || BLOCK_WORDS.has(word);
}

/** The strings that are run as SQL: what a procedure is called with, a routine's body, and the arguments of `dblink` and its kin. */
function codeIn(tokens: readonly Token[], verbAt: number, isBody: boolean): Token[] {
  const allRun = PROCEDURE_VERBS.has(textAt(tokens, verbAt));
  // Snowflake's `with p as procedure … call p()` has one too.
  const hasBody = isBody || routineAt(tokens) > 0 || textAt(tokens, 3) === 'procedure';
  let runUntil = 0;
  return tokens.filter(({ kind, text }, at) => {
    if (at >= runUntil && RUNNING_FUNCTIONS.has(text) && textAt(tokens, at + 1) === '(') runUntil = closerOf(tokens, at + 2);
    if (kind !== 'string') return false;
    // `execute format('…')`
    const before = textAt(
      tokens,
      textAt(tokens, at - 2) === 'format' ? at - 3 : textAt(tokens, at - 1) === '(' ? at - 2 : at - 1,
    );
    return allRun || at < runUntil || (hasBody && BEFORE_CODE.has(before));
  });
}
