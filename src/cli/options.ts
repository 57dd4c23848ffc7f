import { statSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import type { Tags } from '../core/rubric.js';

export const DEFAULT_SUITE = 'tieout.yaml';

export function suiteOption(): Option {
  return new Option('--suite <path>', `the suite, or its folder (default: ${DEFAULT_SUITE})`).argParser(suiteFile);
}

function suiteFile(path: string): string {
  try {
    return statSync(path).isDirectory() ? join(path, DEFAULT_SUITE) : path;
  } catch {
    // Whatever reads the suite says what is wrong with its path.
    return path;
  }
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document and nothing else');
}

export function whereOption(): Option {
  return new Option('--where <tag=value>', 'only questions with this tag; may be repeated').argParser(addPair);
}

/** Collects a repeated `NAME=VALUE` option. */
export function addPair(text: string, pairs: Tags = {}): Tags {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...pairs, [text.slice(0, at)]: text.slice(at + 1) };
}

/** Collects a repeated option. */
export function addItem(text: string, items: readonly string[] = []): string[] {
  return [...items, text];
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function languageOption(): Option {
  return new Option('--lang <language>', "the report's language").choices(['en', 'zh']);
}
