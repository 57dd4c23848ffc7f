import type { Known } from '../../core/known.js';
import { dialectOf } from '../dialects.js';
import type { Statement } from '../statements.js';
import { type Token, textAt, unquote } from '../tokens.js';
import { Trait } from '../traits.js';

/** Stands in the parser's input for a parameter, whichever way it was spelt. */
export const PARAMETER = '__parameter__';

const DBT_TABLE = /^\{\{-?\s*(ref|source)\(\s*['"]([^'"\s]+)['"]\s*(?:,\s*['"]([^'"\s]+)['"]\s*)?(?:,[^)]*)?\)\s*-?\}\}$/;
const DBT_CONFIG = /^\{\{-?\s*config\(/;
const PLACEHOLDER = /\{\{.*\}\}|\$\{.*\}/;
const INTERVAL_FIELD = /^(?:year|month|day|hour|minute|second|\()$/;
const COMPARISONS = new Set(['=', '==', '<>', '!=', 'like', 'glob', 'then', 'else']);

/** A statement's text as the parser should see it: with no comment, and with templates and parameters as names. */
export function prepare({ tokens, text, start, traits }: Statement, dialect: string): Known<string> {
  if (!(traits & Trait.Rewritten)) return { known: text };
  const pieces: string[] = [];
  let copied = 0;
  let previousEnd = 0;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const from = token.start - start;
    const to = token.end - start;
    if (token.kind === 'template' && token.text.startsWith('{%'))
      return { unknown: 'it has Jinja statements that were not rendered' };
    if (token.text === '…' || (token.text === '.' && text.startsWith('...', from))) return { unknown: 'its text was cut off' };
    const replacement = replacementOf(tokens, at, dialect);
    const afterComment = from - previousEnd > 1 && !isBlank(text, previousEnd, from);
    if (replacement !== undefined || afterComment) {
      pieces.push(text.slice(copied, previousEnd), from > previousEnd ? ' ' : '', replacement ?? text.slice(from, to));
      copied = to;
    }
    previousEnd = to;
  }
  return { known: copied === 0 ? text : pieces.join('') + text.slice(copied) };
}

function isBlank(text: string, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (text.charCodeAt(at) > 32) return false;
  return true;
}

function replacementOf(tokens: readonly Token[], at: number, dialect: string): string | undefined {
  const { kind, text } = tokens[at] as Token;
  switch (kind) {
    case 'parameter':
      return PARAMETER;
    case 'template': {
      const [, macro, first, second] = DBT_TABLE.exec(text) ?? [];
      if (macro) return macro === 'source' ? `${first}.${second}` : (second ?? first);
      return DBT_CONFIG.test(text) ? '' : PARAMETER;
    }
    case 'string':
      if (text.includes('{') && PLACEHOLDER.test(text.slice(0, 200))) return placeholderAfter(tokens[at - 1]);
      // MySQL and Spark keep the backslash of `\_` and `\%` for LIKE, and the parser drops it.
      return text.includes('\\') && ['mysql', 'spark'].includes(dialectOf(dialect).family)
        ? text.replace(/\\[\s\S]/g, (pair) => ('_%'.includes(pair.charAt(1)) ? `\\${pair}` : pair))
        : undefined;
    case 'symbol':
      // MySQL's `1--1`, where the parser would see a comment.
      if (text === '-' && textAt(tokens, at + 1) === '-') return '- ';
      if (text === '//' && dialect === 'duckdb') return ' div ';
      if (text === ':' && dialect === 'snowflake' && tokens[at - 1]?.text === ']') return '.';
      return text === '::' && opensPath(tokens, at + 1) ? '' : undefined;
    case 'name':
      return dialect === 'sqlite' && isSqliteString(tokens, at) ? `'${unquote(text).replaceAll("'", "''")}'` : undefined;
    case 'word':
      if (text === 'from' && tokens[at - 1]?.text === 'as' && tokens[0]?.text === 'create') return 'select * from';
      if (text === 'table' && at === 0) return 'select * from';
      if (text === 'variant' && tokens[at - 1]?.text === '::' && opensPath(tokens, at)) return '';
      // The parser takes any word after this type, such as AND, for its unit.
      if (text === 'interval' && tokens[at - 1]?.text === '::' && !INTERVAL_FIELD.test(tokens[at + 1]?.text ?? ''))
        return quoted(text, dialect);
      // The parser reserves TOP in every dialect.
      return text === 'top' && !['select', 'distinct', 'all', 'sel'].includes(tokens[at - 1]?.text ?? '')
        ? quoted(text, dialect)
        : undefined;
    default:
      return undefined;
  }
}

/** In `x::variant:a` the cast changes nothing, and the parser takes no path after one. */
function opensPath(tokens: readonly Token[], at: number): boolean {
  return tokens[at]?.text === 'variant' && tokens[at + 1]?.text === ':';
}

function placeholderAfter(before: Token | undefined): string {
  return before?.text === 'date' || before?.text === 'timestamp' ? `(${PARAMETER})` : PARAMETER;
}

function quoted(word: string, dialect: string): string {
  return dialectOf(dialect).doubleQuotedStrings ? `\`${word}\`` : `"${word}"`;
}

/** SQLite reads `"paid"` as a string when no column has that name. It is taken as one where a writer of names would not put it. */
function isSqliteString(tokens: readonly Token[], at: number): boolean {
  const text = tokens[at]?.text ?? '';
  const before = tokens[at - 1]?.text ?? '';
  if (!text.startsWith('"') || before === '.' || before === 'as' || tokens[at + 1]?.text === '.') return false;
  if (/^"(?:%|\d{4}-\d\d)/.test(text)) return true;
  let operator = at - 1;
  while (tokens[operator]?.text === ',' && at - operator < 200) operator -= 2;
  if (tokens[operator]?.text === '(' && tokens[operator - 1]?.text === 'in') operator--;
  else if (!COMPARISONS.has(before)) return false;
  return tokens[operator - 1]?.kind === 'word';
}
