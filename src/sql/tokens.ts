import { type Dialect, dialectOf } from './dialects.js';

/** `name` is a quoted identifier, and `template` is Jinja: `{{ … }}` or `{% … %}`. */
export type TokenKind = 'word' | 'name' | 'string' | 'number' | 'symbol' | 'parameter' | 'template' | 'comment';

export interface Token {
  readonly kind: TokenKind;
  readonly start: number;
  readonly end: number;
  /** A word, lower-cased; anything else as written, with its quotes. */
  readonly text: string;
}

const WORD = /[\p{L}\p{M}\p{N}\p{So}_$]+/uy;
const NUMBER = /(?:\d+(?:_\d+)*\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const OPERATOR = /<=>|->>|<>|!=|<=|>=|==|\|\||::|:=|=>|->|\|>|\/\/|[\s\S]/uy;
const PARAMETER = /\?\d*|\$\d+|\$\{[^}\n]{0,200}\}|%\(\w+\)s|[$@]@?[\p{L}_][\p{L}\p{N}_]*/uy;
const DOLLAR_TAG = /\$(?:[a-z_]\w*)?\$/iy;
const ENDS_NAME = /[\w`"\])]/;
const SPACE = /[\s\u200b]/;

/** Splits any text into tokens, in linear time and without failing. White space is left out; comments are kept. */
export function tokenize(sql: string, dialectName: string): Token[] {
  const dialect = dialectOf(dialectName);
  const tokens: Token[] = [];
  let at = 0;
  while (at < sql.length) {
    const code = sql.charCodeAt(at);
    if (code <= 32 || (code > 127 && SPACE.test(sql.charAt(at)))) {
      at++;
      continue;
    }
    const token = isLetter(code) ? wordAt(sql, at, dialect) : otherAt(sql, at, dialect);
    tokens.push(token);
    at = token.end;
  }
  return tokens;
}

/** The identifier that a word or a quoted token spells, lower-cased. */
export function identifierOf({ kind, text }: Token): string {
  return kind === 'word' ? text : unquote(text).toLowerCase();
}

/** What lies between the quotes, with doubled quotes made single. */
export function unquote(text: string): string {
  const quote = text.slice(-1);
  return text.slice(1, -1).replaceAll(quote + quote, quote);
}

/** How a token changes the depth of parentheses. */
export function nesting({ text }: Token): number {
  if (text === '(') return 1;
  return text === ')' ? -1 : 0;
}

/** How a token changes the depth of everything that nests: parentheses, brackets, braces and CASE. */
export function deepening({ kind, text }: Token): number {
  if (kind === 'word') return text === 'case' ? 1 : text === 'end' ? -1 : 0;
  if (kind !== 'symbol') return 0;
  return text === '(' || text === '[' || text === '{' ? 1 : text === ')' || text === ']' || text === '}' ? -1 : 0;
}

function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function wordAt(sql: string, start: number, dialect: Dialect): Token {
  let end = start + 1;
  let code = sql.charCodeAt(end);
  while (isLetter(code) || isDigit(code) || code === 36) code = sql.charCodeAt(++end);
  if (code > 127) end = matchEnd(WORD, sql, end) ?? end;
  const text = sql.slice(start, end).toLowerCase();
  const opensString = code === 39 || (code === 34 && dialect.doubleQuotedStrings);
  if (opensString && text.length === 1 && 'ebnrx'.includes(text)) {
    const escapes = text === 'e' || (dialect.backslashEscapes && (text !== 'r' || dialect.family === 'bigquery'));
    return cut('string', sql, start, quotedEnd(sql, end, dialect, escapes));
  }
  return { kind: 'word', start, end, text };
}

function otherAt(sql: string, at: number, dialect: Dialect): Token {
  const char = sql.charAt(at);
  const next = sql.charAt(at + 1);
  switch (char) {
    case '(':
    case ')':
    case ',':
    case '*':
    case '+':
      return { kind: 'symbol', start: at, end: at + 1, text: char };
    case "'":
      return cut('string', sql, at, quotedEnd(sql, at, dialect, dialect.backslashEscapes));
    case '"':
      if (dialect.doubleQuotedStrings) return cut('string', sql, at, quotedEnd(sql, at, dialect, true));
      return cut('name', sql, at, quotedEnd(sql, at, dialect, false));
    case '`':
      return cut('name', sql, at, quotedEnd(sql, at, dialect, false));
    case '=':
    case '<':
    case '>':
      break;
    case '[':
      if (dialect.bracketNames) return cut('name', sql, at, past(sql, ']', at));
      break;
    case '-':
      if (next === '-') return cut('comment', sql, at, lineEnd(sql, at));
      break;
    case '/':
      if (next === '*') return cut('comment', sql, at, commentEnd(sql, at, dialect));
      if (next === '/' && dialect.slashComments) return cut('comment', sql, at, lineEnd(sql, at));
      break;
    case '#': {
      if (dialect.hashComments) return cut('comment', sql, at, lineEnd(sql, at));
      const end = matchEnd(WORD, sql, at + (next === '#' ? 2 : 1));
      if (end) return word(sql, at, end);
      break;
    }
    case '{':
      if (next === '{') return cut('template', sql, at, past(sql, '}}', at));
      if (next === '%') return cut('template', sql, at, past(sql, '%}', at));
      if (next === '#') return cut('comment', sql, at, past(sql, '#}', at));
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
      if (char === '.' && ENDS_NAME.test(sql.charAt(at - 1))) return { kind: 'symbol', start: at, end: at + 1, text: char };
      const numberEnd = matchEnd(NUMBER, sql, at);
      const end = matchEnd(WORD, sql, numberEnd ?? at);
      if (end) return word(sql, at, end);
      if (numberEnd) return cut('number', sql, at, numberEnd);
    }
  }
  return cut('symbol', sql, at, matchEnd(OPERATOR, sql, at) ?? at + 1);
}

function cut(kind: TokenKind, sql: string, start: number, end: number): Token {
  return { kind, start, end, text: sql.slice(start, end) };
}

function word(sql: string, start: number, end: number): Token {
  return { kind: 'word', start, end, text: sql.slice(start, end).toLowerCase() };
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
    else if (char === quote && sql.charAt(++at) !== quote) return at;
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
