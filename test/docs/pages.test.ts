import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { createProgram } from '../../src/cli/program.js';
import { referencePages } from '../../src/cli/reference-pages.js';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { loadSuite } from '../../src/suite/load.js';
import { readTrace } from '../../src/trace/read.js';
import { scratch } from '../support/cli.js';
import { blocksOf, commandsOf, PAGES, tokensOf } from './manual.js';

const linksOf = (page: string): string[] =>
  tokensOf(page).flatMap((token) => (token.type === 'link' || token.type === 'image' ? token.href : []));

const anchorsOf = (page: string) =>
  tokensOf(page).flatMap((token) =>
    token.type === 'heading'
      ? token.text
          .toLowerCase()
          .replace(/[^\p{L}\p{N} _-]/gu, '')
          .replaceAll(' ', '-')
      : [],
  );

/** The words of a `tieout` command line that name no command or flag. */
function unknownWords(line: string) {
  const words = line
    .replace(/'[^']*'|"[^"]*"/g, 'TEXT')
    .split(/\s+/)
    .slice(1);
  let command: Command | undefined = createProgram();
  while (command.commands.length > 0 && /^\w/.test(words[0] ?? '')) {
    const name = words.shift();
    command = command.commands.find((inner) => inner.name() === name);
    if (!command) return [name];
  }
  const flags = ['--help', ...command.options.map(({ long }) => long)];
  return words.filter((word) => word.startsWith('--') && !flags.includes(word.replace(/=.*/, '')));
}

describe.each(PAGES)('%s', (page) => {
  it('has links that resolve', () => {
    const broken = linksOf(page).filter((href) => {
      if (/^https?:/.test(href)) return false;
      const [path, anchor] = href.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  it('names only commands and flags that exist', () => {
    const blocks = blocksOf(page).filter(({ language }) => language === 'sh' || language === 'yml');
    const lines: string[] = [
      ...tokensOf(page).flatMap((token) => (token.type === 'codespan' ? token.text : [])),
      ...blocks.flatMap(commandsOf).map((command) => command.replace(/.*npx /, '')),
    ];
    expect(lines.filter((line) => line.startsWith('tieout ') && unknownWords(line).length > 0)).toEqual([]);
  });

  // A suite is fenced as yaml, and any other YAML as yml.
  for (const [at, { language, text, title }] of blocksOf(page).entries()) {
    if (language === 'yaml') {
      it(`has a valid suite in block ${at + 1}`, async () => {
        await expect(loadSuite(join(scratch({ 'tieout.yaml': text }), 'tieout.yaml'))).resolves.toBeDefined();
      });
    } else if (language === 'yml') {
      it(`has YAML in block ${at + 1}`, () => expect(parse(text)).toBeTypeOf('object'));
    } else if (language === 'json' && !title) {
      it(`has a trace in block ${at + 1}`, () => expect(readTrace(JSON.parse(text), DEFAULT_SETTINGS).steps).toBeDefined());
    }
  }
});

it('the README links to every page', () => {
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

it.each(Object.entries(referencePages()))('%s is what `npm run docs` writes', (page, text) => {
  // The formatter pads tables.
  const unpadded = (markdown: string) => markdown.replace(/ *\| */g, '|').replace(/-{3,}/g, '---');
  expect(unpadded(readFileSync(page, 'utf8'))).toBe(unpadded(text));
});
