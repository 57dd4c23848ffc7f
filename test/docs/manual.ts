import { readdirSync, readFileSync } from 'node:fs';
import { marked, type Token } from 'marked';

export const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];

/** Every token of a page, however deep. */
export function tokensOf(page: string) {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

export interface Block {
  /** The heading that it stands under. */
  section: string;
  language: string;
  text: string;
  /** The file that the reader is told to save it as, from a fence such as: sql title="trusted.sql" */
  title?: string;
  /** For commands, the text block right under them, which shows what they print. */
  output?: string;
}

export function blocksOf(page: string): Block[] {
  const tokens = tokensOf(page).filter(({ type }) => type !== 'space');
  let section = '';
  return tokens.flatMap((token, at) => {
    if (token.type === 'heading') section = token.text;
    if (token.type !== 'code') return [];
    const [, language, title] = /^(\w*)(?: title="(.*)")?/.exec(token.lang ?? '') ?? [];
    const next = tokens[at + 1];
    const shown = language === 'sh' && next?.type === 'code' && ['', 'text'].includes(next.lang ?? '');
    return { section, language, title, text: token.text, output: shown ? next.text : undefined };
  });
}

/** A shell block's commands, without their comments. */
export function commandsOf({ text }: Block) {
  const lines = text.replaceAll('\\\n', '').split('\n');
  return lines.filter(Boolean).map((line) => line.replace(/\s+# .*/, ''));
}
