import { isDigit } from '../core/words.js';
import { type Dialect, dialectOf } from './dialects.js';
import type { Token, TokenKind } from './tokens.js';
import { Trait } from './traits.js';
import { entryAt, hashed } from './vocabulary.js';

const WORD = /[\p{L}\p{M}\p{N}\p{So}_$]+/uy;
const NUMBER = /(?:\d+(?:_\d+)*\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const OPERATOR = /<=>|->>|<>|!=|<=|>=|==|\|\||::|:=|=>|->|\|>|\/\/|[\s\S]/uy;
const PARAMETER = /\?\d*|\$\d+|\$\{[^}\n]{0,200}\}|%\(\w+\)s|[$@]@?[\p{L}_][\p{L}\p{N}_]*/uy;
const DOLLAR_TAG = /\$(?:[a-z_]\w*)?\$/iy;
const ENDS_NAME = /[\w`"\])]/;
const SPACE = /[\s\u200b]/;
const OPENS_EXECUTED = /\/\*(?:M?!\d*|T!(?:\[\w+\])?)/y;

/** Splits any text into tokens, in linear time and without failing. White space is left out; comments are kept. */
export function tokenize(sql: string, dialectName: string): Token[] {
  const dialect = dialectOf(dialectName);
  const tokens: Token[] = [];
  let oddSpace = false;
  let executed = false;
  for (let at = 0; at < sql.length; ) {
    const code = sql.charCodeAt(at);
    if (code <= 32 || (code > 127 && SPACE.test(sql.charAt(at)))) {
      oddSpace ||= code > 127;
      at++;
      continue;
    }
    let token: Token;
    // MySQL runs what lies between `/*!` and the comment's end, so only those two marks are comments.
    const markEnd: number | undefined = dialect.executableComments ? executedMarkEnd(sql, at, executed) : undefined;
    if (markEnd !== undefined) {
      executed = !executed;
      token = comment(sql, at, markEnd);
    } else
      token = isLetter(code) ? wordAt(sql, at, dialect) : (commonAt(sql, at, code, tokens, dialect) ?? otherAt(sql, at, dialect));
    tokens.push(oddSpace ? { ...token, traits: token.traits | Trait.Rewritten } : token);
    oddSpace = false;
    at = token.end;
  }
  return tokens;
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
}

/** 0 past the end, where `charCodeAt` would make the engine drop its optimised code. */
function codeAt(sql: string, at: number): number {
  return at < sql.length ? sql.charCodeAt(at) : 0;
}

function wordAt(sql: string, start: number, dialect: Dialect): Token {
  let end = start;
  let hash = 0;
  let code = sql.charCodeAt(end);
  do {
    hash = hashed(hash, code);
    code = codeAt(sql, ++end);
  } while (isLetter(code) || isDigit(code) || code === 36);
  if (code > 127) return spelt('word', sql, start, matchEnd(WORD, sql, end) ?? end);
  const { text, traits } = entryAt(sql, start, end, hash);
  const opensString = code === 39 || (code === 34 && dialect.doubleQuotedStrings);
  if (opensString && text.length === 1 && 'ebnrx'.includes(text)) {
    const escapes = text === 'e' || (dialect.backslashEscapes && (text !== 'r' || dialect.family === 'bigquery'));
    return cut('string', sql, start, quotedEnd(sql, end, dialect, escapes));
  }
  return { kind: 'word', start, end, text, traits };
}

/** The tokens that make up most of a query besides its words, or undefined for any other. */
function commonAt(sql: string, at: number, code: number, earlier: readonly Token[], dialect: Dialect): Token | undefined {
  if (code === 39) {
    const end = quotedEnd(sql, at, dialect, dialect.backslashEscapes);
    // SQLite takes a string for a table's name.
    let traits = earlier.length > 0 && earlier[earlier.length - 1]?.text === 'from' ? Trait.Catalog : 0;
    for (let inside = at; inside < end; inside++) {
      const char = sql.charCodeAt(inside);
      if (char === 92 || char === 123) traits |= Trait.Rewritten;
    }
    return { kind: 'string', start: at, end, text: sql.slice(at, end), traits };
  }
  const next = codeAt(sql, at + 1);
  // `(`, `)`, `*`, `+` and `,` stand alone, and so do `<`, `=` and `>` before a space, and a dot before a letter.
  const alone = (code >= 40 && code <= 44) || (code >= 60 && code <= 62 && next === 32) || (code === 46 && isLetter(next));
  return alone ? spelt('symbol', sql, at, at + 1) : undefined;
}

function otherAt(sql: string, at: number, dialect: Dialect): Token {
  const char = sql.charAt(at);
  const next = sql.slice(at + 1, at + 2);
  switch (char) {
    case '"':
      if (dialect.doubleQuotedStrings) return cut('string', sql, at, quotedEnd(sql, at, dialect, true));
      return cut('name', sql, at, quotedEnd(sql, at, dialect, false));
    case '`':
      return cut('name', sql, at, quotedEnd(sql, at, dialect, false));
    case '=':
    case '<':
    case '>':
    case ':':
      break;
    case '[':
      if (dialect.bracketNames) return cut('name', sql, at, past(sql, ']', at));
      break;
    case '-':
      if (next !== '-') break;
      return areSigns(sql, at, dialect) ? cut('symbol', sql, at, at + 1) : comment(sql, at, lineEnd(sql, at));
    case '/':
      if (next === '*') return comment(sql, at, commentEnd(sql, at, dialect));
      if (next === '/' && dialect.slashComments) return comment(sql, at, lineEnd(sql, at));
      break;
    case '#': {
      if (dialect.hashComments) return comment(sql, at, lineEnd(sql, at));
      const end = matchEnd(WORD, sql, at + (next === '#' ? 2 : 1));
      if (end) return spelt('word', sql, at, end);
      break;
    }
    case '{':
      if (next === '{') return cut('template', sql, at, past(sql, '}}', at));
      if (next === '%') return cut('template', sql, at, past(sql, '%}', at));
      if (next === '#') return comment(sql, at, past(sql, '#}', at));
      break;
    case '$':
    case '?':
    case '@':
    case '%': {
      const tagEnd = dialect.dollarStrings ? matchEnd(DOLLAR_TAG, sql, at) : undefined;
      if (tagEnd) return cut('string', sql, at, past(sql, sql.slice(at, tagEnd), tagEnd));
      const end = matchEnd(PARAMETER, sql, at);
      if (end) return cut('parameter', sql, at, end);
      break;
    }
    default: {
      if (char === '.' && (next === '.' || ENDS_NAME.test(sql.charAt(at - 1)))) return cut('symbol', sql, at, at + 1);
      const numberEnd = matchEnd(NUMBER, sql, at);
      const end = matchEnd(WORD, sql, numberEnd ?? at);
      if (end) return spelt('word', sql, at, end);
      if (numberEnd) return cut('number', sql, at, numberEnd, 0);
    }
  }
  return spelt('symbol', sql, at, matchEnd(OPERATOR, sql, at) ?? at + 1);
}

/** Nothing is looked up about such a token, so by default it may name the catalogue and may need rewriting. */
function cut(kind: TokenKind, sql: string, start: number, end: number, traits: number = Trait.Catalog | Trait.Rewritten): Token {
  return { kind, start, end, text: sql.slice(start, end), traits };
}

function comment(sql: string, start: number, end: number): Token {
  return cut('comment', sql, start, end, Trait.Divides);
}

function spelt(kind: 'word' | 'symbol', sql: string, start: number, end: number): Token {
  let hash = 0;
  for (let at = start; at < end; at++) hash = hashed(hash, sql.charCodeAt(at));
  const { text, traits } = entryAt(sql, start, end, hash);
  return { kind, start, end, text, traits };
}

function executedMarkEnd(sql: string, at: number, inside: boolean): number | undefined {
  if (inside) return sql.startsWith('*/', at) ? at + 2 : undefined;
  return sql.charAt(at) === '/' ? matchEnd(OPENS_EXECUTED, sql, at) : undefined;
}

/** To MySQL `1--1` is a subtraction: its comments need a space. One that starts a line is let pass, as its kin allow. */
function areSigns(sql: string, at: number, { executableComments }: Dialect): boolean {
  if (!executableComments || codeAt(sql, at + 2) <= 32) return false;
  let before = at - 1;
  while (before >= 0 && ' \t'.includes(sql.charAt(before))) before--;
  return before >= 0 && !'\r\n'.includes(sql.charAt(before));
}

function matchEnd(pattern: RegExp, sql: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(sql) ? pattern.lastIndex : undefined;
}

function past(sql: string, closer: string, from: number): number {
  const at = sql.indexOf(closer, from);
  return at < 0 ? sql.length : at + closer.length;
}

function lineEnd(sql: string, from: number): number {
  return matchEnd(/[^\r\n]*/y, sql, from) ?? sql.length;
}

function quotedEnd(sql: string, start: number, dialect: Dialect, escapes: boolean | undefined): number {
  const quote = sql.charAt(start);
  if (dialect.family === 'bigquery' && sql.startsWith(quote.repeat(3), start)) return past(sql, quote.repeat(3), start + 3);
  for (let at = start + 1; at < sql.length; at++) {
    const char = sql.charAt(at);
    if (char === '\\' && escapes) at++;
    else if (char === quote && (++at === sql.length || sql.charAt(at) !== quote)) return at;
  }
  return sql.length;
}

function commentEnd(sql: string, start: number, dialect: Dialect): number {
  if (!dialect.nestedComments) return past(sql, '*/', start + 2);
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return sql.length;
}
