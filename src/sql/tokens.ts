import { Trait } from './traits.js';

export { tokenize } from './scanner.js';

/** `name` is a quoted identifier, and `template` is Jinja: `{{ … }}` or `{% … %}`. */
export type TokenKind = 'word' | 'name' | 'string' | 'number' | 'symbol' | 'parameter' | 'template' | 'comment';

export interface Token {
  readonly kind: TokenKind;
  readonly start: number;
  readonly end: number;
  /** A word, lower-cased; anything else as written, with its quotes. */
  readonly text: string;
  /** Bits of `Trait`. */
  readonly traits: number;
}

/** The text of the token at a position, or '' past either end. */
export function textAt(tokens: readonly Token[], at: number): string {
  return at >= 0 && at < tokens.length ? (tokens[at] as Token).text : '';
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

/** What a string holds, whether it is quoted with dollars or has a prefix. Backslashes are left as they are. */
export function contentOf({ text }: Token): string {
  if (text.startsWith('$')) return text.replace(/^\$\w*\$|\$\w*\$$/g, '');
  const quoted = text.replace(/^[a-z]/i, '');
  return /^(?:'''|""")[\s\S]*(?:'''|""")$/.test(quoted) ? quoted.slice(3, -3) : unquote(quoted);
}

/** How a token changes the depth of parentheses. */
export function nesting({ text }: Token): number {
  if (text === '(') return 1;
  return text === ')' ? -1 : 0;
}

/** How a token changes the depth of everything that nests: parentheses, brackets, braces and CASE. */
export function deepening({ traits }: Token): number {
  return traits & Trait.Opens ? 1 : traits & Trait.Closes ? -1 : 0;
}

/** The position of the parenthesis that closes the one before `from`, or the number of tokens if none does. */
export function closerOf(tokens: readonly Token[], from: number): number {
  let at = from;
  for (let depth = 0; at < tokens.length; at++) {
    depth += nesting(tokens[at] as Token);
    if (depth < 0) break;
  }
  return at;
}
